"""GIF, written as a stream of changed rectangles. Pillow does the LZW."""

import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image

from mazeanim.film import TRANSPARENT, Film
from mazeanim.maze import Bytes
from mazeanim.write.patches import Clock, Patch, patches

CLOCK = Clock(per_second=100, least=2, most=65535)
_SCREEN = struct.Struct("<6s2HB2x")
_FRAME = struct.Struct("<3sBHBxc4HB")
_KEEP, _SEE_THROUGH = 0x04, 0x01  # the frame stays under the next; it has a transparent index
_HAS_TABLE, _TRUE_COLOURS = 0x80, 0x70
_BODY_AT = _SCREEN.size + 3 * 256  # past the largest colour table
_UNSEEN = 255


class _ColourTable:
    """Numbers colours in the order they appear, since low numbers make short codes."""

    def __init__(self, palette: Bytes) -> None:
        self._palette = palette
        self._indices = [TRANSPARENT]
        self._numbers = bytearray([_UNSEEN]) * 256
        self._numbers[TRANSPARENT] = 0

    @property
    def depth(self) -> int:
        return max(1, (len(self._indices) - 1).bit_length())

    def __bytes__(self) -> bytes:
        return self._palette[self._indices].tobytes().ljust(3 << self.depth, b"\0")

    def compress(self, pixels: Bytes) -> bytes:
        """The image data of a frame. Colours that are new join the table."""
        indices = pixels.tobytes()
        numbers = indices.translate(self._numbers)
        if _UNSEEN in numbers and len(self._indices) < 256:
            self._add(pixels.ravel())
            numbers = indices.translate(self._numbers)
        image = Image.frombuffer("L", pixels.shape[::-1], numbers, "raw", "L", 0, 1)
        bits = max(2, numbers[np.frombuffer(numbers, np.uint8).argmax()].bit_length())
        return bytes([bits]) + image.tobytes("gif", "L", bits, 0) + b"\0"

    def _add(self, line: Bytes) -> None:
        runs = np.bincount(np.append(line[0], line[1:][line[1:] != line[:-1]]))
        for index in np.argsort(-runs, kind="stable")[: np.count_nonzero(runs)].tolist():
            if self._numbers[index] == _UNSEEN:
                self._numbers[index] = len(self._indices)
                self._indices.append(index)


def write_gif(film: Film, path: Path) -> int:
    """The first frame has its own colours, so that the shades of its text take no low numbers."""
    height, width = film.canvas.shape
    table = _ColourTable(film.palette)
    count = 0
    with path.open("w+b") as file:
        file.seek(_BODY_AT)
        if film.plays != 1:  # the block counts the repeats after the first play
            file.write(b"!\xff\x0bNETSCAPE2.0\x03\x01" + struct.pack("<Hx", max(film.plays - 1, 0)))
        for patch, delay in patches(film, CLOCK):
            if count:
                file.write(_head(patch, delay, _KEEP | _SEE_THROUGH, 0) + table.compress(patch.pixels))
            else:
                own = _ColourTable(film.palette)
                data = own.compress(patch.pixels)
                file.write(_head(patch, delay, _KEEP, _HAS_TABLE | own.depth - 1) + bytes(own) + data)
            count += 1
        file.write(b";")
        screen = _SCREEN.pack(b"GIF89a", width, height, _HAS_TABLE | _TRUE_COLOURS | table.depth - 1)
        _put_before_body(file, screen + bytes(table))
    return count


def _head(patch: Patch, delay: int, control: int, layout: int) -> bytes:
    rows, cols = patch.pixels.shape
    return _FRAME.pack(b"!\xf9\x04", control, delay, 0, b",", patch.left, patch.top, cols, rows, layout)


def _put_before_body(file: BinaryIO, head: bytes) -> None:
    """The colour table is known last, so the body moves up to meet it."""
    source, target, block = _BODY_AT, 0, head
    while block:
        file.seek(target)
        target += file.write(block)
        file.seek(source)
        block = file.read(1 << 16)
        source += len(block)
    file.truncate(target)
