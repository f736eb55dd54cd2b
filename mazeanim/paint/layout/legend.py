"""The legend, which lists only the states in use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazeanim.model.film import Rect
from mazeanim.model.trace import DEAD, PATH, QUEUE, RELEASE, Trace
from mazeanim.paint.brush import Brush, Line
from mazeanim.paint.surface import Surface
from mazeanim.paint.text import Type
from mazeanim.scene import looks
from mazeanim.scene.changes import has_links
from mazeanim.scene.route import is_walk

_SWATCH, _BEFORE_NAME, _AFTER_NAME = 1.9, 0.5, 1.3  # in sizes of the type


class Item(NamedTuple):
    name: str
    state: int
    link: int = looks.NO_LINK
    shade: int = 0


class Legend:
    def __init__(self, traces: Sequence[Trace], brush: Brush) -> None:
        def used(kind: int) -> bool:
            return any(np.any(trace.kinds == kind) for trace in traces)

        routed = used(RELEASE) and brush.line(looks.LIVE_LINK, True) is not None
        live = looks.LIVE_LINK if any(map(has_links, traces)) else looks.NO_LINK
        alone = len(traces) == 1
        candidates = (
            (True, Item("route" if routed and alone else "explored", looks.EXPLORED, live)),
            (routed, Item("reached", looks.EXPLORED)),
            (
                any(each.sides is not None for each in traces),
                Item("from_goal", looks.FROM_GOAL, looks.LIVE_LINK),
            ),
            (used(QUEUE), Item("frontier", looks.FRONTIER)),
            (used(DEAD), Item("dead_end", looks.DEAD_END, looks.DEAD_LINK)),
            (used(PATH), Item("path", looks.ON_PATH, looks.PATH_LINK)),
            (brush.shading == "terrain", Item("costly", looks.OPEN, shade=looks.DARKEST)),
        )
        self.items = [
            item._replace(name=brush.theme.words(item.name)) for wanted, item in candidates if wanted
        ]
        self._brush, self._walks = brush, any(map(is_walk, traces))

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

    def _swatch(self, surface: Surface, rect: Rect, item: Item) -> None:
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
