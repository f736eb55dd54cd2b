"""The table of searches, and the rules for which options go with which."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from typing import Literal, NamedTuple

from mazeanim.base import limits
from mazeanim.base.errors import UsageError, suggestion
from mazeanim.model.maze import DIRECTIONS, Floats, Maze
from mazeanim.model.trace import Rules, Trace
from mazeanim.options import Options, flag
from mazeanim.options.values import Solver
from mazeanim.search.heuristics import priced_estimates

# Which line of a search's pseudo-code in the wording does what. Those below 0 count from the end.
_QUEUE_LINES = {"start": 0, "exhausted": 1, "visit": 2, "goal": 3, "queue": -2, "path": -1}
_POP_LINES = {**_QUEUE_LINES, "skip": 3, "goal": 5}
_WALK_LINES = {"start": 0, "exhausted": 1, "goal": 3, "retreat": 5, "probe": 6, "visit": 8, "path": 9}
_RECURSION_LINES = {"start": 0, "visit": 2, "goal": 3, "probe": 5, "budget": 6, "retreat": 8, "path": 9}


class Search(NamedTuple):
    """A built-in search: the function of its name in `module`, which takes a Maze and Rules."""

    module: str
    keeps: Literal["stack", "route", "queue", "priority"]  # what its panel lists
    lines: Mapping[str, int] = _QUEUE_LINES
    walks: bool = False  # it keeps only the way to its head, and its refusals follow from its steps
    order: str = "UDLR"
    finds: Literal["moves", "cost"] | None = None  # what its path has the least of, unless it is tuned
    budget: Literal["moves", "cost"] | None = None  # what it can spend --max-moves on
    needs_goal: bool = False
    takes: tuple[str, ...] = ()  # of TUNINGS
    sums: bool = False  # its key is f = g + h


TUNINGS = ("every_retry", "heuristic", "weight")  # options and rules that only some searches have

# fmt: off
SEARCHES = {
    "dfs": Search("depth_first", "stack", _WALK_LINES, walks=True),
    "dfs-push": Search("stacking", "stack"),
    "dfs-pop": Search("stacking", "stack", _POP_LINES),
    "backtrack": Search("depth_first", "route", _RECURSION_LINES, walks=True, order="RLDU", budget="cost",
                        takes=("every_retry",)),
    "bfs": Search("breadth_first", "queue", finds="moves", budget="moves"),
    "dijkstra": Search("best_first", "priority", finds="cost", budget="cost"),
    "astar": Search("best_first", "priority", finds="cost", needs_goal=True,
                    takes=("heuristic", "weight"), sums=True),
    "greedy": Search("best_first", "priority", needs_goal=True, takes=("heuristic",)),
    "bidirectional": Search("breadth_first", "queue", finds="moves", needs_goal=True),
}
# fmt: on


def described(trace: Trace) -> Search | None:
    """The row of a built-in search."""
    return SEARCHES.get(trace.algorithm)


def run(
    maze: Maze, options: Options, own: Callable[[Maze, str, Rules], Trace] | None = None
) -> tuple[Trace, ...]:
    """One trace for each search that the options name. `own` runs those that are the user's."""
    check_for(maze, options)
    traces: list[Trace] = []
    for name in _names(options):
        if name in SEARCHES:
            traces.append(built_in(maze, built_in_rules(name, options)))
        else:
            assert own
            label = PurePath(name).name
            if any(trace.algorithm == label for trace in traces):  # the same name in another folder
                label += f" ({len(traces) + 1})"
            traces.append(own(maze, name, foreign_rules(label, options.diagonal)))
    return tuple(traces)


def built_in(maze: Maze, rules: Rules) -> Trace:
    module = import_module(f"{__name__}.{SEARCHES[rules.algorithm].module}")
    search: Callable[[Maze, Rules], Trace] = getattr(module, rules.algorithm.replace("-", "_"))
    return search(maze, rules)


def built_in_rules(name: str, options: Options) -> Rules:
    order = options.order or tuple(SEARCHES[name].order)
    if options.diagonal and len(order) == 4:
        order += DIRECTIONS[4:]
    tunings = {key: value for key, value in options.given().items() if key in SEARCHES[name].takes}
    return Rules(name, order, options.max_moves, options.diagonal, **tunings)


def best(trace: Trace, by_cost: bool) -> Trace:
    """A trace whose path has the least cost or the fewest moves: this one, if it proves that much."""
    wanted, rules, row = "cost" if by_cost else "moves", trace.rules, described(trace)
    if not trace.solved:
        proven = not trace.maze.goals or (trace.finished and rules.max_moves is None)
    elif row is None or row.finds is None or trace.foreign or rules.heuristic or rules.weight != 1:
        proven = False
    else:
        proven = row.finds == wanted or not trace.uneven
    if proven:
        return trace
    name = next(name for name, each in SEARCHES.items() if each.finds == wanted)
    return built_in(trace.maze, Rules(name, rules.order, diagonal=rules.diagonal))


def estimates(trace: Trace) -> Floats | None:
    """(rows, cols) of h with its weight, for a search that has a heuristic. g is `trace.spent`."""
    if not (row := described(trace)) or "heuristic" not in row.takes:
        return None
    prices, units = priced_estimates(trace.maze, trace.rules)
    return units.reshape(trace.maze.open.shape) / prices.unit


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
    names = () if options.events or options.answer else _names(options)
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
    for tuning in TUNINGS:
        if tuning in options.given():
            _check_tuning(tuning, names)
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


def _check_tuning(tuning: str, names: tuple[str, ...]) -> None:
    if not any(tuning in SEARCHES[name].takes for name in names if name in SEARCHES):
        takers = _listed(lambda search: tuning in search.takes)
        raise UsageError(f"{flag(tuning)} is for {takers} only. Add -a {takers}, or leave it out.")


def _check_foreign(name: str, options: Options) -> None:
    file, _, function = name.rpartition(":")
    if not isinstance(name, Solver) and not (file and function.isidentifier()):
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
    return f"{', '.join(others)} or {last}" if others else last
