"""A yuv420p frame that follows a canvas of palette indices: BT.709, limited range."""

from collections.abc import Iterable

import numpy as np

from mazeanim.model.film import Rect
from mazeanim.model.maze import Bytes

_RED, _BLUE = 0.2126, 0.0722  # their shares of BT.709 luma
_BAND = 32  # rows of blocks converted at once, so that the work stays in the cache


class YuvFrame:
    """Pixels are looked up two at a time, and each block of 2x2 gets their mean chroma."""

    def __init__(self, canvas: Bytes, palette: Bytes) -> None:
        height, width = canvas.shape
        self.data = np.zeros(canvas.size * 3 // 2, np.uint8)
        self._pairs = canvas.view("<u2")
        self._luma = self.data[: canvas.size].reshape(height, width).view("<u2")
        self._blue, self._red = self.data[canvas.size :].reshape(2, height // 2, width // 2)

        red, green, blue = np.resize(palette, (256, 3)).T / 255
        luma = _RED * red + (1 - _RED - _BLUE) * green + _BLUE * blue
        level = np.rint(16 + 219 * luma).astype("<u2")
        self._luma_of = np.add.outer(level << 8, level).ravel()
        # Two 16-bit fields, scaled so that the sum over four pixels has the rounded mean in its high byte.
        chroma = np.column_stack([(blue - luma) / (1 - _BLUE), (red - luma) / (1 - _RED)])
        quarter = np.rint(64 * (128.5 + 112 * chroma)).astype("<u2").view("<u4")
        self._chroma_of = np.add.outer(quarter, quarter).ravel()

    def update(self, rects: Iterable[Rect]) -> None:
        for top, left, bottom, right in rects:
            cols, end = slice(left // 2, (right + 1) // 2), (bottom + 1) // 2
            for first in range(top // 2, end, _BAND):
                last = min(first + _BAND, end)
                pairs = self._pairs[2 * first : 2 * last, cols].astype(np.intp)
                self._luma[2 * first : 2 * last, cols] = self._luma_of.take(pairs)
                halves = self._chroma_of.take(pairs)
                sums = halves[::2] + halves[1::2]
                self._blue[first:last, cols] = sums >> 8  # the assignment keeps the low byte
                self._red[first:last, cols] = sums >> 24
