"""One maze, from the bytes of its file to the bytes of its outputs."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import mazeanim
from mazeanim.base.errors import MazeError
from mazeanim.batch.entries import COUNTS, Counts, Failure, Findings, Made
from mazeanim.batch.wording import visible

if TYPE_CHECKING:
    from mazeanim.model.trace import Trace
    from mazeanim.theme import Theme

_SMALL_ROWS, _SMALL_COLUMNS = 65, 130  # of a maze that is quoted as text
_LONGEST_MESSAGE = 2_000


@dataclass(frozen=True)
class Job:
    input: str
    name: str
    data: bytes
    settings: dict[str, Any]
    suffixes: tuple[str, ...]
    timeout: float | None
    version: str


class Rendered(NamedTuple):
    findings: Findings
    files: dict[str, tuple[Made, bytes]]  # by suffix


def warm_up(job: Job) -> None:
    """Import what the job needs, so that its time limit is spent on the maze."""
    from mazeanim import sources  # noqa: F401
    from mazeanim.export import outputs  # noqa: F401
    from mazeanim.write import FORMATS

    with suppress(Exception):  # the job meets it again, and reports it
        for suffix in job.suffixes:
            _ = FORMATS[suffix].writer


def render(job: Job, scratch: Path) -> Rendered | Failure:
    from mazeanim import sources
    from mazeanim.export.outputs import write_outputs
    from mazeanim.options import Options
    from mazeanim.scene.searching import searches
    from mazeanim.theme import load_theme

    if job.version != mazeanim.__version__:
        return Failure(f"The worker has mazeanim {mazeanim.__version__}. Install {job.version} there.")
    targets, opened = [scratch / f"maze{suffix}" for suffix in job.suffixes], None
    try:
        options = Options(**job.settings)
        opened = sources.from_bytes(job.data, visible(job.input), options)
        traces, theme = sources.searched(opened, options), load_theme(options)
        make, files = searches(traces, options, theme.words), {}
        for suffix, output in zip(job.suffixes, write_outputs(make, targets, options, theme), strict=True):
            made = Made(job.name + suffix, output.width, output.height, output.bytes, output.notes)
            files[suffix] = made, output.path.read_bytes()
            output.path.unlink()
        return Rendered(_findings(traces, theme, options.steps), files)
    except MazeError as error:
        message = str(error).replace(f"{scratch}{os.sep}maze", visible(job.name))[:_LONGEST_MESSAGE]
        if opened is None:  # a later error's line is in another file
            return Failure(message, error.line, error.column, _quoted(job))
        return Failure(message)
    except MemoryError:
        return Failure("Out of memory. Use fewer --jobs, or a smaller --size or --cell.")
    except Exception as error:
        return Failure(f"A fault in mazeanim: {type(error).__name__}: {error}"[:_LONGEST_MESSAGE])


def _findings(traces: Sequence["Trace"], theme: "Theme", steps: tuple[int, int | None] | None) -> Findings:
    from mazeanim.generator.drawing import maze_text
    from mazeanim.scene.searching.result import alt_text, result_line
    from mazeanim.theme import built_in

    maze = traces[0].maze
    searches = tuple(
        Counts(**{name: getattr(trace, name) for name in COUNTS}, result=result_line(trace, built_in().words))
        for trace in traces
    )
    quoted = maze.open.size <= _SMALL_ROWS * _SMALL_COLUMNS and not all(trace.solved for trace in traces)
    start, *goals = ((int(row), int(col)) for row, col in (maze.start, *maze.goals))
    return Findings(
        maze.read_as,
        maze.rows,
        maze.cols,
        start,
        tuple(goals),
        searches,
        alt_text(traces, theme.words, steps),
        theme.colours["background"],
        _if_small(maze_text(maze)) if quoted else "",
    )


def _quoted(job: Job) -> str:
    from mazeanim.base.files import decode

    if len(job.data) > 4 * _SMALL_ROWS * _SMALL_COLUMNS:
        return ""
    return _if_small(decode(job.data, job.settings.get("encoding")))


def _if_small(text: str) -> str:
    lines = text.expandtabs().rstrip().splitlines()
    fits = len(lines) <= _SMALL_ROWS and all(
        len(line) <= _SMALL_COLUMNS and line.isprintable() for line in lines
    )
    return "\n".join(lines) if fits else ""
