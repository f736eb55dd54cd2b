"""The `lecture` layout of one search: the board, and beside or under it the panels that explain it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.film import Rect
from mazeanim.options import Options
from mazeanim.paint.board import Board
from mazeanim.paint.brush import brush_for, palette_of
from mazeanim.paint.grid import round_stride
from mazeanim.paint.layout.legend import Legend
from mazeanim.paint.layout.panels import CodePanel, CounterPanel, StructurePanel
from mazeanim.paint.layout.parts import Layout, frame_board, progress_bar
from mazeanim.paint.layout.sheet import LECTURE_SIZE, grid_within, lecture_scale
from mazeanim.paint.surface import CENTRE, RIGHT, Label, Surface
from mazeanim.scene.board import Subject
from mazeanim.scene.commentary import Commentary
from mazeanim.scene.pacing import Schedule
from mazeanim.theme import Theme

# Lengths are as at 1080p.
_MARGIN, _GAP, _TOP, _BOTTOM = 56, 24, 130, 36
_NUMBERS, _LEGEND, _SENTENCE = 40, 64, 100
_STRUCTURE_WIDTH, _CODE_WIDTH, _COUNTERS_WIDTH = 340, 540, 300
_LEAST_SCALE_FOR_PANELS = 0.45
_LEAST_SCALE = 0.25

_Place = tuple[float, float, float, float]


class _Arrangement(NamedTuple):
    board: _Place  # with its row and column numbers and its legend
    sentence: _Place
    structure: _Place | None = None
    code: _Place | None = None
    counters: _Place | None = None


def has_panels(width: int, height: int) -> bool:
    return lecture_scale(width, height) >= _LEAST_SCALE_FOR_PANELS


def _arrangements(
    commentary: Commentary, height: float, width: float, with_panels: bool
) -> Iterator[_Arrangement]:
    """The arrangements that there is room for, the most readable first."""
    left, right, bottom = _MARGIN, width - _MARGIN, height - _BOTTOM
    said = bottom - _SENTENCE
    under = said, left, bottom, right
    if not with_panels:
        yield _Arrangement((_TOP, left, said, right), under)
        return

    def block(top: float, left: float, bottom: float, split: float) -> tuple[_Place | None, ...]:
        """The structure, then from `split` on the code over the counters."""
        counters_top = bottom - min(190, (bottom - top) / 4) if commentary.code else top
        return (
            (top, left, bottom, split - _GAP) if commentary.structure else None,
            (top, split, counters_top - _GAP, right) if commentary.code else None,
            (counters_top, split, bottom, right),
        )

    if width >= 1700:
        split = right - (_CODE_WIDTH if commentary.code else _COUNTERS_WIDTH)
        first = split - (_STRUCTURE_WIDTH + _GAP) * bool(commentary.structure)
        first, split = (first, split) if commentary.structure else (right - _CODE_WIDTH,) * 2
        panels = block(_TOP + _NUMBERS, first, said - 10, split)
        yield _Arrangement((_TOP, left, bottom, first - 2 * _GAP), (said, first, bottom, right), *panels)
    if width < 1400:
        top = said - 10 - (680 if commentary.code else 420)
        split = left + (right - left) * 0.42 * bool(commentary.structure)
        yield _Arrangement((_TOP, left, top - _GAP, right), under, *block(top, left, said - 10, split))
        return
    top, low = said - (380 if height < 1400 else 440), said - 6
    code_left = left + (right - left) * (0.3 if commentary.code else 0.5) * bool(commentary.structure)
    counters_left = code_left + (right - left) * 0.48 * bool(commentary.code)
    yield _Arrangement(
        (_TOP, left, top - _GAP / 2, right),
        under,
        (top, left, low, code_left - _GAP) if commentary.structure else None,
        (top, code_left, low, counters_left - _GAP) if commentary.code else None,
        (top, counters_left, low, right),
    )


class _Lecture:
    def __init__(self, subject: Subject, theme: Theme, options: Options) -> None:
        (width, height), (scene,) = options.size or LECTURE_SIZE, subject.scenes
        self.maze, self.words, self.commentary = scene.maze, theme.words, scene.acts[0].commentary
        self.steps = int(np.count_nonzero(scene.timeline.steps))
        self.scale = scale = lecture_scale(width, height)
        if scale < _LEAST_SCALE:
            raise MazeError(
                f"{width}x{height} is too small for a lecture. Give --size 480x270 or more, or --layout blog."
            )
        first, *others = _arrangements(
            self.commentary, height / scale, width / scale, has_panels(width, height)
        )
        places = next((other for other in others if self._cell_in(other) > 1.3 * self._cell_in(first)), first)

        top, left, bottom, right = self._pixels(self._room(places))
        grid = grid_within(scene.maze, bottom - top, right - left, options, even=True)
        brush = brush_for(scene.maze, grid, theme, options)
        self.surface = surface = Surface(height, width, palette_of(brush), options.font)
        top, left = top + (bottom - top - grid.height) // 2 & ~1, left + (right - left - grid.width) // 2 & ~1
        self.board = Board(scene, grid, brush, top, left, bleed=round(12 * scale))
        frame_board(surface, self.board, 2 * max(round(1.6 * scale), 1))
        self._number_the_board()
        legend, kind = Legend(subject, brush), surface.type(26 * scale)
        legend_left = max(min(left, right - legend.width(kind)), round(_MARGIN * scale))
        legend_top = top + grid.height + round(14 * scale)
        legend.draw(surface, (legend_top, legend_left, legend_top + round(56 * scale), right), kind)

        self._write_heading(subject.title if options.title is None else options.title)
        self._sentence = Label(surface, self._pixels(places.sentence), surface.type(34 * scale))
        self._closing = Label(surface, self._pixels(places.sentence), surface.type(34 * scale, "bold"))
        self._add_panels(places)

    def _room(self, places: _Arrangement) -> _Place:
        top, left, bottom, right = places.board
        digits = len(str(self.maze.rows - 1))
        return top + _NUMBERS, left + 20 + 14 * digits, bottom - _LEGEND - 8, right

    def _cell_in(self, places: _Arrangement) -> float:
        """The size of a cell, up to one that is large enough for anybody."""
        top, left, bottom, right = self._room(places)
        return min((bottom - top) / self.maze.rows, (right - left) / self.maze.cols, 48)

    def _pixels(self, place: _Place) -> Rect:
        top, left, bottom, right = (2 * round(side * self.scale / 2) for side in place)
        return top, left, bottom, right

    def _write_heading(self, title: str) -> None:
        surface, kind = self.surface, self.surface.type(27 * self.scale)
        top, left, bottom, right = self._pixels((20, _MARGIN, _TOP - 6, surface.width / self.scale - _MARGIN))
        longest = self.words("step", step=self.steps, steps=self.steps)
        split = right - min(kind.width(longest) + 2, (right - left) // 3)
        self._step = Label(surface, (top, split, bottom, right), kind, "muted", RIGHT)
        if title:
            surface.text((top, left, bottom, split - kind.size), title, surface.type(46 * self.scale, "bold"))

    def _number_the_board(self) -> None:
        """Every row and column, or every 2nd, 5th, 10th and so on where they are too close for that."""
        surface, board, maze = self.surface, self.board, self.maze
        kind, gap = surface.type(21 * self.scale), board.top - board.bounds[0]
        if self.scale < _LEAST_SCALE_FOR_PANELS:
            return
        half_height = kind.height // 2 + 1
        half_width = kind.width(str(maze.cols - 1)) // 2 + 1
        rows = _spaced(maze.rows, board.grid.height, 2 * half_height)
        for row, y in zip(rows, board.centres(rows * maze.cols)[0].astype(int).tolist(), strict=True):
            surface.text(
                (y - half_height, 0, y + half_height, board.left - gap - 2), str(row), kind, "muted", RIGHT
            )
        cols = _spaced(maze.cols, board.grid.width, 2 * half_width + kind.size // 3)
        for col, x in zip(cols, board.centres(cols)[1].astype(int).tolist(), strict=True):
            place = board.top - gap - kind.height, x - half_width, board.top - gap, x + half_width
            surface.text(place, str(col), kind, "muted", CENTRE)

    def _add_panels(self, places: _Arrangement) -> None:
        surface, scale, commentary, words = self.surface, self.scale, self.commentary, self.words
        self._structure = self._code = self._counters = None
        if places.structure and commentary.structure:
            self._structure = StructurePanel(
                surface, self._pixels(places.structure), scale, commentary.structure, self.maze, words
            )
        if places.code:
            self._code = CodePanel(surface, self._pixels(places.code), scale, commentary.code, words)
        if places.counters:
            keys = [*commentary.counters, *([commentary.structure.counter] if commentary.structure else [])]
            most = max(map(len, commentary.counters.values()))
            self._counters = CounterPanel(
                surface, self._pixels(places.counters), scale, list(map(words, keys)), most
            )

    def explain(self, schedule: Schedule) -> Iterator[list[Rect]]:
        moments, shown = schedule.moments[0], None
        for moment in zip(moments.positions.data, moments.ended.data, strict=True):
            yield [] if moment == shown else self._explain(*moment)
            shown = moment

    def _explain(self, position: int, ended: int) -> list[Rect]:
        commentary = self.commentary
        remark, counts = (
            commentary.closing() if ended else commentary.remark(position),
            commentary.counts(position),
        )
        changed = self._sentence.show("" if ended else remark.sentence)
        changed += self._closing.show(remark.sentence if ended else "")
        changed += self._step.show(self.words("step", step=commentary.step(position), steps=self.steps))
        if self._structure and commentary.structure:
            listing = commentary.structure.at(position, self._structure.capacity)
            changed += self._structure.show(listing)
            counts.append(listing.size)
        if self._code:
            changed += self._code.show(remark.line)
        if self._counters:
            changed += self._counters.show(counts)
        return changed


def _spaced(count: int, pixels: int, least_apart: int) -> np.ndarray:
    return np.arange(0, count, round_stride(least_apart * count / pixels))


def lecture(subject: Subject, theme: Theme, options: Options) -> Layout:
    laid_out = _Lecture(subject, theme, options)
    bar = progress_bar(laid_out.surface, 2 * max(round(5 * laid_out.scale), 1))
    return Layout(laid_out.surface, [laid_out.board], [laid_out.explain, bar])
