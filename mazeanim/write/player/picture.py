"""What the page needs to repaint the picture: tiles, their changes, sprites and patches of text."""

from typing import Any

import numpy as np

from mazeanim.model.maze import Ints
from mazeanim.paint.board import Board
from mazeanim.paint.layout.parts import Layout
from mazeanim.paint.sprites import Placed, Sprite
from mazeanim.paint.text import FULL
from mazeanim.scene.groups import Groups
from mazeanim.scene.pacing import Moments, Schedule
from mazeanim.write.player.stops import Stops, picked


def picture_data(stage: Layout, stops: Stops, glides: tuple[Moments, ...]) -> dict[str, Any]:
    """The page numbers its moments: first the stops, then the frames in which a head glides."""
    surface, sprites = stage.surface, _Sprites(stage.surface.scale)
    boards = [
        _board(board, Moments._make(map(np.append, own, gliding)), sprites)
        for board, own, gliding in zip(stage.boards, stops.moments, glides, strict=True)
    ]
    masks, under = np.indices((FULL + 1, len(surface.palette.colours)), np.uint8)
    inks = dict.fromkeys(ink for sprite in sprites.known for ink, _ in sprite.layers)
    return {
        "palette": surface.palette.colours,
        "background": surface.canvas.copy(),
        "patches": _patches(stage, stops),
        "boards": boards,
        "sprites": [
            {"shape": [side * surface.scale for side in each.size], "layers": each.layers}
            for each in sprites.known
        ],
        "blends": {ink: list(surface.palette.blended(under, ink, masks)) for ink in inks},
    }


class _Sprites:
    def __init__(self, scale: int) -> None:
        self._scale = scale
        self.known: list[Sprite] = []
        self._numbers: dict[int, int] = {}  # by identity, since masks cannot be hashed

    def numbered(self, placed: Placed) -> tuple[int, int, int]:
        sprite, top, left = placed
        if id(sprite) not in self._numbers:
            self._numbers[id(sprite)] = len(self.known)
            self.known.append(sprite)
        return self._numbers[id(sprite)], top * self._scale, left * self._scale


def _board(board: Board, moments: Moments, sprites: _Sprites) -> dict[str, Any]:
    grid, stamps, where = board.grid, board.stamps, board.scene.heads(moments)
    seen = _seen(stamps.rows, stamps.cells, np.unique(where.positions))
    scale, (sinces, fixed) = board.brush.scale, board.fixed()
    counts, placed = [], list[int]()
    for moving in board.moving(where):
        counts.append(len(moving))
        for each in moving:
            placed += sprites.numbered(each)
    numbers, tops, lefts = np.array(placed, np.int64).reshape(-1, 3).T
    return {
        "edges": [(grid.edges[0] + board.top) * scale, (grid.edges[1] + board.left) * scale],
        "bounds": [side * scale for side in board.bounds],
        "tile": board.brush.pixels,
        "tiles": stamps.tiles,
        "ground": stamps.ground,
        "changes": {"cells": stamps.cells[seen], "tiles": stamps.numbers[seen]},
        "done": np.searchsorted(np.sort(stamps.rows[seen]), where.positions),
        "fixed": [sprites.numbered(each) for each in fixed],
        "fixedShown": np.searchsorted(sinces, where.positions, "right"),
        "moving": {"starts": np.cumsum([0, *counts]), "sprites": numbers, "tops": tops, "lefts": lefts},
    }


def _seen(rows: Ints, cells: Ints, positions: Ints) -> Ints:
    """The changes that show at one of the positions: a cell's last before each, in reading order."""
    due = np.searchsorted(positions, rows, "right")
    seen = np.flatnonzero((Groups(cells).following(due, -1) != due) & (due < len(positions)))
    return seen[np.lexsort((cells[seen], due[seen]))]


def _patches(stage: Layout, stops: Stops) -> list[dict[str, Any]]:
    """What is written round the boards, each from a stop on: the results."""
    chosen = np.unique([0, len(stops.times) - 1, *(np.argmax(each.ended) for each in stops.moments)])
    moments = tuple(picked(each, chosen) for each in stops.moments)
    schedule = Schedule(np.arange(len(chosen) + 1.0), moments, np.ones(len(chosen)), 1)
    return [
        {
            "stop": stop,
            "rect": [side * stage.surface.scale for side in rect],
            "pixels": stage.surface.area(rect).copy(),
        }
        for part in stage.parts
        for stop, rects in zip(chosen.tolist(), part(schedule), strict=True)
        for rect in rects
    ]
