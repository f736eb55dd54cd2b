"""The look of a board: which colours and line widths go with which state, at one size of cell."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Bytes, Maze
from mazeanim.options import Options
from mazeanim.paint.grid import Grid
from mazeanim.paint.palette import Palette
from mazeanim.paint.text import Type
from mazeanim.scene import looks
from mazeanim.theme import Colour, Theme, mix

_FILLS = ("floor", "explored", "dead_end", "explored", "frontier", "from_goal", "wall")  # by state
_FLAT_FILLS = (
    "floor",
    "flat_explored",
    "flat_dead_end",
    "flat_path",
    "flat_frontier",
    "flat_from_goal",
    "wall",
)
_PICTURES = ("open", "explored", "dead_end", "path", "frontier", "explored", "wall")
_LINK_STATES = {
    looks.DEAD_LINK: looks.DEAD_END,
    looks.LIVE_LINK: looks.EXPLORED,
    looks.PATH_LINK: looks.ON_PATH,
}

MARKER_INKS = {looks.START: "start", looks.GOAL: "goal"}
LEAST_LETTERED_CELL = 14
LEAST_LABELLED_CELL = 22
LEAST_PRICED_CELL = 30


class Line(NamedTuple):
    ink: str
    width: int


class Brush(NamedTuple):
    """Hashable, so that a palette and tiles made for one maze serve the next."""

    theme: Theme
    shape: tuple[int, int]  # of a cell, in pixels
    flat: bool
    fine_walls: bool  # so close together that at full strength they would drown the search
    shading: str | None  # what a look's shade means: "terrain" or "wall"
    font: Path | None
    pictures: tuple[tuple[str, bytes], ...]

    @property
    def cell(self) -> int:
        return min(self.shape)

    @property
    def wall_width(self) -> int:
        """Of a thin wall."""
        return max(1, round(self.cell**0.85 / 6))

    @property
    def marker_size(self) -> float:
        return self.cell * (0.72 if self.cell >= 24 else 0.86)

    @property
    def label_size(self) -> float:
        """Of the disc round a number that lines keep out of."""
        return self.cell * 0.6

    def label(self, left: int) -> tuple[str, Type]:
        """The moves left, in the middle of a cell."""
        text = str(left)
        return text, Type(round(self.cell * 0.42), "bold", self.font).shrunk(text, round(self.label_size))

    def price(self, shade: int) -> tuple[str, Type]:
        """A cell's cost, in its top left third."""
        return str(shade + 1), Type(round(self.cell * 0.29), "regular", self.font)

    def letter(self, ink: str, diameter: float) -> tuple[str, Type]:
        """On the marker of that ink."""
        text = self.theme.words(f"{ink}_letter")
        return text, Type(round(diameter * 0.62), "bold", self.font).shrunk(text, round(diameter * 0.7))

    def line(self, link: int, walks: bool) -> Line | None:
        """States differ in weight as well as hue. One that has the user's picture gets no line over it."""
        if self.flat or self.picture(_LINK_STATES[link]):
            return None
        light = max(1, round(self.cell**0.85 / 7))
        medium = max(light + 1, round(self.cell * 0.21))
        if link == looks.PATH_LINK:
            return Line("path", max(medium + 1, round(self.cell * 0.35)))
        if link == looks.DEAD_LINK:
            return Line("dead_end_line", light)
        return Line("explored_line", medium if walks else light)

    def line_centre(self, width: int) -> float:
        """Where a line runs in a cell, so that its edges fall between pixels."""
        return (self.cell - width) // 2 + width / 2

    def fill(self, state: int, shade: int = 0) -> Colour:
        named = self.theme.colours
        colour = named[(_FLAT_FILLS if self.flat else _FILLS)[state]]
        if state == looks.WALL:
            return named["fine_wall"] if self.fine_walls else colour
        if self.shading is None or (self.flat and state == looks.ON_PATH):
            return colour
        if self.shading == "terrain":
            share = (shade / looks.DARKEST) ** 0.7
            if state == looks.OPEN:
                return mix(colour, named["terrain"], share * 0.5)
            strong = mix(
                named[_FLAT_FILLS[looks.EXPLORED if state == looks.ON_PATH else state]], named["text"], 0.3
            )
            return mix(colour, strong, share * 0.55)  # a state keeps its hue
        return mix(colour, self.fill(looks.WALL), shade / looks.DARKEST * (1 if state == looks.OPEN else 0.3))

    def ink_on(self, state: int) -> str:
        """The one of the theme's two inks for text that stands out more on a state's colour."""
        apart = {ink: np.subtract(self.theme.colours[ink], self.fill(state)) for ink in ("text", "on_marker")}
        return max(apart, key=lambda ink: abs(apart[ink] @ (2, 7, 1)))

    def picture(self, state: int) -> bytes | None:
        return dict(self.pictures).get(_PICTURES[state])

    def pictured(self, state: int, shade: int, marker: int = 0) -> Bytes:
        """A cell's RGB pixels from the user's pictures: its own over the floor's, else the theme's colour."""
        from mazeanim.paint.pictures import laid_over

        own = self.picture(state)
        pixels = np.full((*self.shape, 3), self.fill(looks.OPEN if own else state), np.uint8)
        for data in (self.picture(looks.OPEN), own) if own else ():
            pixels = laid_over(pixels, data) if data else pixels
        shaded = np.subtract(self.fill(state, shade), self.fill(state))
        pixels = np.clip(pixels + shaded, 0, 255).astype(np.uint8)
        on_top = self.marker_picture(marker)
        return laid_over(pixels, on_top) if on_top else pixels

    def marker_picture(self, marker: int) -> bytes | None:
        return dict(self.pictures).get(MARKER_INKS.get(marker, ""))


def brush_for(maze: Maze, grid: Grid, theme: Theme, options: Options) -> Brush:
    pictures: tuple[tuple[str, bytes], ...] = ()
    if options.tiles:
        if grid.reduced:
            raise MazeError(
                "--tiles needs pixels for each cell, and this maze is reduced. Give --cell 4 or more."
            )
        from mazeanim.paint.pictures import read_pictures

        pictures = read_pictures(options.tiles)
    flat = options.style == "flat" or grid.cell < (8 if maze.thin else 6)
    shading = "wall" if grid.reduced else None if maze.costs is None else "terrain"
    shape = grid.cell_height, grid.cell_width
    fine_walls = grid.cell < (6 if maze.thin else 14) and max(maze.rows, maze.cols) > 40
    return Brush(theme, shape, flat, fine_walls, shading, options.font, pictures)


@lru_cache(maxsize=8)
def palette_of(brush: Brush) -> Palette:
    shades = range(looks.DARKEST + 1 if brush.shading else 1)
    states = range(looks.WALL + 1)
    lines = [line for link in _LINK_STATES if (line := brush.line(link, True))]
    first = [brush.fill(state, shade) for shade in shades for state in states]
    first += [brush.theme.colours[ink] for ink in (*(line.ink for line in lines), "head", "on_marker")]
    pictured: Sequence[Colour] = ()
    if brush.pictures:
        from mazeanim.paint.pictures import main_colours

        small = brush._replace(shape=(min(brush.cell, 64),) * 2)
        tiles = [small.pictured(state, shade) for state in states for shade in shades[::4]]
        pictured = main_colours(tiles + [small.pictured(looks.OPEN, 0, marker) for marker in MARKER_INKS])
    return Palette(brush.theme, first, pictured)
