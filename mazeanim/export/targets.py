"""Checks that an output can be written, made before any long work."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mazeanim.base import limits
from mazeanim.base.errors import MazeError, UsageError
from mazeanim.options import THEMES, TILE_SUFFIXES, Options
from mazeanim.write import FRAME_NUMBER, FRAMES, format_of

LEAST_VIDEO_SIDE = 48


def video_side(pixels: int) -> int:
    """The least side from that one up that video can have."""
    return max(pixels + pixels % 2, LEAST_VIDEO_SIDE)


def files_named_by(options: Options) -> Iterator[Path]:
    """The inputs besides the maze."""
    yield from filter(None, (options.events, options.font))
    if options.theme not in THEMES:
        yield Path(options.theme)
    yield from (Path(name.rpartition(":")[0]) for name in options.algorithm or () if ":" in name)
    if options.tiles and options.tiles.is_dir():
        yield from sorted(file for file in options.tiles.iterdir() if file.suffix.lower() in TILE_SUFFIXES)


def check_target(target: Path, inputs: Iterable[Path], is_pattern: bool = False, option: str = "-o") -> None:
    """Refuse a place that cannot be written, or that holds an input."""
    folder = Path(os.path.realpath(target)).parent
    if is_pattern and not os.path.lexists(folder):
        folder = folder.parent  # the frames' own folder is made for them
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises for a name that is too long)
        raise MazeError(f"Cannot write {target}: there is no folder {target.parent}. Make it first.")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise MazeError(
            f"Cannot write {target}: its folder is read-only. Choose another place with {option}."
        )
    if os.path.exists(target) and not os.path.isfile(target):  # noqa: PTH110, PTH113
        raise MazeError(f"Cannot write {target}: it is a folder or a device. Name a file with {option}.")
    if os.access(target, os.F_OK) and not os.access(target, os.W_OK):
        raise MazeError(f"Cannot write {target}: it is read-only. Name another file with {option}.")
    for source in inputs:
        name = target.name
        if is_pattern and re.fullmatch(
            r"\d+".join(map(re.escape, re.split(FRAME_NUMBER, name)[::2])), source.name
        ):
            name = source.name
        if _is_same(target.with_name(name), source):
            raise MazeError(
                f"Writing {target} would overwrite the input {source}. Name another file with {option}."
            )


def _is_same(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False


def check_outputs(targets: Sequence[Path], inputs: Sequence[Path], options: Options) -> None:
    seconds = max(options.duration or 0, options.hold or 0)
    limits.check(seconds, limits.SECONDS, "seconds in the animation", "Give a shorter --duration or --hold.")
    places = [os.path.realpath(target) for target in targets]
    for target, place in zip(targets, places, strict=True):
        format = format_of(target)
        if places.count(place) > 1:
            raise UsageError(f"-o names {target} twice. Give each output once.")
        check_target(target, inputs, format is FRAMES)
        check_format(target, options)


def check_format(target: Path, options: Options) -> None:
    """Refuse options that the target's format cannot honour."""
    format = format_of(target)
    if (options.fps or 0) > format.most_fps and "fps" not in format.unused:
        raise UsageError(
            f"Players show at most {format.most_fps} frames a second of {target.suffix}. "
            f"Give --fps {format.most_fps} or less."
        )
    if format.kind == "video" and options.size and tuple(map(video_side, options.size)) != options.size:
        width, height = map(video_side, options.size)
        raise UsageError(
            f"Video needs even sides of {LEAST_VIDEO_SIDE} pixels or more. Give --size {width}x{height}."
        )
    if format is FRAMES and options.max_bytes:
        raise UsageError(f"--max-bytes is for one file, and {target} is many. Use --max-frames or --size.")
