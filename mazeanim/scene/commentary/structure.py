"""The search's data structure at any position: a stack, a route, or a frontier."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from mazeanim.model.maze import DIRECTIONS, NO_DIRECTION, Ints
from mazeanim.model.prices import number
from mazeanim.model.trace import PROBE, QUEUE, VISIT, Trace
from mazeanim.scene.commentary import Listing, Spans, cell_text
from mazeanim.scene.groups import Groups
from mazeanim.scene.searching.route import Route, is_walk
from mazeanim.search import described, estimates
from mazeanim.theme import Words

_ARROWS = "↑↓←→↖↗↙↘"


def listed(joins: Ints, leaves: Ints, positions: Ints) -> tuple[Ints, Ints, Ints]:
    """Of entries that join and leave at these rows: those listed at any position, their firsts and ends."""
    firsts, ends = np.searchsorted(positions, joins, "right"), np.searchsorted(positions, leaves, "right")
    seen = np.flatnonzero(firsts < ends)
    return seen, firsts[seen], ends[seen]


def direction_after(trace: Trace, tried: int) -> int:
    """The next in the trace's order. NO_DIRECTION stands before the first and after the last."""
    order = (*trace.rules.order, None)
    following = order[0 if tried == NO_DIRECTION else order.index(DIRECTIONS[tried]) + 1]
    return DIRECTIONS.index(following) if following else NO_DIRECTION


class Stack:
    """The way from the start to a walker's head."""

    ground = "explored"

    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, row = trace, described(trace)
        keeps = row.keeps if row else "stack"
        self.title, self.counter = f"panel_{keeps}", f"counter_{keeps}"
        self.column = "column_next" if row else "column_moves"
        if trace.rules.max_moves is not None:
            self.column = "column_left"
        self._next = {NO_DIRECTION: words("none")}
        self._next |= {way: f"{_ARROWS[way]} {words(name)}" for way, name in enumerate(DIRECTIONS)}

    @cached_property
    def route(self) -> Route:
        return Route(self.trace)

    def at(self, position: int, most: int) -> Listing:
        depth = max(int(self.route.depths[position]), 0)
        depths = np.arange(depth, max(depth - most, 0), -1)
        cells, notes = self._entries(depths, np.full(len(depths), position))
        texts = [cell_text(self.trace.maze, cell) for cell in cells.tolist()]
        return Listing(depth, list(zip(texts, notes, strict=True)))

    def spans(self, positions: Ints) -> Spans:
        """Between two positions, an entry is new if the top has come down as far as it."""
        depths = self.route.depths
        lows = np.minimum.reduceat(depths[: positions[-1]], positions[:-1])
        lows, tops = np.r_[1, lows, 1].clip(1), depths[positions]
        firsts, levels = _levels(lows[:-1], tops)
        lasts, left = _levels(lows[1:], tops)
        ends = np.empty_like(firsts)  # at each depth, spans start and end in turn
        ends[Groups(levels).order] = lasts[Groups(left).order] + 1
        return Spans(firsts[::-1], ends[::-1], *self._entries(levels[::-1], positions[firsts[::-1]]))

    def _entries(self, depths: Ints, positions: Ints) -> tuple[Ints, list[str]]:
        """The cell and the note at each depth, at its position."""
        trace, pushes = self.trace, self.route.entries(depths, positions)
        values: np.ndarray
        write: Callable[[Any], str]
        if self.column == "column_left":
            spent = trace.spent[pushes] if trace.uneven else depths - 1
            values, write = (trace.rules.max_moves or 0) - spent, number
        elif self.column == "column_moves":
            values, write = depths - 1, str
        else:
            # An entry has tried as far as its latest probe, or the move to its latest child.
            children = self.route.entries(depths + 1, positions)
            probes = (trace.kinds[positions - 1] == PROBE) & (self.route.depths[positions] == depths)
            tried = np.where(probes, positions - 1, children)
            values = np.where((pushes < tried) & (tried < positions), trace.dirs[tried], NO_DIRECTION)
            write = self._following
        texts = {value: write(value) for value in set(values.data)}
        return trace.cells[pushes], list(map(texts.__getitem__, values.data))

    def _following(self, tried: int) -> str:
        return self._next[direction_after(self.trace, tried)]


def _levels(lows: Ints, highs: Ints) -> tuple[Ints, Ints]:
    """Every depth from each low to its high, and before those the index of the pair that each belongs to."""
    counts = (highs - lows + 1).clip(0)
    owners = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    offsets = (lows - counts.cumsum() + counts).astype(np.int32)
    return owners, np.arange(len(owners), dtype=np.int32) + offsets[owners]


