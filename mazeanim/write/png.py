"""PNG stills: the last frame, or a numbered file for every tick."""

import io
import re
import shutil
import tempfile
from collections import deque
from pathlib import Path

import numpy as np
from PIL import Image

from mazeanim.base.errors import MazeError
from mazeanim.base.files import replacing
from mazeanim.model.film import Film
from mazeanim.model.maze import Bytes
from mazeanim.write import FRAME_NUMBER


def png_bytes(canvas: Bytes, palette: Bytes) -> bytes:
    """A PNG whose palette holds just the colours used."""
    image = Image.fromarray(canvas)
    used = np.array(image.histogram()) > 0
    image = image.point((used.cumsum() - used).tolist())
    image.putpalette(palette[used[: len(palette)]].tobytes())
    buffer = io.BytesIO()
    image.save(buffer, "PNG", optimize=True)
    return buffer.getvalue()


def write_png(film: Film, path: Path) -> int:
    deque(film.frames, maxlen=0)
    path.write_bytes(png_bytes(film.canvas, film.palette))
    return 1


def write_frames(film: Film, pattern: Path) -> int:
    """Write `frames/%04d.png`, numbered from 1. No older file is replaced until every frame is ready."""
    try:
        with tempfile.TemporaryDirectory(".part", ".mazeanim-", pattern.parent) as drafts:
            count = _write_numbered(film, Path(drafts))
            for number in range(1, count + 1):
                with replacing(frame_path(pattern, number)) as draft:
                    shutil.move(Path(drafts, str(number)), draft)
    except OSError as error:
        raise MazeError(f"Cannot write {pattern}: {error.strerror}. Choose another place.") from None
    return count


def frame_path(pattern: Path, number: int) -> Path:
    name = re.sub(FRAME_NUMBER, lambda slot: str(number).zfill(int(slot[1] or 0)), pattern.name)
    return pattern.with_name(name)


def _write_numbered(film: Film, folder: Path) -> int:
    import imageio.v3 as imageio

    picture = np.empty((*film.canvas.shape, 3), np.uint8)  # some video editors refuse a palette
    data, count = b"", 0
    for frame in film.frames:
        for top, left, bottom, right in frame.changed:
            area = slice(top, bottom), slice(left, right)
            pixels = film.palette.take(film.canvas[area], axis=0)
            if data and not np.array_equal(pixels, picture[area]):
                data = b""
            picture[area] = pixels
        data = data or imageio.imwrite("<bytes>", picture, extension=".png", plugin="pillow")
        while count < round(frame.end * film.fps):
            count += 1
            (folder / str(count)).write_bytes(data)
    return count
