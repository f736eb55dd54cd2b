"""A short visit to the player in a second browser."""

from pathlib import Path

import mazeanim

CLASSIC = Path(__file__).parents[3] / "samples" / "classic.txt"


def test_the_player_works_after_back(firefox, tmp_path):
    mazeanim.animate(CLASSIC, tmp_path / "maze.html")
    (tmp_path / "other.html").write_text("<p>Another page")
    firefox.navigate((tmp_path / "maze.html").as_uri())
    firefox.find_element("css selector", "#end:enabled").click()
    assert firefox.find_element("css selector", ".sentence").text.startswith("Found a path of 28 moves.")
    firefox.navigate((tmp_path / "other.html").as_uri())
    firefox.go_back()
    firefox.find_element("css selector", "#end:enabled").click()
    assert firefox.find_element("css selector", ".sentence").text.startswith("Found a path of 28 moves.")
