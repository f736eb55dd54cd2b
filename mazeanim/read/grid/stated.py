"""The size and the ends that a header, a trailer or a document's keys state. Every number must be one."""

import re
from collections.abc import Sequence
from itertools import chain, product

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Cell
from mazeanim.read.grid.symbols import END_WORDS
from mazeanim.read.plan import Ends, Plan, cells_in
from mazeanim.read.source import Source, place

ROW_FIRST, X_FIRST = False, True
_AXIS = "x|y|row|col"
_NAMED = (
    rf"(?<![a-z])({'|'.join(sorted(END_WORDS, reverse=True))})"
    r"(?:ing)?(?:[ _]?(?:position|pos|point|cell|node|location|coord\w*))?"
    rf"(?:\[2?\])?((?:[\W_\d]|is|at|column|{_AXIS})*)"
)
_PAIR = r"(?<![\d.])(?<!\d[, ])(?<!\d, )(\d{1,4})(?: ?, ?| +)(0|[1-9]\d{0,3})(?!\.?\d|,? ?\d)"
_LEGEND = (
    r"(?:\b([01])\W?s? ?(?:=+|is|are|means|for|represents?|denotes?|indicates?)|(?<!\w )\b([01]) ?[-:>]+)"
    r" *(?:an? |the )?(?:wall|block|obstacle)|\bwalls? ?= ?([01])\b"
)


