"""The step-through player: one page that replays what Python has worked out, and knows no search."""

import base64
import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Floats, Ints
from mazeanim.paint.board import Board
from mazeanim.paint.grid import round_stride
from mazeanim.paint.layout.sheet import sheet
from mazeanim.paint.layout.show import Show
from mazeanim.scene.pacing import VIDEO_FPS
from mazeanim.write.player.packing import packed
from mazeanim.write.player.picture import picture_data
from mazeanim.write.player.stops import picked, stops_of
from mazeanim.write.player.telling import story_data

_TICKS_A_SECOND = 10_000
_MOST_NUMBERS = 21  # along the longer side of the board

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_html(show: Show, path: Path) -> int:
    """The canvas holds the `blog` or `bare` picture. A lecture's title and panels are HTML beside it."""
    options, words, clock, scenes = show.options, show.theme.words, show.clock, show.scenes
    pictured = replace(options, title=None) if show.layout == "lecture" else options
    stage = sheet(show.subject, show.theme, pictured, "bare" if show.layout == "bare" else "blog")
    stories = [] if show.layout == "bare" else [act.commentary for scene in scenes for act in scene.acts[:1]]

    frames = clock.schedule(VIDEO_FPS)
    stops = stops_of(clock)
    gliding = np.flatnonzero(np.any([each.glides < 1 for each in frames.moments], axis=0))
    glides = tuple(picked(each, gliding) for each in frames.moments)
    steps = [
        np.searchsorted(np.flatnonzero(scene.timeline.steps), each.positions)
        for scene, each in zip(scenes, stops.moments, strict=True)
    ]
    data = {
        "ticksASecond": _TICKS_A_SECOND,
        "duration": clock.duration * _TICKS_A_SECOND,
        "plays": options.plays,
        "times": _ticks(stops.times),
        "glides": {"starts": _ticks(frames.times[gliding]), "ends": _ticks(frames.times[gliding + 1])},
        "steps": np.max(steps, axis=0),
        "words": {
            "step": words("step", step="\0", steps=clock.steps).split("\0"),
            "hidden": words("hidden", count="\0").split("\0"),
        },
        "picture": picture_data(stage, stops, glides),
        "stories": [story_data(story, each) for story, each in zip(stories, stops.moments, strict=False)],
    }
    said = "".join([*words.templates.values(), options.title or "", *(scene.name for scene in scenes)])
    page = _TEMPLATES.get_template("page.html").render(
        show=show,
        words=words,
        title=options.title or show.subject.title,
        alt=show.subject.alt(),
        surface=stage.surface,
        numbers=_numbers(stage.boards[0]) if show.explains else None,
        searches=[(scene.name, story) for scene, story in zip(scenes, stories, strict=False)],
        stops=stops,
        font=options.font and _embedded_font(options.font, said),
        data=packed(data),
    )
    path.write_bytes(page.encode(errors="replace"))
    return 0


def _ticks(seconds: Floats) -> Ints:
    return np.rint(seconds * _TICKS_A_SECOND).astype(np.int64)


def _numbers(board: Board) -> dict[str, Any]:
    """The row and column numbers that the sentences refer to, with their places on the canvas."""
    maze = board.scene.maze
    longer = max(maze.rows, maze.cols)
    stride = round_stride(longer / _MOST_NUMBERS)
    rows, cols = np.arange(0, maze.rows, stride), np.arange(0, maze.cols, stride)
    return {
        "board": board,
        "size": max(board.grid.height, board.grid.width) / max(50, 17 * len(str(longer - 1))),
        "rows": zip(rows, board.centres(rows * maze.cols)[0], strict=True),
        "cols": zip(cols, board.centres(cols)[1], strict=True),
    }


def _embedded_font(file: Path, text: str) -> str:
    """The part of the user's font that the page can need, in base64."""
    from fontTools import subset, ttLib  # type: ignore[import-untyped]

    subset.log.setLevel("ERROR")  # it warns of every table that it leaves out
    subsetter, content = subset.Subsetter(), io.BytesIO()
    subsetter.populate(text=text + text.upper() + "0123456789(),.-×↑↓←→↖↗↙↘")
    try:
        with ttLib.TTFont(file, fontNumber=0, recalcTimestamp=False) as font:
            subsetter.subset(font)
            font.save(content)
    except (ttLib.TTLibError, ImportError):  # WOFF2 needs a further library
        raise MazeError(f"A page cannot hold the font {file}. Give --font a .ttf or .otf file.") from None
    return base64.b64encode(content.getvalue()).decode()