class Frontier:
    """An entry lasts until its cell is taken or queued again; on a stack, until it is popped."""

    counter, ground = "counter_waiting", "background"

    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self._sides, row = trace, (words("side_start"), words("side_goal")), described(trace)
        self.estimates = estimates(trace) if row and row.sums else None
        self.title, self.column = "panel_queue" if row else "panel_frontier", "column_moves"
        if trace.sides is not None:
            self.title, self.column = "panel_queues", "column_side"
        if trace.keys is not None:
            self.title = "panel_priority"
            self.column = "column_key" if self.estimates is None else "column_sum"
        rows = np.flatnonzero((trace.kinds == QUEUE) | (trace.kinds == VISIT)).astype(np.int32)
        owners = trace.cells[rows] * 2 + (0 if trace.sides is None else trace.sides[rows])
        queued, by_owner = trace.kinds[rows] == QUEUE, Groups(owners)
        self.joins, self.leaves = rows[queued], by_owner.following(rows, len(trace.kinds))[queued]
        self._earlier = by_owner.previous(rows, -1)[queued]
        # Entries with equal keys are listed in the order in which the search did take them.
        taken = np.where(
            np.append(trace.kinds, np.uint8(QUEUE))[self.leaves] == VISIT, self.leaves, len(trace.kinds)
        )
        self.order = np.lexsort((taken,) if trace.keys is None else (taken, trace.keys[self.joins].round(9)))
        may_stack = self.title == "panel_frontier" and np.any(np.diff(taken) < 0)
        pops = _pops(trace, rows) if (row.keeps == "stack" if row else may_stack) else None
        self.stacks, self._pops = pops is not None, np.sort(self.joins[:0] if pops is None else pops).data
        if pops is not None:
            if trace.finished and not trace.solved:  # it has emptied its stack
                np.minimum(pops, len(trace.kinds) - 1, out=pops)
            self.title, self.counter = "panel_stack", "counter_stack"
            self.leaves, self.order = pops, np.arange(len(pops))[::-1]
        self._ranks = np.empty(len(self.order), np.int32)
        self._ranks[self.order] = np.arange(len(self.order))
        self._position, self._alive = 0, np.empty(0, np.int64)

    def lowers_key(self, row: int) -> bool:
        """Whether a queue event is for a cell that is waiting already, with a greater key."""
        keys, earlier = self.trace.keys, self._earlier[bisect_left(self.joins.data, row)]
        return keys is not None and earlier >= 0 and bool(keys[row] < keys[earlier])

    def skipped(self, row: int) -> int:
        """How many entries of a stack are popped in vain before a visit."""
        return max(bisect_left(self._pops, row + 1) - bisect_left(self._pops, row) - 1, 0)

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
        seen, firsts, ends = listed(self.joins[self.order], self.leaves[self.order], positions)
        rows = self.joins[self.order[seen]]
        return Spans(firsts, ends, self.trace.cells[rows], [self.entry(row)[1] for row in rows.tolist()])

    def entry(self, row: int) -> tuple[str, str]:
        """The cell and the note of a queue event."""
        trace, cell = self.trace, int(self.trace.cells[row])
        if self.estimates is not None:
            note = self.sum_text(row)
        elif trace.keys is not None:
            note = "" if np.isnan(trace.keys[row]) else number(trace.keys[row])
        else:
            note = str(trace.distances[row]) if trace.sides is None else self._sides[trace.sides[row]]
        return cell_text(trace.maze, cell), note

    def sum_text(self, row: int) -> str:
        """g + h = f, for the cell that a row visits or queues."""
        assert self.estimates is not None
        spent, estimate = self.trace.spent[row], self.estimates.flat[self.trace.cells[row]]
        return f"{number(spent)} + {number(estimate)} = {number(spent + estimate)}"


def _pops(trace: Trace, rows: Ints) -> Ints | None:
    """The row that pops each queue event, if every visit takes the newest entry that is of any use."""
    stack: list[tuple[int, int]] = []
    pops, entered = list[int](), bytearray(trace.maze.open.size)
    for row, kind, cell in zip(rows.data, trace.kinds[rows].data, trace.cells[rows].data, strict=True):
        if kind == QUEUE:
            stack.append((cell, len(pops)))
            pops.append(len(trace.kinds))
            continue
        top = cell if row == 0 else None
        while top != cell:
            if not stack or (top is not None and not entered[top]):
                return None
            top, entry = stack.pop()
            pops[entry] = row
        entered[cell] = True
    return np.array(pops, np.int32)


def structure_of(trace: Trace, words: Words) -> Stack | Frontier | None:
    if is_walk(trace):
        return Stack(trace, words)
    return Frontier(trace, words) if np.any(trace.kinds == QUEUE) else None
