"""SVG and PDF: the still as shapes and text."""

import re
from collections import deque
from itertools import pairwise
from pathlib import Path

import matplotlib.style

from mazeanim.paint.layout.show import Show
from mazeanim.paint.surface import Box, Text
from mazeanim.paint.text import printable
from mazeanim.write.figure.board import draw_board
from mazeanim.write.figure.pen import Pen

# Over matplotlib's defaults, whatever the user's matplotlibrc says. The salt fixes the SVG's ids.
_STYLE = "default", {"svg.hashsalt": "mazeanim", "path.simplify": False, "path.snap": False}


def write_svg(show: Show, path: Path) -> int:
    svg = _saved(show, "svg", Date=None).decode()
    in_points = r'width="([\d.]+)pt" height="([\d.]+)pt"'
    svg = re.sub(in_points, r'width="\1" height="\2" role="img"', svg, count=1)  # as large as the PNG
    path.write_bytes(re.sub(r"M( [-\d.]+){2}( \nL( [-\d.]+){2})+ \n", _shortened, svg).encode())
    return 1


def write_pdf(show: Show, path: Path) -> int:
    path.write_bytes(_saved(show, "pdf", CreationDate=None))
    return 1


def _shortened(lines: re.Match[str]) -> str:
    """A chain of straight lines in about a third of the characters."""
    words = lines[0].split()
    points = pairwise(zip(words[1::3], words[2::3], strict=True))
    return f"M{words[1]} {words[2]}" + "".join(
        f"H{x}" if y == last_y else f"V{y}" if x == last_x else f"L{x} {y}"
        for (last_x, last_y), (x, y) in points
    )


def _saved(show: Show, format: str, **metadata: None) -> bytes:
    with matplotlib.style.context(_STYLE):
        return _drawn(show).saved(format, Title=printable(show.subject.alt()), **metadata)


def _drawn(show: Show) -> Pen:
    picture, still = show.laid_out(), show.clock.still()
    deque(picture.frames(still), maxlen=0)
    pen = Pen(picture.surface)
    for mark in picture.surface.marks:
        if isinstance(mark, Box):
            pen.box(*mark)
        elif isinstance(mark, Text):
            pen.text(*mark)
        else:
            pen.pixels(*mark)
    for board, moments in zip(picture.boards, still.moments, strict=True):
        draw_board(pen, board, moments)
    return pen
