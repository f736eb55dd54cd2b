"""The search's data structure at any position: a stack, a route, or a frontier."""

from bisect import bisect_left

import numpy as np

from mazeanim.model.maze import DIRECTIONS, NO_DIRECTION, Ints, Maze
from mazeanim.model.trace import PROBE, QUEUE, VISIT, Trace
from mazeanim.scene.commentary import Listing, Spans
from mazeanim.scene.groups import Groups
from mazeanim.scene.searching.result import number
from mazeanim.scene.searching.route import Route, is_walk
from mazeanim.theme import Words

_ARROWS = "↑↓←→↖↗↙↘"


def _listed(joins: Ints, leaves: Ints, positions: Ints) -> tuple[Ints, Ints, Ints]:
    """Of entries that join and leave at these rows: those listed at any position, their firsts and ends."""
    firsts, ends = np.searchsorted(positions, joins, "right"), np.searchsorted(positions, leaves, "right")
    seen = np.flatnonzero(firsts < ends)
    return seen, firsts[seen], ends[seen]


def cell_text(maze: Maze, cell: int) -> str:
    return f"({cell // maze.cols}, {cell % maze.cols})"


def direction_after(trace: Trace, tried: int) -> int:
    """The next in the trace's order. NO_DIRECTION stands before the first and after the last."""
    order = (*trace.rules.order, None)
    following = order[0 if tried == NO_DIRECTION else order.index(DIRECTIONS[tried]) + 1]
    return DIRECTIONS.index(following) if following else NO_DIRECTION


class Stack:
    ground = "explored"

    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self.route = trace, Route(trace)
        is_route = trace.algorithm == "backtrack"
        self.title, self.counter = (
            ("panel_route", "counter_route") if is_route else ("panel_stack", "counter_stack")
        )
        self.column = "column_next" if trace.algorithm in ("dfs", "backtrack") else "column_moves"
        if trace.rules.max_moves is not None:
            self.column = "column_left"
        self._next = {NO_DIRECTION: words("none")}
        self._next |= {way: f"{_ARROWS[way]} {words(name)}" for way, name in enumerate(DIRECTIONS)}

    def at(self, position: int, most: int) -> Listing:
        trace, depth = self.trace, int(self.route.depths[position])
        depths = np.arange(depth + 1, max(depth - most, 0), -1)
        if len(depths) < 2:
            return Listing(max(depth, 0), [])
        pushes = self.route.entries(depths, position)
        # An entry has tried as far as the move to its latest child, or its latest probe.
        tried = trace.dirs[pushes[:-1]].tolist()
        if trace.kinds[position - 1] == PROBE:
            tried[0] = int(trace.dirs[position - 1])
        elif pushes[1] == position - 1 or not pushes[1] < pushes[0] < position:
            tried[0] = NO_DIRECTION
        cells = [cell_text(trace.maze, cell) for cell in trace.cells[pushes[1:]].tolist()]
        return Listing(depth, list(zip(cells, self._notes(pushes[1:], tried), strict=True)))

    def spans(self, positions: Ints) -> Spans:
        """Each row ends the span on top. A probe starts another there, and a visit one more above it."""
        trace = self.trace
        rows = np.repeat(np.arange(len(trace.kinds), dtype=np.int32), 1 + (trace.kinds == VISIT))
        above = np.append(False, rows[1:] == rows[:-1])
        depths, kinds = self.route.depths[rows] + above, trace.kinds[rows]
        leaves = Groups(depths).following(rows, len(trace.kinds))
        starts = np.flatnonzero(((kinds == VISIT) | (kinds == PROBE)) & (depths > 0))[::-1]
        seen, firsts, ends = _listed(rows[starts], leaves[starts], positions)
        starts = starts[seen]
        pushes = self.route.entries(depths[starts], rows[starts] + 1)
        tried = np.where(above[starts], NO_DIRECTION, trace.dirs[rows[starts]])
        return Spans(firsts, ends, trace.cells[pushes], self._notes(pushes, tried.tolist()))

    def _notes(self, pushes: Ints, tried: list[int]) -> list[str]:
        if self.column == "column_left":
            return [number(left) for left in (self.trace.rules.max_moves or 0) - self.route.spent[pushes + 1]]
        if self.column == "column_moves":
            return [str(moves) for moves in self.route.depths[pushes].tolist()]
        following = {way: self._next[direction_after(self.trace, way)] for way in set(tried)}
        return [following[way] for way in tried]


