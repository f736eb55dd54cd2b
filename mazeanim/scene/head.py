"""Where the search's head is in each frame."""

from typing import NamedTuple

import numpy as np

from mazeanim.model.maze import NO_DIRECTION, Floats, Ints
from mazeanim.model.trace import DEAD, PROBE, QUEUE, RELEASE, VISIT, Trace
from mazeanim.scene.pacing import Moments
from mazeanim.scene.route import is_walk

NOWHERE = -1


class Heads(NamedTuple):
    """For each frame. The head is on the link from `anchors` to `tips`, and the route is drawn up to it."""

    anchors: Ints  # flat cells; NOWHERE when there is no head
    tips: Ints
    shares: Floats  # 0 at the anchor
    probes: Ints  # the direction just refused, or NO_DIRECTION
    positions: Ints  # what the cells show: a visit waits until the head is there


def heads(trace: Trace, moments: Moments) -> Heads:
    positions = moments.positions
    count = trace.search_events
    if not count:
        nowhere = np.full(len(positions), NOWHERE)
        return Heads(nowhere, nowhere, np.zeros(len(positions)), nowhere * -NO_DIRECTION, positions)
    shown = (positions > 0) & (positions <= count) & ~moments.ended
    rows = np.clip(positions - 1, 0, count - 1)
    if np.any(trace.kinds[rows] == QUEUE):  # the head stays with the step that the queue events belong to
        others = np.append(0, np.flatnonzero(trace.kinds != QUEUE))
        rows = others[np.searchsorted(others, rows, "right") - 1]
    kinds, tips = trace.kinds[rows], trace.cells[rows]
    anchors, shares = tips, np.zeros(len(rows))
    if is_walk(trace):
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
