"""The legend: a row of swatches with their names."""

from itertools import pairwise

import numpy as np

from mazeanim.model.film import Rect
from mazeanim.paint.brush import Brush
from mazeanim.paint.surface import Surface
from mazeanim.paint.text import Type
from mazeanim.scene import looks
from mazeanim.scene.board import Detail, Key, Subject

_SWATCH, _RAMP, _BEFORE_NAME, _AFTER_NAME = 1.9, 9, 0.5, 1.3  # in sizes of the type


class Legend:
    def __init__(self, subject: Subject, brush: Brush, labels: bool = False) -> None:
        self.keys = list(subject.legend(Detail(brush.line(looks.LIVE_LINK, True) is not None, labels)))
        if brush.costs:
            self.keys.append(Key(brush.theme.words("costly"), looks.OPEN, shade=brush.shades - 1))
        self._brush, self._walks = brush, any(scene.walks for scene in subject.scenes)

    def width(self, kind: Type) -> int:
        spacing = sum(_swatch_width(key) + _BEFORE_NAME + _AFTER_NAME for key in self.keys) - _AFTER_NAME
        return max(sum(kind.width(key.name) + 1 for key in self.keys) + round(spacing * kind.size), 0)

    def shrunk(self, kind: Type, width: int) -> Type:
        while kind.size > 1 and self.width(kind) > width:
            kind = kind._replace(size=kind.size - 1)
        return kind

    def draw(self, surface: Surface, rect: Rect, kind: Type) -> None:
        top, left, bottom, right = rect
        kind = self.shrunk(kind, right - left)
        height = 2 * round(kind.size * 0.6)
        swatch_top = (top + bottom - height) // 2
        for key in self.keys:
            end, inset = left + round(kind.size * _swatch_width(key)), kind.size * (key.state == looks.RAMP)
            if inset:
                surface.text((top, left, bottom, left + inset), "0", kind)
            if key.state is not None:
                self.swatch(surface, (swatch_top, left + inset, swatch_top + height, end), key, key.state)
            left = end + round(kind.size * _BEFORE_NAME)
            end = left + kind.width(key.name)
            surface.text((top, left, bottom, end), key.name, kind, "muted" if key.state is None else "text")
            left = end + int(kind.size * _AFTER_NAME)

    def swatch(self, surface: Surface, rect: Rect, key: Key, state: int) -> None:
        (top, left, bottom, right), brush = rect, self._brush
        height = bottom - top
        if stripes := {looks.RAMP: looks.RAMP_STEPS, looks.SET: 4}.get(state):
            edges = np.linspace(left, right, stripes + 1).round().astype(int).tolist()
            for shade, (start, end) in enumerate(pairwise(edges)):
                surface.box((top, start, bottom, min(end + 1, right)), brush.fill(state, shade))
            return
        if brush.picture(state):
            pixels = brush._replace(shape=(height, height)).pictured(state, key.shade)
            surface.pixels(top, right - height, surface.palette.nearest(pixels))
            return
        if state == looks.OPEN and not key.shade:  # floor is nearly the page's colour
            surface.box(rect, "rule", height / 6)
            rect = top + 1, left + 1, bottom - 1, right - 1
        surface.box(rect, brush.fill(state, key.shade), height / 6)

        def bar(length: int, width: int, ink: str, upright: bool = False) -> None:
            down, across = (length, width) if upright else (width, length)
            y, x = top + (height - down) // 2, left + (right - left - across) // 2
            surface.box((y, x, y + down, x + across), ink, width / 2)

        sample = brush._replace(shape=(round(height * 1.15),) * 2)
        if key.link and (line := sample.line(key.link, self._walks, state)):
            length = right - left - 2 * (height // 5)
            if line.edge:
                bar(length + 2 * line.edge, line.width + 2 * line.edge, "ramp_edge")
            bar(length, line.width, line.ink)
        for upright in {looks.MINUS: [False], looks.PLUS: [False, True]}.get(key.marker, []):
            bar(2 * round(height * 0.3), 2 * max(round(height / 16), 1), "on_marker", upright)


def _swatch_width(key: Key) -> float:
    return {looks.RAMP: _RAMP, None: -_BEFORE_NAME}.get(key.state, _SWATCH)