class Frontier:
    """An entry lasts from its queue event until its cell is taken or queued again."""

    counter, ground = "counter_waiting", "background"

    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self._sides = trace, (words("side_start"), words("side_goal"))
        self.title = "panel_frontier" if trace.foreign else "panel_queue"
        self.column = "column_moves"
        if trace.sides is not None:
            self.title, self.column = "panel_queues", "column_side"
        if trace.keys is not None:
            self.title, self.column = "panel_priority", "column_key"
        rows = np.flatnonzero((trace.kinds == QUEUE) | (trace.kinds == VISIT)).astype(np.int32)
        owners = trace.cells[rows] * 2 + (0 if trace.sides is None else trace.sides[rows])
        queued = trace.kinds[rows] == QUEUE
        self.joins, self.leaves = rows[queued], Groups(owners).following(rows, len(trace.kinds))[queued]
        # Entries with equal keys are listed in the order in which the search did take them.
        taken = np.where(
            np.append(trace.kinds, np.uint8(QUEUE))[self.leaves] == VISIT, self.leaves, len(trace.kinds)
        )
        self.order = np.lexsort((taken,) if trace.keys is None else (taken, trace.keys[self.joins].round(9)))
        self._ranks = np.empty(len(self.order), np.int32)
        self._ranks[self.order] = np.arange(len(self.order))
        self._moves = _moves_from_start(trace) if self.column == "column_moves" else []
        self._position, self._alive = 0, np.empty(0, np.int64)

    def at(self, position: int, most: int) -> Listing:
        """Cheapest when positions only grow."""
        if position < self._position:
            self._position, self._alive = 0, self._alive[:0]
        joined = np.arange(
            bisect_left(self.joins.data, self._position), bisect_left(self.joins.data, position)
        )
        alive = np.append(self._alive, joined)
        self._position, self._alive = position, alive[self.leaves[alive] >= position]
        rows = self.joins[self.order[np.sort(self._ranks[self._alive])[:most]]]
        return Listing(len(self._alive), [self.entry(row) for row in rows.tolist()])

    def spans(self, positions: Ints) -> Spans:
        seen, firsts, ends = _listed(self.joins[self.order], self.leaves[self.order], positions)
        rows = self.joins[self.order[seen]]
        return Spans(firsts, ends, self.trace.cells[rows], [self.entry(row)[1] for row in rows.tolist()])

    def entry(self, row: int) -> tuple[str, str]:
        """The cell and the note of a queue event."""
        trace, cell = self.trace, int(self.trace.cells[row])
        if trace.keys is not None:
            note = "" if np.isnan(trace.keys[row]) else number(trace.keys[row])
        else:
            note = str(self._moves[cell]) if trace.sides is None else self._sides[trace.sides[row]]
        return cell_text(trace.maze, cell), note


def _moves_from_start(trace: Trace) -> list[int]:
    moves, offsets = [0] * trace.maze.open.size, trace.maze.offsets
    arrivals = ((trace.kinds == QUEUE) | (trace.kinds == VISIT)) & (trace.dirs != NO_DIRECTION)
    for cell, move in zip(trace.cells[arrivals].data, trace.dirs[arrivals].data, strict=True):
        moves[cell] = moves[cell - offsets[move]] + 1
    return moves


def structure_of(trace: Trace, words: Words) -> Stack | Frontier | None:
    if is_walk(trace):
        return Stack(trace, words)
    return Frontier(trace, words) if np.any(trace.kinds == QUEUE) else None
