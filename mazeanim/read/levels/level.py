"""A level as its editor has it, in pixels, before anything is taken for a wall."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeanim.base import limits
from mazeanim.read.levels.names import Labels

Point = tuple[float, float]  # x, y
Tiles = NDArray[np.uint32]  # 0 is no tile


class Thing(NamedTuple):
    """An object or an entity."""

    labels: Labels
    outline: Sequence[Point]
    centre: Point
    is_closed: bool = True
    missing: str | None = None  # its template, if that was not found


@dataclass(eq=False)
class Layer:
    name: str
    groups: Labels = ()  # the names of the groups round it
    labels: Labels = ()  # its own and its groups'
    things: Sequence[Thing] = ()
    tiles: Tiles = field(default_factory=lambda: np.zeros((0, 0), np.uint32))
    origin: Point = (0, 0)
    pitch: Point = (1, 1)
    tile_labels: Mapping[int, Labels] = field(default_factory=dict)
    is_derived: bool = False  # a picture of another layer, which counts only if --layer names it

    @cached_property
    def counts(self) -> dict[int, int]:
        """How often each tile stands in the layer."""
        numbers, counts = np.unique(self.tiles[self.tiles > 0], return_counts=True)
        return dict(zip(numbers.tolist(), counts.tolist(), strict=True))

    def labels_of(self, tile: int) -> Labels:
        return self.tile_labels.get(tile, ())


class Level(NamedTuple):
    kind: str  # as the summary names it
    origin: Point
    size: Point
    pitch: Point  # of the cells, unless the walls have a grid of their own
    layers: Sequence[Layer]
    missing: Sequence[str] = ()  # outer files that are in use and were not found


class Allowance:
    """The cells of all layers and shapes, counted before they are unpacked or drawn."""

    def __init__(self) -> None:
        self._spent = 0

    def spend(self, rows: int, cols: int) -> None:
        if min(rows, cols) < 0:
            raise ValueError("a size is negative")
        self._spent += max(rows, 1) * max(cols, 1)
        limits.check(
            self._spent, limits.LAYER_CELLS, "cells in all layers and shapes", "Use a smaller level."
        )


def box(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def pixels(value: object) -> float:
    """A length or a place from a file."""
    number = float(value or 0)  # type: ignore[arg-type]
    if not abs(number) < 1e9:
        raise ValueError(f"{number} is out of range")
    return number


def pitch_of(width: object, height: object) -> Point:
    if min(pitch := (pixels(width), pixels(height))) < 1:
        raise ValueError("the tiles have no size")
    return pitch
