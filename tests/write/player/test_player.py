"""The player in a real browser: its pictures against the other formats', and its controls."""

import base64
import io
from html import escape
from pathlib import Path

import decoding
import matplotlib
import numpy as np
import pytest
from PIL import Image

import mazeanim
from mazeanim.base import limits
from mazeanim.scene.commentary.search import SearchCommentary
from mazeanim.theme import built_in

SAMPLES = Path(__file__).parents[3] / "samples"
CLASSIC = SAMPLES / "classic.txt"

# What the page says at each of the stops.
SAID = """stops => stops.map(stop => {
    const position = document.getElementById("position");
    position.value = stop;
    position.dispatchEvent(new Event("input"));
    const texts = selector => [...document.querySelectorAll(selector)].map(each => each.textContent);
    return [".sentence", ".entries li", ".more", "[aria-current]", "dd", "#step"].map(texts);
})"""


@pytest.fixture
def player(page, tmp_path):
    """Opens the player of a maze, paused at its start unless motion is wanted."""

    def opened(maze=CLASSIC, motion="reduce", **options):
        mazeanim.animate(maze, tmp_path / "maze.html", **options)
        page.emulate_media(reduced_motion=motion)
        page.goto((tmp_path / "maze.html").as_uri())
        page.wait_for_selector("#play:enabled")
        return page

    return opened


@pytest.fixture
def still(tmp_path):
    def painted(maze=CLASSIC, **options):
        mazeanim.animate(maze, tmp_path / "maze.png", **options)
        return decoding.last_frame(tmp_path / "maze.png").pixels

    return painted


def canvas(page):
    data = page.evaluate("document.querySelector('canvas').toDataURL()").partition(",")[2]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))


def stop(page):
    return int(page.input_value("#position"))


def last_stop(page):
    return int(page.get_attribute("#position", "max"))


def is_playing(page):
    return page.get_attribute("#play", "aria-label") == "Pause"


def with_own_time(page):
    """Time stands still until the test runs `page.clock`."""
    page.clock.install(time=0)
    page.clock.pause_at(1000)


@pytest.mark.parametrize(
    ("maze", "options"),
    [
        ("classic.txt", {}),
        ("classic.txt", {"steps": "10:20", "probes": True, "theme": "dark"}),
        ("classic.txt", {"layout": "bare", "style": "flat", "size": "300x200"}),
        ("no-path.txt", {"layout": "blog", "title": "No way", "theme": "print"}),
        ("thin.txt", {"algorithm": "dfs,bidirectional,greedy"}),
        ("thin.txt", {"algorithm": "dfs,astar", "steps": ":100"}),
        ("costs.txt", {"costs": True, "diagonal": True, "algorithm": "dijkstra"}),
        ("tactics.txt", {"config": SAMPLES / "tactics.toml"}),
        (mazeanim.generate("121x121", seed=1), {"size": "120x120"}),
    ],
)
def test_the_last_picture_is_the_png(player, still, maze, options):
    maze = SAMPLES / maze if isinstance(maze, str) else maze
    page = player(maze, **options)
    first = canvas(page)
    page.keyboard.press("End")
    assert np.array_equal(canvas(page), still(maze, **options))
    page.keyboard.press("Home")
    assert np.array_equal(canvas(page), first)


def test_a_large_maze_is_a_small_file_that_is_exact_in_both_directions(player, still, tmp_path):
    trace = mazeanim.solve(mazeanim.generate("201x201", seed=2))
    page = player(trace)
    assert (tmp_path / "maze.html").stat().st_size < 200_000
    assert last_stop(page) == len(trace.kinds) + 1
    for step in (trace.steps - 1, 7, trace.steps // 2):
        page.fill("#position", str(step + 1))
        page.click("#back")
        assert page.inner_text("#step") == f"step {step} of {trace.steps}"
        assert np.array_equal(canvas(page), still(trace, steps=(1, step)))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"max_moves": 20},
        {"algorithm": "astar", "diagonal": True},
        {"algorithm": "bidirectional"},
        {"algorithm": f"{SAMPLES / 'my_dfs.py'}:search"},
    ],
)
def test_every_event_is_told_as_in_the_lecture(player, options):
    trace = mazeanim.solve(CLASSIC, **options)
    page, story = player(trace), SearchCommentary(trace.with_probes(), built_in().words)
    events = len(story.trace.kinds)
    assert last_stop(page) == events + 1
    stops = list(range(events + 1, -1, -1))
    for at, (sentence, entries, more, lit, counts, step) in zip(
        stops, page.evaluate(SAID, stops), strict=True
    ):
        position = min(at, events)
        remark = story.closing() if at > events else story.remark(position)
        listing = story.structure.at(position, max(len(entries), 5))
        hidden = listing.size - len(entries)
        assert sentence == [remark.sentence]
        assert entries == [" ".join(entry) for entry in listing.entries]
        assert more == [f"+ {hidden} more" if hidden else ""]
        assert lit == ([] if remark.line is None else [story.code[remark.line]])
        assert counts == [str(count) for count in (*story.counts(position), listing.size)]
        assert step == [f"step {story.step(position)} of {trace.steps}"]


def test_events_that_stop_early_and_have_no_structure(player, tmp_path):
    cells = "[0, 0]", "[0, 1]", "[1, 0]"
    (tmp_path / "own.jsonl").write_text("".join(f'{{"event": "visit", "cell": {cell}}}\n' for cell in cells))
    page = player(events=tmp_path / "own.jsonl")
    sentences = [said[0][0] for said in page.evaluate(SAID, [3, 4])]
    assert sentences == ["Visit (1, 0).", "The events stop here: the search is unfinished."]
    assert page.locator(".structure").count() == 0


