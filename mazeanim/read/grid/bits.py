"""Thin walls as four flags a room: hex digits, and micromouse .maz files."""

from collections.abc import Sequence
from itertools import permutations
from math import isqrt

import numpy as np

from mazeanim.model.maze import Bools
from mazeanim.read.grid.cells import Pointer, SymbolGrid, no_text
from mazeanim.read.grid.stated import X_FIRST, Statement
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source

_USUAL = (1, 2, 4, 8)  # north, east, south, west
_VALUES = {spelling: value for value in range(16) for spelling in (f"{value}", f"{value:x}", f"{value:X}")}


def of_sides(kind: str, sides: Sequence[Bools], may_be_doors: bool = False, error: Pointer = no_text) -> Plan:
    """A plan from each room's north, east, south and west wall. Neighbours must agree."""
    are_doors = may_be_doors and border_share(sides) <= 0.5
    north, east, south, west = (side != are_doors for side in sides)
    for differs, side in ((south[:-1] != north[1:], "below"), (east[:, :-1] != west[:, 1:], "on its right")):
        if differs.any():
            row, col = divmod(int(differs.argmax()), differs.shape[1])
            message = f"this room and the one {side} disagree about the wall between them. Mend one."
            raise error(message, row, col)
    return Plan.of_walls(kind, np.vstack((north, south[-1:])), np.hstack((west, east[:, -1:])))


def border_share(sides: Sequence[Bools]) -> float:
    """How much of the border is flagged: nearly all if flags are walls, nearly none if they are doors."""
    north, east, south, west = sides
    return float(np.concatenate((north[0], east[:, -1], south[-1], west[:, 0])).mean())


def of_digits(source: Source, grid: SymbolGrid, said: Statement) -> Plan | None:
    """The thin walls, if neighbours agree under some order of the bits. Tile ids never do."""
    options = source.options
    is_forced = options.read_as == "hex"
    if is_forced and (strange := grid.counts.keys() - _VALUES.keys()):
        raise grid.error_at(min(strange), "this is no hex digit. Mend it.")
    is_declined = options.read_as == "grid" or options.wall or options.open or options.costs
    is_hex = len(grid.counts) > 2 and 8 <= max(_VALUES.get(each, 16) for each in grid.counts) < 16
    if not is_forced and (is_declined or not is_hex):
        return None
    values = grid.numbers(_VALUES).astype(np.uint8)
    if values.size in (16 * 16, 32 * 32) and (plan := _of_columns(values, 1)):  # a .maz file as a C array
        return plan
    order = max(permutations(_USUAL), key=lambda each: agreement(_sides(values[:40, :40], each)))
    sides = _sides(values, order)
    is_lettered = len(grid.counts) > 7 and any(each.isalpha() for each in grid.counts)
    varies = all(side.any() for side in sides) and np.count_nonzero(values) * 2 > values.size
    fits = abs(border_share(sides) - 0.5) >= 0.25 and agreement(sides) >= (0.8 if is_lettered else 1)
    if not (is_forced or (varies and fits)):
        return None
    plan = of_sides("hex walls", sides, True, grid.error)
    if said.order is None and not said.is_named:
        said.order = X_FIRST
    return plan


def read_maz(source: Source) -> Plan | None:
    return _of_columns(np.frombuffer(source.data, np.uint8), 0.9)


def _of_columns(values: np.ndarray, least_agreement: float) -> Plan | None:
    """One value a room, column by column from the bottom left."""
    side = isqrt(values.size)
    if side < 2 or side * side != values.size:
        return None
    sides = _sides(np.rot90(values.reshape(side, side)), _USUAL)
    if border_share(sides) < 0.9 or agreement(sides) < least_agreement:
        return None
    plan = of_sides("micromouse .maz", sides)
    plan.use_micromouse_ends()
    return plan


def _sides(values: np.ndarray, order: Sequence[int]) -> list[Bools]:
    return [values & bit > 0 for bit in order]


def agreement(sides: Sequence[Bools]) -> float:
    north, east, south, west = sides
    same = np.concatenate(((south[:-1] == north[1:]).ravel(), (east[:, :-1] == west[:, 1:]).ravel()))
    return float(same.mean()) if same.size else 0.0
