"""Cells between separators, as in a spreadsheet or an array."""

import re
from itertools import islice

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.grid.cells import Numbering, SymbolGrid
from mazeanim.read.grid.symbols import plain
from mazeanim.read.text.finding import Block


def split_grid(block: Block, separator: str | None) -> SymbolGrid:
    """`separator` is a character, or None for white space."""
    numbering, rows, total = Numbering({"": 0}), [], 0
    for text in block.rows:
        values = _unified(text, separator).split(separator, limits.CELLS)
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
        text = _unified(block.rows[row], separator)
        starts = re.finditer(rf"(?:^|{separator}) *()" if separator else r"(?<!\S)()\S", text)
        found = next(islice(starts, col + left, None), None)
        return block.error(message, row, found.start(1) if found else len(text))

    if all(count == end - begin and begin == left for begin, end, count in spans):  # blanks are no floor here
        block.refuse_uneven([count for _, _, count in measured], error)
    cells = np.zeros((len(rows), right - left), np.uint16)
    for target, codes in zip(cells, rows, strict=True):
        target[: len(codes[left:right])] = codes[left:right]
    return numbering.grid(cells, error)


def _unified(text: str, separator: str | None) -> str:
    """Chinese keyboards mix the two commas."""
    if separator and separator in ",，":
        return text.replace("，" if separator == "," else ",", separator)
    return text
