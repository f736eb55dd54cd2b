"""Rows of text as a grid: one character a cell, wider cells, or cells between separators."""

import re
from collections import Counter
from itertools import islice

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.grid.blocks import plan_of
from mazeanim.read.grid.cells import Codes, Numbering, SymbolGrid
from mazeanim.read.grid.shapes import ring
from mazeanim.read.grid.stated import Statement, numbers_in
from mazeanim.read.grid.symbols import FLOORS, MARKS, MISSING, VALUE_WORDS, plain
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source
from mazeanim.read.text.finding import Block, find_block
from mazeanim.read.text.margins import SEPARATORS, counts_up, fields, sample

_SPACE = ord(" ")


def read(source: Source) -> Plan:
    block, forced = find_block(source), source.options.read_as
    if forced == "num" or (not forced and len(block.rows[0][:80].split()) == 6):
        from mazeanim.read.formats.tables import of_num

        if plan := of_num(block):
            return plan
    return of_block(block)


def of_block(block: Block, said: Statement | None = None) -> Plan:
    """The maze in these rows, be it a drawing of thin walls or a grid."""
    source, forced, plan = block.source, block.source.options.read_as, None
    if forced == "thin" or (forced not in ("grid", "hex") and _has_lines(block)):
        from mazeanim.read.text.drawing import of_drawing

        if plan := of_drawing(block):
            (said or statement(block, plan.open.shape)).apply(plan, source)
    if not plan:
        grid = grid_of(block)
        _refuse_other_text(block, grid)
        plan = plan_of(source, grid, said or statement(block, grid.cells.shape))
    plan.labels = {end: row * len(plan.open) / len(block.rows) for end, row in block.labels.items()}
    plan.notes += block.notes
    return plan


def _refuse_other_text(block: Block, grid: SymbolGrid) -> None:
    """A few stray lines in prose or code are no maze, and nor is a table of data."""
    source, around = block.source, sum(map(bool, block.above + block.below))
    if len(block.rows) == 1 and (around > 2 or re.match(r"\d+ +\d+ +\D", block.rows[0])):
        raise source.not_a_maze()
    if MARKS & grid.counts.keys() or source.options.wall or source.options.open or source.options.read_as:
        return
    if len(block.rows) <= 3 and around > 8 and "0" not in grid.counts:
        raise source.not_a_maze()
    heading = next((line for line in reversed(block.above) if line.strip(" |-:")), "")
    names = [each.strip(' "') for each in re.split("[,;\t|]", heading[:400].strip(" |"))]
    is_named = all(each.replace("_", "").isalpha() for each in names) and max(map(len, names)) > 2
    if is_named and len(set(names)) > 2 and len(names) - grid.cells.shape[1] in (0, 1):
        raise MazeError("this is not a maze: its columns have names, as data has. If it is one, give --wall.")


def statement(block: Block, shape: tuple[int, ...]) -> Statement:
    """What the lines round the maze state. The numbers of its columns state nothing."""
    lines, least = [], min(max(shape[1], 3), 10)
    for line in filter(None, block.above + block.below):
        digits = "".join(cells := fields(line[:400]))
        if not (counts_up(cells, least) or (len(digits) >= least and digits in "0123456789" * 41)):
            lines.append(line)
    return Statement.of_lines(lines, [shape, (len(block.rows), len(block.rows[0]))])


def _has_lines(block: Block) -> bool:
    """Whether the rows begin with a horizontal line and have upright ones."""
    top = next((row[:400] for row in block.rows[:2] if len(row.strip()) > 2), "")
    strokes = sum(each in "-_=" or "─" <= each <= "╿" for each in top)
    seen = "".join(row[:400] for row in sample(block.rows))
    return strokes * 3 >= len(top.replace(" ", "")) > 0 and any(each in seen for each in "|│┃║┌╔┏╭")


