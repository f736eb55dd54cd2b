"""What GIF, WebP and APNG have in common."""

import tracemalloc
from itertools import groupby

import decoding
import numpy as np
import pytest
from PIL import Image
from write.films import PALETTE, blinking, film_of, moving_square, scribbles

from mazeanim.write.apng import write_apng
from mazeanim.write.gif import write_gif
from mazeanim.write.webp import write_webp

WRITERS = {".gif": write_gif, ".webp": write_webp, ".apng": write_apng}


@pytest.fixture(params=WRITERS)
def path(request, tmp_path):
    return tmp_path / f"film{request.param}"


def write(film, path):
    return WRITERS[path.suffix](film, path)


def played(film, path):
    count = write(film, path)
    frames = decoding.frames(path)
    assert count == len(frames)
    return frames


def assert_shows(frames, pictures, palette=PALETTE):
    assert len(frames) == len(pictures)
    for frame, picture in zip(frames, pictures, strict=True):
        assert np.array_equal(frame.pixels, palette[picture])


@pytest.mark.parametrize("colours", [3, 4, 5, 16, 17, 33, 100, 129, 256])
@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (23, 37), (150, 141)])
def test_every_pixel_and_time_survives(path, shape, colours):
    pictures, rects, palette = scribbles(colours, 12, shape, colours)
    runs = [list(run) for _, run in groupby(range(12), lambda number: pictures[number].tobytes())]
    frames = played(film_of(pictures, palette=palette, rects=rects), path)
    assert_shows(frames, [pictures[run[0]] for run in runs], palette)
    assert [frame.end for frame in frames] == pytest.approx([(run[-1] + 1) / 25 for run in runs])


def test_the_first_frame_is_the_whole_picture(path):
    pictures = moving_square(3)
    write(film_of(pictures), path)
    with Image.open(path) as thumbnail:
        assert np.array_equal(thumbnail.convert("RGB"), PALETTE[pictures[0]])


def test_a_film_of_one_picture_in_one_colour(path):
    picture = np.ones((1, 1), np.uint8)
    assert_shows(played(film_of([picture], [0, 2], PALETTE[:2]), path), [picture])


def test_frames_that_change_nothing_are_one_delay(path):
    first, second = moving_square(2)
    everything = [(0, 0, *first.shape)]
    film = film_of([first] * 3 + [second] * 2, [0, 1, 2, 3, 4, 5], rects=[everything, [], *[everything] * 3])
    assert [(frame.start, frame.end) for frame in played(film, path)] == [(0, 3), (3, 5)]


def test_only_the_pixels_that_changed_are_stored(path):
    pictures, _, palette = scribbles(1, 1, (100, 100), 200)
    write(film_of(pictures, palette=palette), path)
    alone = path.stat().st_size
    pictures.append(pictures[0].copy())
    pictures[1][50, 50] = pictures[0][50, 50] % 199 + 1
    write(film_of(pictures, palette=palette), path)
    assert path.stat().st_size - alone < 90


@pytest.mark.parametrize("fps", [30, 29.97, 7, 50])
def test_the_running_total_is_rounded_rather_than_each_delay(path, fps):
    ends = [frame.end for frame in played(film_of(moving_square(90), fps=fps), path)]
    assert ends == pytest.approx([tick / fps for tick in range(1, 91)], abs=0.00501)


def test_no_delay_is_so_short_that_browsers_stretch_it(path):
    pictures = moving_square(6)
    frames = played(film_of(pictures, [0, 0.029, 0.031, 0.069, 0.071, 0.1, 1], fps=50), path)
    assert_shows(frames, pictures)
    assert min(frame.end - frame.start for frame in frames) > 0.0105
    assert frames[-1].end == 1


def test_a_rate_that_no_browser_plays_keeps_its_length_and_its_end(path):
    pictures = moving_square(240)
    frames = played(film_of(pictures, fps=240), path)
    assert min(frame.end - frame.start for frame in frames) > 0.0105
    assert frames[-1].end == 1
    assert np.array_equal(frames[-1].pixels, PALETTE[pictures[-1]])


@pytest.mark.parametrize("pause", [65.536, 655.35, 655.36, 17_000])
def test_a_pause_longer_than_the_format_holds_is_split(path, pause):
    first, second = moving_square(2)
    *paused, last = played(film_of([first, second], [0, pause, pause + 1]), path)
    assert_shows([*paused, last], [first] * len(paused) + [second])
    assert (last.start, last.end) == pytest.approx((pause, pause + 1), abs=0.005)
    assert min(frame.end - frame.start for frame in paused) > 0.0105


@pytest.mark.parametrize(("plays", "gif_repeats"), [(0, 0), (1, None), (2, 1), (65535, 65534)])
def test_it_plays_as_often_as_asked(path, plays, gif_repeats):
    write(film_of(moving_square(2), plays=plays), path)
    with Image.open(path) as image:
        assert image.info.get("loop") == (gif_repeats if path.suffix == ".gif" else plays)


def test_the_widest_picture(path):
    pictures = [np.ones((2, 16383), np.uint8), np.ones((2, 16383), np.uint8)]
    pictures[1][1, -1] = 3
    assert_shows(played(film_of(pictures), path), pictures)


def test_the_same_film_gives_the_same_bytes(path):
    pictures, rects, palette = scribbles(5, 40, (40, 40), 60)
    files = set()
    for _ in range(2):
        write(film_of(pictures, palette=palette, rects=rects), path)
        files.add(path.read_bytes())
    assert len(files) == 1


def test_memory_does_not_grow_with_frames(path):
    def peak(count):
        tracemalloc.start()
        write(blinking(count), path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    peak(2)
    assert peak(1500) < 1.2 * peak(400)
