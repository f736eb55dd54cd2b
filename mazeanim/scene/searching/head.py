"""Where the search's head is in each frame."""

import numpy as np

from mazeanim.model.maze import NO_DIRECTION, Ints
from mazeanim.model.trace import DEAD, PROBE, QUEUE, RELEASE, VISIT, Trace
from mazeanim.scene.board import NOWHERE, Heads
from mazeanim.scene.pacing import Moments


def heads(trace: Trace, moments: Moments, walks: bool) -> Heads:
    positions = moments.positions
    count = trace.search_events
    shown = (positions > 0) & (positions <= count) & ~moments.ended
    rows = np.clip(positions - 1, 0, count - 1)
    if np.any(trace.kinds[rows] == QUEUE):  # the head stays with the step that the queue events belong to
        others = np.append(0, np.flatnonzero(trace.kinds != QUEUE))
        rows = others[np.searchsorted(others, rows, "right") - 1]
    kinds, tips = trace.kinds[rows], trace.cells[rows]
    anchors, shares = tips, np.zeros(len(rows))
    if walks:
        retreats = (kinds == DEAD) | (kinds == RELEASE)
        advances = (kinds == VISIT) & (moments.glides < 1) & (rows > 0)
        # After a retreat, the head is where the next event begins.
        anchors = np.where(retreats, _origins(trace, np.minimum(rows + 1, count - 1)), tips)
        anchors = np.where(advances, _origins(trace, rows), anchors)
        shares = np.where(retreats, 1 - moments.glides, moments.glides * advances)
        positions = positions - (advances & shown)
    probes = np.where(shown & (kinds == PROBE), trace.dirs[rows], NO_DIRECTION)
    return Heads(np.where(shown, anchors, NOWHERE), tips, shares, probes, positions)


def _origins(trace: Trace, rows: Ints) -> Ints:
    moves = np.where(trace.kinds[rows] == VISIT, trace.dirs[rows], NO_DIRECTION)
    origins: Ints = trace.cells[rows] - np.array(trace.maze.offsets)[moves]
    return origins
