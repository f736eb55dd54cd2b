"""A folder of mazes beside a shell loop over the Pillow script, a second run, and ten times the mazes."""

import json
import math
import random
import shlex
from pathlib import Path

from benchmarks.harness import BASELINES, MAZEANIM, Run, medians, process, report
from PIL import Image

from mazeanim.generator import generate, save_maze

SIDE, FEW, MANY = 31, 300, 3000


def run(folder: Path) -> None:
    few, many = _mazes(folder / "few", FEW), _mazes(folder / "many", MANY)
    outputs = [folder / f"previews-{number}" for number in range(3)]
    first, second = (medians([_batch(few, out) for out in outputs]) for _ in range(2))
    loop = process("sh", _shell_loop(outputs[0], folder))
    name = f"{FEW} mazes of {SIDE}x{SIDE}"
    report(f"{name}: time", first.seconds, "s")
    report(f"{name}: speed against a shell loop over Pillow", loop.seconds / first.seconds, "x", at_least=10)
    report(f"{name}: an unchanged run against the first", second.seconds / first.seconds, "x", at_most=0.2)
    large = _batch(many, folder / "previews-many")
    each = large.seconds / MANY / (first.seconds / FEW)
    report(f"{MANY} mazes against {FEW}: time a maze", each, "x", at_most=1.2)
    report(f"{MANY} mazes against {FEW}: peak memory", large.megabytes / first.megabytes, "x", at_most=1.2)
    report(f"{MANY} mazes: peak memory of the largest process", large.megabytes, "MB")


def _mazes(folder: Path, count: int) -> Path:
    folder.mkdir()
    for seed in random.sample(range(10**9), count):
        save_maze(generate(f"{SIDE}x{SIDE}", seed=seed), folder / f"{seed}.txt")
    return folder


def _batch(mazes: Path, out: Path) -> Run:
    return process(MAZEANIM, "batch", mazes, "-o", out, "--quiet")


def _shell_loop(previews: Path, folder: Path) -> Path:
    """A script that draws each maze with as many frames as its GIF has, and at most as many pixels."""
    lines = ["set -e"]
    for entry in json.loads((previews / "report.json").read_bytes())["mazes"]:
        with Image.open(previews / entry["outputs"][0]) as gif:
            cell = math.isqrt(gif.width * gif.height) // SIDE
            command = (*BASELINES, "pillow", entry["input"], cell, gif.n_frames, folder / "baseline.gif")
        lines.append(shlex.join(map(str, command)))
    script = folder / "loop.sh"
    script.write_text("\n".join(lines) + "\n")
    return script
