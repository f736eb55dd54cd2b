"""The Python API: the wiring of read, search, pace, paint and write, and nothing else."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack, overload

from mazeanim import search, sources
from mazeanim.base.errors import UsageError
from mazeanim.base.files import STANDARD_INPUT
from mazeanim.model.maze import Maze
from mazeanim.model.trace import Trace
from mazeanim.options import NAMES, NOT_FOR_DIFF, READING, SEARCHING, SPECS, Options, flag, own_name, values
from mazeanim.options.config import chosen_options
from mazeanim.options.spelling import speaks_python
from mazeanim.options.values import FileName, output_paths
from mazeanim.theme import load_theme

if TYPE_CHECKING:
    from typing import Protocol

    from mazeanim.export.render import Output, Progress
    from mazeanim.options.keywords import Keywords, LoadKeywords, SearchName, SolveKeywords

    class Array(Protocol):
        """Such as numpy's, or a PIL image."""

        @property
        def __array_interface__(self) -> Any: ...

    Source = FileName | Maze | Trace | Sequence[Trace] | Iterable[Iterable[Any]] | Array


class Traces(tuple[Trace, ...]):
    """Several searches of one maze, which a notebook shows side by side."""

    def _repr_html_(self) -> str:
        from mazeanim.export.notebook import trace_html

        return trace_html(*self)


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


class Diff(NamedTuple):
    """What `diff` found and wrote."""

    changed: bool
    walls_added: int
    walls_removed: int
    cut_off: int
    before: dict[str, Any]
    after: dict[str, Any]
    sentence: str
    old: Maze
    new: Maze
    outputs: tuple[Output, ...]

    def facts(self) -> dict[str, Any]:
        """The object that `diff --json` prints."""
        return dict(zip(self._fields[: self._fields.index("sentence")], self, strict=False))

    def _repr_html_(self) -> str | None:
        from mazeanim.export.notebook import animation_html

        return animation_html(self.outputs[0].path, self.sentence) if self.outputs else None


@overload
def load(
    source: FileName,
    *,
    options: Options | None = None,
    config: FileName | None = None,
    **settings: Unpack[LoadKeywords],
) -> Maze | Any: ...
@overload
def load(
    source: Source,
    *,
    options: Options | None = None,
    config: FileName | None = None,
    **settings: Unpack[LoadKeywords],
) -> Maze: ...
@speaks_python
def load(
    source: Source, *, options: Options | None = None, config: FileName | None = None, **settings: Any
) -> Maze | Trace:
    """Read a Maze from a path, "-", rows or an array. A saved trace gives a Trace.

    The keywords are the reading options, and `no_goal` for a file that has no goal.
    """
    _check_groups("load", settings.keys() - {"no_goal"}, (READING,))
    found = sources.opened(source, chosen_options(sources.path_of(source), options, config, settings))
    return found if isinstance(found, Maze) else found[0]


@overload
def solve(
    source: Source,
    *,
    algorithm: SearchName | values.Solving | None = None,
    options: Options | None = None,
    config: FileName | None = None,
    **settings: Unpack[SolveKeywords],
) -> Trace: ...
@overload
def solve(
    source: Source,
    *,
    algorithm: str,
    options: Options | None = None,
    config: FileName | None = None,
    **settings: Unpack[SolveKeywords],
) -> Any: ...  # "own.py:search" is one, and "dfs,bfs" several
@overload
def solve(
    source: Source,
    *,
    algorithm: Iterable[str | values.Solving],
    options: Options | None = None,
    config: FileName | None = None,
    **settings: Unpack[SolveKeywords],
) -> Traces | Any: ...
@speaks_python
def solve(
    source: Source, *, options: Options | None = None, config: FileName | None = None, **settings: Any
) -> Trace | Traces:
    """Search a maze, given as for `load`. Several algorithms give a tuple of traces."""
    _check_groups("solve", settings, (READING, SEARCHING))
    chosen = chosen_options(sources.path_of(source), options, config, settings)
    search.check(chosen)
    traces = sources.searched(sources.opened(source, chosen), chosen)
    return Traces(traces) if len(traces) > 1 else traces[0]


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
    from mazeanim.export.outputs import write_outputs
    from mazeanim.export.targets import check_outputs, files_named_by
    from mazeanim.paint.surface import check_size
    from mazeanim.scene.searching import searches
    from mazeanim.scene.searching.result import alt_text

    chosen = chosen_options(sources.path_of(source), options, config, settings)
    named, file = output_paths(outputs), sources.file_behind(source)
    progress = values.checked("progress", values.callback, progress)
    targets = named or [Path(f"{file.stem if file else 'maze'}.gif")]
    search.check(chosen)
    check_outputs(
        targets, [*(Path(each) for each in (file, config) if each), *files_named_by(chosen)], chosen
    )
    theme = load_theme(chosen)
    opened = sources.opened(source, chosen)
    if chosen.cell and isinstance(opened, Maze):
        check_size(opened.rows * chosen.cell, opened.cols * chosen.cell)
    traces = sources.searched(opened, chosen)
    make = searches(traces, chosen, theme.words)
    written = write_outputs(make, targets, chosen, theme, progress, unnamed=not named)
    return Animation(Traces(traces), written, alt_text(traces, theme.words, chosen.steps))


@speaks_python
def diff(
    old: Source,
    new: Source,
    *outputs: FileName | Sequence[FileName],
    options: Options | None = None,
    config: FileName | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Diff:
    """Compare two versions of a maze, given as for `load`, and draw before and after into each output."""
    from mazeanim.difference import compare
    from mazeanim.scene.difference import differences, drawing_options, sentence

    reading = {name for name, spec in SPECS.items() if spec.group == READING} | {"no_goal"}
    for name, value in settings.items():
        if value is not None and own_name(name) in NOT_FOR_DIFF:
            raise UsageError(f"{flag(name)} has no effect on a diff, which shows best paths. Leave it out.")
    if all(isinstance(each, str) and each == STANDARD_INPUT for each in (old, new)):
        raise UsageError("Only one version can come from standard input. Give the other as a file.")
    chosen = chosen_options(sources.path_of(new) or sources.path_of(old), options, config, settings)
    targets, progress = output_paths(outputs), values.checked("progress", values.callback, progress)
    if targets:
        from mazeanim.export.targets import check_outputs, files_named_by

        files = (Path(each) for each in (*map(sources.file_behind, (old, new)), config) if each)
        check_outputs(targets, [*files, *files_named_by(chosen)], chosen)
    theme = load_theme(chosen)
    how = Options().updated({name: value for name, value in chosen.given().items() if name in reading})
    opened = (sources.opened(each, how) for each in (old, new))
    before, after = (each if isinstance(each, Maze) else each[0].maze for each in opened)
    difference = compare(before, after, chosen)
    written: tuple[Output, ...] = ()
    if targets:
        from mazeanim.export.outputs import write_outputs

        drawing = drawing_options(difference, chosen)
        written = write_outputs(differences(difference, theme.words), targets, drawing, theme, progress)
    said = sentence(difference, theme.words)
    return Diff(**difference.facts(), sentence=said, old=before, new=after, outputs=written)


def _check_groups(function: str, names: Iterable[str], groups: tuple[str, ...]) -> None:
    for name in names:
        if name in NAMES and SPECS[NAMES[name]].group not in groups:
            raise UsageError(f"{function}() has no use for {name}. Give it to animate().")
