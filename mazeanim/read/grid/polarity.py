"""Which of two symbols is wall. A reading is taken only if the other is no sensible maze.

Having a path never speaks for a reading, since a maze may have none. The manual states these rules.
"""

from collections.abc import Sequence
from functools import cached_property
from math import inf, sqrt

import numpy as np

from mazeanim.model.maze import Bools, Cell, Ints
from mazeanim.read.grid.shapes import is_border, is_on_side, labelled, neighbours, ring, runs_round

_FULL = 0.45  # of the inside; a maze of rooms and posts has half
_TINY = 7 * 7  # cells, up to which a ring round the edge is as often a corridor as a border
_LOOPED = 11 * 11  # cells, up to which a maze with loops may have an unbroken one round its edge
SMALL = 17 * 17  # cells, up to which a maze with no border may have as few breaks as a border has doors


class Reading:
    """A grid with one symbol as its wall. `ends` are the marks and the positions that are given."""

    def __init__(self, walls: Bools, ends: Sequence[Cell]) -> None:
        self.floor = ~walls
        self.is_told = bool(ends)
        self.has_border = is_border(walls)
        rows, cols = walls.shape
        if self.has_border and not ends:
            places = [ring(np.broadcast_to(each, walls.shape)) for each in np.ogrid[:rows, :cols]]
            ends = [(places[0][door[0]], places[1][door[0]]) for door in runs_round(ring(self.floor))]
        self.ends = ends[:100] if ends or self.has_border else [(0, 0), (rows - 1, cols - 1)]
        self.has_open_ends = all(self.floor[end] for end in self.ends)

    @cached_property
    def _labels(self) -> Ints:
        return labelled(self.floor)

    @cached_property
    def pieces(self) -> Ints:
        """The size of each piece of floor, the largest first."""
        sizes = np.bincount(self._labels[self.floor])
        return np.sort(sizes[sizes > 0])[::-1]

    @cached_property
    def walls_between_ends(self) -> int:
        """0 if there is a path, 1 if opening one cell makes one, and else 2."""
        if not self.ends or not self.has_open_ends:
            return 2
        if len(self.ends) == 1:  # the other may be anywhere
            return 1 if 2 * np.sum(self._labels == self._labels[self.ends[0]]) > self.pieces.sum() else 2
        first, second = (self._labels == self._labels[end] for end in self.ends[:2])
        return 0 if first[self.ends[1]] else 1 if neighbours(first)[neighbours(second) > 0].any() else 2

    @cached_property
    def share(self) -> float:
        """How much of what lies inside the edge is floor."""
        inside = self.floor[1:-1, 1:-1]
        return int(np.count_nonzero(inside)) / inside.size

    @cached_property
    def bends(self) -> int:
        """How often the floor turns; 0 unless it is narrow."""
        floor = self.floor.view(np.uint8)
        squares = floor[1:, 1:] + floor[1:, :-1] + floor[:-1, 1:] + floor[:-1, :-1]
        return int(np.count_nonzero(squares == 3)) if np.count_nonzero(squares == 4) * 8 <= floor.sum() else 0

    def is_tunnel(self, may_break: bool = True) -> bool:
        """Whether all the floor is one long corridor that bends: twice, if a cell of it is walled up."""
        if not self.bends or len(self.ends) == 1 or self.floor.sum() < min(self.floor.shape):
            return False
        return len(self.pieces) - 1 <= self.walls_between_ends < min(self.bends, 1 + may_break)

    def has_posts(self) -> bool:
        """Whether rooms and posts alternate, with the first end in a room. A room may be walled up."""
        row, col = (at % 2 for at in self.ends[0])
        rooms, posts = self.floor[row::2, col::2], self.floor[1 - row :: 2, 1 - col :: 2]
        return bool(rooms.mean() > 0.9 and not posts.any())

    def walled_in_ends(self) -> int:
        return sum(self.floor[end] and not neighbours(self.floor)[end] for end in self.ends[:2])


