"""Depth-first search as most courses teach it: pop a cell, and push all its new neighbours."""

from array import array

import numpy as np

from mazeanim.model.maze import NO_DIRECTION, Maze
from mazeanim.model.trace import Rules, Trace
from mazeanim.search.frontier import UNSEEN, Queued, frontier_trace, route_to
from mazeanim.search.moves import exits_of, goals_of, ways_table


def dfs_push(maze: Maze, rules: Rules) -> Trace:
    """A cell is marked when it is pushed, so it is on the stack once at most."""
    return _with_stack(maze, rules, marks_on_push=True)


def dfs_pop(maze: Maze, rules: Rules) -> Trace:
    """A cell is marked when it is popped. Its newest entry is popped first, and the older are skipped."""
    return _with_stack(maze, rules, marks_on_push=False)


def _with_stack(maze: Maze, rules: Rules, marks_on_push: bool) -> Trace:
    exits, goals, start = exits_of(maze, rules), goals_of(maze), maze.flat(maze.start)
    ways = ways_table(rules, lambda move: (move, maze.offsets[move]))
    marked, came = bytearray(len(exits)), bytearray([UNSEEN]) * len(exits)
    came[start] = NO_DIRECTION
    stack, path = [start], None
    taken, pushed, moves = array("I"), array("I"), bytearray()
    while stack:
        here = stack.pop()
        if not marks_on_push and marked[here]:
            continue
        marked[here] = True
        taken.append(here)
        if here in goals:
            path = route_to(here, came, maze)
            break
        for move, offset in ways[exits[here]]:
            there = here + offset
            if not marked[there]:
                marked[there], came[there] = marks_on_push, move
                stack.append(there)
                pushed.append(there)
                moves.append(move)
    found = Queued(np.frombuffer(pushed, np.int32), np.frombuffer(moves, np.uint8))
    return frontier_trace(maze, rules, came, np.frombuffer(taken, np.int32), found, path)