def test_searches_step_together(player):
    page = player(algorithm="dfs,bfs", layout="blog")
    said = [each[0] for each in page.evaluate(SAID, [1, 2])]
    assert said == [["Start at (0, 0)."] * 2, ["Start at (0, 0).", "Start at (0, 0). Add (1, 0)."]]


def test_a_very_long_search_says_that_it_skips(player, still, monkeypatch):
    trace = mazeanim.solve(mazeanim.generate("151x151", seed=1), no_goal=True)
    monkeypatch.setattr(limits, "PLAYER_EVENTS", 1000)
    page = player(trace)
    assert "passes 3 events" in page.inner_text(".note")
    page.fill("#position", "1000")
    assert np.array_equal(canvas(page), still(trace, steps=":3000"))


def test_mouse_touch_and_keys(player):
    page = player()
    end, press = last_stop(page), page.keyboard.press
    for act, target, expected in (
        (press, "ArrowLeft", 0),
        (page.click, "#forward", 1),
        (page.tap, "#forward", 2),
        (press, "ArrowRight", 3),
        (press, "Shift+ArrowRight", 13),
        (press, "PageUp", 12),
        (page.tap, "#back", 11),
        (page.click, "#end", end),
        (press, "ArrowRight", end),
        (page.click, "#restart", 0),
        (page.click, "#position", pytest.approx(end / 2, abs=2)),
        (press, "ArrowRight", pytest.approx(end / 2 + 1, abs=2)),
        (press, "r", 0),
    ):
        act(target)
        assert (stop(page), is_playing(page)) == (expected, False), target
    for act, target, playing in (
        (press, " ", True),
        (page.tap, "canvas", False),
        (page.click, "#play", True),
        (press, " ", False),
        (press, "k", True),
        (press, "ArrowRight", False),
        (page.click, "#forward", False),
        (press, " ", True),
    ):
        act(target)
        assert is_playing(page) == playing, target


@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
def test_playing_keeps_the_clock_of_the_other_formats(page, player, tmp_path, algorithm):
    options = {"algorithm": algorithm, "layout": "bare", "cell": 16, "step_ms": 600, "steps": ":4"}
    mazeanim.animate(CLASSIC, tmp_path / "maze.apng", fps=30, **options)
    frames = decoding.frames(tmp_path / "maze.apng")
    with_own_time(page)
    player(motion="no-preference", **options)
    for tick in range(1, 18):
        page.clock.run_for(170)
        shown, now = canvas(page), tick * 0.17
        near = [frame for frame in frames if frame.start < now + 0.04 and frame.end > now - 0.05]
        assert any(np.array_equal(shown, frame.pixels) for frame in near), now


def test_pausing_speed_and_plays(page, player):
    with_own_time(page)
    player(motion="no-preference", layout="blog", step_ms=100, path_ms=0, hold=1, plays=2)  # 8.8 s

    def after(milliseconds):
        page.clock.run_for(milliseconds)
        return stop(page)

    assert after(1270) == 6
    page.keyboard.press("k")
    assert after(300) == 6
    page.keyboard.press("k")
    page.keyboard.press("+")
    assert after(500) == 16
    page.select_option("#speed", "16")
    assert after(500) < 16, "it starts again"
    assert (after(600), is_playing(page)) == (last_stop(page), False)
    page.keyboard.press("k")
    assert (stop(page), is_playing(page)) == (0, True)


def test_reduced_motion_waits_for_the_reader(page, player):
    with_own_time(page)
    player(duration=1)
    page.clock.run_for(500)
    assert (stop(page), is_playing(page)) == (0, False)
    assert page.get_attribute(".sentence", "aria-live") == "polite"
    assert page.get_by_role("img", name="10 by 10 cells: 28 moves").count() == 1
    assert page.get_by_role("slider", name="Position").get_attribute("aria-valuetext") == "step 0 of 71"


def test_a_title_and_wording_stay_text(player, tmp_path):
    text = '</title></script><img src=x onerror="alert(1)"> & \'"'
    (tmp_path / "theme.toml").write_text(f"[words]\nsay_setting = '''{text} '''\npanel_stack = '''{text} '''")
    page = player(title=text + " {{ 1 }}", theme=tmp_path / "theme.toml")
    assert page.title() == page.inner_text("h1") == text + " {{ 1 }}"
    assert page.inner_text(".sentence") == page.inner_text(".structure h2") == text
    assert page.locator("img").count() == 0


def test_the_users_font_is_in_the_page(player, tmp_path, caplog):
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSerif.ttf")
    page = player(font=font)
    assert page.evaluate("async () => (await document.fonts.load('1em own'))[0].status") == "loaded"
    assert (tmp_path / "maze.html").stat().st_size < font.stat().st_size / 2
    assert not caplog.records


@pytest.mark.parametrize(("width", "height"), [(320, 300), (360, 640), (800, 360)])
def test_it_fits_a_small_sandboxed_frame(page, tmp_path, width, height):
    mazeanim.animate(CLASSIC, tmp_path / "maze.html")
    source = escape((tmp_path / "maze.html").read_text("utf-8"))
    style = f"position: fixed; top: 0; left: 0; border: 0; width: {width}px; height: {height}px"
    page.set_content(f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{source}"></iframe>')
    frame = page.frame_locator("iframe")
    frame.locator("#end").tap()
    assert frame.locator(".sentence").inner_text().startswith("Found a path of 28 moves.")
    for selector in ("canvas", ".sentence", "#restart", "#position", "#step", "#speed"):
        box = frame.locator(selector).bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= width, selector
        assert 0 <= box["y"] < box["y"] + box["height"] <= height, selector
