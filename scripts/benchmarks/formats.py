"""WebP, APNG and WebM beside the usual ways to write them, and two formats at once."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.harness import BASELINES, MAZEANIM, fresh_maze, process, report
from PIL import Image

FLAT = ("--layout", "bare", "--style", "flat")  # the picture that the baselines draw
PICTURE_FPS, VIDEO_FPS = 25, 30  # as in the baselines
VIDEO_SUFFIXES = (".mp4", ".webm")


class Comparison(NamedTuple):
    """Medians over the pairs of runs."""

    seconds: float
    megabytes: float
    speed: float  # as a multiple of the baseline's
    size: float  # likewise


def compare(
    out: Path, way: str, side: int, cell: int, frames: int, pairs: int = 5, look: Sequence[str] = FLAT
) -> Comparison:
    """Run the command and a baseline in turn, each pair on a fresh maze, to the same number of frames."""
    theirs = out.with_stem("baseline")
    figures = []
    for _ in range(pairs):
        maze = fresh_maze(out.parent, f"{side}x{side}")
        carved = "generate", f"{side}x{side}", "--seed", random.randrange(10**9)
        command, count = _command_for(carved if way == "pillow-carve" else (maze,), out, cell, frames, look)
        ours, baseline = process(*command), process(*BASELINES, way, maze, cell, count, theirs)
        figures.append((*ours, baseline.seconds / ours.seconds, out.stat().st_size / theirs.stat().st_size))
    return Comparison(*map(median, zip(*figures, strict=True)))


def _command_for(source: tuple, out: Path, cell: int, frames: int, look: Sequence[str]) -> tuple[list, int]:
    """A command that writes about `frames` frames, and the number that it really writes."""
    command = [MAZEANIM, *source, "-o", out, "--quiet", *look, "--hold", 0]
    if out.suffix in VIDEO_SUFFIXES:
        return [*command, "--size", "1920x1080", "--fps", VIDEO_FPS, "--duration", frames / VIDEO_FPS], frames
    command += ["--cell", cell, "--fps", PICTURE_FPS, "--duration"]
    ticks = frames
    for _ in range(3):  # a pause is a single frame, so the length is found by trial
        tried = [*command, ticks / PICTURE_FPS]
        process(*tried)
        with Image.open(out) as image:
            count = image.n_frames
        if count == frames:
            break
        ticks += frames - count
    return tried, count


def report_comparison(name: str, result: Comparison, baseline: str, speed: float, size: float | None) -> None:
    report(f"{name}: time", result.seconds, "s")
    report(f"{name}: speed against {baseline}", result.speed, "x", at_least=speed)
    report(f"{name}: size against {baseline}", result.size, "x", at_most=size)


def run(folder: Path) -> None:
    for name in ("WebP", "APNG"):
        for side, cell, frames in ((31, 24, 250), (101, 8, 500), (1001, 1, 500)):
            result = compare(folder / f"maze.{name.lower()}", "pillow", side, cell, frames, pairs=3)
            size = (
                None if (name, side) == ("APNG", 31) else 1
            )  # the baseline draws no markers, so it has fewer colours
            report_comparison(
                f"{name}, {side}x{side} at {cell} px, {frames} frames", result, "Pillow", 3, size
            )
    for side, cell in ((27, 40), (101, 10)):
        result = compare(folder / "maze.webm", "imageio-webm", side, cell, 180, pairs=3)
        report_comparison(f"WebM, {side}x{side}, 1920x1080, 180 frames", result, "imageio", 4, 1.2)
    slower = time_ratio(folder, "101x101", "a.webm", "a.mp4", pairs=3)
    report("the default lecture as WebM, 101x101: time against the MP4", slower, "x", at_most=2)
    report("GIF and MP4 together: time against one after the other", _together(folder), "x", at_most=1)


def time_ratio(folder: Path, size: str, name: str, other: str, pairs: int) -> float:
    ratios = []
    for _ in range(pairs):
        command = MAZEANIM, fresh_maze(folder, size), "--quiet", "-o"
        ratios.append(process(*command, folder / name).seconds / process(*command, folder / other).seconds)
    return median(ratios)


def _together(folder: Path) -> float:
    gif, mp4 = ("-o", folder / "maze.gif"), ("-o", folder / "maze.mp4")
    ratios = []
    for _ in range(5):
        command = MAZEANIM, fresh_maze(folder, "31x31"), "--quiet", "--duration", 10
        apart = process(*command, *gif).seconds + process(*command, *mp4).seconds
        ratios.append(process(*command, *gif, *mp4).seconds / apart)
    return median(ratios)
