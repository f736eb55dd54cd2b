"""Meeting --max-bytes in few encodes: give up frame rate first, then size, and keep the length.

A file's size is close to a power of its frames times a power of its board's width. Each encode corrects
that guess.
"""

import math
from pathlib import Path
from typing import NamedTuple

from mazeanim.base.errors import MazeError
from mazeanim.export.render import Output, Render
from mazeanim.export.targets import LEAST_VIDEO_SIDE
from mazeanim.options.values import bytes_text

_LEAST_SMOOTH_FPS = 5  # size is given up before the rate falls below this
_LEAST_BOARD = 80
_SHRINK = 0.92
_AIM, _ENOUGH = 0.78, 0.6  # shares of the budget
_MOST_ENCODES = 6  # two to four are usual; past this, anything that fits will do


class _Size(NamedTuple):
    resized: dict[str, object]  # the option that gives it
    board: int  # the longer side in pixels


class _Attempt(NamedTuple):
    size: int  # an index into the sizes
    frames: int
    bytes: int


def write_within(render: Render, draft: Path, budget: int) -> Output:
    first = output = render.write(draft)
    if output.bytes <= budget:
        return output
    trials = _Trials(render, budget, first)
    best: tuple[Output, float, bytes] | None = None
    while (choice := trials.choose(hurry=len(trials.attempts) >= _MOST_ENCODES)) is not None:
        size, fps = choice
        output = render.write(draft, fps, render.show.laid_out(**trials.sizes[size].resized))
        if output.bytes <= budget and (best is None or output.bytes > best[0].bytes):
            best = output, fps, draft.read_bytes()
        trials.attempts.append(_Attempt(size, render.frames_at(fps), output.bytes))
        if best and (best[0].bytes >= _ENOUGH * budget or len(trials.attempts) >= _MOST_ENCODES):
            break
    if best is None:
        least = min(attempt.bytes for attempt in trials.attempts)
        raise MazeError(
            f"{render.target} cannot be made within {bytes_text(budget)}: the least is {bytes_text(least)}. "
            f"Give --max-bytes {math.ceil(least / 1000)}kB or more."
        )
    output, fps, content = best
    draft.write_bytes(content)
    changes = [f"{fps:.3g} fps instead of {render.fps:.3g}"] if fps < render.fps else []
    if (output.width, output.height) != (first.width, first.height):
        changes.append(f"{output.width}x{output.height} instead of {first.width}x{first.height}")
    from mazeanim.paint.layout.lecture import has_panels

    if render.show.explains and has_panels(first.width, first.height) > has_panels(
        output.width, output.height
    ):
        changes.append("no panels")
    return output._replace(
        notes=(*output.notes, f"{', '.join(changes) or 'smaller cells'} to meet --max-bytes")
    )


class _Trials:
    def __init__(self, render: Render, budget: int, first: Output) -> None:
        self.render, self.budget, self.sizes = render, budget, _sizes(render)
        self.attempts = [_Attempt(0, render.frames_at(render.fps), first.bytes)]
        # Rates from the highest down. Each makes a whole number of frames, so that video keeps its length.
        duration = render.show.clock.duration
        counts = sorted(
            {round(duration * render.fps * 0.88**step) for step in range(1, 80)} - {0}, reverse=True
        )
        slower = [count / duration for count in counts if 1 <= count / duration < render.fps]
        self.rates = [(fps, render.frames_at(fps)) for fps in (render.fps, *slower * render.moves)]

    def choose(self, hurry: bool) -> tuple[int, float] | None:
        """The best size and rate that should fit, and that has not been tried; None when there is none."""
        if not self.sizes:
            return None
        smooth = [rate for rate in self.rates if rate[0] >= min(_LEAST_SMOOTH_FPS, self.render.fps)]
        last, fits = len(self.sizes) - 1, any(each.bytes <= self.budget for each in self.attempts)
        lowered = smooth if fits else smooth[1:] or smooth  # the full rate only to use up a budget
        options = [(size, *rate) for size in range(last + 1) for rate in lowered]
        options += [(last, *rate) for rate in self.rates[len(smooth) :]]
        options = [(size, fps, frames) for size, fps, frames in options if self._is_open(size, frames)]
        if not options:
            return None
        if len(self.attempts) == 1:  # learn what the frame rate alone can do
            options = [option for option in options if option[0] == 0] or options
        fitting = (option for option in options if self._guess(option[0], option[2]) <= _AIM * self.budget)
        size, fps, _ = options[-1] if hurry else next(fitting, options[-1])
        return size, fps

    def _is_open(self, size: int, frames: int) -> bool:
        """Whether no attempt shows it to be too large, or no better than what fits."""
        return not any(
            size <= each.size and frames >= each.frames
            if each.bytes > self.budget
            else size >= each.size and frames <= each.frames
            for each in self.attempts
        )

    def _guess(self, size: int, frames: int) -> float:
        def board(index: int) -> float:
            return math.log(self.sizes[index].board)

        first, *later = self.attempts
        by_frames, by_board = 0.5, 1.3
        for each in later:
            if each.size == 0 and each.frames != first.frames:
                by_frames = max(
                    math.log(each.bytes / first.bytes) / math.log(each.frames / first.frames), 0.05
                )

        def at_these_frames(each: _Attempt) -> float:
            return math.log(each.bytes) + by_frames * math.log(frames / each.frames)

        def distance(each: _Attempt) -> tuple[float, int]:
            return abs(board(each.size) - board(size)), abs(each.frames - frames)

        near, *others = sorted(self.attempts, key=distance)
        for each in others:
            if abs(apart := board(each.size) - board(near.size)) > 0.05:
                by_board = min(max((at_these_frames(each) - at_these_frames(near)) / apart, 0.5), 2.5)
                break
        return math.exp(at_these_frames(near) + by_board * (board(size) - board(near.size)))


def _sizes(render: Render) -> list[_Size]:
    """Ever smaller pictures: a bare board by its cells while that is possible, and any other as a whole."""
    if render.picture is None:
        return []
    show, picture, sizes = render.show, render.picture, list[_Size]()
    resized: dict[str, object] = {}
    while True:
        grid, surface = picture.boards[0].grid, picture.surface
        board = max(grid.height, grid.width)
        if not sizes or board < sizes[-1].board:
            sizes.append(_Size(resized, board))
        elif len(sizes) > 1:  # the same board with less room round it
            sizes[-1] = _Size(resized, board)
        if grid.cell > 1 and show.layout == "bare" and not show.options.size:
            resized = {"cell": int(grid.cell * _SHRINK)}
        else:
            sides = surface.width, surface.height
            resized = {"size": tuple(max(2 * int(side * _SHRINK / 2), LEAST_VIDEO_SIDE) for side in sides)}
        if board <= _LEAST_BOARD or resized.get("size") == (surface.width, surface.height):
            return sizes
        try:
            picture = show.laid_out(**resized)
        except MazeError:  # the layout goes no smaller
            return sizes
