import math
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from search.mazes import floor, maze_of, mazes, moves, quick, solve

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import DELTAS, DIRECTIONS, Maze
from mazeanim.search import SEARCHES, estimates


def graph_of(maze, diagonal):
    graph = nx.DiGraph()
    graph.add_node(maze.start)
    for cell in np.ndindex(maze.open.shape):
        for there in maze.neighbours(cell, diagonal):
            terrain = 1 if maze.costs is None else float(maze.costs[there])
            graph.add_edge(cell, there, weight=math.dist(cell, there) * terrain)
    return graph


def least(maze, lengths):
    return min((lengths[goal] for goal in maze.goals if goal in lengths), default=None)


def open_distance(maze, cell, diagonal, heuristic=None):
    slanted = math.sqrt(2) if diagonal and not heuristic else 2
    gaps = [sorted(abs(np.subtract(cell, goal))) for goal in maze.goals]
    lengths = [
        math.hypot(*gap) if heuristic == "euclidean" else gap[1] + gap[0] * (slanted - 1) for gap in gaps
    ]
    least_cost = 1 if maze.costs is None else min(maze.costs[maze.open].min(), 1)
    return min(lengths) * float(least_cost) * (heuristic != "zero")


@pytest.mark.parametrize("algorithm", SEARCHES)
@quick
@given(mazes(), moves)
def test_paths_and_their_lengths_agree_with_networkx(algorithm, maze, moves):
    graph, trace = graph_of(maze, "diagonal" in moves), solve(maze, algorithm, **moves)
    fewest = least(maze, nx.single_source_shortest_path_length(graph, maze.start))
    cheapest = least(maze, nx.single_source_dijkstra_path_length(graph, maze.start))
    assert (trace.solved, trace.shortest) == (fewest is not None, fewest)
    assert trace.cheapest == pytest.approx(cheapest)
    if trace.solved:
        assert trace.path[0] == maze.start and trace.path[-1] in maze.goals
        assert trace.cost == pytest.approx(nx.path_weight(graph, trace.path, "weight"))
    if algorithm in ("bfs", "bidirectional"):
        assert trace.moves == fewest
    if algorithm in ("dijkstra", "astar"):
        assert trace.cost == pytest.approx(cheapest)


@pytest.mark.parametrize("algorithm", ["bfs", "dijkstra", "astar", "greedy", "bidirectional"])
@quick
@given(mazes(), moves)
def test_each_visit_takes_the_first_cell_of_the_frontier(algorithm, maze, moves):
    diagonal = "diagonal" in moves
    graph, frontier, spent, head = graph_of(maze, diagonal), {}, {}, None
    for number, event in enumerate(solve(maze, algorithm, **moves).events):
        name = event.side, event.cell
        if event.event == "queue":
            assert (event.side, event.parent) == head and name not in spent
            total = spent[head] + graph.edges[event.parent, event.cell]["weight"]
            to_go = open_distance(maze, event.cell, diagonal) if algorithm in ("astar", "greedy") else 0
            key = {"dijkstra": total, "astar": total + to_go, "greedy": to_go}.get(algorithm)
            assert event.key == pytest.approx(key, abs=1e-5)
            assert name not in frontier or event.key < frontier[name][0]
            frontier[name] = event.key or 0, round(to_go, 6), number, event.parent, total
        elif event.event == "visit":
            head, spent[name] = name, 0
            if event.parent is None:
                assert event.cell in (maze.goals if event.side else [maze.start])
            else:
                assert name == min(frontier, key=frontier.get)
                *_, parent, spent[name] = frontier.pop(name)
                assert event.parent == parent


@pytest.mark.parametrize("algorithm", ["backtrack", "bfs", "dijkstra"])
@quick
@given(mazes(), moves, st.integers(0, 12))
def test_a_range_is_all_that_the_budget_reaches(algorithm, maze, moves, budget):
    if algorithm == "bfs":
        maze, moves = replace(maze, costs=None), {}
    reach = nx.single_source_dijkstra_path_length(
        graph_of(maze, "diagonal" in moves), maze.start, budget + 1e-9
    )
    expected = np.full(maze.open.shape, np.nan)
    for cell, cost in reach.items():
        expected[cell] = budget - cost
    trace = solve(replace(maze, goals=()), algorithm, max_moves=budget, **moves)
    np.testing.assert_allclose(trace.moves_left, expected, atol=1e-9)
    assert (trace.explored, trace.shortest, trace.finished) == (len(reach), None, True)
    assert solve(maze, algorithm, max_moves=budget, **moves).solved == (least(maze, reach) is not None)


@pytest.mark.parametrize("algorithm", ["backtrack", "bfs", "dijkstra"])
def test_five_moves_reach_61_cells(algorithm):
    assert solve(floor(11), algorithm, max_moves=5).explored == 61


