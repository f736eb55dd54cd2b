import io

import imageio.v3 as imageio
import numpy as np
import pytest
from PIL import Image
from write.films import PALETTE, film_of, interrupted, moving_square, scribbles

from mazeanim.base.errors import MazeError
from mazeanim.write.png import png_bytes, write_frames, write_png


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
    pictures, rects, palette = scribbles(3, 6, (21, 33), 40)
    film = film_of(pictures, [0, 0.3, 0.4, 0.52, 0.68, 0.8, 1.2], palette, fps=10, rects=rects)
    assert write_frames(film, tmp_path / "%04d.png") == 12
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [f"{number:04d}.png" for number in range(1, 13)]
    for file, shown in zip(files, [0, 0, 0, 1, 2, 3, 3, 4, 5, 5, 5, 5], strict=True):
        assert np.array_equal(imageio.imread(file), palette[pictures[shown]])


@pytest.mark.parametrize(
    ("pattern", "first"),
    [("%d.png", "1.png"), ("a%3d.PNG", "a001.PNG"), ("5% {0}-%02d.png", "5% {0}-01.png")],
)
def test_only_the_number_in_the_name_is_filled_in(tmp_path, pattern, first):
    folder = tmp_path / "100%done"
    folder.mkdir()
    write_frames(film_of(moving_square(1)), folder / pattern)
    assert [file.name for file in folder.iterdir()] == [first]


def test_frames_replace_their_namesakes_and_nothing_else(tmp_path):
    for name in ("1.png", "3.png", "notes.txt"):
        (tmp_path / name).write_bytes(b"old")
    write_frames(film_of(moving_square(2)), tmp_path / "%d.png")
    old = {file.name: file.read_bytes() == b"old" for file in tmp_path.iterdir()}
    assert old == {"1.png": False, "2.png": False, "3.png": True, "notes.txt": True}


def test_an_interrupted_run_leaves_the_older_frames(tmp_path):
    (tmp_path / "1.png").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_frames(interrupted(film_of(moving_square(5)), 3, KeyboardInterrupt), tmp_path / "%d.png")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"1.png": b"old"}


def test_a_missing_folder_is_a_message(tmp_path):
    with pytest.raises(MazeError, match=r"Cannot write .*%d\.png: No such file"):
        write_frames(film_of(moving_square(1)), tmp_path / "missing" / "%d.png")
