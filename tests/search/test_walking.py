import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from search.mazes import floor, maze_of, mazes, moves, quick, solve

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import DELTAS, DIRECTIONS, Maze
from mazeanim.model.trace import VISIT

CASES = json.loads(Path(__file__).with_name("searches.json").read_text())


def cases(algorithm):
    chosen = [case for case in CASES if case["algorithm"] == algorithm]
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


def run_case(case, **options):
    is_open = np.array([list(row) for row in case["maze"]]) == "."
    maze = Maze.of_blocks(is_open, tuple(case["start"]), [tuple(case["goal"])] if case["goal"] else [])
    return solve(maze, case["algorithm"], order=case["order"], max_moves=case.get("max_moves"), **options)


def spelt(trace):
    return [[event.event, *event.cell, *([event.dir] if event.dir else [])] for event in trace.events]


def first_reached(trace):
    return list(dict.fromkeys(event.cell for event in trace.events if event.event == "visit"))


def recursive(maze, order, diagonal=False, budget=math.inf, unmark=False):
    """The events of the textbook's recursive search."""
    events, marked = [], set()

    def enter(cell, spent):
        marked.add(cell)
        events.append(["visit", *cell])
        found = cell in maze.goals
        for name in order:
            if found:
                break
            down, right = DELTAS[DIRECTIONS.index(name)]
            there, total = (cell[0] + down, cell[1] + right), math.nan
            if there in maze.neighbours(cell, diagonal) and there not in marked:
                total = spent + math.hypot(down, right) * (
                    1 if maze.costs is None else int(maze.costs[there])
                )
            if total <= budget:
                found = enter(there, total)
            else:
                events.append(["probe", *cell, name])
        events.append(["path" if found else "release" if unmark else "dead", *cell])
        if unmark:
            marked.remove(cell)
        return found

    enter(maze.start, 0)
    return events


@cases("dfs")
def test_dfs_gives_the_published_events_and_states(case):
    trace = run_case(case)
    assert spelt(trace) == case["events"]
    assert ["".join(map(str, row)) for row in trace.states] == case["states"]


@cases("backtrack")
@pytest.mark.parametrize("every_retry", [False, True])
def test_backtrack_gives_the_published_arrivals_and_path(case, every_retry):
    trace = run_case(case, every_retry=every_retry)
    assert [list(cell) for cell in first_reached(trace)] == case["first_reached"]
    assert trace.facts()["path"] == case["path"]


@quick
@given(mazes(least_goals=0), moves)
def test_dfs_is_the_recursive_search(maze, moves):
    assert spelt(solve(maze, "dfs", **moves)) == recursive(maze, **moves)


@quick
@given(mazes(most=5, least_goals=0), moves, st.integers(0, 5))
def test_every_retry_is_the_literal_search(maze, moves, budget):
    trace = solve(maze, max_moves=budget, every_retry=True, **moves)
    assert spelt(trace) == recursive(maze, budget=budget, unmark=True, **moves)


@quick
@given(mazes(least_goals=0), moves, st.integers(0, 9))
def test_skipping_retries_changes_neither_first_arrivals_nor_the_path(maze, moves, budget):
    budget = budget * 2 if maze.costs is not None else budget - 3 * ("diagonal" in moves and budget > 6)
    pruned, literal = (solve(maze, max_moves=budget, every_retry=retry, **moves) for retry in (False, True))
    assert first_reached(pruned) == first_reached(literal)
    assert pruned.path == literal.path
    np.testing.assert_allclose(pruned.moves_left, literal.moves_left, atol=1e-9)


@quick
@given(mazes(most=3, least_goals=0))
def test_without_a_budget_no_cell_is_entered_twice(maze):
    pruned, literal = (solve(maze, "backtrack", every_retry=retry) for retry in (False, True))
    assert np.count_nonzero(pruned.kinds == VISIT) == pruned.explored
    assert (first_reached(pruned), pruned.path, pruned.dead_ends) == (first_reached(literal), literal.path, 0)


def test_fourteen_moves_on_an_open_floor_take_few_visits():
    trace = solve(floor(31), max_moves=14)
    assert (np.count_nonzero(trace.kinds == VISIT), trace.explored) == (1179, 421)


@pytest.mark.parametrize(("every_retry", "way_out"), [(True, "leave out --every-retry"), (False, "dijkstra")])
def test_too_many_routes_stop_at_the_event_limit(monkeypatch, every_retry, way_out):
    monkeypatch.setattr(limits, "OPEN_ENDED_EVENTS", 20_000)
    with pytest.raises(MazeError, match=f"20,000 events.*{way_out}"):
        solve(floor(61), max_moves=200, every_retry=every_retry)


@pytest.mark.parametrize("options", [{}, {"max_moves": 10**15}, {"max_moves": 10**15, "diagonal": True}])
def test_depth_is_not_bounded_by_recursion(options):
    assert solve(maze_of("S" + "." * 20_000 + "G"), **options).moves == 20_001
