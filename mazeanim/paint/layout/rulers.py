"""The numbers of a board's rows and columns."""

import numpy as np

from mazeanim.model.maze import Ints, Maze
from mazeanim.paint.board import Board
from mazeanim.paint.grid import round_stride
from mazeanim.paint.surface import CENTRE, RIGHT, Surface
from mazeanim.paint.text import Type


def ruler_room(maze: Maze, kind: Type, bleed: int) -> tuple[int, int]:
    """What the numbers take above a board and left of it."""
    above, beside = kind.height + bleed, kind.width("0" * len(str(maze.rows))) + bleed + 4
    return above + above % 2, beside + beside % 2


def number_board(surface: Surface, board: Board, kind: Type) -> None:
    """Every row and column, or every 2nd, 5th, 10th and so on where they are too close for that."""
    maze, (top, left, _, _) = board.scene.maze, board.bounds
    down, across = board.scene.rulers or (range(maze.rows), range(maze.cols))
    half_height, half_width = kind.height // 2 + 1, kind.width(str(maze.cols)) // 2 + 1
    rows = _spaced(down, board.grid.height, kind.height)
    for row, y in zip(rows, board.centres(rows * maze.cols)[0].astype(int).tolist(), strict=True):
        surface.text((y - half_height, 0, y + half_height, left - 2), str(down[row]), kind, "muted", RIGHT)
    cols = _spaced(across, board.grid.width, 2 * half_width + kind.size // 3)
    for col, x in zip(cols, board.centres(cols)[1].astype(int).tolist(), strict=True):
        surface.text(
            (top - kind.height, x - half_width, top, x + half_width), str(across[col]), kind, "muted", CENTRE
        )


def _spaced(numbers: range, pixels: int, least_apart: int) -> Ints:
    """Where the round ones are."""
    return np.flatnonzero(np.array(numbers) % round_stride(least_apart * len(numbers) / pixels) == 0)
