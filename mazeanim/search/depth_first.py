"""Searches that walk: the head moves on to a neighbour, or back along its route.

The loops note one byte a step, and `_trace` spells the walk out afterwards.
"""

from operator import itemgetter

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import NO_DIRECTION, OPPOSITE, UP_LEFT, Maze
from mazeanim.model.trace import DEAD, PATH, RELEASE, Rules, Trace
from mazeanim.search.moves import (
    exits_of,
    goals_of,
    most_events,
    offsets_of,
    over_budget,
    prices_of,
    ways_table,
)

# A direction to try: the move, what it adds to the cell, the exit bit that leads back, and the next to try.
Way = tuple[int, int, int, "Way | None"]

BACK = 16  # added to a move in a walk, when the head takes that move back
GOAL = 1 << UP_LEFT  # exits that no cell has, since a diagonal needs the straight moves beside it


def dfs(maze: Maze, rules: Rules, leave: int = DEAD) -> Trace:
    """Take the first direction that leads to a new cell; where none does, go back one move."""
    fresh = bytearray(exits_of(maze, rules))  # a cell's exits until it is entered, then 0
    for goal in goals_of(maze):
        fresh[goal] = GOAL
    first_way, here = _first_ways(maze, rules), maze.flat(maze.start)
    stack: list[Way] = []
    walk = bytearray()
    if fresh[here] == GOAL:
        return _trace(maze, rules, walk, stack, leave)
    way, fresh[here] = first_way[fresh[here]], 0
    while True:
        if way:
            move, offset, way_back, next_way = way
            there = here + offset
            if exits := fresh[there]:
                fresh[there] = 0
                stack.append(way)
                walk.append(move)
                if exits == GOAL:
                    return _trace(maze, rules, walk, stack, leave)
                here, way = there, first_way[exits - way_back]
            else:
                way = next_way
        elif stack:
            move, offset, _, way = stack.pop()
            here -= offset
            walk.append(BACK + move)
        else:
            return _trace(maze, rules, walk, None, leave)


def backtrack(maze: Maze, rules: Rules) -> Trace:
    """Walk every route within the budget, but for those that reach a cell no better than an earlier one."""
    if rules.max_moves is None and not rules.every_retry:
        return dfs(maze, rules, RELEASE)  # with no budget, a second arrival is never better
    exits, goals, first_way = exits_of(maze, rules), goals_of(maze), _first_ways(maze, rules)
    lengths, terrain, _ = prices = prices_of(maze, rules)
    to_beat = over_budget(prices, rules)  # a cell on the route holds less than any later arrival has spent
    here, spent, too_much, longest = maze.flat(maze.start), 0, to_beat[0], most_events(maze)
    stack: list[Way] = []
    walk = bytearray()
    way, to_beat[here] = first_way[exits[here]], 0
    while here not in goals:
        if way:
            move, offset, way_back, next_way = way
            there = here + offset
            total = spent + lengths[move] * terrain[there]
            if total < to_beat[there]:
                to_beat[there] = spent = total
                stack.append(way)
                walk.append(move)
                here, way = there, first_way[exits[there] - way_back]
            else:
                way = next_way
            continue
        if not stack:
            return _trace(maze, rules, walk, None, RELEASE)
        if len(walk) > longest:
            raise _too_long(rules, longest)
        if rules.every_retry:
            to_beat[here] = too_much
        move, offset, _, way = stack.pop()
        spent -= lengths[move] * terrain[here]
        here -= offset
        walk.append(BACK + move)
    return _trace(maze, rules, walk, stack, RELEASE)


def _too_long(rules: Rules, limit: int) -> MazeError:
    way_out = (
        "leave out --every-retry" if rules.every_retry else "use -a dijkstra, which enters each cell once"
    )
    return MazeError(
        f"backtrack was stopped at the limit of {limit:,} events: there are too many routes to walk. "
        f"Give a smaller --max-moves, or {way_out}."
    )


def _first_ways(maze: Maze, rules: Rules) -> list[Way | None]:
    """For each value of a cell's exit bits, the first direction to try."""
    first: list[Way | None] = [None]
    for exits, (move, *_) in enumerate(ways_table(rules, int)[1:], 1):
        first.append((move, maze.offsets[move], 1 << OPPOSITE[move], first[exits - (1 << move)]))
    return first


def _trace(maze: Maze, rules: Rules, walk: bytearray, route: list[Way] | None, leave: int) -> Trace:
    """The events of a walk from the start. `route` led to a goal; without one, the start is left too."""
    steps = 1 + len(walk) + (route is None)
    if route is not None:  # the path is the head's way back, so it is spelt out with the rest
        walk += (np.frombuffer(bytes(map(itemgetter(0), reversed(route))), np.uint8) + BACK).data
    moves = np.frombuffer(bytes([NO_DIRECTION]) + walk + bytes([BACK + NO_DIRECTION]), np.uint8)
    back = moves >= BACK
    shifts = np.zeros(2 * BACK, np.int32)
    shifts[: NO_DIRECTION + 1], shifts[BACK : BACK + NO_DIRECTION + 1] = offsets_of(maze), -offsets_of(maze)
    heads = shifts[moves]
    heads[0] = maze.flat(maze.start)
    np.cumsum(heads, out=heads)
    np.copyto(heads[1:], heads[:-1], where=back[1:])  # a step back names the cell that it leaves
    kinds = back * np.uint8(leave)
    kinds[steps:] = PATH
    return Trace(maze, rules, kinds, heads, np.minimum(moves, NO_DIRECTION), implied_probes=True)
