"""Run each named group's `run(folder)` in a scratch folder. The exit status is 1 if a target is missed."""

import compileall
import importlib
import sys
import tempfile
from pathlib import Path

from benchmarks import harness

HERE = Path(__file__).parent
GROUPS = sorted({file.stem for file in HERE.glob("*.py")} - {"__main__", "baselines", "harness"})

compileall.compile_dir(HERE.parents[1] / "mazeanim", quiet=1)  # as an installed package is
for group in sys.argv[1:] or GROUPS:
    if group not in GROUPS:
        sys.exit(f"There is no group {group!r}. Choose from {', '.join(GROUPS)}.")
    print(f"\n{group}")
    with tempfile.TemporaryDirectory() as folder:
        importlib.import_module(f"benchmarks.{group}").run(Path(folder))
print(f"\n{len(harness.missed)} targets missed")
sys.exit(bool(harness.missed))
