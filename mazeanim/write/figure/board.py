"""A board as shapes, in the layers of its tiles: fills, lines, numbers, thin walls, markers and sprites."""

import math
from collections.abc import Iterator

import numpy as np

from mazeanim.model.maze import DOWN, DOWN_LEFT, DOWN_RIGHT, RIGHT, Floats, Ints
from mazeanim.paint.board import Board
from mazeanim.paint.brush import LEAST_LETTERED_CELL, LEAST_PRICED_CELL, MARKER_INKS, Brush
from mazeanim.paint.shapes import FULL
from mazeanim.paint.sprites import CROSS_REACH, CROSS_WIDTH, LETTERED, Placed
from mazeanim.paint.tiles import tiles_of
from mazeanim.scene import looks
from mazeanim.scene.pacing import Moments
from mazeanim.write.figure.merging import grown, outline, runs
from mazeanim.write.figure.pen import Pen

_THIN_WALLS = (1 << looks.LINKS[0].shift) - (1 << looks.SIDES.shift)


def draw_board(pen: Pen, board: Board, moments: Moments) -> None:
    """The surface must already show the board at that one moment."""
    if board.grid.reduced or board.brush.pictures:
        pen.pixels(*board.bounds[:2], pen.surface.area(board.bounds))
        return
    where, changes = board.scene.heads(moments), board.changes()
    cells, done = changes.ground.astype(np.int64), changes.rows < where.positions[0]
    cells.reshape(-1)[changes.cells[done]] = changes.looks[done]  # the last change of a cell stays
    _fills(pen, board, cells)
    _lines(pen, board, cells)
    _numbers(pen, board, cells)
    if board.scene.maze.thin:
        _thin_walls(pen, board, cells)
    _markers(pen, board, cells)
    for placed in (*board.beacons(), *next(board.moving(where))):
        _sprite(pen, board.brush, placed)


def _centres(board: Board, cells: Ints) -> Floats:
    return np.column_stack(board.centres(cells))


def _fill_of(pen: Pen, brush: Brush, state: int, shade: int = 0) -> int:
    return pen.surface.palette.index[brush.fill(state, shade)]


def _fills(pen: Pen, board: Board, cells: Ints) -> None:
    """Each colour reaches under those drawn after it, which leaves no seams and far fewer corners."""
    layers = (looks.STATE.of(cells) << looks.SHADE.bits | looks.SHADE.of(cells)).astype(np.uint8)
    for index, layer in enumerate(np.unique(layers).tolist()):
        mask = (layers >= layer) & (grown(layers == layer) if index else True)
        fill = _fill_of(pen, board.brush, *divmod(layer, 1 << looks.SHADE.bits))
        pen.fill(outline(mask, (board.top, board.left), board.brush.shape), fill)


def _lines(pen: Pen, board: Board, cells: Ints) -> None:
    brush, offsets = board.brush, board.scene.maze.offsets
    for link in (looks.DEAD_LINK, looks.LIVE_LINK, looks.PATH_LINK):
        if not (line := brush.line(link, board.walks)):
            continue
        straights = [
            runs(linked, offsets[way])
            for way in (DOWN, RIGHT, DOWN_LEFT, DOWN_RIGHT)
            if len(linked := np.flatnonzero(looks.LINKS[way].of(cells) == link))
        ]
        if straights:
            shift = brush.line_centre(line.width) - brush.cell / 2
            starts, ends = (_centres(board, each) + shift for each in np.concatenate(straights, axis=1))
            pen.lines(starts, ends, line.width, line.ink)


def _numbers(pen: Pen, board: Board, cells: Ints) -> None:
    """The moves left, clear of the lines, and in a corner the cost."""
    brush, cell = board.brush, board.brush.cell
    unmarked = np.where(looks.MARKER.of(cells) == 0, cells, 0)
    fields = looks.LABEL.of(unmarked), looks.STATE.of(unmarked), looks.SHADE.of(unmarked)
    priced = brush.shading == "terrain" and cell >= LEAST_PRICED_CELL
    for (label, state, shade), centres in _groups(board, (fields[0] > 0) | (fields[2] > 0) & priced, fields):
        if label:
            pen.discs(centres, brush.label_size, _fill_of(pen, brush, state, shade))
            pen.centred_text(centres, *brush.label(label - 1), brush.ink_on(state))
        if shade and priced:
            pen.centred_text(centres - (cell - cell // 3) / 2, *brush.price(shade), brush.ink_on(state))


def _groups(board: Board, chosen: np.ndarray, fields: tuple[Ints, ...]) -> Iterator[tuple[list[int], Floats]]:
    """Each combination of the fields' values among the chosen cells, and the centres of its cells."""
    cells, values = np.flatnonzero(chosen), np.column_stack([field[chosen] for field in fields])
    for each in np.unique(values, axis=0):
        yield each.tolist(), _centres(board, cells[(values == each).all(1)])


def _thin_walls(pen: Pen, board: Board, cells: Ints) -> None:
    """Their edges lie between pixels, so the outline of their pixels is exact."""
    distinct, numbers = np.unique(cells & _THIN_WALLS, return_inverse=True)
    wall = _fill_of(pen, board.brush, looks.WALL)
    masks = (tiles_of(board.brush, board.walks).of(distinct) == wall)[numbers.reshape(cells.shape)]
    pixels = masks.swapaxes(1, 2).reshape(board.grid.height, board.grid.width)
    pen.fill(outline(pixels, (board.top, board.left), (1, 1)), wall)


def _markers(pen: Pen, board: Board, cells: Ints) -> None:
    brush = board.brush
    for marker, ink in MARKER_INKS.items():
        marked = looks.MARKER.of(cells) == marker
        if not marked.any():
            continue
        if brush.cell < 4:
            pen.fill(outline(marked, (board.top, board.left), brush.shape), ink)
            continue
        centres = _centres(board, np.flatnonzero(marked))
        pen.discs(centres, brush.marker_size, ink)
        if brush.cell >= LEAST_LETTERED_CELL:
            pen.centred_text(centres, *brush.letter(ink, brush.marker_size), "on_marker")


def _sprite(pen: Pen, brush: Brush, placed: Placed) -> None:
    """A sprite at rest is one or two discs, and perhaps a letter or a cross."""
    ((size, _), layers), top, left = placed
    centre = np.array([[top, left]]) + size / 2
    for ink, mask in layers[:2]:
        pen.discs(centre, round(2 * math.sqrt(int(mask.sum()) / FULL / math.pi), 1), ink)
    if layers[2:] and ink in MARKER_INKS.values():
        pen.centred_text(centre, *brush.letter(ink, size * LETTERED), "on_marker")
    elif layers[2:]:
        arms = np.array([[1, 1], [1, -1]]) * size * CROSS_REACH
        pen.lines(centre - arms, centre + arms, size * CROSS_WIDTH, "on_marker")
