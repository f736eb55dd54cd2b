"""The targets of scripts/fuzz. Each hands its bytes to the public API as a file."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "samples"
CLASSIC = SAMPLES / "classic.txt"

instrumenting = atheris.instrument_imports(include=["mazeanim"])
instrumenting.__enter__()  # for good, since the package imports its parsers on first use

import mazeanim  # noqa: E402
from mazeanim.options import Options, read_config  # noqa: E402
from mazeanim.theme import load_theme  # noqa: E402


def maze_seeds(scratch):
    mazeanim.animate(CLASSIC, scratch / "a.png", layout="bare", cell=4, steps=":1")
    examples = (ROOT / "docs" / "formats.md").read_bytes().split(b"```")[1::2]
    files = [*SAMPLES.glob("*.txt"), scratch / "a.png"]
    return [file.read_bytes() for file in files] + [example.partition(b"\n")[2] for example in examples]


def trace_seeds(scratch):
    for algorithm in ("dfs", "backtrack", "astar", "bidirectional"):
        mazeanim.solve(["S..", ".#.", "#.G"], algorithm=algorithm).save(scratch / "t.jsonl")
        yield (scratch / "t.jsonl").read_bytes()


def told(trace, file):
    """Events that pass the parser must also paint and narrate."""
    mazeanim.animate(
        trace, file.with_suffix(".vtt"), probes=any(each.event == "probe" for each in trace.events)
    )
    mazeanim.animate(trace, file.with_suffix(".gif"), layout="bare", cell=8, duration=1)


TARGETS = {
    "maze": (mazeanim.load, maze_seeds),
    "trace": (lambda file: told(mazeanim.solve(file), file), trace_seeds),
    "events": (
        lambda file: told(mazeanim.solve(["S..", ".#.", "#.G"], events=file), file),
        lambda scratch: [seed.partition(b"\n")[2] for seed in trace_seeds(scratch)],
    ),
    "theme": (
        lambda file: load_theme(Options(theme=file)),
        lambda _: [(SAMPLES / "theme.toml").read_bytes()],
    ),
    "config": (
        lambda file: read_config(file).options_for("a.txt"),
        lambda _: [
            (SAMPLES / "tactics.toml").read_bytes(),
            b'start = "1,2"\nsize = [8, 6]\nsteps = "1:2"\nmax-bytes = "2MB"',
            b'[files."*"]\norder = "RDLU"\nfps = 2.5',
        ],
    ),
}


def main(target, seconds):
    run, seeds = TARGETS[target]
    with tempfile.TemporaryDirectory() as folder:
        scratch, corpus = Path(folder), Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds(scratch)):
            (corpus / str(number)).write_bytes(seed)

        def attempt(data):
            (scratch / "input.txt").write_bytes(data)
            with suppress(mazeanim.MazeError):
                run(scratch / "input.txt")

        atheris.Setup(
            [target, str(corpus), f"-max_total_time={seconds}", "-timeout=10", "-max_len=4096"], attempt
        )
        atheris.Fuzz()


main(*sys.argv[1:])
