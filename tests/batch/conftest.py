import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from mazeanim import cli

MAZES = {
    "solved": "#######\n#S..#.#\n#.#.#.#\n#.#..G#\n#######\n",
    "longer": "#########\n#S#...#.#\n#.#.#.#.#\n#...#..G#\n#########\n",
    "blocked": "#######\n#S..#.#\n#.#.#.#\n#.#.#G#\n#######\n",
    "empty": "",
    "broken": "#######\n#S..#.#\n#.#S#.#\n#.#..G#\n#######\n",
}

# A search that misbehaves on a maze of nine columns, in the way that is filled in.
SEARCH = """
import os, signal, time
from pathlib import Path

def search(maze):
    if maze.cols == 9:
        {trouble}
    yield "visit", maze.start
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def report(self):
        return json.loads(Path("out/report.json").read_bytes())

    @property
    def mazes(self):
        return {entry["input"]: entry for entry in self.report["mazes"]}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test works in an empty folder, outside any CI service."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "CI_PROJECT_DIR", "CI"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def put():
    """Write files; a key of MAZES stands for that maze."""

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(MAZES.get(content, content), encoding="utf-8")

    return write


@pytest.fixture
def troubled_search(put):
    def write(trouble):
        put({"mine.py": SEARCH.format(trouble=trouble)})
        return "mine.py:search"

    return write


@pytest.fixture
def git(monkeypatch):
    """Run git in the current folder, which becomes a repository. With no arguments, commit all."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(Path("no-config").absolute()))

    def run(*arguments):
        for each in [arguments] if arguments else [("add", "-A"), ("commit", "--allow-empty", "-m", "Edit")]:
            identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
            subprocess.run(["git", *identity, *each], check=True, capture_output=True)

    run("init")
    Path(".gitignore").write_text("out\npreviews\n")
    return run


@pytest.fixture
def batch(capsys):
    """Run the command into `out`, on one worker unless told otherwise."""

    def run(*arguments):
        return Ran(cli.run(["batch", "-o", "out", "--jobs", "1", *arguments]), *capsys.readouterr())

    return run
