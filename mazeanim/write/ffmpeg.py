"""Running ffmpeg so that its failures are told and it never outlives us."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

import imageio_ffmpeg

from mazeanim.errors import MazeError
from mazeanim.files import decode

_WAY_OUT = "Reinstall imageio-ffmpeg, or set IMAGEIO_FFMPEG_EXE to a working ffmpeg."
_PIPE_BYTES = 1 << 20  # the most that Linux gives by default; other systems ignore it


@contextmanager
def ffmpeg(arguments: Sequence[str]) -> Iterator[Callable[[bytes | memoryview], object]]:
    """Yield a function that feeds ffmpeg's standard input. The block ends when ffmpeg has."""
    with tempfile.TemporaryFile() as log:  # a pipe could fill and stall it
        process = _start(arguments, log)
        assert process.stdin
        fed = False
        try:
            with suppress(BrokenPipeError):
                yield process.stdin.write
                process.stdin.close()
                fed = True
            status = process.wait()
        finally:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()
        if status or not fed:
            log.seek(0)
            raise MazeError(f"ffmpeg could not write the video: {decode(log.read(500))} (status {status}).")


def _start(arguments: Sequence[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
    try:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y", *arguments]
    except RuntimeError:
        raise MazeError(f"Video needs ffmpeg, and none was found. {_WAY_OUT}") from None
    try:
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=log, pipesize=_PIPE_BYTES
        )
    except OSError as error:
        raise MazeError(f"Cannot start ffmpeg ({command[0]}): {error.strerror}. {_WAY_OUT}") from None
