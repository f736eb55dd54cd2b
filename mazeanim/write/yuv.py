"""A yuv420p frame that follows a canvas of palette indices: BT.709, limited range."""

from collections.abc import Iterable

import numpy as np

from mazeanim.film import Rect
from mazeanim.maze import Bytes

_RED, _BLUE = 0.2126, 0.0722  # their shares of BT.709 luma


class YuvFrame:
    def __init__(self, canvas: Bytes, palette: Bytes) -> None:
        height, width = canvas.shape
        self._canvas = canvas
        self.data = np.zeros(canvas.size * 3 // 2, np.uint8)
        self._luma = self.data[: canvas.size].reshape(height, width)
        self._chroma = self.data[canvas.size :].reshape(2, height // 2, width // 2)
        red, green, blue = palette.T / 255
        luma = _RED * red + (1 - _RED - _BLUE) * green + _BLUE * blue
        self._luma_of = np.rint(16 + 219 * luma).astype(np.uint8)
        chroma = np.array([(blue - luma) / (1 - _BLUE), (red - luma) / (1 - _RED)])
        self._chroma_of = np.rint(128 + 112 * chroma).astype(np.uint16)

    def update(self, rects: Iterable[Rect]) -> None:
        for top, left, bottom, right in rects:
            top, left, bottom, right = top // 2, left // 2, (bottom + 1) // 2, (right + 1) // 2
            area = slice(2 * top, 2 * bottom), slice(2 * left, 2 * right)
            pixels = self._canvas[area]
            self._luma[area] = self._luma_of.take(pixels)
            chroma = self._chroma_of.take(pixels, axis=1)
            chroma = chroma[:, ::2] + chroma[:, 1::2]
            self._chroma[:, top:bottom, left:right] = (chroma[..., ::2] + chroma[..., 1::2] + 2) >> 2
