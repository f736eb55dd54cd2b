"""The first line of a trace file: its version, the rules of the search and the maze."""

from typing import Any

import numpy as np

from mazeanim import search
from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import DOWN, RIGHT, Bytes, Cell, Ints, Maze
from mazeanim.model.trace import Rules
from mazeanim.options import Options
from mazeanim.tracefile import FORMAT

VERSION = 1
_BLOCKS = "#."
_ROOMS = "0123"  # 1 for a passage to the right, plus 2 for one down
_COSTS = "0123456789"


def header_of(maze: Maze, rules: Rules) -> dict[str, Any]:
    grid = maze.exits >> RIGHT & 1 | (maze.exits >> DOWN & 1) << 1 if maze.thin else maze.open.view(np.uint8)
    return {
        "format": FORMAT,
        "version": VERSION,
        "algorithm": rules.algorithm,
        "order": rules.order,
        "max_moves": rules.max_moves,
        "diagonal": rules.diagonal,
        "every_retry": rules.every_retry,
        "start": [int(each) for each in maze.start],
        "goals": [[int(row), int(col)] for row, col in maze.goals],
        "thin": maze.thin,
        "maze": _rows(grid, _ROOMS if maze.thin else _BLOCKS),
        "costs": None if maze.costs is None else _rows(maze.costs, _COSTS),
    }


def parse_header(header: dict[str, Any], name: str, line: int) -> tuple[Maze, Rules]:
    version = header.get("version")
    if type(version) is int and version > VERSION:
        raise MazeError(
            f"{name} is a trace of format version {version}, which is newer than this mazeanim reads "
            f"(up to version {VERSION}). Upgrade mazeanim.",
            line,
        )
    try:
        if type(version) is not int or version < 1:
            raise ValueError('"version" is not a whole number from 1 up')
        maze = _maze(header, name)
        return maze, _rules(header, maze)
    except (KeyError, ValueError, MazeError) as error:
        reason = f'"{error.args[0]}" is missing' if isinstance(error, KeyError) else str(error).split(". ")[0]
        raise MazeError(
            f"{name}, line {line}: the trace's header is damaged: {reason.removeprefix(f'{name}: ')[:200]}. "
            "Save the trace again with `mazeanim solve MAZE --trace FILE`.",
            line,
        ) from None


def _maze(header: dict[str, Any], name: str) -> Maze:
    thin, goals = header.get("thin", False), header["goals"]
    if not isinstance(thin, bool) or not isinstance(goals, list):
        raise ValueError('"thin" is not true or false, or "goals" is not a list')
    grid = _grid(header, "maze", _ROOMS if thin else _BLOCKS)
    costs = None if header.get("costs") is None else _grid(header, "costs", _COSTS)
    if costs is not None and (costs.shape != grid.shape or not costs[thin | (grid > 0)].all()):
        raise ValueError('"costs" lacks a digit from 1 to 9 for an open cell')
    start, ends = _cell(header["start"]), [_cell(goal) for goal in goals]
    aim = "no goal" if not ends else "goal {},{}".format(*ends[0]) if len(ends) == 1 else f"{len(ends)} goals"
    read_as = f"{len(grid)}x{grid.shape[1]} saved trace, start {start[0]},{start[1]}, {aim}"
    details = {"costs": costs, "name": name, "read_as": read_as}
    if thin:
        return Maze.of_rooms(grid[:-1] & 2 > 0, grid[:, :-1] & 1 > 0, start, ends, **details)
    return Maze.of_blocks(grid > 0, start, ends, **details)


def _rules(header: dict[str, Any], maze: Maze) -> Rules:
    """The rules, which must be ones that the options allow."""
    name = header["algorithm"]
    if not isinstance(name, str) or not name or not name.isprintable() or len(name) > 1000:
        raise ValueError('"algorithm" is not a name')
    diagonal = Options(diagonal=header.get("diagonal", False)).diagonal
    if name not in search.SEARCHES:
        return search.foreign_rules(name, diagonal)
    given = {key: header.get(key) for key in ("order", "max_moves", "every_retry")}
    options = Options(algorithm=(name,), diagonal=diagonal).updated(given)
    search.check_for(maze, options)
    return search.built_in_rules(name, options)


def _rows(grid: Bytes | Ints, symbols: str) -> list[str]:
    text, width = np.frombuffer(symbols.encode(), np.uint8)[grid].tobytes().decode(), grid.shape[1]
    return [text[at : at + width] for at in range(0, len(text), width)]


def _grid(header: dict[str, Any], key: str, symbols: str) -> Bytes:
    rows = header[key]
    if (
        not isinstance(rows, list)
        or set(map(type, rows)) != {str}
        or set(map(len, rows)) != {len(rows[0]) or 1}
    ):
        raise ValueError(f'"{key}" is not a list of rows of one length')
    limits.check_cells(len(rows), len(rows[0]))
    numbers = np.full(256, len(symbols), np.uint8)
    numbers[list(symbols.encode())] = range(len(symbols))
    grid: Bytes = numbers[np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8)]
    if grid.max() == len(symbols):
        raise ValueError(f'"{key}" has a symbol that is not among {symbols}')
    return grid.reshape(len(rows), -1)


def _cell(cell: Any) -> Cell:
    if not isinstance(cell, list) or [*map(type, cell)] != [int, int]:
        raise ValueError("the start or a goal is not [ROW, COL]")
    return cell[0], cell[1]
