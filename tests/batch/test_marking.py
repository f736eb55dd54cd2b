"""A whole class, through the command, with real worker processes."""

import csv
import io
import json
import shutil

import pytest
from PIL import Image
from support import SAMPLES, command

import mazeanim

MAZE = "S..#\n.#..\n...G\n"
GOOD = (SAMPLES / "my_bfs.py").read_text()
SOLVERS = {
    "alice/maze.py": GOOD,
    "alice/helper.py": "raise SystemExit('a helper is no answer')",
    "bob/maze.py": "from helper import ROUTE\ndef solve(maze):\n print('[]' * 99999)\n return ROUTE",
    "bob/helper.py": "ROUTE = 'RRRDD'",
    "carol/maze.py": "from helper import ROUTE\ndef solve(maze):\n return open('mine.txt').read() + ROUTE",
    "carol/helper.py": "ROUTE = 'RRR'",
    "carol/mine.txt": "DD",
    "digs.py": "def solve(grid, start, goal):\n grid[1][1] = 0\n return 'DRRRD'",
    "exits.py": "import os\ndef solve(maze):\n os._exit(0)",
    "hangs.py": "def solve(maze):\n while True: pass",
    "misnamed.py": "def solver(maze): pass",
    "patches.py": "import collections\ncollections.deque = None\ndef solve(maze):\n return None",
    "raises.py": "def solve(maze):\n return 1 / 0",
    "zoe.py": GOOD,
}


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def sheet(folder):
    data = (folder / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_solver_costs_only_its_own_mark(tmp_path):
    put(tmp_path, {"m.txt": MAZE, **{f"class/{name}": text for name, text in SOLVERS.items()}})
    run = command("check", "m.txt", "class", "--function", "solve", "--timeout", 2, "--json", cwd=tmp_path)
    marks = {each["answer"].removeprefix("class/"): each for each in json.loads(run.stdout)}
    assert {name: mark["verdict"] for name, mark in marks.items()} == {
        "alice/maze.py": "shortest",
        "bob/maze.py": "wrong",
        "carol/maze.py": "shortest",
        "digs.py": "wrong",
        **dict.fromkeys(("exits.py", "hangs.py", "misnamed.py", "raises.py"), "error"),
        "patches.py": "wrong",
        "zoe.py": "shortest",
    }
    assert marks["bob/maze.py"] == {
        "maze": "m.txt",
        "answer": "class/bob/maze.py",
        "verdict": "wrong",
        "moves": 5,
        "shortest": 5,
        "at": 3,
        "reason": "move 3, from 0,2 to 0,3, runs into a wall",
        "read_as": "letters UDLR",
    }
    assert marks["raises.py"]["reason"] == "line 2: ZeroDivisionError: division by zero"
    assert "after 2 s" in marks["hangs.py"]["reason"] and "'solver'" in marks["misnamed.py"]["reason"]
    assert run.returncode == 3 and "[][]" not in run.stderr and not list(tmp_path.rglob("__pycache__"))


def test_no_code_runs_unless_it_is_named(tmp_path):
    put(tmp_path, {"m.txt": MAZE, "class/a.py": "open('ran', 'w')", "class/b.txt": "DDRRR"})
    run = command("check", "m.txt", "class", cwd=tmp_path)
    assert run.returncode == 0 and "class/b.txt  shortest" in run.stdout and "--function" in run.stderr
    named = command("check", "m.txt", "class/a.py", cwd=tmp_path)
    assert named.returncode == 2 and "class/a.py:FUNCTION" in named.stderr
    assert not list(tmp_path.rglob("ran"))


def test_each_answer_meets_each_maze(tmp_path):
    put(tmp_path, {"mazes/a.txt": MAZE, "mazes/b.txt": "S#.\n##G\n", "class/al/maze.py": GOOD})
    put(tmp_path, {"class/bo/maze.py": "def solve(maze): return 'DDRRR'", "class/notes.txt": "hello"})
    marks = mazeanim.check(tmp_path / "mazes", tmp_path / "class", function="solve", output=tmp_path / "out")
    assert [mark.verdict for mark in marks] == ["shortest", "shortest", "shortest", "wrong"]
    assert [row["verdict"] for row in sheet(tmp_path / "out")] == [mark.verdict for mark in marks]
    pictures = sorted(each.relative_to(tmp_path / "out").as_posix() for each in tmp_path.rglob("*.gif"))
    assert pictures == [f"{name}/maze.py/{maze}.txt.gif" for name in ("al", "bo") for maze in "ab"]
    with pytest.raises(mazeanim.MazeError, match="answers one maze"):
        mazeanim.check(tmp_path / "mazes", tmp_path / "class/notes.txt")


def test_the_gallery_and_the_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answers = {
        "=1+1.txt": "DDRRR",
        "李雷/out.txt": "RRRDD",
        "李雷/maze.txt": MAZE,
        "<b>;@x.txt": "?",
        "README": "",
    }
    put(
        tmp_path,
        {"m.txt": MAZE, "out/marks.csv": "last year's", **{f"@class/{n}": t for n, t in answers.items()}},
    )
    marks = mazeanim.check("m.txt", "@class", output="out", theme="dark")
    assert [(row["answer"], row["verdict"], row["at"]) for row in sheet(tmp_path / "out")] == [
        ("'@class/<b>;'@x.txt", "unreadable", ""),
        ("'@class/=1+1.txt", "shortest", ""),
        ("'@class/李雷/out.txt", "wrong", "3"),
    ]
    assert (tmp_path / "out/marks.csv.1.bak").read_text() == "last year's" and marks.notes
    page = (tmp_path / "out/index.html").read_text("utf-8")
    assert "&lt;b&gt;;@x.txt" in page and page.index("runs into a wall") < page.index("no route is shorter")
    with Image.open(tmp_path / "out/李雷/out.txt.gif") as picture:
        assert picture.n_frames > 1

    shutil.rmtree(tmp_path / "@class/李雷")
    mazeanim.check("m.txt", "@class", output="out")
    assert [each.name for each in tmp_path.rglob("*.gif")] == ["=1+1.txt.gif"]


def test_standard_input_and_misuse(tmp_path):
    put(tmp_path, {"m.txt": MAZE})
    run = command("check", "m.txt", "-", "-q", input="S S E E E", cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "") and "stdin   shortest" in run.stdout
    for answers, keywords, message in (
        ((), {}, "no answer to check"),
        (("absent.txt",), {}, "no file or folder absent.txt"),
        (("DDRRR",), {"algorithm": "bfs"}, "no effect"),
        (("DDRRR",), {"timeout": 0}, "above 0"),
    ):
        with pytest.raises(mazeanim.MazeError, match=message):
            mazeanim.check(MAZE, *answers, **keywords)
