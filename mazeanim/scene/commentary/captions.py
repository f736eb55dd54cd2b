"""Commentaries on the clock: chapters, and captions that stay long enough to be read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeanim.model.film import Chapter
from mazeanim.scene.board import BoardScene, Subject
from mazeanim.scene.commentary import Commentary
from mazeanim.scene.pacing import Clock
from mazeanim.theme import Words

_READING_SECONDS = 0.85  # for one sentence
_SUMMARY_SECONDS = 3


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def chapters(clock: Clock, scenes: Sequence[BoardScene], words: Words) -> list[Chapter]:
    found = [Chapter(0, words("chapter_setting")), Chapter(clock.opening, words("chapter_search"))]
    track = clock.tracks[0]
    found += [
        Chapter(float(clock.time_of_rows(0, np.array(act.first + row))), title)
        for act in (scenes[0].acts if len(scenes) == 1 else ())
        for row, title in act.commentary.chapters
        if track.after_beats[0] < act.first + row < track.after_beats[-1]
    ]
    paths = [end for end, each in zip(clock.search_ends, clock.tracks, strict=True) if each.finale]
    if paths:
        found.append(Chapter(min(paths), words("chapter_path")))
    elif track.complete:
        found.append(Chapter(max(clock.ends), words("chapter_result")))
    return found


def captions(clock: Clock, subject: Subject, words: Words) -> list[Caption]:
    if not all(scene.acts for scene in subject.scenes):
        return [Caption(0, clock.duration, subject.alt())]
    commentary = subject.scenes[0].acts[0].commentary
    cues = [(0.0, commentary.remark(0).sentence)]
    cues += (
        _race_cues(clock, subject.scenes, words) if subject.scenes[1:] else _search_cues(clock, commentary)
    )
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
    if track.finale:
        yield clock.search_ends[0], words("say_path_whole")
    if track.complete:
        yield clock.ends[0], commentary.closing().sentence


def _race_cues(clock: Clock, scenes: Sequence[BoardScene], words: Words) -> Iterator[tuple[float, str]]:
    runners = zip(clock.search_ends, clock.tracks, scenes, strict=True)
    for end, track, scene in sorted(runners, key=lambda runner: runner[0]):
        if track.complete:
            closing = scene.acts[-1].commentary.closing().sentence
            yield end, words("say_of_search", search=scene.name, sentence=closing)
