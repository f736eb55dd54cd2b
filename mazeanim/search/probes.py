"""The refused directions of a walking search, which follow from its steps and its order of directions."""

import numpy as np

from mazeanim.model.maze import DIRECTIONS, NO_DIRECTION, Bools, Bytes, Ints
from mazeanim.model.trace import PROBE, VISIT, Trace


def with_probe_rows(trace: Trace) -> tuple[Bytes, Ints, Bytes]:
    """The kinds, cells and dirs of a trace that has no probes, with them put in."""
    order = np.array([DIRECTIONS.index(name) for name in trace.rules.order], np.uint8)
    place = np.full(NO_DIRECTION + 1, len(order), np.int8)  # of a direction in the order
    place[order] = range(len(order))
    steps = trace.search_events
    entering, cells = trace.kinds[:steps] == VISIT, trace.cells[:steps]

    # After a step, the head tries directions from `first` up to the one that the next step takes.
    heads = cells.copy()
    first = np.zeros(steps, np.int8)
    leaving, undone = _undone_visits(entering)
    heads[leaving] -= np.array(trace.maze.offsets, np.int32)[trace.dirs[undone]]
    first[leaving] = place[trace.dirs[undone]] + 1
    counts = np.zeros(len(trace.kinds), np.int8)
    counts[: max(steps - 1, 0)] = place[trace.dirs[1:steps]] - first[:-1]

    spans = counts.astype(np.intp) + 1
    kinds, all_cells, dirs = trace.kinds.repeat(spans), trace.cells.repeat(spans), trace.dirs.repeat(spans)
    rows = np.cumsum(spans) - counts  # of each step's first probe
    for nth in range(len(order)):
        probing = np.flatnonzero(counts > nth)
        at = rows[probing] + nth
        kinds[at], all_cells[at], dirs[at] = PROBE, heads[probing], order[first[probing] + nth]
    return kinds, all_cells, dirs


def _undone_visits(entering: Bools) -> tuple[Ints, Ints]:
    """The steps that leave a cell, and for each the step that entered it."""
    depths = np.cumsum(np.where(entering, 1, -1), dtype=np.int32) + ~entering
    by_depth = np.argsort(depths, kind="stable")  # at one depth, entering and leaving take turns
    leaving = np.flatnonzero(~entering[by_depth])
    return by_depth[leaving], by_depth[leaving - 1]
