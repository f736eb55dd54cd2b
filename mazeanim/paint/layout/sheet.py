"""Layouts made of boards alone: `blog`, `bare`, and a comparison in any layout."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from mazeanim.base.errors import MazeError
from mazeanim.model.film import Rect
from mazeanim.model.maze import Maze
from mazeanim.options import Options
from mazeanim.paint import grid as grids
from mazeanim.paint.board import Board
from mazeanim.paint.brush import Brush, brush_for, palette_of
from mazeanim.paint.layout.legend import Legend
from mazeanim.paint.layout.parts import Layout, Part, frame_board, progress_bar
from mazeanim.paint.surface import CENTRE, LEFT, RIGHT, Label, Surface, check_size
from mazeanim.paint.text import LEAST_SIZE, Type
from mazeanim.scene.board import BoardScene, Outcome, Subject
from mazeanim.scene.pacing import Schedule
from mazeanim.theme import Theme

LECTURE_SIZE = 1920, 1080
_COLUMN_WIDTH, _LEAST_WIDTH = 640, 480  # round a narrow board: by default, and under --cell
_HEADER_SIZES, _FOOTER_SIZES = 18, 44  # the width that they want, in sizes of their type


class _Spacing(NamedTuple):
    """Pixels, and sizes of type; 0 leaves a band out."""

    margin: int
    gap: int
    title: int
    name: int
    note: int
    footer: int


_SPACINGS = {
    "blog": _Spacing(margin=20, gap=20, title=22, name=17, note=14, footer=15),
    "bare": _Spacing(margin=0, gap=12, title=22, name=17, note=14, footer=0),
    "lecture": _Spacing(margin=56, gap=40, title=46, name=31, note=26, footer=26),
}


def lecture_scale(width: int, height: int) -> float:
    """How much larger than at 1080p a lecture's type is."""
    return min(min(width, height) / 1080, math.sqrt(width * height / (1920 * 1080)))


