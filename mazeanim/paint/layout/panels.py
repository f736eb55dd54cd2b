"""The lecture's panels. Each is drawn once, and then repaints only the parts that change."""

from collections.abc import Sequence

from mazeanim.model.film import Rect
from mazeanim.model.maze import Maze
from mazeanim.paint.surface import CENTRE, RIGHT, Label, Surface
from mazeanim.scene.commentary import Listing, Structure
from mazeanim.theme import Words


class _Panel:
    """Lengths are given as at 1080p, and `scale` turns them into pixels."""

    def __init__(self, surface: Surface, rect: Rect, scale: float, title: str = "") -> None:
        self.surface, self.scale = surface, scale
        surface.box(rect, "panel", self.px(14))
        self.top, self.bottom = rect[0] + self.px(12), rect[2] - self.px(14)
        self.left, self.right = rect[1] + self.px(16), rect[3] - self.px(16)
        if title:
            surface.text(self.inset(self.band(52)), title, surface.type(28 * scale, "bold"))

    def px(self, length: float) -> int:
        """Even, so that edges stay sharp in video."""
        return 2 * round(length * self.scale / 2)

    def band(self, height: float) -> Rect:
        """The next strip from the top."""
        self.top += self.px(height)
        return self.top - self.px(height), self.left, self.top, self.right

    def inset(self, rect: Rect) -> Rect:
        return rect[0], rect[1] + self.px(14), rect[2], rect[3] - self.px(14)

    def row(self, rect: Rect, ground: str) -> None:
        self.surface.area(rect)[...] = self.surface.palette["panel"]
        if ground != "panel":
            self.surface.box(rect, ground, self.px(8))


class StructurePanel(_Panel):
    """The working end of the stack or queue, and how many entries are hidden."""

    def __init__(
        self, surface: Surface, rect: Rect, scale: float, structure: Structure, maze: Maze, words: Words
    ) -> None:
        super().__init__(surface, rect, scale, words(structure.title))
        self._words, self._ground = words, structure.ground
        heading, small = self.inset(self.band(38)), surface.type(21 * scale)
        first = surface.text(heading, words("column_cell"), small, "muted")
        surface.text((heading[0], first[3], *heading[2:]), words(structure.column), small, "muted", RIGHT)
        pitch = 58 if self.bottom - self.top > self.px(500) else 48
        count = (self.bottom - self.top - self.px(32)) // self.px(pitch)
        bands = [self.band(pitch) for _ in range(count)]
        self._rects = [(top + self.px(6), left, bottom, right) for top, left, bottom, right in bands]
        self._hidden = Label(
            surface,
            (self.top + self.px(4), self.left, self.bottom + self.px(4), self.right),
            small,
            "muted",
            CENTRE,
            "panel",
        )
        self._labels: list[tuple[Label, Label]] = []
        self._cell_type = surface.type(27 * scale, "mono")
        widest = f"({maze.rows - 1}, {maze.cols - 1})"
        self._cell_type = self._cell_type.shrunk(widest, (self.right - self.left) // 2)
        self._cell_width = self._cell_type.width(widest) + 1

    @property
    def capacity(self) -> int:
        return len(self._rects)

    def show(self, listing: Listing) -> list[Rect]:
        changed = []
        while len(self._labels) > len(listing.entries):
            self._labels.pop()
            changed.append(self._rects[len(self._labels)])
            self.row(changed[-1], "panel")
        for index, (cell, note) in enumerate(listing.entries):
            is_new = index == len(self._labels)
            if is_new:
                self._labels.append(self._new_row(index))
            cell_label, note_label = self._labels[index]
            if cell_label.show(cell) + note_label.show(note) or is_new:
                changed.append(self._rects[index])
        hidden = listing.size - len(listing.entries)
        return changed + self._hidden.show(self._words("hidden", count=hidden) if hidden else "")

    def _new_row(self, index: int) -> tuple[Label, Label]:
        ground = self._ground if index else "highlight"
        self.row(self._rects[index], ground)
        top, left, bottom, right = self.inset(self._rects[index])
        split, note = left + self._cell_width, self.surface.type(24 * self.scale)
        return (
            Label(self.surface, (top, left, bottom, split), self._cell_type, ground=ground),
            Label(self.surface, (top, split + self.px(10), bottom, right), note, align=RIGHT, ground=ground),
        )


class CodePanel(_Panel):
    def __init__(self, surface: Surface, rect: Rect, scale: float, code: Sequence[str], words: Words) -> None:
        is_tall = rect[2] - rect[0] >= (80 + 38 * len(code)) * scale
        super().__init__(surface, rect, scale, words("panel_code") if is_tall else "")
        pitch = min((self.bottom - self.top) // len(code) & ~1, self.px(54))
        self._code = code
        self._rects = [
            (self.top + line * pitch, self.left, self.top + (line + 1) * pitch, self.right)
            for line in range(len(code))
        ]
        self._type = surface.type(min(28 * scale, pitch / 1.38), "mono")
        for line in code:
            self._type = self._type.shrunk(line, self.right - self.left - 2 * self.px(14))
        self._lit: int | None = None
        self._started = False

    def show(self, lit: int | None) -> list[Rect]:
        if self._started and lit == self._lit:
            return []
        lines = (
            [line for line in (self._lit, lit) if line is not None]
            if self._started
            else range(len(self._code))
        )
        self._lit, self._started = lit, True
        for line in lines:
            self.row(self._rects[line], "highlight" if line == lit else "panel")
            self.surface.text(self.inset(self._rects[line]), self._code[line], self._type)
        return [self._rects[line] for line in lines]


class CounterPanel(_Panel):
    """Large numbers, side by side or, in a tall panel, one under another."""

    def __init__(self, surface: Surface, rect: Rect, scale: float, names: Sequence[str], most: int) -> None:
        super().__init__(surface, rect, scale)
        stacked = self.bottom - self.top > 0.9 * (self.right - self.left)
        across, down = (1, len(names)) if stacked else (len(names), 1)
        width, height = (self.right - self.left) // across, (self.bottom - self.top) // down
        small = surface.type(23 * scale)
        large = surface.type(min(60 * scale, (height - small.height) / 1.4), "bold")
        large = large.shrunk("0" * len(str(most)), width - self.px(32))
        self._labels = []
        for index, name in enumerate(names):
            left = self.left + index % across * width
            top = self.top + index // across * height + (height - large.height - small.height) // 2
            middle = top + large.height
            self._labels.append(
                Label(surface, (top, left, middle, left + width), large, "text", CENTRE, "panel")
            )
            surface.text(
                (middle, left + 2, middle + small.height, left + width - 2), name, small, "muted", CENTRE
            )

    def show(self, counts: Sequence[int]) -> list[Rect]:
        pairs = zip(self._labels, counts, strict=True)
        return [rect for label, count in pairs for rect in label.show(str(count))]
