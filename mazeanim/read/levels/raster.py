"""From pixels to the maze's cells. A cell belongs to whatever covers its centre."""

from collections.abc import Collection
from math import ceil

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Bools, Cell, Floats, Ints
from mazeanim.read.levels.level import Allowance, Layer, Point, Thing


class Raster:
    def __init__(self, origin: Point, size: Point, pitch: Point, allowance: Allowance | None = None) -> None:
        self.origin, self.pitch = origin, pitch
        self.shape = rows, cols = ceil(size[1] / pitch[1]), ceil(size[0] / pitch[0])
        if min(rows, cols) < 1:
            raise MazeError("the level has no cells. Give it a size in its editor.")
        limits.check_cells(rows, cols)
        self._allowance = allowance or Allowance()

    def blank(self) -> Bools:
        return np.zeros(self.shape, bool)

    def of_tiles(self, layer: Layer, numbers: Collection[int]) -> Bools:
        """The cells where the layer has one of these tiles."""
        if not numbers:
            return self.blank()
        self._allowance.spend(*self.shape)
        found = layer.tiles > 0 if len(numbers) == len(layer.counts) else np.isin(layer.tiles, list(numbers))
        if (layer.origin, layer.pitch, found.shape) == (self.origin, self.pitch, self.shape):
            return found
        rows, cols = (self._under(layer, axis) for axis in (1, 0))
        return np.pad(found, 1)[rows][:, cols]

    def _under(self, layer: Layer, axis: int) -> Ints:
        """For each column (axis 0) or row, the layer's own, counted from 1 with a margin of one."""
        centres = self.origin[axis] + (np.arange(self.shape[1 - axis]) + 0.5) * self.pitch[axis]
        places = (centres - layer.origin[axis]) // layer.pitch[axis]
        return np.asarray(np.clip(places + 1, 0, layer.tiles.shape[1 - axis] + 1), np.intp)

    def cell_at(self, point: Point) -> Cell:
        """Something that lies just off the edge, as exits do, is in the cell beside it."""
        row, col = (int((point[axis] - self.origin[axis]) // self.pitch[axis]) for axis in (1, 0))
        rows, cols = self.shape
        return row + (row == -1) - (row == rows), col + (col == -1) - (col == cols)

    def inside(self, thing: Thing) -> tuple[Ints, Ints]:
        """The rows and columns of the cells whose centres the outline holds."""
        corners = self._corners(thing)
        (left, top), (right, bottom) = np.clip(
            np.ceil(np.array([corners.min(0), corners.max(0)]) - 0.5), 0, self.shape[::-1]
        ).astype(int)
        bottom = bottom if thing.is_closed else top
        self._allowance.spend(int(bottom - top), int(right - left) + len(corners))
        (x, y), (next_x, next_y) = corners.T, np.roll(corners, -1, 0).T
        centres = np.arange(top, bottom)[:, None] + 0.5
        row, edge = np.nonzero((y <= centres) != (next_y <= centres))
        crossing = x[edge] + (centres[row, 0] - y[edge]) / (next_y - y)[edge] * (next_x - x)[edge]
        flips = np.zeros((bottom - top, right - left + 1), bool)
        np.logical_xor.at(
            flips, (row, np.clip(np.ceil(crossing - 0.5), left, right).astype(int) - left), True
        )
        rows, cols = np.nonzero(np.logical_xor.accumulate(flips, axis=1)[:, :-1])
        return rows + top, cols + left

    def along(self, thing: Thing) -> tuple[Ints, Ints]:
        """The cells along a line, or along the middle of a narrow shape. A small shape has none."""
        corners = self._corners(thing)
        low, high = corners.min(0), corners.max(0)
        is_narrow = high - low <= 1
        if is_narrow.all():
            return np.zeros(0, int), np.zeros(0, int)
        corners = np.clip(corners, *np.where(is_narrow, (low + high) / 2, (low + 0.25, high - 0.25)))
        corners = np.vstack((corners, corners[:1])) if thing.is_closed else corners
        way = np.append(0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
        self._allowance.spend(int(way[-1]), 32)  # for the memory that each step takes
        steps = np.append(np.arange(0, way[-1], 0.5), way)
        cols, rows = (np.floor(np.interp(steps, way, each)).astype(int) for each in corners.T)
        kept = (rows >= 0) & (rows < self.shape[0]) & (cols >= 0) & (cols < self.shape[1])
        return rows[kept], cols[kept]

    def _corners(self, thing: Thing) -> Floats:
        """In cells, and rounded so that a turn by 90 degrees is exact."""
        return np.asarray(np.round((np.array(thing.outline) - self.origin) / self.pitch, 6), float)
