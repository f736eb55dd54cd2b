"""Rows of text as an array of code points."""

import numpy as np

from mazeanim.base import limits
from mazeanim.read.grid.cells import Codes
from mazeanim.read.text.finding import Block

SPACE = ord(" ")
_CHARACTERS_A_CELL = 8  # in a +---+ drawing


def characters(block: Block) -> Codes:
    """The rows' code points, with short rows filled with spaces."""
    rows = block.rows = [row.expandtabs() if "\t" in row else row for row in block.rows]
    widths = list(map(len, rows))
    width = max(widths)
    if not width:
        raise block.source.not_a_maze()
    if len(rows) * width > 4 * sum(widths) + 100_000:
        longest = widths.index(width)
        raise block.error("this line is far longer than the others. Mend or remove it.", longest, 0)
    if len(rows) * width > limits.CELLS * _CHARACTERS_A_CELL:
        limits.check_cells(len(rows), width)
    kind, code = ("S", np.uint8) if all(map(str.isascii, rows)) else ("U", np.uint32)
    cells: Codes = np.ndarray((len(rows), width), code, np.array(rows, f"{kind}{width}"))
    if min(widths) < width:
        cells[cells == 0] = SPACE
    return cells
