"""A look is one integer that says all about how a cell is drawn. This is its layout, and its fixed part."""

from typing import NamedTuple

import numpy as np

from mazeanim.model.maze import DOWN, LEFT, RIGHT, UP, Ints, Maze


class Field(NamedTuple):
    shift: int
    bits: int

    def of(self, looks: Ints) -> Ints:
        return looks >> self.shift & (1 << self.bits) - 1


STATE = Field(0, 3)
OPEN, EXPLORED, DEAD_END, ON_PATH, FRONTIER, FROM_GOAL, WALL = range(7)

MARKER = Field(3, 2)
START, GOAL = 1, 2

SHADE = Field(5, 4)  # the cell's cost less 1, or how much of a reduced cell is wall
DARKEST = 8

# Thin walls, a bit for each direction: on a side, round the maze, and a wall's end in a corner.
SIDES, BORDER, POSTS = Field(9, 4), Field(13, 4), Field(17, 4)

# A link's class in each of the eight directions, then that of a diagonal which passes each of four corners.
LINKS = tuple(Field(21 + 2 * index, 2) for index in range(12))
NO_LINK, DEAD_LINK, LIVE_LINK, PATH_LINK = range(4)

LABEL = Field(45, 10)  # the moves left plus 1


def ground(maze: Maze) -> Ints:
    """(rows, cols) of each cell's look before the search."""
    looks = (~maze.open * np.uint8(WALL)).astype(np.int32)
    if maze.costs is not None:
        looks |= (np.maximum(maze.costs, 1).astype(np.int32) - 1) * maze.open << SHADE.shift
    if maze.thin:
        looks |= _thin_walls(maze)
    return with_markers(looks, maze)


def with_markers(looks: Ints, maze: Maze) -> Ints:
    """Mark the ends on a grid, which may be coarser than the maze."""
    for marker, cells in ((GOAL, maze.goals), (START, (maze.start,))):
        rows, cols = (np.array(cells, np.int64).reshape(-1, 2) * looks.shape // maze.open.shape).T
        looks[rows, cols] = looks[rows, cols] & ~(3 << MARKER.shift) | marker << MARKER.shift
    return looks


def _thin_walls(maze: Maze) -> Ints:
    sides = ~maze.exits & 15
    looks = sides.astype(np.int32) << SIDES.shift
    for side, edge in ((UP, looks[0]), (DOWN, looks[-1]), (LEFT, looks[:, 0]), (RIGHT, looks[:, -1])):
        edge |= 1 << BORDER.shift + side
    for corner, own in enumerate(((UP, LEFT), (UP, RIGHT), (DOWN, LEFT), (DOWN, RIGHT))):
        blocked = maze.diagonal_exits & 16 << corner == 0
        bare = sides & (1 << own[0] | 1 << own[1]) == 0
        looks |= (blocked & bare).astype(np.int32) << POSTS.shift + corner
    return looks
