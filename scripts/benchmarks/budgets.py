"""--max-bytes on new mazes and budgets: how many encodes it takes, and how much of the budget it uses."""

import random
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

from benchmarks.harness import report

import mazeanim
from mazeanim.export.render import Render


def run(folder: Path) -> None:
    for name, suffixes, count, settings in (
        ("GIF, WebP and APNG", ("gif", "webp", "apng"), 60, {}),
        ("lectures as MP4", ("mp4",), 10, {"duration": 10}),
    ):
        results = [_one(folder / f"a.{random.choice(suffixes)}", settings) for _ in range(count)]
        encodes, used = zip(*results, strict=True)
        report(
            f"{name}: met in three encodes at most",
            100 * mean(each <= 3 for each in encodes),
            "%",
            at_least=70,
        )
        report(
            f"{name}: ending above 75% of the budget",
            100 * mean(each > 0.75 for each in used),
            "%",
            at_least=80,
        )
        report(f"{name}: the median share of the budget", 100 * median(used), "%")


def _one(path: Path, settings: dict) -> tuple[int, float]:
    side = random.choice([15, 21, 31, 51, 101, 201, 501])
    maze = mazeanim.generate((side, side), method=random.choice(["backtracker", "prim", "scatter"]))
    trace = mazeanim.solve(maze, algorithm=random.choice(["dfs", "bfs"]))
    budget = int(mazeanim.animate(trace, path, **settings).outputs[0].bytes * random.uniform(0.25, 0.95))
    with patch.object(Render, "write", autospec=True, side_effect=Render.write) as write:
        (output,) = mazeanim.animate(trace, path, max_bytes=budget, **settings).outputs
    return write.call_count, output.bytes / budget