def wall_of(usual: Bools, other: Bools, ends: Sequence[Cell], is_custom: bool = True) -> int | None:
    """0 if the first symbol is wall, 1 if the second is, or None. `is_custom`: the first usually is wall."""
    if usual.size < 25 and not ends and not (ring(usual).all() and np.count_nonzero(other) > 2):
        return _by_corners(usual)
    if ring(usual).all() or ring(other).all():  # an end in a closed border is a door yet to be opened
        ends = [end for end in ends if not is_on_side(end, usual.shape)]
    first, second = Reading(usual, ends), Reading(other, ends)
    for ringed, (walled, field) in enumerate(((first, second), (second, first))):
        if walled.has_border:
            is_wall = _is_ring_wall(walled, field, not ringed if is_custom else None)
            return None if is_wall is None else ringed if is_wall else 1 - ringed
    if _is_sensible(first, second, False) == (wall := _is_sensible(second, first, True)):
        return None
    taken, left = (second, first) if wall else (first, second)
    is_cut_up = taken.walls_between_ends > 0 and (not ends or len(taken.pieces) > 3) and len(left.pieces) == 1
    is_weak = usual.size < 25 and wall and left.has_open_ends
    return None if is_weak or (is_cut_up and (wall or not taken.is_tunnel())) else int(wall)


def is_walled(walls: Bools, ends: Sequence[Cell] = ()) -> bool:
    """Whether these walls are a border with a maze inside."""
    reading = Reading(walls, ends)
    return reading.has_border and (reading.share >= _FULL or reading.is_tunnel(may_break=False))


def _by_corners(usual: Bools) -> int | None:
    """So few cells have no shape to speak of."""
    if usual[0, 0] != usual[-1, -1]:
        return None
    if not usual[0, 0]:
        return 0
    is_walled_in = min(usual.shape) > 2 and len(runs_round(~ring(usual))) in (0, 2)
    return None if is_walled_in and np.count_nonzero(~usual) > 1 else 1


def _is_ring_wall(walled: Reading, field: Reading, custom: bool | None) -> bool | None:
    """Whether a ring is a border, and not the edge of a field. `custom` is the usual answer."""
    size, is_full, is_closed = walled.floor.size, walled.share >= _FULL, ring(field.floor).all()
    if walled.has_open_ends != field.has_open_ends:
        is_slip = field.has_open_ends and is_full and custom and (is_closed or size > SMALL)
        return None if is_slip else walled.has_open_ends
    if not walled.has_open_ends:
        return None
    if custom is False and not walled.is_told and not is_closed:
        is_strips = is_full and size < _TINY and walled.walls_between_ends > 0 and len(field.pieces) == 1
        if is_strips or (size <= SMALL and len(walled.ends) == 1):  # one door alone makes no maze either
            return False
    if not is_full and walled.is_tunnel():
        return True if custom or walled.is_told else None
    if is_full:
        # A ring round loose walls may be the corridor of a maze with no border.
        if is_closed:
            is_vetoed = size <= _LOOPED and field.has_posts() and len(walled.pieces) > 1
        else:
            is_likely = field.has_posts() or ring(walled.floor).sum() > 2
            is_vetoed = size <= (SMALL if is_likely else _TINY) and walled.walls_between_ends > 0
        are_doors_by_corners = walled.floor[:2, :2].sum() == 2 == walled.floor[-2:, -2:].sum()
        is_large = size > (_TINY if is_closed or are_doors_by_corners else SMALL)
        return True if walled.is_told or ((custom or is_large) and not is_vetoed) else None
    if field.walled_in_ends() or (len(walled.ends) > 1 and walled.walls_between_ends < 2):
        return None
    if custom is False:
        return None if walled.share > 0.4 else False
    has_way_out = walled.is_told and walled.walled_in_ends() < len(walled.ends[:2])
    return None if walled.share > 0.3 or (walled.bends and len(walled.pieces) == 1) or has_way_out else False


def _is_sensible(reading: Reading, other: Reading, is_unusual: bool) -> bool:
    """For a grid with no border."""
    is_mostly_wall = reading.floor.mean() < 0.5 - 0.5 / sqrt(reading.floor.size)  # by more than chance
    if not reading.has_open_ends or (is_mostly_wall and reading.walls_between_ends == 2):
        return False
    if not other.has_open_ends:
        return True
    if len(reading.pieces) - len(other.pieces) > (inf, 10, 2)[reading.walls_between_ends]:
        return False
    if len(reading.pieces) > 1 and other.has_posts():
        return False
    is_outdone = other.is_tunnel(may_break=is_unusual) and not reading.is_tunnel()
    return not is_outdone or reading.walls_between_ends > other.walls_between_ends  # a path picks nothing
