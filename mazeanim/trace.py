"""The record of one search: columns of integers, one row an event. All counts are derived from them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazeanim.maze import DIRECTIONS, Bytes, Cell, Floats, Ints, Maze

# An event's kind is an index into this table. The first three are steps.
EVENTS = ("visit", "dead", "release", "queue", "probe", "path")
VISIT, DEAD, RELEASE, QUEUE, PROBE, PATH = range(6)


@dataclass(frozen=True)
class Rules:
    """How a maze was searched."""

    algorithm: str = "dfs"  # a built-in name, else a label for the user's search or events
    order: tuple[str, ...] = DIRECTIONS[:4]  # every direction in use, in the order tried
    max_moves: int | None = None
    diagonal: bool = False
    every_retry: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """A finished search. Path events come last, from the goal back to the start."""

    maze: Maze  # has no goals under --no-goal
    rules: Rules
    kinds: Bytes
    cells: Ints  # flat indices, int32
    dirs: Bytes  # visit and queue: the move that reached the cell; probe: the one refused; else NO_DIRECTION
    keys: Floats | None = None  # the priority of a queue event, else NaN
    sides: Bytes | None = None  # 1 for the events of the half that searches from the goal
    implied_probes: bool = False  # probes have no rows, since they follow from the order of directions
    finished: bool = True  # false when another program's events stop early

    @property
    def algorithm(self) -> str:
        return self.rules.algorithm

    @cached_property
    def search_events(self) -> int:
        """How many rows come before the path."""
        return len(self.kinds) - int(np.count_nonzero(self.kinds == PATH))

    @property
    def path_cells(self) -> Ints:
        """The flat indices of the answer, from start to goal."""
        return self.cells[self.search_events :][::-1]

    @property
    def path(self) -> list[Cell]:
        return [divmod(cell, self.maze.cols) for cell in self.path_cells.tolist()]

    @property
    def solved(self) -> bool:
        return self.finished and len(self.path_cells) > 0

    @property
    def moves(self) -> int | None:
        return len(self.path_cells) - 1 if self.solved else None

    @cached_property
    def cost(self) -> float | None:
        """The path's length with terrain costs and diagonals; a whole number where it is one."""
        if not self.solved:
            return None
        rows, cols = np.divmod(self.path_cells, self.maze.cols)
        diagonal = (np.diff(rows) != 0) & (np.diff(cols) != 0)
        costs = np.ones(len(diagonal), int) if self.maze.costs is None else self.maze.costs[rows, cols][1:]
        straight, slanted = int(costs[~diagonal].sum()), int(costs[diagonal].sum())
        return straight + slanted * math.sqrt(2) if slanted else straight

    @cached_property
    def steps(self) -> int:
        return int(np.count_nonzero(self.kinds <= RELEASE))

    @cached_property
    def explored(self) -> int:
        """Distinct cells entered."""
        return self._distinct(VISIT)

    @cached_property
    def dead_ends(self) -> int:
        return self._distinct(DEAD)

    def _distinct(self, kind: int) -> int:
        seen = np.zeros(self.maze.open.size, bool)
        seen[self.cells[self.kinds == kind]] = True
        return int(np.count_nonzero(seen))

    def __repr__(self) -> str:
        return f"<Trace {self.algorithm} on {self.maze.name}: {self.steps} steps, moves={self.moves}>"
