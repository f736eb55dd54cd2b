"""Few long shapes from many cells."""

import numpy as np
from matplotlib.path import Path

from mazeanim.model.maze import Bools, Ints


def runs(cells: Ints, step: int) -> tuple[Ints, Ints]:
    """Each of the sorted flat cells is linked to the one `step` further. Where each chain starts and ends."""
    cells = cells[np.argsort(cells % step, kind="stable")]
    firsts = np.diff(cells, prepend=-2 * step) != step
    return cells[firsts], cells[np.roll(firsts, -1)] + step


def outline(mask: Bools, origin: tuple[int, int], scale: tuple[int, int]) -> Path:
    """The edges of a mask's regions as polygons, whose holes wind the other way."""
    padded = np.pad(mask, 1).astype(np.int8)
    width = padded.shape[1] - 1  # corners are numbered in reading order
    across = _edges(padded[1:, 1:] - padded[:-1, 1:], 1)
    down = _edges(padded[1:, :-1] - padded[1:, 1:], width)
    # Edges across and down alternate. Where two regions touch at a corner, either pairing will do.
    following = np.empty(len(across[0]), np.int64)
    after_down = following.copy()
    after_down[np.argsort(down[1], kind="stable")] = np.argsort(across[0], kind="stable")
    following[np.argsort(across[1], kind="stable")] = after_down[np.argsort(down[0], kind="stable")]

    starts, ends, unwalked = across[0].tolist(), across[1].tolist(), following.tolist()
    corners, codes = list[int](), list[np.uint8]()
    for first in range(len(unwalked)):
        edge, count = first, len(corners)
        while unwalked[edge] >= 0:
            corners += starts[edge], ends[edge]
            unwalked[edge], edge = -1, unwalked[edge]
        if len(corners) > count:
            codes += Path.MOVETO, *[Path.LINETO] * (len(corners) - count - 1), Path.CLOSEPOLY
            corners.append(starts[first])
    points = np.column_stack(np.divmod(corners, width)) * scale + origin
    return Path(points[:, ::-1], codes)


def _edges(signs: Ints, step: int) -> tuple[Ints, Ints]:
    """The corners at which straight edges start and end. A negative sign runs backwards."""
    forwards, backwards = (runs(np.flatnonzero(signs == sign), step) for sign in (1, -1))
    return np.append(forwards[0], backwards[1]), np.append(forwards[1], backwards[0])


def grown(mask: Bools) -> Bools:
    """With all eight neighbours of each cell."""
    padded = np.pad(mask, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
