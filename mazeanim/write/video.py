"""MP4 and WebM: changed frames go to ffmpeg with their times, and it repeats them to a constant rate."""

import base64
import struct
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil
from pathlib import Path

from mazeanim.model.film import Film
from mazeanim.write.ffmpeg import ffmpeg
from mazeanim.write.yuv import YuvFrame

_TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
_KEYFRAME_SECONDS = 10  # a seek decodes at most this much

# Flat colour needs a fixed quantiser and no search for motion. Colour is kept a little finer than usual,
# since pale fills differ in little else, and fixed threads give the same bytes on every machine.
_X264 = (
    "qp=26:chroma-qp-offset=-2:bframes=0:aq-mode=0:scenecut=0:weightp=0:subme=0:threads=3:sync-lookahead=0"
)
_MP4 = f"-c:v libx264 -preset superfast -x264-params {_X264} -movflags +faststart -f mp4"
# The quantiser is fixed here too. The bit rate never binds, but only under one does libvpx skip still blocks.
_WEBM = (
    "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -tune-content screen -row-mt 1 -lag-in-frames 0 "
    "-tile-columns 0 -frame-parallel 0 -b:v 100M -minrate 100M -maxrate 100M -qmin 32 -qmax 32 -f webm"
)


def write_mp4(film: Film, path: Path) -> int:
    return _write_video(film, path, _MP4.split())


def write_webm(film: Film, path: Path) -> int:
    return _write_video(film, path, _WEBM.split())


def _write_video(film: Film, path: Path, encoding: Sequence[str]) -> int:
    height, width = film.canvas.shape
    rate = Fraction(film.fps).limit_denominator(100_000)
    count = round(film.duration * film.fps)
    filters = f"{_TAGS},fps={rate},trim=end_frame={count}"
    arguments = ["-f", "ivf", "-i", "pipe:0", *_chapters(film), "-vf", filters, *encoding]
    arguments += ["-g", str(ceil(_KEYFRAME_SECONDS * rate)), "-fflags", "+bitexact"]
    picture = YuvFrame(film.canvas, film.palette)
    with ffmpeg(arguments, path) as feed:

        def send(tick: int) -> None:
            feed(struct.pack("<IQ", picture.data.size, tick))
            feed(picture.data.data)

        # IVF is the plainest container that gives raw frames a time.
        feed(struct.pack("<4s2H4s2H2I8x", b"DKIF", 0, 32, b"I420", width, height, *rate.as_integer_ratio()))
        for frame in film.frames:
            if frame.changed:
                picture.update(frame.changed)
                send(round(frame.start * film.fps))
        send(count)  # tells when the last frame ends, and is trimmed off
    return count


def _chapters(film: Film) -> list[str]:
    """Arguments that add the chapters that last: their times as a second input, their titles as they are."""
    times = [round(1000 * chapter.start) for chapter in film.chapters] + [round(1000 * film.duration)]
    spans: list[str] = []
    titles = []
    for chapter, (start, end) in zip(film.chapters, pairwise(times), strict=True):
        if start < end:
            titles += [f"-metadata:c:{len(spans)}", "title=" + chapter.title.replace("\0", "")]
            spans.append(f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\n")
    listing = base64.b64encode(b";FFMETADATA1\n" + "".join(spans).encode()).decode()
    return ["-f", "ffmetadata", "-i", f"data:text/plain;base64,{listing}", *titles] if spans else []
