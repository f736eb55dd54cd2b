"""Numbered frames beside a Pillow script, and one PNG beside the whole GIF."""

from pathlib import Path
from statistics import median

from benchmarks.formats import FLAT, time_ratio
from benchmarks.harness import BASELINES, MAZEANIM, fresh_maze, process, report


def run(folder: Path) -> None:
    speeds, sizes = zip(*(_frames(folder / str(number)) for number in range(5)), strict=True)
    name = "%04d.png, flat, 101x101 at 8 px, 200 frames"
    report(f"{name}: speed against Pillow", median(speeds), "x", at_least=2.5)
    report(f"{name}: size against Pillow", median(sizes), "x")
    large = process(MAZEANIM, fresh_maze(folder, "1001x1001"), "-o", folder / "large" / "%04d.png")
    report("%04d.png, default look, 1001x1001: time", large.seconds, "s")
    ratio = time_ratio(folder, "1001x1001", "a.png", "a.gif", pairs=5)
    report("a PNG of 1001x1001: time against the GIF", ratio, "x", at_most=1.2)


def _frames(folder: Path) -> tuple[float, float]:
    """Our speed and our bytes, as multiples of the baseline's."""
    maze, timing = fresh_maze(folder, "101x101"), ("--fps", 25, "--duration", 8, "--hold", 0)
    ours = process(MAZEANIM, maze, "-o", folder / "a%04d.png", *FLAT, "--cell", 8, *timing)
    theirs = process(*BASELINES, "pillow-frames", maze, 8, 200, folder / "b%04d.png")
    our_bytes, their_bytes = (sum(file.stat().st_size for file in folder.glob(f"{x}*.png")) for x in "ab")
    return theirs.seconds / ours.seconds, our_bytes / their_bytes
