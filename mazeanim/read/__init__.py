"""From a file's bytes, or from rows in memory, to a Maze."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from mazeanim.base.errors import MazeError, UsageError, suggestion
from mazeanim.model.maze import Maze
from mazeanim.options import Options, flag
from mazeanim.read import levels
from mazeanim.read.grid.ends import describe_ends, settle
from mazeanim.read.plan import Plan
from mazeanim.read.source import Outer, Source

SUFFIXES = frozenset(
    (
        *(".txt", ".text", ".maze", ".mz", ".lay", ".dat", ".in", ".grid", ".csv", ".tsv", ".json"),
        *(".npy", ".map", ".maz", ".num", ".hex", ".pgm", ".tmx", ".tmj", ".ldtk", ".xlsx"),
        *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".pbm", ".ppm"),
    )
)
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")


class Reader(NamedTuple):
    description: str
    function: str  # MODULE.FUNCTION, which takes a Source and gives a Plan, or None for "not mine"
    may_be: Callable[[Source], object]  # a quick test, so that other formats' modules are never loaded
    is_text: bool = True


def _is_picture(source: Source) -> bool:
    data = source.data
    is_bitmap = data[:2] == b"BM" and b"\0" in data[:18]
    return data.startswith(_PICTURES) or is_bitmap or data[8:12] == b"WEBP" or _is_netpbm(data, b"1346")


def _is_netpbm(data: bytes, kinds: bytes) -> bool:
    if len(data) < 8 or data[:1] != b"P" or data[1] not in kinds or not data[2:3].isspace():
        return False
    words = [word for line in data[2:1000].splitlines() for word in line.partition(b"#")[0].split()]
    return len(words) > 2 and all(
        word.isdigit() and len(word) < 10 and word[:1] != b"0" for word in words[:2]
    )


def _may_be_maz(source: Source) -> bool:
    """The first room has south and west walls, and some room's byte is no text."""
    return len(source.data) <= 4096 and source.data[0] & 12 == 12 and min(source.data) < 9


def _has(*signs: str) -> Callable[[Source], bool]:
    return lambda source: any(sign in source.head for sign in signs)


def _has_size_line(source: Source) -> bool:
    return any(
        len(words) == 2 and words[0].isdigit() for words in map(str.split, source.head.split("\n")[:20])
    )


def _never(source: Source) -> bool:
    return False


# In the order in which they are tried. The content decides; a suffix never does.
FORMATS = {
    "picture": Reader("a picture of a maze", "picture.pictures.read", _is_picture, False),
    "pixels": Reader("a picture with one cell for each pixel", "picture.pictures.read", _never, False),
    "ros": Reader("a ROS map", "picture.pictures.read_ros", lambda file: _is_netpbm(file.data, b"25"), False),
    "npy": Reader(
        "a .npy array", "formats.arrays.read_npy", lambda file: file.data[:6] == b"\x93NUMPY", False
    ),
    "level": Reader("a Tiled or LDtk level, or a workbook", "levels.read", lambda file: True),
    "maz": Reader("a binary micromouse maze", "grid.bits.read_maz", _may_be_maz, False),
    "movingai": Reader("a Moving AI map", "formats.movingai.read", _has("height")),
    "ros-yaml": Reader("a ROS map's description", "formats.ros.refuse", _has("resolution:")),
    "pyamaze": Reader("a pyamaze table", "formats.tables.read_pyamaze", _has("cell")),
    "json": Reader("JSON", "formats.documents.read", _has("{")),
    "array": Reader("an array from a program", "formats.code.read", _has(*"[{(\"'", "= `")),
    "matrices": Reader("two matrices of walls", "formats.tables.read_matrices", _has_size_line),
    "num": Reader("an mms .num table", "text.rows.read", _never),  # the last row also finds these three
    "thin": Reader("a drawing of thin walls", "text.rows.read", _never),
    "hex": Reader("one hex digit for each room", "text.rows.read", _never),
    "grid": Reader("a grid of characters or numbers", "text.rows.read", lambda file: True),
}


def read_maze(data: bytes, name: str, options: Options, outer: Outer | None = None) -> Maze:
    """The maze in a file's content. `name` begins every error."""
    return _finished(Source(data, name, options, outer), _plan_of_file)


