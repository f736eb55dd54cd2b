"""Remake every picture in docs/."""

from pathlib import Path

import mazeanim
from mazeanim.generator import METHODS

ROOT = Path(__file__).parents[1]
SAMPLES, DOCS = ROOT / "samples", ROOT / "docs"


def draw_pictures():
    loops, classic = SAMPLES / "loops.txt", SAMPLES / "classic.txt"
    small = {"steps": ":60", "size": "400x440"}
    lecture = {"layout": "lecture", "size": "1280x720"}
    pictures = {
        "hero.gif": (loops, {}),
        "dark.png": (classic, {"theme": "dark", **small}),
        "print.png": (classic, {"theme": "print", **small}),
        "own-theme.png": (classic, {"theme": SAMPLES / "theme.toml", **small}),
        "range.gif": (SAMPLES / "tactics.txt", {"config": SAMPLES / "tactics.toml"}),
        "reduced.png": (mazeanim.generate("2001x2001", seed=3), {"size": "480x520"}),
        "lecture.png": (classic, {"steps": ":48", **lecture}),
        "compare.png": (loops, {"algorithm": "dfs,bfs", "theme": "dark", **lecture}),
    }
    for name, (maze, settings) in pictures.items():
        mazeanim.animate(maze, DOCS / "images" / name, **settings)
    for method in METHODS:
        mazeanim.generate(
            "21x21", DOCS / "images" / f"carve-{method}.gif", seed=3, method=method, size="340x380"
        )
    crypt = (SAMPLES / "crypt.tmx").read_text("utf-8")
    edited = crypt.replace('x="160" y="160"', 'x="256" y="128"')
    mazeanim.diff(crypt, edited, DOCS / "images" / "diff.png", title="samples/crypt.tmx")


if __name__ == "__main__":
    draw_pictures()
