"""The size and the ends that a header, a trailer or a document's keys state."""

import re
from collections.abc import Sequence

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Cell
from mazeanim.options import Options
from mazeanim.read.grid.symbols import END_WORDS
from mazeanim.read.plan import Ends, Plan
from mazeanim.read.text.margins import counts_up

ROW_FIRST, X_FIRST = False, True
_LINES = 200  # looked at on each side of the maze


class Statement:
    """Positions as written: which number is the row, and whether they count from 1, is still open."""

    def __init__(self) -> None:
        self.size: Cell | None = None
        self.ends = Ends()
        self.order: bool | None = None  # where the file says so
        self.is_named = False  # by a word such as "start", which makes row, column the first choice

    @classmethod
    def of_lines(cls, above: Sequence[str], below: Sequence[str], shape: tuple[int, ...]) -> "Statement":
        said = cls()
        above, below = ([line[:400].lower() for line in side] for side in (above[-_LINES:], below[:_LINES]))
        named = {end: cell for line in (*above, *below) for end, cell in said._named_in(line).items()}
        header, trailer = _numbers(above), _numbers(below)
        if len(header) % 2:  # the first number is the side of a square, or counts the mazes
            is_side = _is_size((header[0], header[0]), shape)
            header = header[:1] + header if is_side else header[1:]
        numbers = header + (trailer if len(trailer) == 4 else [])
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
        if header and (len(pairs) != 2 or _is_size(pairs[0], shape)):
            said.size = pairs.pop(0)
        if named:
            said.ends, said.is_named = (
                Ends(named.get("start"), [named["goal"]] if "goal" in named else []),
                True,
            )
        elif len(pairs) == 2:
            said.ends = Ends(pairs[0], pairs[1:])
        if said.order is None and said.size and shape[0] != shape[1] and sorted(said.size) == sorted(shape):
            said.order = None if named else said.size != shape
        return said

    def _named_in(self, line: str) -> dict[str, Cell]:
        pattern = (
            rf"(?<![a-z])({'|'.join(END_WORDS)})(?:[ _]?(?:pos|position|point|cell|node))?"
            r"(?:\[2?\])?[\s\"':：=,;]*(?:is |at )?[\s(\[{（]*(\(x, ?y\)[\s:=(]*)?"
            r"(x|y|row|col)?[\s:=]*(\d{1,9})\s*[,;，\s]\s*(?:x|y|row|col)?[\s:=]*(\d{1,9})\b"
        )
        found = {}
        for word, legend, axis, first, second in re.findall(pattern, line) if re.search(r"\d", line) else ():
            found[END_WORDS[word]] = int(first), int(second)
            if legend or axis:
                self.order = bool(legend) or axis in ("x", "col")
        return found

    def readings(self, shape: tuple[int, ...], base: int = 0) -> list[Ends]:
        """The different ways of reading the positions that lie inside a maze of this shape."""
        found: list[Ends] = []
        for order in (ROW_FIRST, X_FIRST) if self.order is None else (self.order,):
            start = self.ends.start and _cell(self.ends.start, order, base)
            ends = Ends(start, [_cell(goal, order, base) for goal in self.ends.goals])
            inside = all(0 <= row < shape[0] and 0 <= col < shape[1] for row, col in cells_in(ends))
            if cells_in(ends) and inside and ends not in found:
                found.append(ends)
        return found

    def apply(self, plan: Plan, options: Options) -> None:
        """Give the plan the readings that put every end on an open cell."""
        rows, cols = shape = plan.open.shape
        limits.check_cells(*self.size or shape)
        is_cut = self.size and cols in self.size and sum(self.size) > rows + cols
        if self.size and is_cut and not _is_size(self.size, shape):
            raise MazeError(
                f"the header says {self.size[0]} by {self.size[1]}, but the maze has {rows} rows of {cols}. "
                "Add the missing rows, or mend the header."
            )
        for base in (0, 1):
            fitting = [each for each in self.readings(shape, base) if all(map(plan.is_open, cells_in(each)))]
            if fitting:
                plan.stated = fitting[:1] if self.is_named else fitting
                return
        settled = (options.start or plan.starts) and (options.goal or options.no_goal or plan.goals)
        if cells_in(self.ends) and not settled:
            places = " and ".join(f"{first},{second}" for first, second in cells_in(self.ends)[:2])
            raise MazeError(
                f"the file puts its ends at {places}, which is on a wall or outside the {rows}x{cols} maze. "
                "Give --start ROW,COL and --goal ROW,COL."
            )


def cells_in(ends: Ends) -> list[Cell]:
    return [*([ends.start] if ends.start else []), *ends.goals]


def _numbers(lines: Sequence[str]) -> list[int]:
    """The numbers of the lines that hold nothing else."""
    parts = [re.sub("[,;，()x]", " ", line).split() for line in lines]
    bare = [each for each in parts if len(each) <= 6 and all(re.fullmatch("[0-9]{1,9}", one) for one in each)]
    return [int(number) for each in bare if not counts_up(each, 3) for number in each]


def _cell(pair: Cell, order: bool, base: int) -> Cell:
    row, col = pair[::-1] if order == X_FIRST else pair
    return row - base, col - base


def _is_size(pair: tuple[int, ...], shape: tuple[int, ...]) -> bool:
    """A header may count cells, the cells inside the border, or rooms."""
    sizes = (shape, [side - 2 for side in shape], [side // 2 for side in shape])
    return sorted(pair) in map(sorted, sizes)
