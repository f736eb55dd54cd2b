"""One scene in pixels: stamps the cells that change, and moves the head over them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazeanim.model.film import Rect
from mazeanim.model.maze import DELTAS, NO_DIRECTION, Bytes, Floats, Ints
from mazeanim.paint import sprites
from mazeanim.paint.brush import LEAST_LABELLED_CELL, LEAST_LETTERED_CELL, MARKER_INKS, Brush
from mazeanim.paint.grid import Grid
from mazeanim.paint.sprites import Overlay, Placed
from mazeanim.paint.tiles import tiles_of
from mazeanim.scene import looks
from mazeanim.scene.board import NOWHERE, BoardScene, Changes, Detail, Heads
from mazeanim.scene.pacing import Moments

_MOST_BEACONS = 16
_FEW = 24  # with more changes in a frame, it pays to stamp only the last of each cell


class Stamps(NamedTuple):
    """The changes as numbers of tiles."""

    tiles: Bytes  # (count, height, width)
    ground: Ints  # (rows, cols), before the search
    rows: Ints  # of the scene, in order
    cells: Ints
    numbers: Ints


class Board:
    def __init__(
        self,
        scene: BoardScene,
        grid: Grid,
        brush: Brush,
        top: int,
        left: int,
        bleed: int,
        has_head: bool = True,
    ) -> None:
        """Sprites may reach `bleed` pixels past the board."""
        self.scene, self.grid, self.brush, self.top, self.left = scene, grid, brush, top, left
        self.bounds = top - bleed, left - bleed, top + grid.height + bleed, left + grid.width + bleed
        self.bleed, self.has_head, self.walks = bleed, has_head, scene.walks
        self.detail = Detail(not brush.flat, grid.cell >= LEAST_LABELLED_CELL)

    def changes(self) -> Changes:
        scene, grid = self.scene, self.grid
        if grid.reduced:
            from mazeanim.scene.reduce import reduced_changes

            return reduced_changes(scene.changes(Detail()), scene.maze, (grid.rows, grid.cols))
        return scene.changes(self.detail)

    @cached_property
    def stamps(self) -> Stamps:
        changes = self.changes()
        distinct, (ground, numbers) = _numbered(changes.ground, changes.looks)
        tiles = tiles_of(self.brush, self.walks).of(distinct)
        return Stamps(tiles, ground, changes.rows, changes.cells, numbers)

    def play(self, canvas: Bytes, moments: Moments) -> Iterator[list[Rect]]:
        """Paint each moment in turn, and yield the rectangles that it changed."""
        grid, (tiles, ground, scene_rows, cells, numbers) = self.grid, self.stamps
        area = canvas[self.top : self.top + grid.height, self.left : self.left + grid.width]
        board = area.reshape(grid.rows, grid.cell_height, grid.cols, grid.cell_width).swapaxes(1, 2)
        for row in range(0, grid.rows, 64):
            board[row : row + 64] = tiles.take(ground[row : row + 64], 0)

        where = self.scene.heads(moments)
        ends = np.searchsorted(scene_rows, where.positions.astype(scene_rows.dtype))
        rows, cols = cells // np.int32(grid.cols), cells.copy()
        cols -= rows * np.int32(grid.cols)
        overlay = Overlay(canvas, tiles_of(self.brush, self.walks).palette, self.bounds)
        beacons = self.beacons()
        latest = np.empty(ground.size if grid.cell > 2 else 0, np.int32)
        done, covered = 0, list[Rect]()
        for end, box, moving in zip(
            ends.data, self._boxes(rows, cols, ends), self.moving(where), strict=True
        ):
            overlay.lift()
            changed = covered
            if end > done:
                some: slice | Ints = slice(done, end)
                if end - done > _FEW and len(latest):
                    latest[cells[some]] = each = np.arange(done, end)
                    some = each[latest[cells[some]] == each]
                board[rows[some], cols[some]] = tiles.take(numbers[some], 0)
                changed, done = [*covered, box], end
            if beacons:
                overlay.draw(beacons)
            covered = overlay.draw(moving)
            yield changed + covered

    def _boxes(self, rows: Ints, cols: Ints, ends: Ints) -> Iterator[Rect]:
        """For each frame, the pixels round the cells that it stamps, if any."""
        starts = np.append(0, ends[:-1])
        busy = ends > starts
        boxes = np.zeros((4, len(ends)), np.int64)
        for axis, (places, size, origin) in enumerate(
            ((rows, self.grid.cell_height, self.top), (cols, self.grid.cell_width, self.left))
        ):
            boxes[axis, busy] = np.minimum.reduceat(places[: ends[-1]], starts[busy]) * size + origin
            boxes[axis + 2, busy] = (
                np.maximum.reduceat(places[: ends[-1]], starts[busy]) + 1
            ) * size + origin
        return zip(*(side.data for side in boxes), strict=True)

    def centres(self, cells: Ints) -> tuple[Floats, Floats]:
        """The pixel in the middle of each of the maze's cells."""
        maze, grid = self.scene.maze, self.grid
        rows, cols = np.divmod(cells.astype(np.int64), maze.cols)
        return (
            self.top + (rows * grid.rows // maze.rows + 0.5) * grid.cell_height,
            self.left + (cols * grid.cols // maze.cols + 0.5) * grid.cell_width,
        )

    def _diameter(self, share_of_cell: float, share_of_board: float) -> int:
        """Large enough to find on the board, and as odd or even as the cell, so that it is centred."""
        cell, (short, long) = self.grid.cell, sorted((self.grid.height, self.grid.width))
        diameter = round(max(cell * share_of_cell, min(long * share_of_board, short + self.bleed), 1))
        return diameter + (diameter - cell) % 2

    @property
    def head_size(self) -> int:
        return self._diameter(0.62, 1 / 80)

    @property
    def refusal_size(self) -> int:
        return self._diameter(0.36, 1 / 90)

    def beacons(self) -> list[Placed]:
        """Start and goals, where their cells are too small to find."""
        maze, size = self.scene.maze, self._diameter(0, 1 / 30 if self.bleed else 1 / 48)
        if self.grid.cell >= min(size * 0.7, LEAST_LETTERED_CELL if self.bleed else 4):
            return []
        goals = maze.goals if len(maze.goals) <= _MOST_BEACONS else ()
        ys, xs = self.centres(np.array([maze.flat(cell) for cell in (*goals, maze.start)]))
        inks = [MARKER_INKS[looks.GOAL]] * len(goals) + [MARKER_INKS[looks.START]]
        return [
            self._placed(sprites.beacon(self.brush, ink, size), y, x)
            for ink, y, x in zip(inks, ys.tolist(), xs.tolist(), strict=True)
        ]

    def moving(self, where: Heads) -> Iterator[list[Placed]]:
        """For each frame, the head with its trail and its refused probe."""
        cell, size = self.grid.cell, self.head_size
        head, line = sprites.head(size), self.brush.line(looks.LIVE_LINK, True)
        (ys, xs), (tip_ys, tip_xs) = self.centres(where.anchors), self.centres(where.tips)
        eased = where.shares**2 * (3 - 2 * where.shares)
        downs, rights = ((tip_ys - ys) * eased).astype(np.int64), ((tip_xs - xs) * eased).astype(np.int64)
        start = self.scene.maze.flat(self.scene.maze.start)
        labelled = self.detail.labels and looks.LABEL.of(self.changes().looks.astype(np.int64)).any()
        columns = where.anchors, ys, xs, downs, rights, where.probes
        for anchor, y, x, down, right, probe in zip(*(column.data for column in columns), strict=True):
            if anchor == NOWHERE or not self.has_head:
                yield []
                continue
            placed = [(head, round(y - size / 2) + down, round(x - size / 2) + right)]
            if line and (down or right):
                spared = self.brush.marker_size if anchor == start else self.brush.label_size * labelled
                trail = sprites.trail(line, cell, self.brush.line_centre(line.width), down, right, spared)
                placed.insert(
                    0, (trail, round(y - cell / 2) + min(down, 0), round(x - cell / 2) + min(right, 0))
                )
            if probe != NO_DIRECTION:
                placed.append(self._refusal(y, x, probe))
            yield placed

    def _refusal(self, y: float, x: float, direction: int) -> Placed:
        reach, (down, right) = max(self.grid.cell * 0.54, self.head_size * 0.8), DELTAS[direction]
        return self._placed(sprites.refusal(self.refusal_size), y + down * reach, x + right * reach)

    def _placed(self, sprite: sprites.Sprite, y: float, x: float) -> Placed:
        """Centred there, or as near as keeps all of it within bounds."""
        (height, width), (top, left, bottom, right) = sprite.shape, self.bounds
        y, x = min(max(y - height / 2, top), bottom - height), min(max(x - width / 2, left), right - width)
        return sprite, round(y), round(x)


def _numbered(*columns: Ints) -> tuple[Ints, list[Ints]]:
    """The distinct values of the columns, and the columns as indices into them."""
    values = np.concatenate([_distinct(column) for column in columns])
    distinct = _distinct(values)
    if distinct[-1] >= 1 << looks.LINKS[0].shift:
        return distinct, [np.searchsorted(distinct, column) for column in columns]
    table = np.zeros(distinct[-1] + 1, np.int16)  # millions of small values are quicker to look up
    table[distinct] = np.arange(len(distinct))
    return distinct, [table[column] for column in columns]


def _distinct(values: Ints) -> Ints:
    """As np.unique, which costs more to import than a small maze does to paint."""
    ordered = np.sort(values, axis=None)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
