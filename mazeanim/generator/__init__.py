"""New mazes. The same size, seed and method give the same maze on every machine."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import UsageError
from mazeanim.generator.carving import backtracker, prim, random_bytes
from mazeanim.generator.drawing import maze_text, save_maze
from mazeanim.model.maze import Bools, Maze
from mazeanim.options import values

__all__ = ["METHODS", "generate", "maze_text", "save_maze"]

METHODS = ("backtracker", "prim", "scatter")
_CARVERS = {"backtracker": backtracker, "prim": prim}
_OBSTACLE_SHARE = 0.28

Value = TypeVar("Value")


def generate(
    size: str | tuple[int, int],
    *,
    seed: int | str | None = None,
    method: str = "backtracker",
    loops: float | str = 0,
    thin: bool = False,
) -> Maze:
    """A solvable maze of "ROWSxCOLS" cells, from the top left to the bottom right.

    `method` is "backtracker" (long corridors), "prim" (many short dead ends) or "scatter" (obstacles on a
    floor). `loops` opens that many more walls, or that share of them if it is like 0.1 or "10%".
    `thin` puts the walls between the cells; otherwise they are cells, and count towards the size.
    """
    rows, cols = _parsed("The size", values.size, size, "Give ROWSxCOLS, such as 21x31.")
    limits.check_cells(rows, cols)
    number = (
        Random().randrange(10**9)
        if seed is None
        else _parsed("--seed", values.whole(0, 2**128), seed, "Give a whole number from 0 up.")
    )
    method = _parsed("--method", values.one_of(METHODS), method)
    extra = _parsed(
        "--loops", _count_or_share, loops, "Give a number of walls such as 20, or a share such as 10%."
    )
    thin = _parsed("--thin", values.switch, thin)

    # The plan is a block maze without its outer wall; a thin-wall maze has its rooms at the even places.
    border = int(not thin and ((rows - 1) // 2) * ((cols - 1) // 2) > 1)
    shape = (2 * rows - 1, 2 * cols - 1) if thin else (rows - 2 * border, cols - 2 * border)
    if max(shape) < 3:
        raise UsageError(f"A {rows}x{cols} maze has no room for a start and a goal. Try 9x9.")
    random = Random(number)
    if method == "scatter":
        plan = _scatter(shape, thin, random)
    else:
        plan = _CARVERS[method]((shape[0] + 1) // 2, (shape[1] + 1) // 2, random)
    _open_walls(plan, extra, _between_rooms(plan) if thin or method != "scatter" else ~plan, random)

    last = plan.shape[0] - 1 + border, plan.shape[1] - 1 + border
    goal = (rows - 1, cols - 1) if thin else last
    read_as = (
        f"{rows}x{cols} {'thin-wall' if thin else 'block'} maze, {method}, seed {number}, "
        f"{f'loops {loops}, ' if extra else ''}start {border},{border}, goal {goal[0]},{goal[1]}"
    )
    if thin:
        return Maze.of_rooms(plan[1::2, ::2], plan[::2, 1::2], (0, 0), [goal], read_as=read_as)
    is_open = np.zeros((rows, cols), bool)  # an even side leaves the last wall two cells thick
    is_open[border : last[0] + 1, border : last[1] + 1] = plan
    return Maze.of_blocks(is_open, (border, border), [goal], read_as=read_as)


def _parsed(name: str, parse: Callable[[Any], Value], value: Any, way_out: str | None = None) -> Value:
    try:
        return parse(value)
    except (ValueError, TypeError, OverflowError) as error:
        reason = way_out or (error if isinstance(error, values.BadValue) else "Give its name as text.")
        raise UsageError(f"{name} cannot be {value!r}. {reason}") from None


def _count_or_share(value: Any) -> int | float:
    """A number of walls as an int, or a share of them as a float."""
    percent = isinstance(value, str) and value.rstrip().endswith("%")
    number = values.non_negative(value.rstrip()[:-1]) / 100 if percent else values.non_negative(value)
    if number.is_integer() and not percent:
        return int(number)
    if number > 1:
        raise ValueError
    return number


def _between_rooms(plan: Bools) -> Bools:
    between = np.zeros_like(plan)
    between[1::2, ::2] = between[::2, 1::2] = True
    return between


def _scatter(shape: tuple[int, int], thin: bool, random: Random) -> Bools:
    """Obstacles at random, but for one winding way from corner to corner."""
    plan = random_bytes(random, shape[0] * shape[1]).reshape(shape) >= 256 * _OBSTACLE_SHARE
    stride = 2 if thin else 1
    downs = np.arange(sum(shape) - 2, step=stride) < shape[0] - 1
    downs = downs[np.argsort(random_bytes(random, len(downs), "<u4"), kind="stable")].repeat(stride)
    plan[0, 0] = plan[np.cumsum(downs), np.cumsum(~downs)] = True
    return plan


def _open_walls(plan: Bools, extra: int | float, may_open: Bools, random: Random) -> None:
    if extra:
        walls = np.flatnonzero(may_open & ~plan)
        count = min(extra, len(walls)) if isinstance(extra, int) else max(1, round(extra * len(walls)))
        plan.flat[walls[np.argsort(random_bytes(random, len(walls), "<u4"), kind="stable")[:count]]] = True
