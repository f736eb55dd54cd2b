"""From what a frontier search noted down to its events."""

import numpy as np

from mazeanim.maze import NO_DIRECTION, Bytes, Floats, Ints, Maze
from mazeanim.search.moves import offsets_of
from mazeanim.trace import PATH, QUEUE, VISIT, Rules, Trace


def route_to(cell: int, came: bytearray, maze: Maze) -> Ints:
    """The cells from `cell` back to its root, given the move that reached each cell."""
    offsets, moves, here = maze.offsets, bytearray([NO_DIRECTION]), cell
    while (move := came[here]) != NO_DIRECTION:
        moves.append(move)
        here -= offsets[move]
    return cell - np.cumsum(offsets_of(maze)[np.frombuffer(moves, np.uint8)], dtype=np.int32)


def frontier_trace(
    maze: Maze,
    rules: Rules,
    taken: Ints,
    came: bytearray,
    queued: Ints,
    moves: Bytes,
    keys: Floats | None = None,
) -> Trace:
    """Each cell of `taken` is a visit, followed by the cells of `queued` that `moves` reached from it."""
    last = int(taken[-1])
    path = route_to(last, came, maze) if divmod(last, maze.cols) in maze.goals else taken[:0]
    turn = np.empty(len(came), np.int32)
    turn[taken] = np.arange(1, len(taken) + 1, dtype=np.int32)
    queue_rows = turn[queued - offsets_of(maze)[moves]] + np.arange(len(queued))
    searched = len(taken) + len(queued)
    kinds = np.full(searched + len(path), VISIT, np.uint8)
    kinds[queue_rows], kinds[searched:] = QUEUE, PATH
    visit_rows = np.flatnonzero(kinds == VISIT)
    cells, dirs = np.empty(len(kinds), np.int32), np.full(len(kinds), NO_DIRECTION, np.uint8)
    cells[visit_rows], cells[queue_rows], cells[searched:] = taken, queued, path
    dirs[visit_rows], dirs[queue_rows] = np.frombuffer(came, np.uint8)[taken], moves
    all_keys = None
    if keys is not None:
        all_keys = np.full(len(kinds), np.nan)
        all_keys[queue_rows] = keys
    return Trace(maze, rules, kinds, cells, dirs, all_keys)
