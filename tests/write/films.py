"""Small films for the writers' tests."""

from itertools import pairwise

import numpy as np

from mazeanim.model.film import Film, Frame

PALETTE = np.array([[0, 0, 0], [247, 248, 250], [39, 49, 66], [86, 180, 233], [155, 20, 32]], np.uint8)


def film_of(pictures, times=None, palette=PALETTE, fps=25, rects=None, **details):
    """A film that shows each picture in turn; `times` are the cuts, the start and the end included.

    `rects` gives each frame's changed rectangles. Without it every frame claims the whole canvas.
    """
    times = [tick / fps for tick in range(len(pictures) + 1)] if times is None else times
    canvas = np.zeros_like(pictures[0])
    rects = rects or [[(0, 0, *canvas.shape)]] * len(pictures)

    def frames():
        for picture, (start, end), changed in zip(pictures, pairwise(times), rects, strict=True):
            canvas[:] = picture
            yield Frame(start, end, changed)

    return Film(canvas, palette, frames(), times[-1], fps, **details)


def moving_square(count, shape=(48, 64), side=16):
    """Pictures that all differ, of a square that moves over a plain ground."""
    pictures = np.ones((count, *shape), np.uint8)
    for number, picture in enumerate(pictures):
        top, left = number * 6 % (shape[0] - side), number * 10 % (shape[1] - side)
        picture[top : top + side, left : left + side] = 2 + number % 3
    return list(pictures)


def scribbles(seed, count, shape, colours):
    """Pictures that differ by a few rectangles of noise with any edges, those rectangles, and a palette."""
    random = np.random.default_rng(seed)
    pictures, rects = [random.integers(1, colours, shape, np.uint8)], [[(0, 0, *shape)]]
    for _ in range(count - 1):
        pictures.append(pictures[-1].copy())
        rects.append([])
        for _ in range(random.integers(4)):
            (top, bottom), (left, right) = (np.sort(random.choice(n + 1, 2, replace=False)) for n in shape)
            area = pictures[-1][top:bottom, left:right]
            noise = random.integers(1, random.integers(2, colours + 1), area.shape, np.uint8)
            np.copyto(area, noise, where=random.random(area.shape) < random.random())
            rects[-1].append((int(top), int(left), int(bottom), int(right)))
    return pictures, rects, random.integers(0, 256, (colours, 3), np.uint8)


def interrupted(film, after, error):
    """The film, cut short by an exception."""

    def frames():
        for number, frame in enumerate(film.frames):
            if number == after:
                raise error
            yield frame

    return Film(film.canvas, film.palette, frames(), film.duration, film.fps)


def blinking(count, shape=(48, 48)):
    """A film of any length that holds no pictures itself."""
    canvas = np.ones(shape, np.uint8)
    noise = np.random.default_rng(0).integers(1, 3, (2, *shape), np.uint8)

    def frames():
        for number in range(count):
            canvas[:] = noise[number % 2]
            yield Frame(number / 25, (number + 1) / 25, [(0, 0, *shape)])

    return Film(canvas, PALETTE, frames(), count / 25, 25)
