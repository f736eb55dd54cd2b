"""Searches that walk: the head moves on to a neighbour, or back along its route.

The loops note one byte a step, and `_trace` spells the walk out afterwards.
"""

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import NO_DIRECTION, Maze
from mazeanim.model.prices import prices_of
from mazeanim.model.trace import DEAD, PATH, RELEASE, Rules, Trace
from mazeanim.search.moves import exits_of, goals_of, most_events, offsets_of, over_budget, ways_table

BACK = 16  # added to a move in a walk, when the head takes that move back


def dfs(maze: Maze, rules: Rules, leave: int = DEAD) -> Trace:
    """Take the first direction that leads to a new cell; where none does, go back one move."""
    exits, goals, offsets = exits_of(maze, rules), goals_of(maze), maze.offsets
    open_moves = ways_table(rules, int)
    here = maze.flat(maze.start)
    entered = bytearray(len(exits))
    entered[here] = True
    stack: list[int] = []  # the moves from the start to here
    walk = bytearray()
    while here not in goals:
        for move in open_moves[exits[here]]:
            there = here + offsets[move]
            if not entered[there]:
                here, entered[there] = there, True
                stack.append(move)
                walk.append(move)
                break
        else:  # a dead end
            if not stack:
                return _trace(maze, rules, walk, None, leave)
            move = stack.pop()
            here -= offsets[move]
            walk.append(BACK + move)
    return _trace(maze, rules, walk, stack, leave)


def backtrack(maze: Maze, rules: Rules) -> Trace:
    """Walk every route within the budget, but for those that reach a cell no better than an earlier one."""
    if rules.max_moves is None and not rules.every_retry:
        return dfs(maze, rules, RELEASE)  # with no budget, a second arrival is never better
    exits, goals, prices = exits_of(maze, rules), goals_of(maze), prices_of(maze, rules.diagonal)
    offsets, lengths, terrain = maze.offsets, prices.lengths, prices.terrain.data
    open_moves = ways_table(rules, int)
    to_beat = over_budget(prices, rules)  # a cell on the route holds less than any later arrival has spent
    here, spent, too_much, longest = maze.flat(maze.start), 0, to_beat[0], most_events(maze)
    to_beat[here] = 0
    stack: list[int] = []
    untried, walk = [iter(open_moves[exits[here]])], bytearray()
    while here not in goals:
        for move in untried[-1]:
            there = here + offsets[move]
            total = spent + lengths[move] * terrain[there]
            if total < to_beat[there]:
                here, spent, to_beat[there] = there, total, total
                untried.append(iter(open_moves[exits[here]]))
                stack.append(move)
                walk.append(move)
                break
        else:
            if not stack:
                return _trace(maze, rules, walk, None, RELEASE)
            if len(walk) > longest:
                raise _too_long(rules, longest)
            if rules.every_retry:
                to_beat[here] = too_much
            untried.pop()
            move = stack.pop()
            spent -= lengths[move] * terrain[here]
            here -= offsets[move]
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


def _trace(maze: Maze, rules: Rules, walk: bytearray, route: list[int] | None, leave: int) -> Trace:
    """The events of a walk from the start. `route` led to a goal; without one, the start is left too."""
    steps = 1 + len(walk) + (route is None)
    if route is not None:  # the path is the head's way back, so it is spelt out with the rest
        walk += (np.frombuffer(bytes(route), np.uint8)[::-1] + BACK).data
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