@pytest.mark.parametrize("weight", [0, 1, 1.5, 9])
@pytest.mark.parametrize("heuristic", [None, "manhattan", "euclidean", "zero"])
@settings(quick, max_examples=20)
@given(mazes(), moves)
def test_tuned_astar_keys_are_g_plus_h_and_it_claims_no_more_than_is_true(heuristic, weight, maze, moves):
    diagonal, trace = "diagonal" in moves, solve(maze, "astar", heuristic=heuristic, weight=weight, **moves)
    graph, guesses = graph_of(maze, diagonal), estimates(trace)
    for row, event in enumerate(trace.events):
        if event.event == "queue":
            to_go = weight * open_distance(maze, event.cell, diagonal, heuristic)
            assert guesses[event.cell] == pytest.approx(to_go, abs=1e-5)
            assert event.key == pytest.approx(trace.spent[row] + to_go, abs=1e-5)
    assert trace.shortest == least(maze, nx.single_source_shortest_path_length(graph, maze.start))
    assert trace.cheapest == pytest.approx(
        least(maze, nx.single_source_dijkstra_path_length(graph, maze.start))
    )
    if weight <= 1 and not (diagonal and heuristic == "manhattan"):
        assert trace.cost == pytest.approx(trace.cheapest)


def test_a_weighted_search_that_goes_astray_is_not_called_cheapest():
    trace = solve(maze_of("S9G", "111"), "astar", weight=20)
    assert (trace.cost, trace.cheapest) == (10, 4)


@pytest.mark.parametrize("algorithm", ["backtrack", "dijkstra"])
def test_fractions_spend_a_budget_exactly(algorithm):
    tenths = Maze.of_blocks(np.ones((1, 40), bool), (0, 0), [(0, 30)], costs=np.full((1, 40), 0.1))
    assert solve(tenths, algorithm, max_moves=3).cost == 3


@pytest.mark.parametrize("cost", [0, -1, 1e-9, math.nan, math.inf, 1e13])
def test_an_impossible_cost_is_refused(cost):
    with pytest.raises(MazeError, match="Scale the costs"):
        Maze.of_blocks(np.ones((1, 2), bool), (0, 0), [], costs=np.array([[1, cost]]))


def textbook(maze, order, marks_on_push):
    """The cells taken and the path, with each entry carrying its own path as students write it."""
    stack, marked, taken = [[maze.start]], {maze.start} if marks_on_push else set(), []
    while stack:
        path = stack.pop()
        if path[-1] in taken:
            continue
        taken.append(path[-1])
        marked.add(path[-1])
        if path[-1] in maze.goals:
            return taken, path
        near = set(maze.neighbours(path[-1], len(order) > 4))
        for way in order:
            there = tuple(np.add(path[-1], DELTAS[DIRECTIONS.index(way)]).tolist())
            if there in near - marked:
                marked |= {there} if marks_on_push else set()
                stack.append([*path, there])
    return taken, []


@pytest.mark.parametrize("algorithm", ["dfs-push", "dfs-pop"])
@quick
@given(mazes(least_goals=0), moves)
def test_the_stack_searches_are_the_textbooks(algorithm, maze, moves):
    trace = solve(maze, algorithm, **moves)
    taken, path = textbook(maze, moves["order"], algorithm == "dfs-push")
    assert [event.cell for event in trace.events if event.event == "visit"] == taken
    assert (trace.path, trace.explored) == (path, len(taken))


def test_shortest_ignores_the_budget():
    trace = solve(maze_of("S...G"), "bfs", max_moves=3)
    assert (trace.solved, trace.shortest, trace.cheapest) == (False, 4, 4)


def test_bfs_event_by_event():
    trace = solve(maze_of("S.", ".G"), "bfs")
    assert [event[:3] for event in trace.events] == [
        ("visit", (0, 0), None),
        ("queue", (1, 0), (0, 0)),
        ("queue", (0, 1), (0, 0)),
        ("visit", (1, 0), (0, 0)),
        ("queue", (1, 1), (1, 0)),
        ("visit", (0, 1), (0, 0)),
        ("visit", (1, 1), (1, 0)),
        ("path", (1, 1), None),
        ("path", (1, 0), None),
        ("path", (0, 0), None),
    ]


def test_the_halves_of_bidirectional_take_turns_and_meet():
    visits = [
        (e.side, e.cell[1]) for e in solve(maze_of("S...G"), "bidirectional").events if e.event == "visit"
    ]
    assert visits == [(None, 0), ("goal", 4), (None, 1), ("goal", 3), (None, 2), ("goal", 2)]


def test_bidirectional_stops_when_the_goal_is_walled_in():
    trace = solve(maze_of("S........#G"), "bidirectional")
    assert (trace.solved, trace.finished, trace.explored) == (False, True, 2)


def test_astar_goes_straight_across_an_open_floor():
    trace = solve(replace(floor(41), goals=((40, 3),)), "astar", diagonal=True)
    assert trace.explored == len(trace.path) == 21


def test_a_diagonal_never_cuts_a_corner():
    path = solve(maze_of("S#.", "...", "..G"), "dijkstra", diagonal=True).path
    assert path[1] == (1, 0)
    assert sorted(math.dist(*move) for move in pairwise(path)) == [1, 1, math.sqrt(2)]
