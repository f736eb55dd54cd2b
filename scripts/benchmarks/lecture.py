"""A minute of 1080p video at 30 frames a second, against real time."""

from pathlib import Path

from benchmarks.harness import MAZEANIM, fresh_maze, medians, process, report


def run(folder: Path) -> None:
    for name, size, options, target in (
        ("lecture, 15x15", "15x15", (), 12),
        ("four searches side by side, 61x61", "61x61", ("-a", "dfs,bfs,astar,greedy"), 10),
        ("lecture, 101x101", "101x101", (), None),
    ):
        runs = [
            process(MAZEANIM, fresh_maze(folder, size), "-o", folder / "a.mp4", "--duration", 60, *options)
            for _ in range(3)
        ]
        report(f"{name}: speed against real time", 60 / medians(runs).seconds, "x", at_least=target)
