"""The table of searches, and the rules for which options go with which."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from mazeanim.base import limits
from mazeanim.base.errors import UsageError, suggestion
from mazeanim.model.maze import DIRECTIONS, Maze
from mazeanim.model.trace import Rules, Trace
from mazeanim.options import Options, flag


class Search(NamedTuple):
    """A built-in search: the function of its name in `module`, which takes a Maze and Rules."""

    module: str
    order: str = "UDLR"
    budget: str | None = None  # what it can spend --max-moves on: "moves", or any "cost"
    needs_goal: bool = False
    implied_probes: bool = False


SEARCHES = {
    "dfs": Search("depth_first", implied_probes=True),
    "backtrack": Search("depth_first", order="RLDU", budget="cost", implied_probes=True),
    "bfs": Search("breadth_first", budget="moves"),
    "dijkstra": Search("best_first", budget="cost"),
    "astar": Search("best_first", needs_goal=True),
    "greedy": Search("best_first", needs_goal=True),
    "bidirectional": Search("breadth_first", needs_goal=True),
}


def run(maze: Maze, options: Options) -> tuple[Trace, ...]:
    """One trace for each search that the options name."""
    check_for(maze, options)
    traces: list[Trace] = []
    for name in _names(options):
        if name in SEARCHES:
            traces.append(built_in(maze, built_in_rules(name, options)))
        else:
            from mazeanim.search.user import run_user_search

            label = PurePath(name).name
            if any(trace.algorithm == label for trace in traces):  # the same name in another folder
                label += f" ({len(traces) + 1})"
            traces.append(run_user_search(maze, name, foreign_rules(label, options.diagonal)))
    return tuple(traces)


def built_in(maze: Maze, rules: Rules) -> Trace:
    module = import_module(f"{__name__}.{SEARCHES[rules.algorithm].module}")
    search: Callable[[Maze, Rules], Trace] = getattr(module, rules.algorithm)
    return search(maze, rules)


def built_in_rules(name: str, options: Options) -> Rules:
    order = options.order or tuple(SEARCHES[name].order)
    if options.diagonal and len(order) == 4:
        order += DIRECTIONS[4:]
    return Rules(
        name, order, options.max_moves, options.diagonal, options.every_retry and name == "backtrack"
    )


def foreign_rules(label: str, diagonal: bool) -> Rules:
    """The rules of a search that is not ours, under a label that cannot pass for one of ours."""
    label = "".join(letter if letter.isprintable() else "?" for letter in label)
    order = DIRECTIONS if diagonal else DIRECTIONS[:4]
    return Rules(f"{label} (events)" if label in SEARCHES else label, order, diagonal=diagonal)


def check_for(maze: Maze, options: Options) -> None:
    """`check`, knowing that a maze may have costs or lack goals though no option says so."""
    check(replace(options, goal=None, no_goal=not maze.goals, costs=maze.costs is not None))


def check(options: Options) -> None:
    """Refuse unknown searches, and options that a chosen search would have to ignore."""
    names = () if options.events else _names(options)
    if len(names) > limits.SEARCHES:
        raise UsageError(f"--algorithm names {len(names)} searches. Give at most {limits.SEARCHES}.")
    for name in names:
        if names.count(name) > 1:
            raise UsageError(f"--algorithm names {name} twice. Give each search once.")
        if name in SEARCHES:
            _check_built_in(name, options)
        else:
            _check_foreign(name, options)
    if options.events:
        _check_budget("--events", None, options)
    if options.every_retry and "backtrack" not in names:
        raise UsageError("--every-retry is for backtrack only. Add -a backtrack, or leave it out.")
    if options.order and not any(name in SEARCHES for name in names):
        raise UsageError("--order is for the built-in searches; your own sets its own order. Leave it out.")
    if options.order and len(options.order) > 4 and not options.diagonal:
        raise UsageError("--order names diagonals. Add --diagonal, or give only U, D, L and R.")


def _names(options: Options) -> tuple[str, ...]:
    return options.algorithm or ("dfs" if options.max_moves is None else "backtrack",)


def _check_built_in(name: str, options: Options) -> None:
    if options.no_goal and SEARCHES[name].needs_goal:
        others = _listed(lambda search: not search.needs_goal)
        raise UsageError(f"{name} needs a goal, so it does not go with --no-goal. Use -a {others}.")
    _check_budget(name, SEARCHES[name].budget, options)


def _check_foreign(name: str, options: Options) -> None:
    file, _, function = name.rpartition(":")
    if not file or not function.isidentifier():
        if ".py" in name.lower() or ":" in name:
            raise UsageError(
                f"--algorithm cannot be {name!r}. Give FILE.py:FUNCTION, such as my_dfs.py:search."
            )
        raise UsageError(f"There is no search {name!r}. {suggestion(name.replace('*', 'star'), SEARCHES)}")
    _check_budget(name, None, options)


def _check_budget(name: str, budget: str | None, options: Options) -> None:
    if options.max_moves is None:
        return
    if budget is None:
        others = _listed(lambda search: search.budget is not None)
        raise UsageError(f"--max-moves does not go with {name}. It works with -a {others}.")
    for uneven in ("costs", "diagonal"):
        if budget == "moves" and getattr(options, uneven):
            others = _listed(lambda search: search.budget == "cost")
            raise UsageError(
                f"{name} counts every move as 1, so it cannot spend --max-moves under {flag(uneven)}. "
                f"Use -a {others}."
            )


def _listed(wanted: Callable[[Search], bool]) -> str:
    *others, last = (name for name, search in SEARCHES.items() if wanted(search))
    return f"{', '.join(others)} or {last}"
