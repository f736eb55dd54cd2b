"""A subject with a layout and a pace: all that any format needs, so that all formats agree."""

from mazeanim.options import Options
from mazeanim.paint.layout.parts import Layout
from mazeanim.paint.layout.sheet import sheet
from mazeanim.scene import pacing
from mazeanim.scene.board import Maker
from mazeanim.theme import Theme


class Show:
    def __init__(self, make: Maker, options: Options, theme: Theme, layout: str) -> None:
        self.subject, self.options, self.theme, self.layout = make(layout), options, theme, layout
        self.scenes = scenes = self.subject.scenes
        self.explains = layout == "lecture" and len(scenes) == 1 and bool(scenes[0].acts)
        tempo = pacing.TEACHING if self.explains else pacing.RACE if layout == "lecture" else pacing.BRISK
        self.clock = pacing.Clock([scene.timeline for scene in scenes], options, tempo)

    def laid_out(self, **resized: object) -> Layout:
        """A fresh picture; `size` or `cell` may be given in place of the options'."""
        options = self.options.updated(resized) if resized else self.options
        if self.explains:
            from mazeanim.paint.layout.lecture import lecture

            return lecture(self.subject, self.theme, options)
        return sheet(self.subject, self.theme, options, self.layout)