def maze_from(rows: Any, options: Options) -> Maze:
    """The maze in a string of lines, a list of strings, nested lists, an array or a PIL image."""
    if options.encoding:
        raise UsageError("--encoding is for a file's bytes, and this maze is already text. Leave it out.")
    if isinstance(rows, str):
        return read_maze(rows.encode(errors="replace"), "maze", options)
    if options.read_as not in (None, "grid", "thin", "hex", "array", "picture", "pixels", "ros"):
        raise UsageError(
            f"--read-as {options.read_as} is not for rows in memory. Give grid, thin or picture."
        )
    from mazeanim.read.formats.arrays import of_value

    return _finished(Source(b"", "maze", options), lambda source: of_value(source, rows))


def with_options(maze: Maze, options: Options) -> Maze:
    """A maze that is already read, with the ends that the options give."""
    for name, value in options.given().items():
        is_symbol = name in ("start", "goal") and isinstance(value, str)
        if (
            is_symbol
            or name in ("wall", "open", "layer", "level", "read_as", "encoding")
            or (name == "costs" and maze.costs is None)
        ):
            advice = "Give ROW,COL" if is_symbol else "Give it when the maze is loaded"
            raise UsageError(
                f"{flag(name)} needs the maze's file, and {maze.name} is already read. {advice}."
            )
    start = options.start if isinstance(options.start, tuple) else maze.start
    goals = () if options.no_goal else (options.goal,) if isinstance(options.goal, tuple) else maze.goals
    if (start, goals) == (maze.start, maze.goals):
        return maze
    kind = maze.kind or f"{maze.rows}x{maze.cols} maze"
    return replace(maze, start=start, goals=goals, read_as=f"{kind}, {describe_ends(start, goals)}")


def check(options: Options) -> None:
    """Refuse a format that there is no reader for."""
    if options.read_as and options.read_as not in FORMATS:
        raise UsageError(f"--read-as cannot be {options.read_as!r}. {suggestion(options.read_as, FORMATS)}")


def _plan_of_file(source: Source) -> Plan:
    check(source.options)
    forced = source.options.read_as
    if not source.data or source.data.isspace():
        raise MazeError("the file is empty. Put a maze in it.")
    for name, form in FORMATS.items():
        if name == forced if forced else form.may_be(source):
            module, function = form.function.rsplit(".", 1)
            plan: Plan | None = getattr(import_module(f"{__name__}.{module}"), function)(source)
            if plan and source.options.encoding and not form.is_text:
                raise MazeError(f"--encoding is for text, and this is {form.description}. Leave it out.")
            if plan:
                return plan
    raise MazeError(
        f"this is not {FORMATS[forced or 'grid'].description}. Leave out --read-as, or name another."
    )


def _finished(source: Source, read: Callable[[Source], Plan]) -> Maze:
    try:
        plan = read(source)
        _refuse_unused(plan, source)
        start, goals, ends = settle(plan, source.options)
    except UsageError:
        raise
    except MazeError as error:
        place = f", line {error.line}, column {error.column}" if error.line else ""
        raise MazeError(f"{source.name}{place}: {error}", error.line, error.column) from None
    rows, cols = plan.open.shape
    kind = ", ".join(filter(None, (f"{rows}x{cols} {plan.kind}", plan.wall)))
    details = {"name": source.name, "kind": kind, "read_as": ", ".join((kind, ends, *plan.notes))}
    if plan.walls:
        above, left = plan.walls
        return Maze.of_rooms(~above[1:-1], ~left[:, 1:-1], start, goals, **details)
    return Maze.of_blocks(plan.open, start, goals, costs=plan.costs, **details)


def _refuse_unused(plan: Plan, source: Source) -> None:
    what, options = f"this {plan.kind}", source.options
    for name in ("layer", "level"):
        if getattr(options, name) and not levels.format_of(source.data):
            raise MazeError(f"--{name} is for Tiled, LDtk and workbooks, and {what} is none. Leave it out.")
    for name in ("wall", "open"):
        if getattr(options, name) and not plan.wall:
            raise MazeError(
                f"--{name} chooses among cells, and the walls of {what} lie between them. Leave it out."
            )
    if options.costs and plan.costs is None:
        raise MazeError(f"--costs needs a grid of digits, and {what} has no costs. Leave it out.")
    for name in ("start", "goal"):
        if isinstance(getattr(options, name), str) and not plan.has_symbols:
            raise MazeError(f"--{name} names a symbol, and {what} has no such mark. Give --{name} ROW,COL.")
