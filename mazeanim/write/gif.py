"""GIF, written as a stream of changed rectangles. Pillow does the LZW."""

import struct
from pathlib import Path

from PIL import Image

from mazeanim.film import TRANSPARENT, Film
from mazeanim.maze import Bytes
from mazeanim.write.patches import Clock, patches

CLOCK = Clock(per_second=100, least=2, most=65535)
_FRAME = struct.Struct("<3sBHBxc4HBB")
_KEEP = 1 << 2  # disposal: leave the frame under the next


def write_gif(film: Film, path: Path) -> int:
    height, width = film.canvas.shape
    depth = max(1, (len(film.palette) - 1).bit_length())
    count = 0
    with path.open("wb") as file:
        file.write(struct.pack("<6s2HB2x", b"GIF89a", width, height, 0xF0 | depth - 1))
        file.write(film.palette.tobytes().ljust(3 << depth, b"\0"))
        if film.plays != 1:  # the block counts the repeats after the first play
            file.write(b"!\xff\x0bNETSCAPE2.0\x03\x01" + struct.pack("<Hx", max(film.plays - 1, 0)))
        for (top, left, _, sparse), delay in patches(film, CLOCK):
            bits, data = _compress(sparse)
            rows, cols = sparse.shape
            flags = _KEEP | (count > 0)
            head = _FRAME.pack(b"!\xf9\x04", flags, delay, TRANSPARENT, b",", left, top, cols, rows, 0, bits)
            file.write(head + data + b"\0")
            count += 1
        file.write(b";")
    return count


def _compress(pixels: Bytes) -> tuple[int, bytes]:
    bits = max(2, int(pixels.max()).bit_length())
    image = Image.frombuffer("L", pixels.shape[::-1], pixels, "raw", "L", 0, 1)
    return bits, image.tobytes("gif", "L", bits, 0)