def grid_of(block: Block) -> SymbolGrid:
    if (separator := _separator(block)) != "":
        return split_grid(block, separator)
    _refuse_numbers_among_rows(block)
    _halve_narrow_text(block)
    _cut_overhang(block)
    cells = block.characters()
    step = next((each for each in (4, 3, 2) if _is_spaced(cells, each) or _is_wide(cells, each)), 1)
    if step > 1:
        is_spaced = _is_spaced(cells, step)
        block.notes += [] if is_spaced else [f"{step} characters a cell"]
        cells = cells[:, ::step].copy() if is_spaced else _narrowed(cells, step)

    def error(message: str, row: int, col: int) -> MazeError:
        return block.error(message, min(row, len(block.rows) - 1), col * step)

    # What a short row lacks is floor if the floor is blank, which editors trim. Otherwise it is wall.
    widths = [-(-len(row) // step) for row in block.rows]
    if min(widths) < max(widths) and all(_SPACE not in cells[at, :width] for at, width in enumerate(widths)):
        if block.rows[0].replace(" ", "").isalnum() and any(each.isdigit() for each in block.rows[0]):
            block.refuse_uneven(widths, error)
        cells[cells == _SPACE] = ord(MISSING)
        block.notes.append("short rows filled with wall")
    return SymbolGrid(_with_blank_edges(block, cells, step), chr, error)


def _refuse_numbers_among_rows(block: Block) -> None:
    """A short line of numbers, unlike the rows round it, is the size of another maze."""
    some = sample(block.rows)
    has_spaced_digits = sum(" " in row and not row.strip("0123456789 SG") for row in some) * 2 > len(some)
    has_digits = sum(row.isdigit() for row in some) * 2 > len(some)
    for at in () if has_spaced_digits else range(1, len(block.rows) - 1):
        above, row = block.rows[at - 1 : at + 1]
        if len(row) != len(above) and len(row) < 40 and len(numbers_in(row)) > has_digits:
            raise block.error("these numbers stand among the rows. Keep one maze in the file.", at, 0)


def _with_blank_edges(block: Block, cells: Codes, step: int) -> Codes:
    """Where the floor is blank and no border shuts them out, blanks round the rows may be floor."""
    sides = (cells[:2], cells[-2:]), (cells.T[:2], cells.T[-2:])
    if not any(map(any, block.blanks)) or not (cells == _SPACE).any():
        return cells
    is_open = [[(side == _SPACE).mean(axis=1).min() >= 0.5 for side in pair] for pair in sides]
    if ring(cells == _SPACE).mean() > 0.25:  # a blank line exactly as long as the rows is seldom chance
        is_open[0] = [True, True]
    blanks = np.array(block.blanks) // [[1], [step]] * is_open
    if blanks.any() and block.source.options.read_as != "grid":
        keep = block.source.command("--read-as", "grid")
        raise MazeError(f"the blanks round this open maze may be floor. Remove them, or keep them:{keep}")
    return np.pad(cells, blanks, constant_values=_SPACE)


def _separator(block: Block) -> str | None:
    """What stands between the cells: a character, None for white space, or "" for nothing."""
    rows = [row for row in sample(block.rows) if row]
    for separator in SEPARATORS:
        holding = [row[:400] for row in rows if separator in row]
        if len(holding) * 2 > len(rows):
            is_short = all(len(each.strip()) < 3 for row in holding for each in row.split(separator))
            if is_short or any(map(str.isalnum, holding[0])):
                return separator
    is_uneven = any(" " in row for row in rows) and any(row[1:400:2].strip() for row in rows)
    return None if is_uneven and _are_values([row.split() for row in rows]) else ""


def _are_values(rows: list[list[str]]) -> bool:
    """Whether what stands between spaces are cells, and not stretches of wall between blank floor."""
    count, agreeing = Counter(map(len, rows)).most_common(1)[0]
    if count < 2 or agreeing * 3 < len(rows) * 2:
        return False
    values = {each for row in rows for each in row}
    long = {each for each in values if len(each) > 1}
    symbols = set("".join(values)) - MARKS
    if not all(plain(each) != each or each in VALUE_WORDS or each[-1].isdigit() for each in long):
        return False
    if len(symbols) < 2:
        return not long and any(map(str.isdigit, symbols)) and agreeing == len(rows)
    return any(map(str.isalnum, symbols)) or (agreeing == len(rows) > 3)


def split_grid(block: Block, separator: str | None) -> SymbolGrid:
    """`separator` is a character, or None for white space."""
    numbering, rows, total = Numbering({"": 0}), [], 0
    for text in block.rows:
        values = text.split(separator, limits.CELLS)
        total += len(values)
        if total > limits.CELLS + len(block.rows):  # each row may end with a separator
            limits.check_cells(len(block.rows), len(values))
            limits.check(total, limits.CELLS, "cells", "Use a smaller maze.")
        rows.append(numbering.codes(values))

    is_blank = np.array([not plain(value) for value in numbering])
    filled = (np.flatnonzero(~is_blank[row]) for row in rows)
    measured = [(int(each[0]), int(each[-1]) + 1, len(each)) if len(each) else (0, 0, 0) for each in filled]
    spans = [span for span in measured if span[2]]
    if not spans:
        raise block.source.not_a_maze()
    left, right = min(span[0] for span in spans), max(span[1] for span in spans)
    limits.check_cells(len(rows), right - left)

    def error(message: str, row: int, col: int) -> MazeError:
        text = block.rows[row]
        starts = re.finditer(rf"(?:^|{separator}) *()" if separator else r"(?<!\S)()\S", text)
        found = next(islice(starts, col + left, None), None)
        return block.error(message, row, found.start(1) if found else len(text))

    if all(count == end - begin and begin == left for begin, end, count in spans):  # blanks are no floor here
        block.refuse_uneven([count for _, _, count in measured], error)
    cells = np.zeros((len(rows), right - left), np.uint16)
    for target, codes in zip(cells, rows, strict=True):
        target[: len(codes[left:right])] = codes[left:right]
    return numbering.grid(cells, error)


def _halve_narrow_text(block: Block) -> None:
    """Beside emoji, which are two columns wide, two spaces are one cell."""
    if block.rows[0].isascii():
        return
    from unicodedata import east_asian_width

    runs = (run for row in block.rows for run in re.findall(r"[ -~]++(?!$)", row))
    is_wide = east_asian_width(max(block.rows[0])) in "WF"
    if is_wide and any("  " in row for row in sample(block.rows)) and not any(len(run) % 2 for run in runs):
        block.rows = [re.sub("[ -~]{2}", lambda pair: max(pair[0]), row) for row in block.rows]


def _cut_overhang(block: Block) -> None:
    """Cut a top or bottom wall that was drawn a little longer than all the other rows."""
    rows = block.rows
    for index in (0, -1) if len(rows) > 4 else ():
        others = [len(row) for row in (rows[1:] if index == 0 else rows[:-1])]
        width, row = max(others), rows[index]
        is_wall = len(set(row[width - 2 :])) == 1 and row[-1:] not in FLOORS and not row[-1].isalnum()
        if 0 < len(row) - width < 3 and is_wall and others.count(width) * 2 > len(others):
            rows[index] = row[:width]
            block.notes.append("skipped the overhang of a wall")


def _is_spaced(cells: Codes, step: int) -> bool:
    """Whether spaces stand between all cells, and not by chance in a small maze with a blank floor."""
    if cells.shape[1] <= step or cells[0, 1] != _SPACE or (_groups(cells, step)[..., 1:] != _SPACE).any():
        return False
    some = cells[:100, ::step] != _SPACE
    return bool(some.sum(axis=1).max() >= min(3, some.shape[1]) and (step == 2 or some.shape[1] > 2))


def _is_wide(cells: Codes, step: int) -> bool:
    """Whether every cell is drawn this many characters wide, and so many that it is no chance."""
    rows, cols = cells.shape
    # The middle row settles it at once for nearly every maze of single characters.
    if cols < 3 * step or not _is_grouped(cells[None, rows // 2], step) or not _is_grouped(cells, step):
        return False
    narrow = _narrowed(cells, step)
    corner = chr(narrow[0, 0])
    if corner.isdigit() or (rows % step == 0 and _is_grouped(cells.T, step)):  # as tall as wide: thick walls
        return False
    is_walled = corner not in FLOORS and (narrow[:, [0, -1]] == narrow[0, 0]).mean() > 0.7
    return int(np.count_nonzero(narrow[:, 1:] != narrow[:, :-1])) >= (2 if is_walled else 16)


def _groups(cells: Codes, step: int) -> Codes:
    filling = np.full((len(cells), -cells.shape[1] % step), _SPACE, cells.dtype)
    return np.concatenate((cells, filling), axis=1).reshape(len(cells), -1, step)


def _is_grouped(cells: Codes, step: int) -> bool:
    """Whether each group of characters is all the same, a pair of brackets, or one mark on floor."""
    groups = _groups(cells, step)
    mixed = ("".join(map(chr, each)) for each in groups[(groups != groups[..., :1]).any(axis=2)][:2000])
    marks = (MARKS | {"", "*", "o", "·", "•"}) - {chr(cells[0, 0]), chr(cells[-1, -1])}
    others = (each for each in mixed if step != 3 or each[::2] != "  " or each[1] in "#█")  # than " x "
    return all((step < 4 and each[0] + each[-1] == "[]") or each.strip(" .") in marks for each in others)


def _narrowed(cells: Codes, step: int) -> Codes:
    """One character for each group: the mark, where one shares its cell with floor or brackets."""
    groups = _groups(cells, step)
    weights = np.select([groups == ord(each) for each in "[] ."], [*map(np.int8, (1, 0, 2, 3))], np.int8(4))
    narrow = np.take_along_axis(groups, weights.argmax(axis=2)[..., None], axis=2)[..., 0]
    narrow[narrow == ord("[")] = ord("#")
    return narrow
