"""A film as the animated picture formats store it: one rectangle a frame, and how long it stays."""

from collections.abc import Iterator, Sequence
from math import isclose
from typing import NamedTuple

import numpy as np

from mazeanim.model.film import TRANSPARENT, Film, Rect
from mazeanim.model.maze import Bytes


class Delays(NamedTuple):
    """A format's delays: how many units make a second, and the least and most that play as written."""

    per_second: int
    least: int
    most: int


class Patch(NamedTuple):
    top: int
    left: int
    pixels: Bytes  # contiguous; those that stay as they were may be transparent
    clears: bool = False  # the page shows again somewhere, so the pixels replace those under them
    wiped: bool = False  # its place is emptied before the next patch

    @property
    def rect(self) -> Rect:
        return self.top, self.left, self.top + self.pixels.shape[0], self.left + self.pixels.shape[1]


def patches(film: Film, delays: Delays, grid: int = 1, wipes: bool = False) -> Iterator[tuple[Patch, int]]:
    """Each change with its delay. The first covers the canvas; all start on multiples of `grid` pixels.

    A frame in which nothing changes lengthens the one before. One that is too short to play is lengthened,
    and the next makes up for it. At a rate that the format cannot keep, frames join their successors.
    `wipes` is for a format whose patches cannot replace pixels, but can be wiped.
    """
    shown = np.empty_like(film.canvas)
    too_fast = film.fps * delays.least > delays.per_second
    latest = round(film.duration * delays.per_second) - delays.least  # when the last frame must have started
    held: Patch | None = None
    rects: list[Rect] = []
    since = start = end = earliest = 0
    for frame in film.frames:
        start, end = max(min(end, latest), earliest), round(frame.end * delays.per_second)
        rects += frame.changed
        no_time = too_fast and (start >= end or start + delays.least > latest)
        if not rects or (no_time and held and not isclose(frame.end, film.duration)):
            continue
        patch = _difference(film, shown, rects, grid) if held else Patch(0, 0, film.canvas.copy())
        rects.clear()
        if patch:
            if held is None:
                shown[...] = film.canvas
            else:
                if wipes and patch.clears:
                    held, patch = _wiping(held, patch, film.canvas)
                yield from _split(held, start - since, delays)
                since = start
            held, earliest = patch, since + delays.least
    if held:
        yield from _split(held, max(end - since, delays.least), delays)


def _difference(film: Film, shown: Bytes, rects: Sequence[Rect], grid: int) -> Patch | None:
    """The least rectangle that turns `shown` into the canvas, which it then does."""
    tops, lefts, bottoms, rights = zip(*rects, strict=True)
    top, left = min(tops) // grid * grid, min(lefts) // grid * grid
    area = slice(top, max(bottoms)), slice(left, max(rights))
    now, before = film.canvas[area], shown[area]
    differs = now != before
    rows = differs.any(axis=1).tobytes()
    if 1 not in rows:
        return None
    cols = differs.any(axis=0).tobytes()
    down, across = rows.index(1) // grid * grid, cols.index(1) // grid * grid
    tight = slice(down, rows.rindex(1) + 1), slice(across, cols.rindex(1) + 1)
    now, before, differs = now[tight], before[tight], differs[tight]
    opacity = film.opacity
    clears = opacity is not None and bool(
        ((opacity[now[differs]] < 255) & (opacity[before[differs]] > 0)).any()
    )
    before[...] = now
    if clears:
        return Patch(top + down, left + across, now.copy(), clears)
    pixels = now * differs.view(np.uint8)  # TRANSPARENT is 0
    if opacity is None and differs.size < 3 * np.count_nonzero(differs) < 3 * differs.size:
        pixels = min(now.copy(), pixels, key=_runs)
    return Patch(top + down, left + across, pixels)


def _wiping(held: Patch, patch: Patch, canvas: Bytes) -> tuple[Patch, Patch]:
    """Both grown to the rectangle round them, which is wiped after the one and drawn anew by the other."""
    tops, lefts, bottoms, rights = zip(held.rect, patch.rect, strict=True)
    top, left, bottom, right = min(tops), min(lefts), max(bottoms), max(rights)
    margins = (held.top - top, bottom - bottoms[0]), (held.left - left, right - rights[0])
    grown = np.pad(held.pixels, margins, constant_values=TRANSPARENT)
    return Patch(top, left, grown, wiped=True), Patch(top, left, canvas[top:bottom, left:right].copy())


def _runs(pixels: Bytes) -> int:
    """How often the colour changes, which foretells the compressed size."""
    line = pixels.ravel()
    return int(np.count_nonzero(line[1:] != line[:-1]))


def _split(patch: Patch, delay: int, delays: Delays) -> Iterator[tuple[Patch, int]]:
    """The patch and, if its delay is more than the format holds, patches that change nothing."""
    while delay > delays.most:
        part = min(delays.most, delay - delays.least)
        yield patch._replace(wiped=False), part
        delay -= part
        patch = patch._replace(
            pixels=np.full(patch.pixels.shape if patch.wiped else (1, 1), TRANSPARENT, np.uint8), clears=False
        )
    yield patch, delay