class _Sheet:
    """From the top: a title, rows of boards that each have a header in a comparison, and a footer."""

    def __init__(self, subject: Subject, theme: Theme, options: Options, layout: str) -> None:
        self.subject, self.theme, self.options, self.layout = subject, theme, options, layout
        self.scenes = scenes = subject.scenes
        self.maze, self.compares = scenes[0].maze, len(scenes) > 1
        self.size = options.size or (LECTURE_SIZE if layout == "lecture" else None)
        self.title = options.title or ""
        if layout == "lecture" and options.title is None:
            self.title = subject.title
        self.across = self._best_across()
        self.down = -(-len(scenes) // self.across)
        if self.size:
            self.width, self.height = self.size
            self._space()
            self.grid = self._fitted_grid()
        else:
            natural = grids.natural(self.maze, self.across, self.down)
            self.grid = grids.with_cell(self.maze, options.cell) if options.cell else natural
            check_size(self.grid.height * self.down, self.grid.width * self.across)
            self._wrap_round_grid()

    def _best_across(self) -> int:
        width, height = self.size or (4, 3)
        count, maze = len(self.scenes), self.maze
        return max(
            range(count, 0, -1),
            key=lambda across: min(
                width / across / maze.cols, 0.7 * height / -(-count // across) / maze.rows
            ),
        )

    def _space(self) -> None:
        """Set the spacing for the picture's width, and the heights of the bands."""
        if self.layout == "lecture":
            scale = lecture_scale(self.width, self.height)
        elif self.size:
            scale = min(self.width, self.height * 1.4) / (640 if self.across == 1 else 800)
            scale = scale if scale < 1 else max(1, scale / 1.25)
        else:
            scale = max(1, self.width / (800 if self.across == 1 else 1200))
        base = _SPACINGS[self.layout]
        sizes = (max(round(size * scale), LEAST_SIZE + 1) if size else 0 for size in base[2:])
        self.spacing = _Spacing(
            2 * round(base.margin * scale / 2), 2 * max(round(base.gap * scale / 2), 1), *sizes
        )
        self.inner = self.width - 2 * self.spacing.margin
        self.title_band = 0
        if self.title:
            kind = self._type(self.spacing.title, "bold")
            kind, lines = kind.fitted(self.title, max(self.inner, 1), 3 * kind.height)
            self.title_band = len(lines) * kind.height + 2 * round(kind.size * 0.3)
        self.header_band = 2 * round(self.spacing.name * 0.9) * self.compares
        self.footer_band = 2 * round(self.spacing.footer * 1.5)

    def _type(self, size: int, face: str = "regular") -> Type:
        return Type(size, face, self.options.font)

    def _besides_boards(self) -> tuple[int, int]:
        """The height and the width that all but the boards take."""
        margin, gap = self.spacing.margin, self.spacing.gap
        bands = self.title_band + self.header_band * self.down + self.footer_band
        return bands + 2 * margin + gap * (self.down - 1), 2 * margin + gap * (self.across - 1)

    def _fitted_grid(self) -> grids.Grid:
        if self._besides_boards()[0] > self.height * 0.6:
            self.footer_band = 0  # in a thumbnail, the board matters more
        taken_height, taken_width = self._besides_boards()
        height, width = (self.height - taken_height) // self.down, (self.width - taken_width) // self.across
        if height < 1 or width < 1:
            raise MazeError(f"{self.width}x{self.height} leaves no room for the maze. Give a larger --size.")
        return grid_within(self.maze, height, width, self.options, even=self.layout == "lecture")

    def _wrap_round_grid(self) -> None:
        least = _LEAST_WIDTH if self.options.cell else _COLUMN_WIDTH
        if self.layout == "bare" and not self.title:
            least = 0
        boards = max(self.grid.width, _LEAST_WIDTH // 2 * self.compares) * self.across
        self.width = boards + 2 * _SPACINGS[self.layout].margin
        self._space()
        self.width = max(boards + self._besides_boards()[1], least)
        self.inner = self.width - 2 * self.spacing.margin
        self.height = self.grid.height * self.down + self._besides_boards()[0]
        if self.layout != "bare":
            self.width, self.height = self.width + self.width % 2, self.height + self.height % 2

    def laid_out(self) -> Layout:
        grid, (margin, gap, *_) = self.grid, self.spacing
        brush = brush_for(self.maze, grid, self.theme, self.options)
        surface = Surface(self.height, self.width, palette_of(brush), self.options.font)

        # Text gets the boards' width, or more if that is too narrow for it.
        room = (self.inner - gap * (self.across - 1)) // self.across
        column = min(max(grid.width, _HEADER_SIZES * self.spacing.name * self.compares), room)
        all_columns = (column + gap) * self.across - gap
        top = margin + (self.height - self._besides_boards()[0] - grid.height * self.down) // 2
        if self.title:
            self._write_title(surface, top, LEFT if all_columns > self.inner * 0.9 else CENTRE)

        boards, parts = [], []
        for index, scene in enumerate(self.scenes):
            row, col = divmod(index, self.across)
            left = (self.width - all_columns) // 2 + col * (column + gap)
            header_top = top + self.title_band + row * (self.header_band + grid.height + gap)
            board = self._board(
                surface, brush, scene, header_top + self.header_band, left + (column - grid.width) // 2
            )
            boards.append(board)
            if self.compares:
                parts.append(self._header(surface, index, (header_top, left, board.bounds[0], left + column)))
        if self.footer_band:
            top = boards[-1].top + grid.height + margin // 2
            left = max((self.width - max(all_columns, _FOOTER_SIZES * self.spacing.footer)) // 2, margin)
            footer = top, left, top + self.footer_band, self.width - left
            parts.append(self._footer(surface, Legend(self.subject, brush), footer))
        if self.layout == "lecture":
            parts.append(progress_bar(surface, 2 * max(margin // 12, 1)))
        return Layout(surface, boards, parts)

    def _write_title(self, surface: Surface, top: int, align: float) -> None:
        """A lecture's title stays at the top of the picture, and any other with its boards."""
        kind, margin = self._type(self.spacing.title, "bold"), self.spacing.margin
        top = max((margin if self.layout == "lecture" else top) - kind.size // 3, 0)
        surface.text((top, margin, top + self.title_band, self.width - margin), self.title, kind, align=align)

    def _board(self, surface: Surface, brush: Brush, scene: BoardScene, top: int, left: int) -> Board:
        """On even pixels, which keeps the edges of cells sharp in video."""
        margin, options = self.spacing.margin, self.options
        bleed = min(margin // 2, self.spacing.name // 5 if self.compares or self.title else margin)
        has_head = options.style != "flat" or self.layout == "lecture" or bool(options.probes)
        board = Board(scene, self.grid, brush, top & ~1, left & ~1, bleed, has_head)
        if bleed:
            frame_board(surface, board, min(max(2, self.spacing.footer // 8), bleed))
        return board

    def _header(self, surface: Surface, index: int, rect: Rect) -> Part:
        """A search's name and counts. Only a lecture counts along, since that makes a GIF much larger."""
        scene, (top, left, bottom, right) = self.scenes[index], rect
        if not self.spacing.margin:
            left, right = left + self.spacing.note // 3, right - self.spacing.note // 3
        name = scene.name
        kind = self._type(self.spacing.name, "bold")
        for each in self.scenes:
            kind = kind.shrunk(each.name, (right - left) * 2 // 5)
        after_name = left + kind.width(name)
        surface.text((top, left, bottom, after_name), name, kind)
        outcome = scene.outcome(alone=False)
        result = f"{outcome.text} · {outcome.effort}"
        note = self._type(self.spacing.note)
        label = Label(surface, (top, after_name + note.size // 2, bottom, right), note, "muted", RIGHT)

        def play(schedule: Schedule) -> Iterator[list[Rect]]:
            positions, _, ended = schedule.moments[index]
            counts = scene.running(positions)
            for frame, (count, over) in enumerate(zip(counts, ended.tolist(), strict=True), 1):
                live = self.layout == "lecture" or frame == len(counts)
                yield label.show(result if over else count if live else "")

        return play

    def _footer(self, surface: Surface, legend: Legend, rect: Rect) -> Part:
        """The legend and, at the end, the result: beside it if they fit, else under it."""
        top, left, bottom, right = rect
        kind = self._type(self.spacing.footer)
        result, tone, _ = Outcome() if self.compares else self.scenes[0].outcome(alone=True)
        result = result[:1].upper() + result[1:]
        beside = legend.shrunk(kind, right - left - kind.width(result) - kind.size)
        if not result or beside.size >= max(kind.size * 0.85, LEAST_SIZE):
            legend.draw(surface, rect, beside)
            place, align = (top, left + legend.width(beside) + kind.size // 2, bottom, right), RIGHT
        elif legend.shrunk(kind, right - left).size >= LEAST_SIZE:
            legend.draw(surface, (top, left, (top + bottom) // 2, right), kind)
            place, align = ((top + bottom) // 2, left, bottom, right), LEFT
        else:
            place, align = rect, CENTRE
        label = Label(
            surface, place, kind._replace(face="regular" if tone == "plain" else "bold"), "text", align
        )
        return lambda schedule: (
            label.show(result if over else "") for over in schedule.moments[0].ended.data
        )


def grid_within(maze: Maze, height: int, width: int, options: Options, even: bool) -> grids.Grid:
    """The grid for a place of fixed size."""
    largest = grids.fitted(maze, height, width, even)
    grid = grids.with_cell(maze, options.cell) if options.cell else largest
    if grid.height > height or grid.width > width:
        raise MazeError(
            f"At --cell {options.cell} the maze does not fit the lecture's {width}x{height} board. "
            "Leave --cell out, or use --layout blog."
        )
    return grid


def sheet(subject: Subject, theme: Theme, options: Options, layout: str) -> Layout:
    return _Sheet(subject, theme, options, layout).laid_out()
