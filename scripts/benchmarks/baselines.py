"""What a user would write instead of mazeanim, for a walled maze of `#` and `.` with S and G marks.

usage: baselines.py pillow|pillow-carve|pillow-frames|matplotlib|imageio-mp4|imageio-webm MAZE CELL FRAMES OUT
`pillow` writes .gif, .webp or .apng. `pillow-carve` does so while it carves a new maze of MAZE's size.
Video is 1920x1080, with the maze in the middle: 101x101 fills it at 10 px a cell.
`pillow-frames` writes OUT % number.
"""

import random
import sys

import numpy as np

way, maze, cell, frames, out = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), sys.argv[5]
COLOURS = np.array([[39, 49, 66], [247, 248, 250], [86, 180, 233], [155, 20, 32], [251, 220, 217]], np.uint8)
with open(maze, "rb") as file:  # noqa: PTH123
    text = np.array([np.frombuffer(row, np.uint8) for row in file.read().split()])
grid, width = (text != ord("#")).astype(np.uint8), text.shape[1]
start, goal = (text.tobytes().index(mark) for mark in (b"S", b"G"))


def search():
    fresh, stack, cells, states = bytearray(grid.tobytes()), [start], [start], [2]
    fresh[start] = 0
    while stack[-1] != goal:
        here = stack[-1]
        for there in (here - width, here + width, here - 1, here + 1):
            if fresh[there]:
                fresh[there] = 0
                stack.append(there), cells.append(there), states.append(2)
                break
        else:
            cells.append(stack.pop()), states.append(4)
    return np.array(cells + stack[::-1]), np.array(states + [3] * len(stack), np.uint8)


def carve():
    grid[:] = 0
    rooms = np.zeros((len(grid) + 1, width), np.uint8)
    rooms[1:-1:2, 1::2] = 1
    fresh, stack, cells, states = bytearray(rooms.tobytes()), [(start, start)], [start], [2]
    fresh[start] = 0
    while stack:
        here = stack[-1][0]
        ways = [way for way in (-width, width, -1, 1) if fresh[here + 2 * way]]
        if ways:
            door = here + random.choice(ways)
            stack.append((2 * door - here, door))
            fresh[stack[-1][0]] = 0
        cells += stack[-1] if ways else stack.pop()
        states += (2, 2) if ways else (1, 1)
    return np.array(cells), np.array(states, np.uint8)


cells, states = carve() if way == "pillow-carve" else search()


def grids():
    for some, become in zip(np.array_split(cells, frames), np.array_split(states, frames), strict=True):
        grid.reshape(-1)[some] = become
        yield grid


def scaled(picture):
    return picture.repeat(cell, 0).repeat(cell, 1) if cell > 1 else picture.copy()


if way == "pillow-frames":
    from PIL import Image

    for number, state in enumerate(grids(), 1):
        Image.fromarray(scaled(COLOURS[state])).save(out % number)
elif way in ("pillow", "pillow-carve"):
    from PIL import Image

    def pictures():
        for state in grids():
            picture = Image.fromarray(scaled(state))
            picture.putpalette(COLOURS.tobytes())
            yield picture

    rest = pictures()
    first, later = next(rest), rest if out.endswith(".gif") else list(rest)
    first.save(out, save_all=True, append_images=later, duration=40, loop=0, optimize=False, lossless=True)
elif way == "matplotlib":
    import matplotlib.pyplot as plt
    from matplotlib.animation import PillowWriter

    figure = plt.figure(figsize=(width * cell / 100,) * 2, dpi=100)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.axis("off")
    shown, writer = axes.imshow(COLOURS[grid], interpolation="nearest"), PillowWriter(fps=25)
    with writer.saving(figure, out, 100):
        for state in grids():
            shown.set_data(COLOURS[state])
            writer.grab_frame()
else:
    import imageio.v2 as imageio

    canvas, side = np.full((1080, 1920, 3), 255, np.uint8), width * cell
    top, left = (1080 - side) // 4 * 2, (1920 - side) // 4 * 2
    codec = {"imageio-mp4": "libx264", "imageio-webm": "libvpx-vp9"}[way]
    with imageio.get_writer(out, fps=30, macro_block_size=2, codec=codec) as writer:
        for state in grids():
            canvas[top : top + side, left : left + side] = scaled(COLOURS[state])
            writer.append_data(canvas)
