import pytest
from playing import CLASSIC, opened

import mazeanim


@pytest.fixture
def player(page, tmp_path):
    """Opens the player of a maze, paused at its start unless motion is wanted."""

    def made(maze=CLASSIC, motion="reduce", window=None, link="", **options):
        mazeanim.animate(maze, tmp_path / "maze.html", **options)
        return opened(page, tmp_path / "maze.html", motion, window, link)

    return made
