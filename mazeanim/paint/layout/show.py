"""Traces with a layout and a pace: all that any format needs, so that all formats agree."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mazeanim.base.errors import UsageError
from mazeanim.model.trace import PROBE, Trace
from mazeanim.options import Options
from mazeanim.paint.layout.parts import Layout
from mazeanim.paint.layout.sheet import sheet
from mazeanim.scene import pacing
from mazeanim.theme import Theme

if TYPE_CHECKING:
    from mazeanim.scene.commentary.remarks import Commentary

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
    def commentary(self) -> "Commentary":
        """Of the first trace."""
        from mazeanim.scene.commentary.remarks import Commentary

        return Commentary(self.traces[0], self.theme.words)

    def stage(self, **resized: object) -> Layout:
        """A fresh picture; `size` or `cell` may be given in place of the options'."""
        options = self.options.updated(resized) if resized else self.options
        if self.explains:
            from mazeanim.paint.layout.lecture import lecture

            return lecture(self.commentary, self.theme, options)
        return sheet(self.traces, self.theme, options, self.layout)
