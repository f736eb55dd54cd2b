"""Mazes as pictures, the way other programs draw them."""

import io

import numpy as np
from PIL import Image, ImageDraw
from read.writers import cells, lattice


def block_picture(maze, cell, wall="black", floor="white", margin=0):
    colours = [Image.new("RGBA", (1, 1), each).getpixel((0, 0)) for each in (wall, floor, "green", "red")]
    picture = Image.fromarray(np.array(cells(maze, colours), np.uint8))
    picture = picture.resize((round(maze.cols * cell), round(maze.rows * cell)), Image.Resampling.NEAREST)
    sheet = Image.new("RGBA", (picture.width + 2 * margin, picture.height + 3 * margin), floor)
    sheet.paste(picture, (margin, margin))
    return sheet


def thin_picture(maze, pitch, stroke, wall="black", floor="white", margin=0):
    size = (maze.cols * pitch + stroke + 2 * margin, maze.rows * pitch + stroke + 3 * margin)
    sheet = Image.new("RGBA", size, floor)
    pen = ImageDraw.Draw(sheet)
    for y, x in np.argwhere(lattice(maze)).tolist():
        if (x + y) % 2:
            left, top = margin + x // 2 * pitch, margin + y // 2 * pitch
            pen.rectangle(
                (left, top, left + x % 2 * pitch + stroke - 1, top + y % 2 * pitch + stroke - 1), wall
            )
    for (row, col), colour in ((maze.start, "lime"), (maze.goals[0], "red")):
        centre = [margin + (at + 0.5) * pitch + stroke / 2 - 0.5 for at in (col, row)]
        pen.circle(centre, (pitch - stroke) / 4, colour)
    return sheet


def ruled(picture, cell, colour):
    pixels = np.pad(np.array(picture), ((0, 1), (0, 1), (0, 0)), "edge")
    pixels[::cell] = pixels[:, ::cell] = (*colour, 255)
    return Image.fromarray(pixels)


def captioned(picture):
    ImageDraw.Draw(picture).text((30, 4), "A maze", "black")
    return picture


def scaled(picture, factor):
    return picture.resize([round(side * factor) for side in picture.size], Image.Resampling.LANCZOS)


def encoded(picture, kind="PNG"):
    stream = io.BytesIO()
    (picture if kind == "PNG" else picture.convert("RGB")).save(stream, kind)
    return stream.getvalue()


CLEAR = (0, 0, 0, 0)
BLOCK_PICTURES = {
    "pixels": lambda maze: encoded(block_picture(maze, 1)),
    "pixels in a margin": lambda maze: encoded(block_picture(maze, 1, margin=2), "BMP"),
    "two pixels": lambda maze: encoded(block_picture(maze, 2), "GIF"),
    "uneven blocks": lambda maze: encoded(block_picture(maze, 7.4, margin=11)),
    "jpeg blocks": lambda maze: encoded(block_picture(maze, 13, margin=13), "JPEG"),
    "resampled blocks": lambda maze: encoded(scaled(block_picture(maze, 10, margin=5), 1.27)),
    "transparent blocks": lambda maze: encoded(block_picture(maze, 6, floor=CLEAR, margin=4)),
    "light blocks": lambda maze: encoded(block_picture(maze, 8, "white", "black", 5)),
    "blue blocks": lambda maze: encoded(block_picture(maze, 8, "royalblue", "ivory")),
    "viridis": lambda maze: encoded(block_picture(maze, 8, "#440154", "#fde725")),
    "dark ruling": lambda maze: encoded(ruled(block_picture(maze, 16), 16, (0, 0, 0))),
    "grey ruling": lambda maze: encoded(ruled(block_picture(maze, 16), 16, (128, 128, 128))),
    "light ruling": lambda maze: encoded(ruled(block_picture(maze, 16), 16, (220, 220, 220))),
    "captioned blocks": lambda maze: encoded(captioned(block_picture(maze, 15, margin=22))),
}
THIN_PICTURES = {
    "hairlines": lambda maze: encoded(thin_picture(maze, 10, 1, margin=7)),
    "lines": lambda maze: encoded(thin_picture(maze, 16, 2)),
    "heavy lines": lambda maze: encoded(thin_picture(maze, 20, 6, margin=20)),
    "narrow corridors": lambda maze: encoded(thin_picture(maze, 20, 13)),
    "jpeg lines": lambda maze: encoded(thin_picture(maze, 21, 3, margin=9), "JPEG"),
    "resampled lines": lambda maze: encoded(scaled(thin_picture(maze, 20, 2, margin=10), 0.77)),
    "transparent lines": lambda maze: encoded(thin_picture(maze, 16, 2, floor=CLEAR, margin=1)),
    "light lines": lambda maze: encoded(thin_picture(maze, 16, 2, "white", "black", 12)),
    "blue lines": lambda maze: encoded(thin_picture(maze, 16, 2, "blue", "black", 12)),
    "captioned lines": lambda maze: encoded(captioned(thin_picture(maze, 30, 2, margin=22))),
}
