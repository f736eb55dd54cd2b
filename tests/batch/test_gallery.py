import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import mazeanim
from mazeanim.base import limits
from mazeanim.batch.folder import Folder
from mazeanim.batch.gallery import write_gallery

ODD = "z <img src=x onerror=alert(1)> #1 100%25 &amp; 迷宫?.txt"
BAD = "<script>alert(1)<b>.txt"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Two runs, of which the second changes only the maze with the odd name."""
    top = tmp_path_factory.mktemp("private")
    corridors = {"m10.txt": "S....G", "m2.txt": "S.......G", "stuck.txt": "S.#.G", ODD: "S..G"}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(top)
        Path("m").mkdir()
        Path("m", BAD).touch()
        for name, row in corridors.items():
            wall = "#" * (len(row) + 2)
            Path("m", name).write_text(f"{wall}\n#{row}#\n{wall}\n")
            if name in ("stuck.txt", ODD):
                batch = mazeanim.animate_folder("m", "out", jobs=1, format="gif,webm", duration=0.5)
    return batch._replace(folder=top / "out")


def show(page, made, embed=False, **changes):
    """Open the gallery in a new place: with its folder, or under `embed` alone."""
    shutil.copytree(made.folder, "copy")
    notes = write_gallery(made._replace(**changes), Folder(Path("copy"), False), embed)
    file = Path("copy/index.html").rename("alone.html") if embed else Path("copy/index.html")
    page.goto(file.absolute().as_uri())
    return notes


def names(page):
    return page.locator("article:not([hidden]) h2").all_text_contents()


def wait_for_pictures(page, count):
    page.wait_for_function(f"[...document.images].filter((each) => each.naturalWidth).length == {count}")


def test_failures_then_changes_come_first_and_names_stay_text(page, made):
    page.goto((made.folder / "index.html").as_uri())
    assert names(page) == [BAD, ODD, "m2.txt", "m10.txt", "stuck.txt"]
    assert page.locator("article pre").text_content() == made.mazes[0].error
    assert page.locator("script").count() == 1
    wait_for_pictures(page, 4)
    card = page.locator("article", has_text="m2.txt")
    expect(card).to_contain_text("8 moves")
    expect(card).to_contain_text("3×11")
    assert "private" not in page.content()
    page.locator("article a").first.click()
    wait_for_pictures(page, 1)


def test_filtering_sorting_pausing_and_enlarging(page, made):
    show(page, made, require_solved=True)
    assert names(page)[:3] == [BAD, "stuck.txt", ODD]
    for button, expected in {"1 no path": ["stuck.txt"], "1 changed": [ODD], "1 failed": [BAD]}.items():
        page.get_by_role("button", name=button, exact=True).click()
        assert names(page) == expected
    page.get_by_role("button", name="all", exact=True).click()
    page.select_option("#sort", "moves")
    assert names(page)[:3] == [ODD, "m10.txt", "m2.txt"]
    page.click("#reverse")
    assert names(page)[:3] == ["m2.txt", "m10.txt", ODD]
    page.select_option("#sort", "deadEnds")
    assert names(page)[0] == "stuck.txt"
    page.fill("#name", "M1")
    assert names(page) == ["m10.txt"]
    page.click("#pause")
    expect(page.locator("article:not([hidden]) canvas")).to_be_visible()
    expect(page.locator("article:not([hidden]) img")).to_be_hidden()
    page.click("article:not([hidden]) .picture")
    expect(page.locator("dialog img")).to_be_visible()


def test_an_embedded_page_needs_no_other_file(page, made):
    videos = [entry._replace(files=entry.files[1:]) for entry in made.mazes[1:2]]
    assert show(page, made, embed=True, mazes=(*videos, *made.mazes[2:])) == ()
    wait_for_pictures(page, 3)
    page.wait_for_function("document.querySelector('video').currentTime > 0")
    assert page.locator("a").count() == 0


def test_embedding_stops_at_its_limit_and_says_so(made, monkeypatch):
    monkeypatch.setattr(limits, "EMBEDDED_BYTES", made.mazes[-1].files[0].bytes)
    shutil.copytree(made.folder, "copy")
    (note,) = write_gallery(made, Folder(Path("copy"), False), True)
    text = Path("copy/index.html").read_text(encoding="utf-8")
    assert "3 animations" in note and note in text
    assert text.count("data:image/gif") == 1


def test_of_5000_mazes_only_those_near_the_window_are_loaded(page, made):
    entry = made.mazes[1]
    many = [entry._replace(name=f"{index}.txt") for index in range(5000)]
    many[-1] = made.mazes[2]._replace(name="last.txt")
    requested = []
    page.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
    show(page, made, mazes=many)
    assert page.evaluate("document.images.length") == 5000
    assert "m10.txt.gif" in requested and "m2.txt.gif" not in requested
    page.fill("#name", "last")
    page.wait_for_function("document.images[4999].naturalWidth")
