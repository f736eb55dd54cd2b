"""Text as masks. Phrases are drawn once and digits one by one, so a changing number costs no drawing."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazeanim.model.maze import Bytes

FULL = 8  # in a mask, a pixel that is wholly covered
LEAST_SIZE = 9  # pixels; smaller text cannot be read


class Type(NamedTuple):
    size: int
    face: str = "regular"  # or "bold" or "mono"
    font: Path | None = None  # the user's

    @property
    def height(self) -> int:
        """Of a line, with room for accents and tails."""
        return round(self.size * 1.36)

    @property
    def baseline(self) -> int:
        return round(self.size * 1.04)

    @property
    def bearing(self) -> int:
        """How far ink may reach past either end of a line."""
        return self.size // 6 + 1

    def scaled(self, scale: int) -> "Type":
        return self._replace(size=self.size * scale)

    def mask(self, text: str) -> Bytes:
        """One line, with `bearing` added on each side."""
        return _line(text, self)

    def width(self, text: str) -> int:
        return round(sum(_piece(piece, self)[1] for piece in _pieces(text)))

    def shrunk(self, text: str, width: int) -> "Type":
        """The largest size up to this one at which the line fits."""
        kind = self
        while kind.size > 1 and (needed := kind.width(text)) > width:
            kind = kind._replace(size=max(min(kind.size - 1, kind.size * width // needed + 1), 1))
        return kind

    def wrapped(self, text: str, width: int) -> list[str]:
        """Lines that break at spaces, between Chinese characters, or anywhere in a word too long to fit."""
        lines = []
        for paragraph in text.splitlines() or [""]:
            if self.width(paragraph) <= width:
                lines.append(paragraph)
                continue
            line, used = "", 0.0
            for word in re.findall(r"\(\d+, \d+\)\S? *|[⺀-鿿][，。：、]?|[^⺀-鿿 ]+ *| +", paragraph):
                for part in word if self.width(word.rstrip()) > width else [word]:
                    if line and used + self.width(part.rstrip()) >= width:
                        lines.append(line.rstrip())
                        line, used = "", 0
                    line, used = line + part, used + self.width(part) + 0.5
            lines.append(line.rstrip())
        return lines

    def fitted(self, text: str, width: int, height: int) -> tuple["Type", list[str]]:
        """The largest size up to this one at which the wrapped text fits the box, and its lines."""
        kind = self
        if width < self.width(text) < width * 1.1 and "\n" not in text:  # better than a word left over
            kind = self.shrunk(text, width)
        while len(lines := kind.wrapped(text, width)) * kind.height > height and kind.size > 1:
            kind = kind._replace(size=kind.size * 9 // 10)
        return kind, lines


def centred_text(text: str, kind: Type, shape: tuple[int, int], centre: tuple[float, float]) -> Bytes:
    """A mask of `shape` with the middle of the text's ink at `centre`, moved or cut to stay inside."""
    mask, placed = kind.mask(text), np.zeros(shape, np.uint8)
    rows, cols = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    if len(rows):
        ink = mask[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1][: shape[0], : shape[1]]
        top, left = (
            min(max(int(middle - length / 2), 0), room - length)
            for middle, length, room in zip(centre, ink.shape, shape, strict=True)
        )
        placed[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return placed


def _pieces(text: str) -> list[str]:
    if not text.isascii() and any(unicodedata.bidirectional(each) in ("R", "AL") for each in text):
        return [text]  # right-to-left text is ordered as a whole
    return re.findall("[0-9]|[^0-9]+", text)


@lru_cache(maxsize=512)
def _line(text: str, kind: Type) -> Bytes:
    pieces = [_piece(piece, kind) for piece in _pieces(text)]
    line = np.zeros((kind.height, round(sum(advance for _, advance in pieces)) + 2 * kind.bearing), np.uint8)
    pen = 0.0
    for mask, advance in pieces:
        area = line[:, round(pen) : round(pen) + mask.shape[1]]
        np.maximum(area, mask[:, : area.shape[1]], out=area)
        pen += advance
    return line


@lru_cache(maxsize=2048)
def _piece(text: str, kind: Type) -> tuple[Bytes, float]:
    """Its mask and its advance."""
    from PIL import Image, ImageDraw

    from mazeanim.paint.fonts import font_runs, open_font

    runs = [
        (open_font(file, kind.size), run) for file, run in font_runs(printable(text), kind.face, kind.font)
    ]
    advances = [font.getlength(run) for font, run in runs]
    picture = Image.new("L", (round(sum(advances)) + 2 * kind.bearing, kind.height))
    for index, (font, run) in enumerate(runs):
        pen = kind.bearing + round(sum(advances[:index]))
        is_borrowed = font.path != str(kind.font) and "bold" not in str(font.getname()[1]).lower()
        stroke = kind.size / 60 if kind.face == "bold" and is_borrowed else 0  # stands in for a bold face
        ImageDraw.Draw(picture).text((pen, kind.baseline), run, 255, font, anchor="ls", stroke_width=stroke)
    return ((np.asarray(picture, np.uint16) * FULL + 127) // 255).astype(np.uint8), sum(advances)


def printable(text: str) -> str:
    """Control characters have no glyph, so they become spaces; accents join their letters."""
    return re.sub("[\0-\x1f\x7f-\x9f]", " ", unicodedata.normalize("NFC", text))
