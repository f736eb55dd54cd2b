"""One output from a Show: its frame rate, its film, and what was written."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mazeanim.base.errors import MazeError
from mazeanim.export.targets import video_side
from mazeanim.model.film import Chapter, Film, Frame
from mazeanim.options import flag
from mazeanim.options.spelling import in_python
from mazeanim.options.values import Progress
from mazeanim.paint.layout.parts import Layout
from mazeanim.paint.layout.show import Show
from mazeanim.scene import pacing
from mazeanim.scene.pacing import Schedule
from mazeanim.write import format_of

# What every site accepts, which the default animated picture keeps to.
_UPLOAD_FRAMES, _UPLOAD_PIXELS = 300, 200_000_000
_OWN_PLAN = {"duration", "step_ms", "path_ms", "fps", "max_frames", "size", "cell"}


class Output(NamedTuple):
    """A file that was written. Documents have no pixel size and no frames, and stills no duration."""

    path: Path
    width: int
    height: int
    frames: int
    duration: float
    bytes: int
    messages: tuple[str, ...] = ()  # what was changed to meet a budget, and options that did not apply

    @property
    def notes(self) -> tuple[str, ...]:
        """The messages, with keywords in place of the command's flags."""
        return tuple(in_python(message, {}) for message in self.messages)

    def noting(self, *messages: str) -> "Output":
        return self._replace(messages=(*self.messages, *messages))


class Render:
    """Making one raises what can be foreseen, so that all outputs are checked before any is written."""

    def __init__(
        self, show: Show, target: Path, progress: Progress | None, unused: Sequence[str] = ()
    ) -> None:
        self.show, self.target, self.format, self._progress = show, target, format_of(target), progress
        self.messages: tuple[str, ...] = ()
        if unused:
            self.messages = (
                f"{', '.join(map(flag, unused))} {'does' if len(unused) == 1 else 'do'} not apply",
            )
        self.moves = self.format.kind in ("picture", "video", "frames")
        self.picture = None if self.format.kind == "document" else show.laid_out()
        self.fps = self._chosen_fps(self.picture) if self.picture and self.moves else 1.0

    def _chosen_fps(self, picture: Layout) -> float:
        options, clock = self.show.options, self.show.clock
        fps = options.fps or (
            pacing.VIDEO_FPS if self.format.kind == "video" else clock.even_fps(pacing.PICTURE_FPS)
        )
        if clock.duration * fps < 1 - 1e-9:
            raise MazeError(
                f"{clock.duration:g} s is less than one frame. Give a longer --duration or a higher --fps."
            )
        if (
            self.format.kind == "picture"
            and self.show.layout != "lecture"
            and not _OWN_PLAN & options.given().keys()
        ):
            fps = self.fps_within(fps, min(_UPLOAD_FRAMES, _UPLOAD_PIXELS // picture.surface.canvas.size))
        lowered = self.fps_within(fps, options.max_frames) if options.max_frames else fps
        if lowered < fps:
            self.messages += (f"{lowered:.3g} fps instead of {fps:.3g} to meet --max-frames",)
        return lowered

    def frames_at(self, fps: float) -> int:
        """The most frames that the file can have at that rate."""
        if self.format.kind == "picture":
            return len(self.show.clock.schedule(fps).times) - 1
        return round(self.show.clock.duration * fps) if self.moves else 1

    def fps_within(self, fps: float, most_frames: int) -> float:
        """The highest rate up to `fps` that makes no more frames than that, and keeps the length."""
        if self.frames_at(fps) <= most_frames:
            return fps
        low, high = most_frames / self.show.clock.duration, fps
        for _ in range(8 if self.format.kind == "picture" else 0):  # its pauses are single frames
            middle = (low * high) ** 0.5
            low, high = (middle, high) if self.frames_at(middle) <= most_frames else (low, middle)
        return low

    def write(self, path: Path, fps: float | None = None, picture: Layout | None = None) -> Output:
        """Write to a draft of the target: a folder for frames. A second call needs a fresh picture."""
        picture, clock = picture or self.picture, self.show.clock
        if picture is None:
            self.format.writer(self.show, path)
            duration = 0 if "duration" in self.format.unused else clock.duration
            return Output(self.target, 0, 0, 0, duration, path.stat().st_size, self.messages)
        film = self._film(picture, clock.schedule(fps or self.fps) if self.moves else clock.still())
        frames = self.format.writer(film, path)
        height, width = film.canvas.shape
        size = sum(
            file.stat().st_size for file in (path.iterdir() if self.format.kind == "frames" else [path])
        )
        duration = (
            frames / film.fps if self.format.kind in ("video", "frames") else clock.duration * self.moves
        )
        return Output(self.target, width, height, frames, duration, size, self.messages)

    def _film(self, picture: Layout, schedule: Schedule) -> Film:
        surface, frames = picture.surface, picture.frames(schedule)
        chapters: list[Chapter] = []
        if self.format.kind == "video":
            surface.extend(video_side(surface.height), video_side(surface.width))
            if self.show.layout == "lecture":
                from mazeanim.scene.commentary import captions

                chapters = captions.chapters(self.show.clock, self.show.scenes, self.show.theme.words)
        if self._progress:
            frames = self._reported(frames, float(schedule.times[-1]), self._progress)
        duration, plays = float(schedule.times[-1]), self.show.options.plays
        colours, opacity = surface.palette.colours, surface.palette.opacity
        return Film(surface.canvas, colours, frames, duration, schedule.fps, plays, chapters, opacity)

    def _reported(self, frames: Iterator[Frame], duration: float, progress: Progress) -> Iterator[Frame]:
        for frame in frames:
            yield frame
            progress(self.target, frame.end / duration)
