"""Draw samples/tiles: 16-pixel art for a tactics game."""

from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

FOLDER = Path(__file__).parents[1] / "samples" / "tiles"

KNIGHT = """
.......rr.......
......rr........
.....kkkkkk.....
....kssssssk..k.
....kskkkksk.ksk
....kssssssk.ksk
.....kssssk..ksk
..kkkkbbbbkk.ksk
.kyyykbbbbbbkkyk
.kyrykbbbbkkssk.
.kyyykyyyyk.kk..
..kykkbbbbk.....
...k.kskksk.....
.....kskksk.....
....kkk..kkk....
................
"""
FLAG = """
................
....kk..........
....kykkkk......
....kyrrrrkkk...
....kyrrrrrrrk..
....kyrrrrrrk...
....kyrrrrrrrk..
....kykkkrrrk...
....kyk..kkk....
....kyk.........
....kyk.........
....kyk.........
...kkykk........
..kssssssk......
..kkkkkkkk......
................
"""
INKS = {"k": "#22252f", "s": "#dfe5ee", "b": "#2f5fc4", "y": "#f2c14e", "r": "#d8342c", ".": "#00000000"}


def figure(drawing):
    picture = Image.new("RGBA", (16, 16))
    for y, row in enumerate(drawing.split()):
        for x, ink in enumerate(row):
            ImageDraw.Draw(picture).point((x, y), INKS[ink])
    return picture


def grass():
    picture, random = Image.new("RGBA", (16, 16), "#a5cf7c"), Random(1)
    draw = ImageDraw.Draw(picture)
    for _ in range(6):
        x, y = random.randrange(1, 14), random.randrange(1, 13)
        draw.line((x, y, x, y + 1), "#92c06a")
    draw.line((0, 15, 15, 15, 15, 0), "#98c370")
    return picture


def bricks():
    picture = Image.new("RGBA", (16, 16), "#3f4452")
    draw = ImageDraw.Draw(picture)
    for course in range(4):
        for x in range(-4 * (course % 2), 16, 8):
            draw.rectangle((x, 4 * course, x + 6, 4 * course + 2), "#6d7486")
            draw.line((x, 4 * course, x + 6, 4 * course), "#858c9e")
    return picture


def glaze(colour):
    picture = Image.new("RGBA", (16, 16))
    ImageDraw.Draw(picture).rectangle((0, 0, 14, 14), colour + "d8", colour)
    return picture


def main():
    FOLDER.mkdir(exist_ok=True)
    tiles = {
        "open": grass(),
        "wall": bricks(),
        "explored": glaze("#9ccdfb"),
        "frontier": glaze("#fbe08a"),
        "dead_end": glaze("#f3b3ac"),
        "path": glaze("#b3202c"),
        "start": figure(KNIGHT),
        "goal": figure(FLAG),
    }
    for name, picture in tiles.items():
        picture.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
