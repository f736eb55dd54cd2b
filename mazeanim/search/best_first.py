"""Searches that take the cell with the least key: the cost so far, the distance to a goal, or their sum.

Among equal keys the cell nearer to a goal goes first, and then the one that was queued first.
"""

from array import array
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from mazeanim.model.maze import NO_DIRECTION, Ints, Maze
from mazeanim.model.trace import Rules, Trace
from mazeanim.search.frontier import UNSEEN, Queued, frontier_trace, route_to
from mazeanim.search.moves import Prices, exits_of, goals_of, offsets_of, over_budget, prices_of, ways_table


def dijkstra(maze: Maze, rules: Rules) -> Trace:
    return _best_first(maze, rules, prices_of(maze, rules), np.zeros(maze.open.size, np.int8))


def astar(maze: Maze, rules: Rules) -> Trace:
    prices = prices_of(maze, rules)
    return _best_first(maze, rules, prices, _distances_to_goal(maze, prices))


def greedy(maze: Maze, rules: Rules) -> Trace:
    prices = prices_of(maze, rules)
    free_moves = prices._replace(lengths=(0,) * len(prices.lengths))
    return _best_first(maze, rules, free_moves, _distances_to_goal(maze, prices))


def _best_first(maze: Maze, rules: Rules, prices: Prices, estimates: Ints) -> Trace:
    exits, goals, start = exits_of(maze, rules), goals_of(maze), maze.flat(maze.start)
    ways = ways_table(rules, lambda move: (move, maze.offsets[move], prices.lengths[move]))
    terrain, estimate = prices.terrain, estimates.data
    spent, came, done = over_budget(prices, rules), bytearray([UNSEEN]) * len(exits), bytearray(len(exits))
    spent[start], came[start] = 0, NO_DIRECTION
    taken, queued, moves = array("I"), array("I", [start]), bytearray()

    # An entry is (key, estimate, place in `queued`) packed into one number, which compares faster.
    places = len(rules.order) * len(exits)
    per_key = places * (int(estimates.max()) + 1)
    per_estimate = per_key + places
    heap, path = [0], None
    while heap:
        here = queued[heappop(heap) % places]
        if done[here]:
            continue
        done[here] = True
        taken.append(here)
        if here in goals:
            path = route_to(here, came, maze)
            break
        so_far = spent[here]
        for move, offset, length in ways[exits[here]]:
            there = here + offset
            if not done[there] and (total := so_far + length * terrain[there]) < spent[there]:
                spent[there], came[there] = total, move
                heappush(heap, total * per_key + estimate[there] * per_estimate + len(queued))
                queued.append(there)
                moves.append(move)

    cells, dirs = np.frombuffer(queued, np.int32)[1:], np.frombuffer(moves, np.uint8)
    keys = np.frombuffer(spent, np.int64)[cells - offsets_of(maze)[dirs]] + estimates[cells]
    keys += np.array(prices.lengths)[dirs] * np.frombuffer(terrain, np.uint8)[cells]
    found = Queued(cells, dirs, (keys / prices.unit).round(6))
    return frontier_trace(maze, rules, came, np.frombuffer(taken, np.int32), found, path)


def _distances_to_goal(maze: Maze, prices: Prices) -> Ints:
    """How far each cell would be from the nearest goal if there were no walls, for any number of goals."""
    straight, slanted = prices.lengths[0], prices.lengths[-1]
    distances = np.full(maze.open.shape, (maze.rows + maze.cols) * straight, np.int64)
    distances[tuple(np.transpose(maze.goals))] = 0
    lines = distances if maze.rows <= maze.cols else distances.T  # few and long
    ramp = np.arange(len(lines[0])) * straight
    for with_goal in np.flatnonzero(lines.min(axis=1) == 0):
        for line in (lines[with_goal], lines[with_goal, ::-1]):
            line[:] = np.minimum.accumulate(line - ramp) + ramp
    for sweep in (lines, lines[::-1]):
        for before, line in pairwise(sweep):
            np.minimum(line, before + straight, out=line)
            if slanted < 2 * straight:
                np.minimum(line[1:], before[:-1] + slanted, out=line[1:])
                np.minimum(line[:-1], before[1:] + slanted, out=line[:-1])
    return distances.reshape(-1)
