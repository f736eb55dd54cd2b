"""MP4 beside imageio's writer."""

from pathlib import Path

from benchmarks.formats import compare, report_comparison
from benchmarks.harness import report


def run(folder: Path) -> None:
    result = compare(folder / "maze.mp4", "imageio-mp4", 101, 10, 600)
    report_comparison("MP4, flat, 101x101, 1920x1080, 600 frames", result, "imageio", 4, 1.2)
    report("MP4, flat, 101x101, 1920x1080, 600 frames: memory", result.megabytes, "MB")
