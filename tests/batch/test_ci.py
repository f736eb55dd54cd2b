import html
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from check_jsonschema import main as check_jsonschema

from mazeanim import cli
from mazeanim.batch import github
from mazeanim.batch.entries import Batch, Entry, Failure

SAMPLES = Path(__file__).parents[2] / "samples" / "ci"


@pytest.fixture
def on_github(monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")


def workflow(name, schema):
    check = ["--builtin-schema", schema, str(SAMPLES / name)]
    with pytest.raises(SystemExit) as verdict:
        check_jsonschema(check)
    assert verdict.value.code == 0
    return yaml.safe_load((SAMPLES / name).read_text())


def run_line(lines):
    (line,) = (line for line in lines if line.startswith("mazeanim "))
    return cli.run(shlex.split(line)[1:])


def test_the_github_workflow_fails_on_a_lost_path_and_uploads_the_page(put, on_github, capsys):
    steps = workflow("github.yml", "vendor.github-workflows")["jobs"]["previews"]["steps"]
    put({"mazes/a.txt": "blocked"})
    assert run_line(step.get("run", "") for step in steps) == 3
    restored, saved, uploaded = (step["with"]["path"] for step in steps if "path" in step.get("with", {}))
    assert restored == saved and Path(saved, "a.txt.gif").exists()
    assert "data:image/gif" in Path(uploaded).read_text(encoding="utf-8")
    assert "::error file=mazes/a.txt," in capsys.readouterr().out
    assert f"```text\n{Path('mazes/a.txt').read_text()}```" in Path("summary.md").read_text()


def test_the_gitlab_workflow_attaches_pictures_that_it_uploads(put):
    job = workflow("gitlab.yml", "vendor.gitlab-ci")["maze-previews"]
    put({"mazes/a&b.txt": "solved", "mazes/c\x01.txt": "empty", "mazes/d.txt": "blocked"})
    assert run_line(job["script"]) == 1
    suite = ElementTree.parse(job["artifacts"]["reports"]["junit"]).find("testsuite")
    assert [suite.get(count) for count in ("tests", "errors", "failures")] == ["3", "1", "1"]
    assert [[part.tag for part in case] for case in suite] == [
        ["system-out"],
        ["error"],
        ["failure", "system-out"],
    ]
    picture = re.fullmatch(r"\[\[ATTACHMENT\|(.+)]]", suite[0].findtext("system-out"))[1]
    assert picture == "previews/a&b.txt.gif" and Path(picture).exists()
    assert picture.startswith(*job["artifacts"]["paths"]) and picture.startswith(*job["cache"]["paths"])


@pytest.mark.parametrize("junit", ["m/a.txt", "out/index.html", "m"])
def test_junit_replaces_no_input_and_no_page(put, batch, junit):
    put({"m/a.txt": "solved"})
    ran = batch("m", "--junit", junit)
    assert ran.status == 1 and "--junit" in ran.err
    assert Path("m/a.txt").read_text().startswith("###")


def test_junit_replaces_no_other_maze(put, batch):
    put({"m/a.txt": "solved", "other.txt": "solved"})
    assert batch("m", "--junit", "other.txt").status == 1
    assert Path("other.txt").read_text().startswith("###")


def test_names_become_neither_commands_nor_markup(put, batch, on_github, monkeypatch):
    odd = "a\n::warning::x ##[error]|<b>[c](d),`@e%0A.txt"
    put({f"m/{odd}": "empty", "m/b.txt": "broken", "m/c.txt": "```\n::stop-commands::x\n"})
    monkeypatch.setenv("GITHUB_WORKSPACE", str(Path.cwd()))
    ran = batch(str(Path("m").absolute()))
    first, second, _ = ran.out.splitlines()
    assert first.startswith(
        "::error file=m/a%0A%3A%3Awarning%3A%3Ax ##[error]|<b>[c](d)%2C`@e%250A.txt,line=1,"
    )
    assert second.startswith("::error file=m/b.txt,line=3,")
    assert "##[" not in ran.err and not re.search(r"(?m)^\s*::", ran.err)
    summary = Path("summary.md").read_text()
    assert "<b>" not in summary and "````text\n```\n" in summary
    row = next(line for line in summary.splitlines() if line.startswith("| <code>"))
    assert row.count("|") == 8 and not set("[`@") & set(row)
    assert odd.replace("\n", "\\n") in html.unescape(row)


@pytest.mark.parametrize("room", [github.SUMMARY_BYTES, 5000])
def test_the_summary_stays_within_its_room(room):
    failure = Failure("迷" * 2000, drawing="#" * 8000)
    mazes = tuple(Entry(f"{'迷宫' * 30}{index}.txt", str(index), failure=failure) for index in range(6000))
    summary = github.summary(Batch(Path("out"), mazes, (), False), room)
    assert room * 0.9 < len(summary.encode()) <= room <= 2**20
    assert summary.startswith("## 6,000 mazes: 6,000 failed")
    assert f"{6000 - summary.count('| failed |'):,} more mazes" in summary
