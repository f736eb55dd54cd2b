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


def patches(film: Film, delays: Delays, grid: int = 1) -> Iterator[tuple[Patch, int]]:
    """Each change with its delay. The first covers the canvas; all start on multiples of `grid` pixels.

    A frame in which nothing changes lengthens the one before. One that is too short to play is lengthened,
    and the next makes up for it. At a rate that the format cannot keep, frames join their successors.
    """
    shown = np.full_like(film.canvas, TRANSPARENT)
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
        patch = _difference(film.canvas, shown, rects, grid)
        rects.clear()
        if patch:
            if held:
                yield from _split(held, start - since, delays)
                since = start
            held, earliest = patch, since + delays.least
    if held:
        yield from _split(held, max(end - since, delays.least), delays)


def _difference(canvas: Bytes, shown: Bytes, rects: Sequence[Rect], grid: int) -> Patch | None:
    """The least rectangle that turns `shown` into `canvas`, which it then does."""
    tops, lefts, bottoms, rights = zip(*rects, strict=True)
    top, left = min(tops) // grid * grid, min(lefts) // grid * grid
    area = slice(top, max(bottoms)), slice(left, max(rights))
    now, before = canvas[area], shown[area]
    differs = now != before
    rows = differs.any(axis=1).tobytes()
    if 1 not in rows:
        return None
    cols = differs.any(axis=0).tobytes()
    down, across = rows.index(1) // grid * grid, cols.index(1) // grid * grid
    tight = slice(down, rows.rindex(1) + 1), slice(across, cols.rindex(1) + 1)
    now, differs = now[tight], differs[tight]
    before[tight] = now
    pixels = now * differs.view(np.uint8)  # TRANSPARENT is 0
    if 3 * np.count_nonzero(differs) > differs.size:
        pixels = min(now.copy(), pixels, key=_runs)
    return Patch(top + down, left + across, pixels)


def _runs(pixels: Bytes) -> int:
    """How often the colour changes, which foretells the compressed size."""
    line = pixels.ravel()
    return int(np.count_nonzero(line[1:] != line[:-1]))


def _split(patch: Patch, delay: int, delays: Delays) -> Iterator[tuple[Patch, int]]:
    """The patch and, if its delay is more than the format holds, repeats of its first pixel."""
    while delay > delays.most:
        part = min(delays.most, delay - delays.least)
        yield patch, part
        delay -= part
        patch = patch._replace(pixels=patch.pixels[:1, :1])
    yield patch, delay
