"""The maze as the search loops see it: bytes and small tables, which Python reads fastest."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from mazeanim.maze import DIRECTIONS, Bytes, Ints, Maze
from mazeanim.trace import Rules

Way = TypeVar("Way")


def exits_of(maze: Maze, rules: Rules) -> Bytes:
    return (maze.diagonal_exits if rules.diagonal else maze.exits).reshape(-1)


def ways_table(rules: Rules, way: Callable[[int], Way]) -> list[tuple[Way, ...]]:
    """For each value of a cell's exit bits, `way(direction)` of the open directions in the order tried."""
    ways = [(1 << direction, way(direction)) for direction in map(DIRECTIONS.index, rules.order)]
    return [tuple(each for bit, each in ways if bits & bit) for bits in range(1 << len(ways))]


def goals_of(maze: Maze) -> frozenset[int]:
    return frozenset(map(maze.flat, maze.goals))


def offsets_of(maze: Maze) -> Ints:
    return np.array(maze.offsets, np.int32)