class Statement:
    """Positions as written: which number is the row, and whether they count from 1, is still open."""

    def __init__(self) -> None:
        self.ends = Ends()
        self.order: bool | None = None  # where the file says so
        self.is_named = False  # by a word such as "start", which makes row, column from 0 the first choice
        self.unread = ""  # numbers that are not understood
        self.hints: list[Cell] = []  # positions under names that mean nothing here
        self.wall = ""  # the digit that a legend calls wall

    @classmethod
    def of_lines(cls, lines: Sequence[str], shapes: Sequence[tuple[int, ...]]) -> "Statement":
        """From the lines round a maze. The first of `shapes` is its own; a size may also be another."""
        said = cls()
        lines = [line[:400].lower() for line in lines if any(map(str.isdigit, line[:400]))]
        bare = [values for line in lines if (values := numbers_in(line))]
        before = sum(map(len, bare[:-1])) - (bare[:1] == [[1]])
        if bare and len(bare[-1]) < 4 and {*bare[-1]} <= {0, -1} and before not in (3, 4):
            bare.pop()  # the end of a judge's input, where no goal is due
        said._read_bare([number for values in bare for number in values], shapes)
        if prose := [line for line in lines if not numbers_in(line)]:
            said._read_named(prose)
            said.hints = [(int(a), int(b)) for line in prose for a, b in re.findall(_PAIR, line)]
            walls = {"".join(each) for line in prose for each in re.findall(_LEGEND, line)}
            said.wall = walls.pop() if len(walls) == 1 else ""
        return said

    def _read_bare(self, numbers: list[float], shapes: Sequence[tuple[int, ...]]) -> None:
        """Each optional: a count of 1, a size, and the start or both ends. With ends, it counts cells."""
        rows, cols = shape = shapes[0]
        sizes = [sorted(each) for each in (shape, (rows - 2, cols - 2), (rows // 2, cols // 2), *shapes)]
        for skip, sides in product(range(1 + (numbers[:1] == [1])), (2, 1, 0)):
            size, rest = (numbers[skip : skip + sides] * 2)[:2], numbers[skip + sides :]
            is_size = not sides or (0 not in size and sorted(size) in sizes[: 2 if rest else None])
            if is_size and len(rest) in (0, 2 * bool(sides), 4) and all(each % 1 == 0 for each in rest):
                self.ends = _ends(list(map(int, rest[:2])), list(map(int, rest[2:])))
                if rows != cols and size and (size[0] > size[1]) == (rows > cols):
                    self.order = ROW_FIRST
                return
        self.unread = " ".join(f"{each:.12g}" for each in numbers[:8]) + " ..." * (len(numbers) > 8)
        if len(numbers) in (2, 6):
            limits.check_cells(int(numbers[0]), int(numbers[1]))
            if cols in numbers[:2] and sum(numbers[:2]) > sum(shape):
                said = f"the header says {numbers[0]:g} by {numbers[1]:g}"
                raise MazeError(f"{said}, but the maze has {rows} rows of {cols}. Add the rest, or mend it.")

    def _read_named(self, lines: Sequence[str]) -> None:
        """Positions such as "start: (1, 2)", or "startX = 2" and "startY = 1"."""
        found: dict[str, list[int]] = {"start": [], "goal": []}
        orders: dict[str, bool] = {}
        lines = [re.sub(r"^[eg]\b", "goal", re.sub(r"^s\b", "start", line)) for line in lines]
        for word, tail in (each for line in lines for each in re.findall(_NAMED, line)):
            numbers, known = list(map(int, re.findall(r"\d{1,9}", tail))), found[END_WORDS[word]]
            axis = re.match(rf"\D*?({_AXIS})\D*\d", tail)
            if len(numbers) > 1 or axis:  # one number alone belongs to a legend
                known[:] = known + numbers if len(known) == len(numbers) == 1 else numbers
                orders = {END_WORDS[word]: axis[1] in ("x", "col")} | orders if axis else orders
        start, goals = found.values()
        if len(set(orders.values())) == 2:
            start, orders["start"] = start[::-1], orders["goal"]
        if len(start) not in (0, 2) or len(goals) % 2:
            self.unread = " ".join(map(str, (start + goals)[:8]))
        elif start or goals:
            self.ends, self.is_named = _ends(start, goals), True
            self.order = next(iter(orders.values()), None)

    def readings(self, shape: tuple[int, ...]) -> list[Ends]:
        """The different ways of reading the positions that lie inside a maze of this shape."""
        found: list[Ends] = []
        for base, order in product((0, 1), (ROW_FIRST, X_FIRST) if self.order is None else (self.order,)):
            start = self.ends.start and _cell(self.ends.start, order, base)
            ends = Ends(start, [_cell(goal, order, base) for goal in self.ends.goals])
            inside = all(0 <= row < shape[0] and 0 <= col < shape[1] for row, col in cells_in(ends))
            if any(ends) and inside and ends not in found:
                found.append(ends)
        return found

    def apply(self, plan: Plan, source: Source) -> None:
        """Give the plan the one reading that fits it. Options that give both ends overrule the file."""
        options, marked = source.options, {*plan.starts, *plan.goals}
        has_ends = (options.start or plan.starts) and (options.goal or options.no_goal or plan.goals)
        are_given = options.start and (options.goal or options.no_goal)
        plan.hints = self.hints
        if are_given or (has_ends and self.is_named and not self.unread):
            return
        fitting = [each for each in self.readings(plan.open.shape) if all(map(plan.is_open, cells_in(each)))]
        if marked and not self.is_named:
            agree = marked.issuperset if plan.starts and plan.goals else marked.intersection
            fitting = [each for each in fitting if agree(cells_in(each))]
        if self.unread or (any(self.ends) and not fitting):
            places = " and ".join(map(place, cells_in(self.ends)[:2]))
            fault = f"the ends at {places} are on a wall, off the marks or outside the maze"
            fault = f"the numbers {self.unread} are no size or ends of this maze" if self.unread else fault
            kept = _command(source, Ends(plan.starts[0], plan.goals)) if plan.starts and plan.goals else ""
            raise MazeError(f"{fault}. Mend or remove them, or give --start and --goal as ROW,COL.{kept}")
        if len(fitting) > 1 and not (self.is_named or has_ends):
            doubt = "the file's positions may be row, column or x, y, and may count from 0 or from 1."
            raise MazeError(f"{doubt} Say which:{''.join(_command(source, each) for each in fitting)}")
        plan.stated = fitting[0] if fitting else Ends()


def numbers_in(line: str) -> list[float]:
    """The numbers of a line that holds nothing else."""
    if not any(map(str.isdigit, line[:400])):
        return []
    parts = re.sub(r"[,;()\[\]\"]|(?<=[\d ])[x×](?=[\d ])", " ", line[:400]).split()
    is_bare = all(re.fullmatch(r"-?[0-9]{1,99}(\.[0-9]+)?", each) for each in parts)
    return list(map(float, parts)) if is_bare else []


def _ends(start: list[int], goals: list[int]) -> Ends:
    return Ends((start[0], start[1]) if start else None, [*zip(goals[::2], goals[1::2], strict=True)])


def _cell(pair: Cell, order: bool, base: int) -> Cell:
    row, col = pair[::-1] if order == X_FIRST else pair
    return row - base, col - base


def _command(source: Source, ends: Ends) -> str:
    given = zip(("--start", "--goal"), map(place, cells_in(ends)), strict=False)
    return source.command(*chain(*given))
