"""What is said beside a board: sentences, pseudo-code, the stack or queue, and counts."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import NamedTuple, Protocol, Self

import numpy as np

from mazeanim.model.maze import Ints, Maze
from mazeanim.theme import Words


def cell_text(maze: Maze, cell: int) -> str:
    return f"({cell // maze.cols}, {cell % maze.cols})"


class Remark(NamedTuple):
    sentence: str
    line: int | None  # of the pseudo-code


class Listing(NamedTuple):
    size: int
    entries: list[tuple[str, str]]  # cell and note, from the working end; perhaps fewer than `size`


class Spans(NamedTuple):
    """Every entry at many positions, from the working end. One whose note changes starts a new span."""

    firsts: Ints  # the index of the first of the positions at which it is listed
    ends: Ints  # and of the first at which it is gone
    cells: Ints
    notes: list[str]


class Structure(Protocol):
    """A stack or a queue of cells. `title`, `column` and `counter` are keys of the wording."""

    title: str
    column: str
    counter: str
    ground: str  # the colour of its entries

    def at(self, position: int, most: int) -> Listing: ...

    def spans(self, positions: Ints) -> Spans:
        """The positions rise."""


class Commentary(ABC):
    """Rows and positions are those of its scene."""

    maze: Maze
    words: Words
    step_rows: Ints
    counters: Mapping[str, Ints]  # for each, by its key in the wording, the rows that add one to it
    code: Sequence[str] = ()
    structure: Structure | None = None
    chapter = "chapter_search"  # the key of the chapter that it opens
    chapters: Sequence[tuple[int, str]] = ()  # between that and the finale: the row, and the title
    _namer: Callable[[int], str] | None = None

    def name(self, cell: int) -> str:
        """How a remark writes a flat cell."""
        return self._namer(cell) if self._namer else cell_text(self.maze, cell)

    def naming(self, namer: Callable[[int], str]) -> Self:
        """The same commentary with another way to write cells, which also learns the cells of each remark."""
        other = copy(self)
        other._namer = namer
        return other

    def alike(self, positions: Ints) -> tuple[Ints, Ints]:
        """A key and a cell for each. Remarks with equal keys differ only by the shift between their cells."""
        return positions, np.zeros_like(positions)

    @abstractmethod
    def remark(self, position: int) -> Remark:
        """About the row just before `position`; at 0, the setting."""

    @abstractmethod
    def closing(self) -> Remark: ...

    def summary(self, before: int, after: int, steps: tuple[int, int]) -> str:
        """About the rows between two positions, which pass too fast to be told. They are these steps."""
        return self.words("say_stretch", first=steps[0], last=steps[1])

    def finale(self) -> Remark:
        """About the whole finale, where its rows pass too fast to be told."""
        return Remark(self.words("say_path_whole"), None)

    def step(self, position: int) -> int:
        return bisect_left(self.step_rows.data, position)

    def counts(self, position: int) -> list[int]:
        return [bisect_left(rows.data, position) for rows in self.counters.values()]
