"""From a file's bytes, or from rows in memory, to a Maze."""

from dataclasses import replace
from typing import Any

import numpy as np

from mazeanim.errors import MazeError, UsageError
from mazeanim.files import decode
from mazeanim.maze import Maze
from mazeanim.options import Options, flag

SUFFIXES = frozenset({".txt", ".csv"})
FORMATS = {"grid": "characters or numbers, one a cell", "thin": "thin walls drawn as +--+"}


def read_maze(data: bytes, name: str, options: Options) -> Maze:
    lines = [line for line in decode(data, options.encoding).splitlines() if line.strip()]
    if not lines:
        raise MazeError(f"{name} is empty. Put a maze in it.")
    if set("".join(lines)) <= set("01SG ,"):
        lines = [line.replace(" ", "").replace(",", "") for line in lines]
    width = max(map(len, lines))
    cells = np.array([line.ljust(width) for line in lines]).view(np.uint32).reshape(len(lines), width)
    thin = lines[0].startswith("+")
    if thin:
        pitch = lines[0].index("+", 1)
        down, right = cells[2:-1:2, 1::pitch] == 32, cells[1::2, pitch:-1:pitch] == 32
        is_open, scale, how = np.ones((len(right), down.shape[1]), bool), (2, pitch), "thin-wall drawing"
    else:
        walls = options.wall or ("#" if "#" in lines[0] + lines[-1] else "1" if cells[0, 0] == 48 else "0",)
        is_open, scale, how = cells != ord(walls[0]), (1, 1), f"grid, {walls[0]} is wall"

    def end(given: Any, mark: str, last: int) -> tuple[int, int]:
        if isinstance(given, tuple):
            return given
        found = np.argwhere(cells == ord(given or mark)) // scale
        row, col = (found if len(found) else np.argwhere(is_open))[last].tolist()
        return row, col

    start, goals = end(options.start, "S", 0), [] if options.no_goal else [end(options.goal, "G", -1)]
    read_as = f"{is_open.shape[0]}x{is_open.shape[1]} {how}, start {start[0]},{start[1]}"
    if thin:
        return Maze.of_rooms(down, right, start, goals, name=name, read_as=read_as)
    return Maze.of_blocks(is_open, start, goals, name=name, read_as=read_as)


def maze_from(rows: Any, options: Options) -> Maze:
    text = rows if isinstance(rows, str) else "\n".join("".join(map(str, row)) for row in rows)
    return read_maze(text.encode(), "maze", options)


def with_options(maze: Maze, options: Options) -> Maze:
    for name, value in options.given().items():
        if name in ("wall", "open", "costs", "read_as", "encoding") or (
            name in ("start", "goal") and isinstance(value, str)
        ):
            raise UsageError(f"{flag(name)} needs the maze's file. Give it when the file is read.")
    start: Any = options.start or maze.start
    goals: Any = () if options.no_goal else (options.goal,) if options.goal else maze.goals
    return maze if (start, goals) == (maze.start, maze.goals) else replace(maze, start=start, goals=goals)
