"""The route of a depth-first trace: the cells from the start to the head, at any position."""

import numpy as np

from mazeanim.model.maze import NO_DIRECTION, Ints
from mazeanim.model.trace import DEAD, PATH, PROBE, QUEUE, RELEASE, VISIT, Trace
from mazeanim.search import described


class Route:
    """An entry of the route is named by the row of the visit that pushed it."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        change = np.zeros(6, np.int8)
        change[[VISIT, DEAD, RELEASE, PATH]] = 1, -1, -1, -1
        self.depths = np.zeros(len(trace.kinds) + 1, np.int32)  # at each position
        self.depths[1:] = change[trace.kinds]
        self.depths.cumsum(out=self.depths, dtype=np.int32)
        self._pushes = np.flatnonzero(visits := trace.kinds == VISIT)
        self._pushes += np.left_shift(self.depths[1:][visits], 32, dtype=np.int64)
        self._pushes.sort()

    def entries(self, depths: Ints, positions: Ints | int) -> Ints:
        """The entry last pushed at each depth, from 1, before that position."""
        found = np.searchsorted(self._pushes, depths.astype(np.int64) << 32 | positions) - 1
        return self._pushes[found] & 0xFFFFFFFF

    def top(self, position: int) -> int:
        return int(self.entries(self.depths[position : position + 1], position)[0])


def is_walk(trace: Trace) -> bool:
    """Whether the search moves as one walker, so that the cells it has not left form a route."""
    if row := described(trace):
        return row.walks
    if not trace.steps or np.any(trace.kinds == QUEUE):
        return False
    route, rows = Route(trace), np.arange(1, trace.search_events)
    if np.any(route.depths[rows] < 1):
        return False
    tops = trace.cells[route.entries(route.depths[rows], rows)]
    moves = np.where(trace.kinds[rows] == PROBE, NO_DIRECTION, trace.dirs[rows])
    return bool(np.all(tops == trace.cells[rows] - np.array(trace.maze.offsets)[moves]))
