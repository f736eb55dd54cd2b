"""Animated PNG, written as a stream of changed rectangles on one palette."""

import struct
import zlib
from pathlib import Path

import numpy as np

from mazeanim.model.film import TRANSPARENT, Film
from mazeanim.model.maze import Bytes
from mazeanim.write.patches import Delays, patches

DELAYS = Delays(per_second=1000, least=11, most=65535)  # browsers play 10 ms or less as 100
_INDEXED = 3
_UP = 2  # filter: the difference from the row above
_KEEP = 0  # disposal: leave the frame under the next


def write_apng(film: Film, path: Path) -> int:
    height, width = film.canvas.shape
    count = sequence = 0
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        file.write(_chunk(b"IHDR", struct.pack(">2I2B3x", width, height, 8, _INDEXED)))
        file.write(_chunk(b"PLTE", film.palette.tobytes()))
        file.write(_chunk(b"tRNS", b"\xff" * TRANSPARENT + b"\0"))
        count_at = file.tell()
        file.write(_chunk(b"acTL", bytes(8)))
        for (top, left, pixels), delay in patches(film, DELAYS):
            rows, cols = pixels.shape
            place = sequence, cols, rows, left, top
            file.write(_chunk(b"fcTL", struct.pack(">5I2H2B", *place, delay, 1000, _KEEP, count > 0)))
            data = _compress(pixels, first=not count)
            if count:
                sequence += 1
                file.write(_chunk(b"fdAT", sequence.to_bytes(4) + data))
            else:
                file.write(_chunk(b"IDAT", data))
            sequence += 1
            count += 1
        file.write(_chunk(b"IEND", b""))
        file.seek(count_at)
        file.write(_chunk(b"acTL", struct.pack(">2I", count, film.plays)))
    return count


def _compress(pixels: Bytes, first: bool) -> bytes:
    """Filters only pay in the first frame, whose long rows mostly repeat the one above."""
    lines = np.zeros((len(pixels), 1 + pixels.shape[1]), np.uint8)  # each starts with its filter
    lines[:, 1:] = pixels
    if first:
        repeats = 1 + np.flatnonzero((pixels[1:] == pixels[:-1]).all(axis=1))
        lines[repeats] = 0
        lines[repeats, 0] = _UP
    return zlib.compress(lines.data)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
