import io
import zlib
from itertools import pairwise

import imageio.v3 as imageio
import numpy as np
import pytest
from PIL import Image
from write.films import PALETTE, film_of, moving_square, scribbles

from mazeanim.write.frames import write_frames
from mazeanim.write.png import png_bytes, write_png


def test_a_still_is_the_last_frame(tmp_path):
    pictures = moving_square(3)
    assert write_png(film_of(pictures), tmp_path / "still.part") == 1
    with Image.open(tmp_path / "still.part") as image:
        assert image.format == "PNG"
        assert np.array_equal(image.convert("RGB"), PALETTE[pictures[-1]])


@pytest.mark.parametrize("used", [[255], [7, 200], [1, 2, 3, 90, 255], range(1, 256)])
def test_a_still_keeps_only_the_colours_it_uses(used):
    palette = scribbles(0, 1, (1, 1), 256)[2]
    canvas = np.resize(np.array(used, np.uint8), (20, 62))[:, ::2]
    canvas.flat[: len(used)] = used
    with Image.open(io.BytesIO(png_bytes(canvas, palette))) as image:
        assert len(image.getpalette()) == 3 * len(used)
        assert np.array_equal(image.convert("RGB"), palette[canvas])


def test_there_is_a_file_for_every_tick(tmp_path):
    pictures, rects, palette = scribbles(3, 6, (101, 33), 40)
    film = film_of(pictures, [0, 0.3, 0.4, 0.52, 0.68, 0.8, 1.2], palette, fps=10, rects=rects)
    assert write_frames(film, tmp_path) == 12 == len(list(tmp_path.iterdir()))
    for number, shown in enumerate([0, 0, 0, 1, 2, 3, 3, 4, 5, 5, 5, 5], 1):
        data = (tmp_path / str(number)).read_bytes()
        assert np.array_equal(imageio.imread(data), palette[pictures[shown]])
        Image.open(io.BytesIO(data)).verify()
        stream = b"".join(
            part[: int.from_bytes(before[-4:])] for before, part in pairwise(data.split(b"IDAT"))
        )
        assert len(zlib.decompress(stream)) == 101 * (
            1 + 3 * 33
        )  # zlib checks the sum, which Pillow may skip
