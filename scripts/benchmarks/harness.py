"""Timing of whole processes and of calls, and the report of figures against targets."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

MAZEANIM = Path(sys.executable).with_name("mazeanim")
BASELINES = (sys.executable, Path(__file__).with_name("baselines.py"))
missed: list[str] = []

# A child starts with its parent's peak memory, so a small process stands between.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory of the largest process


def process(*command: object) -> Run:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(launch[4:])} failed:\n{done.stderr}")
    seconds, peak = done.stdout.split()[-2:]
    return Run(float(seconds), int(peak) / 1e6)


def seconds_of(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def medians(runs: list[Run]) -> Run:
    return Run(*map(median, zip(*runs, strict=True)))


def fresh_maze(folder: Path, size: str, *options: object, suffix: str = ".txt") -> Path:
    """A newly generated maze. Its name holds the seed."""
    seed = random.randrange(10**9)
    path = folder / f"{size}-{seed}{suffix}"
    process(MAZEANIM, "generate", size, "--seed", seed, "-o", path, *options)
    return path


def report(
    name: str, value: float, unit: str, at_least: float | None = None, at_most: float | None = None
) -> None:
    """Print a figure and, where it has a target, whether that is met."""
    verdict = ""
    if at_least is not None or at_most is not None:
        met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
        target = f"at least {at_least:g}" if at_most is None else f"at most {at_most:g}"
        verdict = f"{target}: {'met' if met else 'MISSED'}"
        if not met:
            missed.append(name)
    figure = f"{value:.3g}" if value < 1000 else f"{value:.0f}"
    print(f"  {name:<72} {figure:>7} {unit:<4} {verdict}", flush=True)
