"""Settling the start and the goal, from the best source that has them."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Bools, Cell
from mazeanim.options import Options
from mazeanim.read.plan import Ends, Plan


def settle(plan: Plan, options: Options) -> tuple[Cell, list[Cell], str]:
    """The start, the goals, and how the summary tells of them."""
    start = options.start if isinstance(options.start, tuple) else None
    goals = [options.goal] if isinstance(options.goal, tuple) else []
    start_from = goals_from = ""
    for origin, offered in _offers(plan, options):
        if start is None and offered.start is not None:
            start, start_from = offered.start, origin
        if not goals and not options.no_goal:
            goals, goals_from = list(offered.goals), origin
        if start is not None and (goals or options.no_goal):
            _refuse_walled(plan, start, goals)
            return start, goals, describe_ends(start, goals, start_from, goals_from)
    if start is None:
        raise MazeError("the file marks a goal but no start. Mark it with S, or give --start ROW,COL.")
    raise MazeError(
        "the file marks a start but no goal. Mark it with G, give --goal ROW,COL, or explore with --no-goal."
    )


def describe_ends(start: Cell, goals: Sequence[Cell], start_from: str = "", goals_from: str = "") -> str:
    aim = f"goal {_text(goals[0])}" if len(goals) == 1 else f"{len(goals)} goals" if goals else "no goal"
    return f"start {_text(start)}{start_from * (start_from != goals_from)}, {aim}{goals_from}"


def _refuse_walled(plan: Plan, start: Cell, goals: Sequence[Cell]) -> None:
    """As the Maze would, but with the place in the file and how it was read."""
    rows, cols = plan.open.shape
    for end, (row, col) in (("start", start), *(("goal", goal) for goal in goals[:1])):
        if 0 <= row < rows and 0 <= col < cols and not plan.open[row, col]:
            message = (
                f"the {end} {row},{col} is on a wall ({plan.wall}). Give --{end} ROW,COL of an open cell, "
                "counted from 0 at the top left, or name the walls with --wall."
            )
            raise plan.error(message, row, col) if plan.error else MazeError(message)


def _offers(plan: Plan, options: Options) -> Iterator[tuple[str, Ends]]:
    """Each source in order. A later one is not looked at, and so cannot refuse, unless it is needed."""
    if len(plan.starts) > 1 and not isinstance(options.start, tuple):
        message = f"there are {len(plan.starts)} starts. Keep one, or choose with --start ROW,COL."
        raise plan.error(message, *plan.starts[1]) if plan.error else MazeError(message)
    marked = Ends(plan.starts[0] if plan.starts else None, plan.goals)
    yield "", marked
    if len(plan.stated) > 1:
        choices = " or ".join(_as_options(each) for each in plan.stated)
        raise MazeError(f"the file's positions may be row, column or x, y. Give {choices}.")
    for stated in plan.stated:
        yield " (as the file states)", stated
    given = [each for each in (options.start, options.goal) if isinstance(each, tuple)]
    start = options.start if isinstance(options.start, tuple) else marked.start
    yield " (by the border's gaps)", _by_gaps(plan, start, [*plan.starts, *plan.goals], given)
    yield " (by convention)", plan.convention
    if not (plan.starts or plan.goals or plan.stated):
        flat, cols = plan.open.reshape(-1), plan.open.shape[1]
        if not flat.any():
            raise MazeError("the maze has no open cell. Say which symbol is wall with --wall.")
        first, last = int(flat.argmax()), flat.size - 1 - int(flat[::-1].argmax())
        yield "", Ends(divmod(first, cols), [divmod(last, cols)])


def _by_gaps(plan: Plan, start: Cell | None, marked: list[Cell], given: list[Cell]) -> Ends:
    gaps = _gaps(plan)
    known = {*marked, *given}
    free = [gap for gap in gaps if known.isdisjoint(gap)]
    if len(free) == 1 and (marked or len(gaps) == 2):  # the one way in or out that is not yet taken
        return Ends(free[0][0]) if start is None else Ends(None, [free[0][-1]])
    if len(free) != 2 or len(gaps) != 2:
        return Ends()
    first, second = gaps
    for end, row in plan.labels.items():
        nearer = abs(second[0][0] - row) - abs(first[0][0] - row)
        if nearer < 0 if end == "start" else nearer > 0:
            return Ends(second[0], [first[-1]])
    return Ends(first[0], [second[-1]])


def _gaps(plan: Plan) -> list[list[Cell]]:
    """The runs of open cells in the border, in reading order; none if there is no border to speak of."""
    rows, cols = plan.open.shape
    row_of, col_of = (np.broadcast_to(each, (rows, cols)) for each in np.indices((rows, cols), sparse=True))
    if plan.walls:
        above, left = plan.walls
        is_gap = ~np.concatenate((above[0], left[:, -1], above[-1, ::-1], left[::-1, 0]))
        places = [np.concatenate((at[0], at[:, -1], at[-1, ::-1], at[::-1, 0])) for at in (row_of, col_of)]
    elif min(rows, cols) < 3 or (plan.open[0, 0] and plan.open[-1, -1] and not (plan.starts or plan.goals)):
        return []
    else:
        is_gap, places = ring(plan.open), [ring(row_of), ring(col_of)]
    runs = runs_round(is_gap)
    if not 0 < len(runs) <= 3 or is_gap.mean() > 0.5:
        return []
    return sorted(sorted(zip(places[0][run].tolist(), places[1][run].tolist(), strict=True)) for run in runs)


def ring(cells: np.ndarray) -> np.ndarray:
    """The outermost cells, clockwise from the top left."""
    return np.concatenate((cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]))


def runs_round(flags: Bools) -> list[np.ndarray]:
    """The indices of each run of true values in a closed loop."""
    order = np.roll(np.arange(len(flags)), -int(flags.argmin()))
    edges = np.flatnonzero(np.diff(flags[order], prepend=False, append=False))
    return [order[begin:end] for begin, end in edges.reshape(-1, 2).tolist()]


def _text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _as_options(ends: Ends) -> str:
    named = [("start", ends.start)] if ends.start else []
    return " ".join(
        f"--{end} {_text(cell)}" for end, cell in (*named, *(("goal", goal) for goal in ends.goals[:1]))
    )
