"""A subject with a layout and a pace: all that any format needs, so that all formats agree."""

import math
from dataclasses import replace

from mazeanim.base.errors import MazeError
from mazeanim.options import Options
from mazeanim.paint.layers import least_cell
from mazeanim.paint.layout.measures import MOST_NATURAL_SIZE
from mazeanim.paint.layout.parts import Layout
from mazeanim.paint.layout.sheet import sheet
from mazeanim.scene import pacing
from mazeanim.scene.board import Maker
from mazeanim.scene.storyboard import storyboard
from mazeanim.theme import Theme

_MOST_RULED = 41  # cells along a side of a board that gets coordinates unasked


class Show:
    def __init__(self, make: Maker, options: Options, theme: Theme, layout: str) -> None:
        self.subject = make("blog" if options.storyboard else layout)
        if options.storyboard:
            self.subject = storyboard(self.subject, options.storyboard, options.steps, theme.words)
            options = replace(options, steps=None)
        if options.steps and options.steps[1] == 0:  # a question: the legend would give its answer away
            self.subject = self.subject._replace(legend=lambda detail: ())
        first = self.subject.scenes[0]
        if (
            first.rulers
            and layout != "bare"
            and max(first.maze.open.shape) <= _MOST_RULED
            and not options.slim
        ):
            options = options.updated({"coords": True})
        self.options, self.theme, self.layout = options, theme, layout
        self.scenes = scenes = self.subject.scenes
        self.explains = layout == "lecture" and len(scenes) <= 2 and all(scene.acts for scene in scenes)
        tempo = pacing.TEACHING if self.explains else pacing.RACE if layout == "lecture" else pacing.BRISK
        if options.storyboard:
            tempo = tempo._replace(opening=0)
        self.clock = pacing.Clock([scene.timeline for scene in scenes], options, tempo)

    def laid_out(self, **resized: object) -> Layout:
        """A fresh picture; `size` or `cell` may be given in place of the options'."""
        options = self.options.updated(resized) if resized else self.options
        picture = self._arranged(options)
        return self._with_numbers(picture, options) if options.numbers else picture

    def _arranged(self, options: Options) -> Layout:
        if self.explains:
            from mazeanim.paint.layout.lecture import lecture

            return lecture(self.subject, self.theme, options, self.clock)
        return sheet(self.subject, self.theme, options, self.layout)

    def _with_numbers(self, picture: Layout, options: Options) -> Layout:
        """A default picture grows for its numbers, as far as a default may; or they are refused."""
        needed, grid = max(least_cell(scene.labels) for scene in self.scenes), picture.boards[0].grid
        if grid.cell >= needed:
            return picture
        try:
            if self.layout == "lecture" or options.size:
                width, height = self._size_for(needed, picture, options)
                way_out = f"Give --size {width}x{height}."
            else:
                grown, way_out = self._arranged(options.updated({"cell": needed})), f"Give --cell {needed}."
                width, height = MOST_NATURAL_SIZE
                if not options.cell and grown.surface.width <= width and grown.surface.height <= height:
                    return grown
        except MazeError:
            way_out = "No picture may be that large, so leave it out."
        raise MazeError(f"--numbers needs cells of {needed} px, and these have {grid.cell}. {way_out}")

    def _size_for(self, cell: int, picture: Layout, options: Options) -> tuple[int, int]:
        """The picture's size, enlarged until its cells are that large."""
        while (grid := picture.boards[0].grid).cell < cell:
            growth = max(cell * self.scenes[0].maze.cols / grid.width / (1 + grid.slim), 1.02)
            size = [
                2 * math.ceil(side * growth / 2) for side in (picture.surface.width, picture.surface.height)
            ]
            picture = self._arranged(options.updated({"size": size}))
        return picture.surface.width, picture.surface.height
