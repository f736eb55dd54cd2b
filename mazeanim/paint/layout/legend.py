"""The legend: a row of swatches with their names."""

from mazeanim.model.film import Rect
from mazeanim.paint.brush import Brush, Line
from mazeanim.paint.surface import Surface
from mazeanim.paint.text import Type
from mazeanim.scene import looks
from mazeanim.scene.board import Detail, Key, Subject

_SWATCH, _BEFORE_NAME, _AFTER_NAME = 1.9, 0.5, 1.3  # in sizes of the type


class Legend:
    def __init__(self, subject: Subject, brush: Brush) -> None:
        self.items = list(subject.legend(Detail(links=brush.line(looks.LIVE_LINK, True) is not None)))
        if brush.shading == "terrain":
            self.items.append(Key(brush.theme.words("costly"), looks.OPEN, shade=looks.DARKEST))
        self._brush, self._walks = brush, any(scene.walks for scene in subject.scenes)

    def width(self, kind: Type) -> int:
        spacing = (_SWATCH + _BEFORE_NAME + _AFTER_NAME) * len(self.items) - _AFTER_NAME
        return sum(kind.width(item.name) + 1 for item in self.items) + round(spacing * kind.size)

    def shrunk(self, kind: Type, width: int) -> Type:
        while kind.size > 1 and self.width(kind) > width:
            kind = kind._replace(size=kind.size - 1)
        return kind

    def draw(self, surface: Surface, rect: Rect, kind: Type) -> None:
        top, left, bottom, right = rect
        kind = self.shrunk(kind, right - left)
        height, width = 2 * round(kind.size * 0.6), round(kind.size * _SWATCH)
        swatch_top = (top + bottom - height) // 2
        for item in self.items:
            self._swatch(surface, (swatch_top, left, swatch_top + height, left + width), item)
            left += width + round(kind.size * _BEFORE_NAME)
            end = left + kind.width(item.name)
            surface.text((top, left, bottom, end), item.name, kind)
            left = end + int(kind.size * _AFTER_NAME)

    def _swatch(self, surface: Surface, rect: Rect, item: Key) -> None:
        top, left, bottom, right = rect
        height = bottom - top
        if self._brush.picture(item.state):
            pixels = self._brush._replace(shape=(height, height)).pictured(item.state, item.shade)
            surface.pixels(top, right - height, surface.palette.nearest(pixels))
            return
        surface.box(rect, surface.palette.index[self._brush.fill(item.state, item.shade)], height / 6)
        sample = self._brush._replace(shape=(round(height * 1.15),) * 2)
        line: Line | None = sample.line(item.link, self._walks) if item.link else None
        if line:
            line_top, inset = top + (height - line.width) // 2, height // 5
            surface.box(
                (line_top, left + inset, line_top + line.width, right - inset), line.ink, line.width / 2
            )
