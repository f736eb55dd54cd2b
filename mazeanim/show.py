"""Traces with a layout and a pace: all that any format needs, so that all formats agree."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mazeanim import pacing
from mazeanim.errors import UsageError
from mazeanim.options import Options
from mazeanim.paint.sheet import sheet
from mazeanim.paint.stage import Stage
from mazeanim.theme import Theme
from mazeanim.trace import PROBE, Trace

if TYPE_CHECKING:
    from mazeanim.scene.story import Story

_MOST_CELLS_WITH_PROBES = 225


class Show:
    def __init__(self, traces: Sequence[Trace], options: Options, theme: Theme, layout: str) -> None:
        self.options, self.theme, self.layout = options, theme, layout
        self.explains = layout == "lecture" and len(traces) == 1
        probes = options.probes
        if probes is None:
            probes = self.explains and traces[0].maze.open.size <= _MOST_CELLS_WITH_PROBES
        elif probes and not any(trace.implied_probes or np.any(trace.kinds == PROBE) for trace in traces):
            raise UsageError(
                "--probes has nothing to show: only dfs and backtrack refuse directions. Leave it out."
            )
        self.traces = tuple(trace.with_probes() if probes else trace.without_probes() for trace in traces)
        tempo = pacing.TEACHING if self.explains else pacing.RACE if layout == "lecture" else pacing.BRISK
        self.clock = pacing.Clock(self.traces, options, tempo)

    @cached_property
    def story(self) -> "Story":
        """Of the first trace."""
        from mazeanim.scene.story import Story

        return Story(self.traces[0], self.theme.words)

    def stage(self, **resized: object) -> Stage:
        """A fresh picture; `size` or `cell` may be given in place of the options'."""
        options = self.options.updated(resized) if resized else self.options
        if self.explains:
            from mazeanim.paint.lecture import lecture

            return lecture(self.story, self.theme, options)
        return sheet(self.traces, self.theme, options, self.layout)
