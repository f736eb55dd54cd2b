"""How time and memory grow with cells and frames, the awkward shapes, and start-up."""

import sys
from pathlib import Path

from benchmarks.harness import MAZEANIM, Run, fresh_maze, medians, process, report, seconds_of

import mazeanim


def _measured(*arguments: object, runs: int = 3) -> Run:
    return medians([process(MAZEANIM, *arguments) for _ in range(runs)])


def _drawn(path: Path, rows: list[str]) -> Path:
    wall = "#" * (len(rows[0]) + 2)
    path.write_text("\n".join([wall, *(f"#{row}#" for row in rows), wall]))
    return path


def _awkward(folder: Path, side: int) -> dict[str, Path]:
    floor = ["S" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "G"]
    bends = "#" * (side - 1) + ".", "." + "#" * (side - 1)
    corridor = [bends[row // 2 % 2] if row % 2 else line for row, line in enumerate(floor)]
    return {
        "open room": _drawn(folder / "room.txt", floor),
        "one corridor": _drawn(folder / "corridor.txt", corridor),
        "no path": _drawn(folder / "shut.txt", [*floor[:-2], "#" * side, floor[-1]]),
    }


def run(folder: Path) -> None:
    gif = folder / "a.gif"
    small, middle, large, huge = (fresh_maze(folder, f"{side}x{side}") for side in (31, 633, 2001, 4001))
    python = medians([process(sys.executable, "-c", "") for _ in range(9)]).seconds
    report("Python alone", python, "s")
    for name, arguments in (
        ("--version", ["--version"]),
        ("--help", ["--help"]),
        ("solve, 31x31", ["solve", small]),
    ):
        report(name, _measured(*arguments, runs=9).seconds, "s")
    report("default GIF, 31x31", _measured(small, "-o", gif, runs=9).seconds, "s")
    mazeanim.animate(small, gif)
    report("default GIF, 31x31, from Python", seconds_of(lambda: mazeanim.animate(small, gif)), "s")

    # --no-goal, so that the search covers the maze however early it would meet the goal.
    runs = {maze: _measured(maze, "-o", gif, "--no-goal") for maze in (middle, large, huge)}
    for name, maze, times in (("2001x2001", large, 1), ("4001x4001", huge, 4)):
        report(f"default GIF, all of {name}: time", runs[maze].seconds, "s", at_most=3 * times)
        report(f"default GIF, all of {name}: memory", runs[maze].megabytes, "MB", at_most=300 * times)
    report("ten times the cells: time", runs[large].seconds / runs[middle].seconds, "x", at_most=10)
    for algorithm in ("bfs", "astar"):
        each = _measured(large, "-o", gif, "-a", algorithm)
        report(f"default GIF, 2001x2001, {algorithm}: time", each.seconds, "s")
        report(f"default GIF, 2001x2001, {algorithm}: memory", each.megabytes, "MB")

    shapes = _awkward(folder, 999) | {"3x3000 strip": fresh_maze(folder, "3x3000")}
    for name, maze in shapes.items():
        for algorithm in ("dfs", "bfs"):
            report(
                f"default GIF, {name}, {algorithm}", _measured(maze, "-o", gif, "-a", algorithm).seconds, "s"
            )

    (folder / "frames").mkdir()
    maze = fresh_maze(folder, "101x101")
    for name in ("a.gif", "a.webp", "a.apng", "a.mp4", "a.webm", "frames/%05d.png"):
        look = "-o", folder / name, "--layout", "blog", "--cell", 4, "--fps", 25, "--duration"
        short, long = (_measured(maze, *look, seconds, runs=1) for seconds in (12, 120))
        report(f"ten times the frames, {name}: memory", long.megabytes / short.megabytes, "x", at_most=1.2)
