"""Searches that take cells in the order found, so nearest first."""

from array import array

import numpy as np

from mazeanim.maze import NO_DIRECTION, Maze
from mazeanim.search.frontier import frontier_trace
from mazeanim.search.moves import exits_of, goals_of, ways_table
from mazeanim.trace import Rules, Trace

UNSEEN = 255


def bfs(maze: Maze, rules: Rules) -> Trace:
    exits, goals = exits_of(maze, rules).tobytes(), goals_of(maze)
    ways = ways_table(rules, lambda move: (move, maze.offsets[move]))
    queue, came = array("i", [maze.flat(maze.start)]), bytearray([UNSEEN]) * len(exits)
    came[queue[0]] = NO_DIRECTION
    for here in queue:
        if here in goals:
            break
        for move, offset in ways[exits[here]]:
            if came[here + offset] == UNSEEN:
                came[here + offset] = move
                queue.append(here + offset)
    found = np.frombuffer(queue, np.int32)
    taken = found[: queue.index(here) + 1]
    return frontier_trace(maze, rules, taken, came, found[1:], np.frombuffer(came, np.uint8)[found[1:]])
