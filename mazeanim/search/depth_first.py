"""Searches that walk: the head moves on to a neighbour, or back along its route."""

import numpy as np

from mazeanim.maze import NO_DIRECTION, Maze
from mazeanim.search.moves import exits_of, goals_of, offsets_of, ways_table
from mazeanim.trace import DEAD, PATH, Rules, Trace

BACK = 16  # added to a move in a walk, when the head takes that move back


def dfs(maze: Maze, rules: Rules) -> Trace:
    """Take the first direction that leads to a new cell; where none does, go back one move."""
    exits, offsets, goals = exits_of(maze, rules).tobytes(), maze.offsets, goals_of(maze)
    ways = ways_table(rules, lambda move: (move, offsets[move]))
    here, entered = maze.flat(maze.start), bytearray(len(exits))
    entered[here] = True
    stack, walk = bytearray(), bytearray()
    while here not in goals:
        for move, offset in ways[exits[here]]:
            if not entered[here + offset]:
                here += offset
                entered[here] = True
                stack.append(move)
                walk.append(move)
                break
        else:
            if not stack:
                return _trace(maze, rules, walk, None, DEAD)
            move = stack.pop()
            here -= offsets[move]
            walk.append(BACK + move)
    return _trace(maze, rules, walk, stack, DEAD)


def _trace(maze: Maze, rules: Rules, walk: bytearray, route: bytearray | None, leave: int) -> Trace:
    """Spell out a walk from the start as events. `route` holds the moves that led to a goal."""
    ending = [BACK + NO_DIRECTION] if route is None else []
    moves = np.frombuffer(bytes([NO_DIRECTION]) + walk + bytes(ending), np.uint8)
    back, start = moves >= BACK, maze.flat(maze.start)
    shifts = offsets_of(maze)[moves % BACK]
    cells = np.cumsum(np.where(back, -shifts, shifts), dtype=np.int32) + start + shifts * back
    path = (
        np.cumsum(offsets_of(maze)[[] if route is None else [NO_DIRECTION, *route]], dtype=np.int32) + start
    )
    return Trace(
        maze,
        rules,
        kinds=np.concatenate([back * np.uint8(leave), np.full(len(path), PATH, np.uint8)]),
        cells=np.concatenate([cells, path[::-1]]),
        dirs=np.concatenate([np.minimum(moves, NO_DIRECTION), np.full(len(path), NO_DIRECTION, np.uint8)]),
        implied_probes=True,
    )
