"""`animate`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

from mazeanim import search, sources
from mazeanim.api.solving import Traces
from mazeanim.export.outputs import write_outputs
from mazeanim.export.render import Output
from mazeanim.export.targets import check_outputs, inputs_of
from mazeanim.model.maze import Maze
from mazeanim.model.trace import Trace
from mazeanim.options import Options, values
from mazeanim.options.config import chosen_options
from mazeanim.options.spelling import speaks_python
from mazeanim.options.values import FileName, Progress, output_paths
from mazeanim.paint.surface import check_size
from mazeanim.scene.searching import searches
from mazeanim.scene.searching.result import alt_text
from mazeanim.sources import Source
from mazeanim.theme import load_theme

if TYPE_CHECKING:
    from mazeanim.options.keywords import Keywords


class Animation(NamedTuple):
    """What `animate` made."""

    traces: Traces
    outputs: tuple[Output, ...]
    alt: str  # one sentence for readers who cannot see it

    @property
    def trace(self) -> Trace:
        return self.traces[0]

    def _repr_html_(self) -> str | None:
        from mazeanim.export.notebook import animation_html

        return animation_html(self.outputs[0].path, self.alt)


@speaks_python
def animate(
    source: Source,
    *outputs: FileName | Sequence[FileName],
    options: Options | None = None,
    config: FileName | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Animation:
    """Search a maze, or take finished traces, and write each output in the format of its suffix.

    Without outputs, it writes a GIF named after the maze in the current folder. No file is replaced until
    all are ready. `progress` is called with an output's path and the share of it that is written.
    """
    chosen = chosen_options(sources.path_of(source), options, config, settings)
    named, file = output_paths(outputs), sources.file_behind(source)
    progress = values.checked("progress", values.callback, progress)
    targets = named or [Path(f"{file.stem if file else 'maze'}.gif")]
    search.check(chosen)
    check_outputs(targets, inputs_of(chosen, file, config), chosen)
    theme = load_theme(chosen)
    opened = sources.opened(source, chosen)
    if chosen.cell and isinstance(opened, Maze):
        check_size(opened.rows * chosen.cell, opened.cols * chosen.cell)
    traces = sources.searched(opened, chosen)
    make = searches(traces, chosen, theme.words)
    written = write_outputs(make, targets, chosen, theme, progress, unnamed=not named)
    return Animation(Traces(traces), written, alt_text(traces, theme.words, chosen.steps))
