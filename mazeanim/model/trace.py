"""The record of one search: columns of integers, one row an event. All counts are derived from them."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mazeanim.model.maze import DIRECTIONS, NO_DIRECTION, UP_LEFT, Bools, Bytes, Cell, Floats, Ints, Maze

# An event's kind is an index into this table. The first three are steps.
EVENTS = ("visit", "dead", "release", "queue", "probe", "path")
VISIT, DEAD, RELEASE, QUEUE, PROBE, PATH = range(6)

# The digits of `Trace.states`.
WALL, OPEN, EXPLORED, ON_PATH, DEAD_END = range(5)


class Event(NamedTuple):
    """One event, with the names and values of a line in a trace file."""

    event: str
    cell: Cell
    parent: Cell | None = None  # "from" in a file
    dir: str | None = None
    key: float | None = None
    side: str | None = None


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
    foreign: bool = False  # the events came from a file or the user's code, so they prove no optimum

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
        return [divmod(cell, self.maze.cols) for cell in self.path_cells.tolist()] if self.solved else []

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

    @cached_property
    def shortest(self) -> int | None:
        """The fewest moves to a goal, whatever the budget; None if none can be reached."""
        return self._best("bfs", ("bidirectional",)).moves

    @cached_property
    def cheapest(self) -> float | None:
        """The least cost of a path to a goal, whatever the budget."""
        return self._best("dijkstra", ("astar",)).cost if self._uneven else self.shortest

    @property
    def _uneven(self) -> bool:
        return self.rules.diagonal or self.maze.costs is not None

    def _best(self, algorithm: str, equals: tuple[str, ...]) -> "Trace":
        """A trace whose path is as good as that of `algorithm`: this one, if it proves that much."""
        from mazeanim.search import built_in

        if self.solved:
            best = (algorithm, *equals) if self._uneven else (algorithm, *equals, "dijkstra", "astar")
            proven = self.algorithm in best and not self.foreign
        else:
            proven = not self.maze.goals or (self.finished and self.rules.max_moves is None)
        return (
            self if proven else built_in(self.maze, replace(self.rules, algorithm=algorithm, max_moves=None))
        )

    @cached_property
    def states(self) -> Bytes:
        """(rows, cols) of 0 wall, 1 open, 2 explored, 3 path, 4 dead end."""
        states = self.maze.open.astype(np.uint8)
        shown = (self.kinds <= RELEASE) | (self.kinds == PATH)
        digits = np.array([EXPLORED, DEAD_END, EXPLORED, OPEN, OPEN, ON_PATH], np.uint8)
        states.reshape(-1)[self.cells[shown]] = digits[self.kinds[shown]]  # the last event of a cell stays
        return states

    @cached_property
    def moves_left(self) -> Floats:
        """(rows, cols) of the budget left at the best arrival in each cell entered; NaN elsewhere."""
        least = np.full(self.maze.open.shape, np.inf)
        if self.rules.max_moves is not None:
            visits = self.kinds == VISIT
            cells, dirs = self.cells[visits], self.dirs[visits]
            prices = np.where(dirs >= UP_LEFT, math.sqrt(2), 1.0)
            if self.maze.costs is not None:
                prices *= self.maze.costs.reshape(-1)[cells]
            offsets, spent = self.maze.offsets, least.reshape(-1).data
            for cell, move, price in zip(cells.data, dirs.data, prices.data, strict=True):
                arrival = 0 if move == NO_DIRECTION else spent[cell - offsets[move]] + price
                if arrival < spent[cell]:
                    spent[cell] = arrival
        return np.where(np.isfinite(least), (self.rules.max_moves or 0) - least, np.nan)

    def with_probes(self) -> "Trace":
        """The same search with a row for every refused probe."""
        if not self.implied_probes:
            return self
        from mazeanim.search.probes import with_probe_rows

        kinds, cells, dirs = with_probe_rows(self)
        return replace(self, kinds=kinds, cells=cells, dirs=dirs, implied_probes=False)

    def without_probes(self) -> "Trace":
        """The same search with no probe rows."""
        kept = self.kinds != PROBE
        return self if kept.all() else self.only(kept)

    def only(self, rows: Bools | slice) -> "Trace":
        """The trace with just these rows in each column."""
        columns = {name: getattr(self, name) for name in ("kinds", "cells", "dirs", "keys", "sides")}
        return replace(self, **{name: each[rows] for name, each in columns.items() if each is not None})

    @property
    def events(self) -> Iterator[Event]:
        """Every event in turn, probes included."""
        full, cols, offsets = self.with_probes(), self.maze.cols, self.maze.offsets
        for row, (kind, cell, move) in enumerate(
            zip(full.kinds.data, full.cells.data, full.dirs.data, strict=True)
        ):
            yield Event(
                EVENTS[kind],
                divmod(cell, cols),
                divmod(cell - offsets[move], cols) if kind != PROBE and move != NO_DIRECTION else None,
                DIRECTIONS[move] if kind == PROBE else None,
                None if full.keys is None or math.isnan(full.keys[row]) else float(full.keys[row]),
                "goal" if full.sides is not None and full.sides[row] else None,
            )

    def facts(self) -> dict[str, Any]:
        """The object that `solve --json` prints."""
        return {
            "rows": self.maze.rows,
            "cols": self.maze.cols,
            "start": list(self.maze.start),
            "goals": [list(goal) for goal in self.maze.goals],
            "algorithm": self.algorithm,
            "solved": self.solved,
            **({} if self.finished else {"finished": False}),
            "moves": self.moves,
            "cost": self.cost,
            "shortest": self.shortest,
            "explored": self.explored,
            "dead_ends": self.dead_ends,
            "path": np.column_stack(np.divmod(self.path_cells, self.maze.cols)).tolist()
            if self.solved
            else [],
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a trace file, which renders on its own."""
        from mazeanim.tracefile import write_trace

        write_trace(self, path)

    def _repr_html_(self) -> str:
        from mazeanim.export.notebook import trace_html

        return trace_html(self)

    def __repr__(self) -> str:
        return f"<Trace {self.algorithm} on {self.maze.name}: {self.steps} steps, moves={self.moves}>"
