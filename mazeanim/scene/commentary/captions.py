"""A commentary on the clock: chapters, and captions that stay long enough to be read."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeanim.model.film import Chapter
from mazeanim.model.trace import DEAD
from mazeanim.scene.commentary.remarks import Commentary
from mazeanim.scene.pacing import Clock
from mazeanim.scene.result import closing_sentence, search_name
from mazeanim.theme import Words

_READING_SECONDS = 0.85  # for one sentence
_SUMMARY_SECONDS = 3


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def chapters(clock: Clock, words: Words) -> list[Chapter]:
    found = [Chapter(0, words("chapter_setting")), Chapter(clock.opening, words("chapter_search"))]
    track = clock.tracks[0]
    first = int(np.argmax(track.trace.kinds == DEAD))
    if len(clock.tracks) == 1 and track.after_beats[0] < first < track.after_beats[-1]:
        found.append(Chapter(float(clock.time_of_rows(0, np.array(first))), words("chapter_dead_end")))
    paths = [end for end, each in zip(clock.search_ends, clock.tracks, strict=True) if each.path_cells]
    if paths:
        found.append(Chapter(min(paths), words("chapter_path")))
    elif track.complete:
        found.append(Chapter(max(clock.ends), words("chapter_result")))
    return found


def captions(clock: Clock, commentary: Commentary) -> list[Caption]:
    """`commentary` is that of the clock's first trace."""
    words = commentary.words
    cues = [(0.0, commentary.remark(0).sentence)]
    cues += _search_cues(clock, commentary) if len(clock.tracks) == 1 else _race_cues(clock, words)
    # A cue that would flash past joins the next.
    merged: list[Caption] = []
    for (start, text), (end, _) in pairwise([*cues, (clock.duration, "")]):
        if merged and (start - merged[-1].start < 0.5 or end <= start):
            start, _, before = merged.pop()
            text = before + words("gap") + text
        merged.append(Caption(start, end, text))
    return merged


def _search_cues(clock: Clock, commentary: Commentary) -> Iterator[tuple[float, str]]:
    track, words = clock.tracks[0], commentary.words
    times = clock.time_of_beats(np.arange(track.beats + 1))
    beat = 0
    while beat < track.beats:
        last = int(np.searchsorted(times, times[beat] + _READING_SECONDS))
        if last - beat > 2:
            last = int(np.searchsorted(times, times[beat] + _SUMMARY_SECONDS))
        if last >= track.beats or times[-1] - times[last] < _READING_SECONDS:
            last = track.beats
        positions = track.after_beats[beat + 1 : last + 1]
        if len(positions) <= 2:
            text = words("gap").join(commentary.remark(position).sentence for position in positions.tolist())
        else:
            first, final = int(positions[0]), int(positions[-1])
            text = words(
                "say_steps",
                first=commentary.step(first),
                last=commentary.step(final),
                count=commentary.counts(final)[0],
            )
        yield float(times[beat]), text
        beat = last
    if track.path_cells:
        yield clock.search_ends[0], words("say_path_whole")
    if track.complete:
        yield clock.ends[0], commentary.closing().sentence


def _race_cues(clock: Clock, words: Words) -> Iterator[tuple[float, str]]:
    for end, track in sorted(zip(clock.search_ends, clock.tracks, strict=True), key=lambda pair: pair[0]):
        if track.complete:
            name = search_name(track.trace, words)
            yield end, words("say_of_search", search=name, sentence=closing_sentence(track.trace, words))
