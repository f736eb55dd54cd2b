"""Searches as scenes."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from mazeanim.base.errors import UsageError
from mazeanim.model.maze import Ints
from mazeanim.model.trace import DEAD, PATH, PROBE, QUEUE, RELEASE, Trace
from mazeanim.options import Options
from mazeanim.scene import looks
from mazeanim.scene.board import Act, BoardScene, Changes, Detail, Heads, Key, Maker, Outcome, Subject
from mazeanim.scene.pacing import Moments, Timeline
from mazeanim.scene.searching.changes import cell_changes, first_visits, has_links
from mazeanim.scene.searching.head import heads
from mazeanim.scene.searching.result import alt_text, names, result_line, search_name
from mazeanim.scene.searching.route import is_walk
from mazeanim.theme import Words

_MOST_CELLS_WITH_PROBES = 225


class SearchScene(BoardScene):
    """Its rows are those of the trace."""

    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self.words, self.maze = trace, words, trace.maze
        self.name, self.walks = search_name(trace, words), is_walk(trace)
        kinds = trace.kinds[: trace.search_events]
        self.timeline = Timeline(kinds <= RELEASE, kinds != QUEUE, len(trace.path_cells))

    def changes(self, detail: Detail) -> Changes:
        budget = self.trace.rules.max_moves
        is_range = not self.maze.goals and budget is not None and budget < 1000
        return cell_changes(self.trace, detail.links, detail.labels and is_range)

    def heads(self, moments: Moments) -> Heads:
        return heads(self.trace, moments, self.walks) if self.trace.search_events else super().heads(moments)

    def outcome(self, alone: bool) -> Outcome:
        trace, words = self.trace, self.words
        effort = words("count_explored", count=trace.explored)
        return Outcome(
            result_line(trace, words, with_best=alone), "plain" if trace.solved else "strong", effort
        )

    def running(self, positions: Ints) -> list[str]:
        counts = np.searchsorted(np.sort(first_visits(self.trace)), positions.astype(np.int32))
        return [self.words("count_explored", count=count) for count in counts.tolist()]

    @cached_property
    def acts(self) -> Sequence[Act]:
        from mazeanim.scene.commentary.search import SearchCommentary

        return [Act(0, SearchCommentary(self.trace, self.words))]


def searches(traces: Sequence[Trace], options: Options, words: Words) -> Maker:
    """One search, or several that race."""
    return partial(_subject, traces, options, words)


def _subject(traces: Sequence[Trace], options: Options, words: Words, layout: str) -> Subject:
    probes = options.probes
    if probes is None:
        probes = (
            layout == "lecture" and len(traces) == 1 and traces[0].maze.open.size <= _MOST_CELLS_WITH_PROBES
        )
    elif probes and not any(trace.implied_probes or np.any(trace.kinds == PROBE) for trace in traces):
        raise UsageError(
            "--probes has nothing to show: only dfs and backtrack refuse directions. Leave it out."
        )
    shown = [trace.with_probes() if probes else trace.without_probes() for trace in traces]
    title = (
        words("title_comparison", count=len(shown), searches=names(shown, words))
        if shown[1:]
        else search_name(shown[0], words, "title")
    )
    return Subject(
        [SearchScene(trace, words) for trace in shown],
        partial(_legend, shown, words),
        title,
        partial(alt_text, traces, words, options.steps),
    )


def _legend(traces: Sequence[Trace], words: Words, detail: Detail) -> list[Key]:
    """Only the states in use."""

    def used(kind: int) -> bool:
        return any(np.any(trace.kinds == kind) for trace in traces)

    routed = used(RELEASE) and detail.links
    live = looks.LIVE_LINK if any(map(has_links, traces)) else looks.NO_LINK
    candidates = (
        (True, Key("route" if routed and len(traces) == 1 else "explored", looks.EXPLORED, live)),
        (routed, Key("reached", looks.EXPLORED)),
        (any(each.sides is not None for each in traces), Key("from_goal", looks.FROM_GOAL, looks.LIVE_LINK)),
        (used(QUEUE), Key("frontier", looks.FRONTIER)),
        (used(DEAD), Key("dead_end", looks.DEAD_END, looks.DEAD_LINK)),
        (used(PATH), Key("path", looks.ON_PATH, looks.PATH_LINK)),
    )
    return [key._replace(name=words(key.name)) for wanted, key in candidates if wanted]
