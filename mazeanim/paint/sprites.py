"""What lies over the cells: the head, a probe's mark, and markers too large for their cells."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeanim.model.film import Rect
from mazeanim.model.maze import Bytes
from mazeanim.paint import shapes
from mazeanim.paint.brush import Brush, Line
from mazeanim.paint.palette import Palette
from mazeanim.paint.text import centred_text

# Shares of a sprite's diameter.
CROSS_REACH, CROSS_WIDTH, LETTERED = 0.16, 0.11, 0.86


class Sprite(NamedTuple):
    shape: tuple[int, int]
    layers: tuple[tuple[str, Bytes], ...]  # ink and mask, from the bottom up


Placed = tuple[Sprite, int, int]  # with its top and left


def _ringed(ink: str, diameter: int, ring: float) -> tuple[tuple[str, Bytes], ...]:
    shape = diameter, diameter
    inner = ((ink, shapes.disc(shape, diameter - 2 * ring)),)
    return (("on_marker", shapes.disc(shape, diameter)), *inner) if ring else inner


@lru_cache(maxsize=16)
def head(diameter: int) -> Sprite:
    """A small head has a hard edge: it is in every frame, so its shades would be most of a GIF."""
    layers = _ringed("head", diameter, max(1.5, diameter * 0.08) if diameter >= 12 else 0)
    if diameter < 12:
        layers = tuple((ink, (mask >= shapes.FULL // 2) * np.uint8(shapes.FULL)) for ink, mask in layers)
    return Sprite((diameter, diameter), layers)


@lru_cache(maxsize=16)
def refusal(diameter: int) -> Sprite:
    shape, near, far = (diameter, diameter), diameter * (0.5 - CROSS_REACH), diameter * (0.5 + CROSS_REACH)
    cross = np.maximum(
        shapes.stroke(shape, (near, near), (far, far), diameter * CROSS_WIDTH),
        shapes.stroke(shape, (near, far), (far, near), diameter * CROSS_WIDTH),
    )
    return Sprite(shape, (*_ringed("probe", diameter, diameter * 0.06), ("on_marker", cross)))


@lru_cache(maxsize=16)
def beacon(brush: Brush, ink: str, diameter: int) -> Sprite:
    shape, layers = (diameter, diameter), _ringed(ink, diameter, max(1, diameter // 12))
    if diameter >= 16:
        layers += (("on_marker", centred_text(*brush.letter(ink, diameter * LETTERED), shape)),)
    return Sprite(shape, layers)


@lru_cache(maxsize=256)
def trail(line: Line, cell: int, centre: float, down: int, right: int, spared: float) -> Sprite:
    """The route from a cell to a gliding head, but for a disc of diameter `spared` in that cell."""
    shape = cell + abs(down), cell + abs(right)
    start = centre + max(-down, 0), centre + max(-right, 0)
    mask = shapes.stroke(shape, start, (start[0] + down, start[1] + right), line.width)
    if spared:
        mask = np.minimum(mask, shapes.FULL - shapes.stroke(shape, start, start, spared))
    return Sprite(shape, ((line.ink, mask),))


class Overlay:
    """Draws sprites within `bounds`, and lifts them off again by putting back what they covered."""

    def __init__(self, canvas: Bytes, palette: Palette, bounds: Rect) -> None:
        self._canvas, self._palette, self._bounds = canvas, palette, bounds
        self._covered: list[tuple[Bytes, Bytes]] = []

    def lift(self) -> None:
        while self._covered:
            area, pixels = self._covered.pop()
            area[...] = pixels

    def draw(self, sprites: Sequence[Placed]) -> list[Rect]:
        rects = []
        least_top, least_left, most_bottom, most_right = self._bounds
        for ((height, width), layers), top, left in sprites:
            rect = y0, x0, y1, x1 = (
                max(top, least_top),
                max(left, least_left),
                min(top + height, most_bottom),
                min(left + width, most_right),
            )
            area = self._canvas[y0:y1, x0:x1]
            pixels = area.copy()
            self._covered.append((area, pixels))
            for ink, mask in layers:
                pixels = self._palette.blended(pixels, ink, mask[y0 - top : y1 - top, x0 - left : x1 - left])
            area[...] = pixels
            rects.append(rect)
        return rects
