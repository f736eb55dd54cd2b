"""The blocks of a GIF, where a forgiving decoder would hide a fault."""

import struct
from typing import NamedTuple

import numpy as np
import pytest
from write.films import film_of, moving_square, scribbles

from mazeanim.write.gif import write_gif


class Block(NamedTuple):
    control: int
    delay: int
    place: tuple  # left, top, width, height
    code_size: int


def blocks_of(film, path):
    """The size of the global colour table, and the frames. Nothing may follow the trailer."""
    write_gif(film, path)
    frames = []
    with path.open("rb") as file:

        def table(flags):
            return len(file.read(3 * (2 << (flags & 7)))) // 3 if flags & 0x80 else 0

        def data():
            return b"".join(iter(lambda: file.read(file.read(1)[0]), b""))

        head = file.read(13)
        assert head.startswith(b"GIF89a")
        colours = table(head[10])
        while (kind := file.read(1)) != b";":
            if kind == b"!":
                file.read(1)
                extension = data()
                continue
            *place, flags = struct.unpack("<4HB", file.read(9))
            table(flags)
            frames.append(Block(*struct.unpack("<BHx", extension), tuple(place), file.read(1)[0]))
            data()
        assert not file.read()
    return colours, frames


def test_later_frames_are_least_rectangles_laid_over_an_opaque_first(tmp_path):
    pictures = [np.ones((30, 40), np.uint8), np.ones((30, 40), np.uint8)]
    pictures[1][5, 7] = pictures[1][20, 9] = 2
    _, (first, second) = blocks_of(film_of(pictures), tmp_path / "film.gif")
    assert (first.place, first.control) == ((0, 0, 40, 30), 0b100)
    assert (second.place, second.control) == ((7, 5, 3, 16), 0b101)


def test_unused_colours_take_no_room_and_lengthen_no_code(tmp_path):
    noise, _, palette = scribbles(0, 1, (20, 20), 256)
    pictures = [noise[0], np.full((20, 20), 250, np.uint8), np.full((20, 20), 251, np.uint8)]
    _, frames = blocks_of(film_of(pictures, palette=palette), tmp_path / "film.gif")
    assert [frame.code_size for frame in frames] == [8, 2, 2]
    colours, _ = blocks_of(film_of(pictures[1:], palette=palette), tmp_path / "film.gif")
    assert colours == 4


@pytest.mark.parametrize(("fps", "delays"), [(30, [3, 4, 3]), (50, [2, 2, 2])])
def test_delays_are_hundredths_that_add_up(tmp_path, fps, delays):
    _, frames = blocks_of(film_of(moving_square(3), fps=fps), tmp_path / "film.gif")
    assert [frame.delay for frame in frames] == delays
