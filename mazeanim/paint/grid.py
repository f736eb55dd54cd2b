"""How a maze is divided into pixels."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from mazeanim.model.maze import Maze

_LEAST_SIDE = 24  # a thinner strip is stretched, or it could not be seen
_NATURAL_WIDTHS = 600, 760
_NATURAL_HEIGHT = 900
_MOST_UNREDUCED = 1100


class Grid(NamedTuple):
    rows: int
    cols: int
    cell_height: int
    cell_width: int
    reduced: bool = (
        False  # its cells show a shade for the walls in them, and may each hold many of the maze's
    )

    @property
    def height(self) -> int:
        return self.rows * self.cell_height

    @property
    def width(self) -> int:
        return self.cols * self.cell_width

    @property
    def cell(self) -> int:
        return min(self.cell_height, self.cell_width)


def round_stride(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least that: how often to number rows or columns."""
    strides: Iterator[int] = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    return next(stride for stride in strides if stride >= least)


def _least_cell(maze: Maze) -> int:
    return 2 if maze.thin else 1


def with_cell(maze: Maze, cell: int) -> Grid:
    return Grid(maze.rows, maze.cols, cell, cell, reduced=cell < _least_cell(maze))


def fitted(maze: Maze, height: int, width: int, even: bool = False) -> Grid:
    """The largest grid within that room. `even` prefers even cells, whose edges stay sharp in video."""
    scale = min(height / maze.rows, width / maze.cols)
    if scale >= 4:
        return with_cell(maze, int(scale) & ~1 if even and scale >= 12 else int(scale))
    if even and 1.25 < scale < 2:  # a pixel a cell would leave the room half empty
        half = fitted(maze, height // 2, width // 2)
        return half._replace(cell_height=2 * half.cell_height, cell_width=2 * half.cell_width)
    reduced = scale < _least_cell(maze)
    scale = min(scale, 1) if reduced else int(scale)
    sides = []
    for count, room in ((maze.rows, height), (maze.cols, width)):
        pixels = min(max(round(count * scale), _LEAST_SIDE), room)
        sides.append((count, pixels // count) if pixels >= count else (pixels, 1))
    (rows, cell_height), (cols, cell_width) = sides
    return Grid(rows, cols, cell_height, cell_width, reduced)


def natural(maze: Maze, across: int = 1, down: int = 1) -> Grid:
    """The grid for a blog's column, when that many boards stand across and down."""
    share = 1 if across == 1 else max(1.15 / across, 0.45)  # a comparison may be wider than one board
    least, most = (side * share for side in _NATURAL_WIDTHS)
    tallest = _NATURAL_HEIGHT * max(1 / down, 0.4)
    largest = min(most / maze.cols, tallest / maze.rows)
    cell = min(2 * math.ceil(least / maze.cols / 2), int(largest))
    if cell == 1 and largest > 1.87:
        cell += 1  # a little too large is better than much too small
    cell = max(cell, _least_cell(maze))
    if cell * max(maze.rows, maze.cols) > _MOST_UNREDUCED * share:
        return fitted(maze, int(tallest), int(most))
    return fitted(maze, max(maze.rows * cell, _LEAST_SIDE), max(maze.cols * cell, _LEAST_SIDE))
