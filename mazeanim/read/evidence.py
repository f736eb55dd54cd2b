"""Which of two symbols is wall, judged by the border, the ends and the shape of the corridors.

Whether a reading has a path is no evidence: a maze may have none.
"""

from collections.abc import Sequence

import numpy as np

from mazeanim.maze import Bools, Cell
from mazeanim.read.ends import ring, runs_round

Pair = tuple[Bools, Bools]  # where each symbol is; the one that is more often wall comes first
Verdict = int | None  # which of the pair is wall


def wall_of(pair: Pair, marks: Sequence[Cell], ends: Sequence[Cell], familiar: bool) -> Verdict:
    """`ends` must be open. `familiar` says that the pair's first symbol is the usual wall."""
    scatter = pieces(pair[0]), pieces(pair[1])
    border = bordering(pair, marks, scatter)
    shape, is_plain = _by_shape(scatter, pair[0].size)
    if border is not None:
        # With both ends in it, a line of corridor round the edge looks just like a border.
        may_be_corridor = not marks and shape == 1 - border and not ring(pair[border]).all()
        is_usual = familiar and border == 0 and pair[0].size > 25
        return None if may_be_corridor and not is_usual else border
    edge = ring(pair[shape]).mean() if shape is not None and min(pair[0].shape) > 2 else 0
    if is_plain and edge > 0.8:  # a border with many doors
        return shape
    corners = [] if marks else [(0, 0), (pair[0].shape[0] - 1, pair[0].shape[1] - 1)]
    for cells in (ends, corners):
        by_ends = _opposite(pair, cells)
        if by_ends is not None and (familiar or pair[0].size >= 16):
            if not is_plain or shape == by_ends or (familiar and by_ends == 0 and edge < 0.6):
                return by_ends
            if _opposite(pair, corners) != shape:
                return None
    beside = _beside(pair, marks)
    votes = {shape, beside} - {None}
    if len(votes) != 1:
        return None
    verdict = votes.pop()
    return verdict if is_plain or (familiar and verdict == 0) else None


def bordering(pair: Pair, marks: Sequence[Cell], scatter: tuple[int, int] | None = None) -> Verdict:
    """The symbol that runs round the grid as a wall does, and not as the edge of an open field."""
    if min(pair[0].shape) < 3:
        return None
    wall = int(ring(pair[1]).sum() > ring(pair[0]).sum())
    walls, floor = pair[wall], pair[1 - wall]
    doors = ring(floor)
    count = len(runs_round(doors))
    if count > 2 or doors.sum() > max(2, len(doors) // 8) or np.count_nonzero(floor) + len(marks) < 3:
        return None
    if not marks and count == 1 and min(walls.shape) < 7:
        return None
    if marks:
        rows, cols = walls.shape
        in_corner = any(row in (0, rows - 1) and col in (0, cols - 1) for row, col in marks)
        beside = _beside(pair, marks)
        if beside is not None:
            return wall if beside == wall else None
        if in_corner and count:
            return None
    scatter = scatter or (pieces(pair[0]), pieces(pair[1]))
    if _by_shape(scatter, walls.size) == (1 - wall, True) and scatter[1 - wall] > len(marks) + 2:
        return None
    inside = walls[1:-1, 1:-1]
    is_field = np.count_nonzero(inside) > 0.65 * inside.size and _squares(walls) * 4 > np.count_nonzero(walls)
    return None if is_field and not marks else wall


def pieces(cells: Bools) -> int:
    """Connected pieces less the holes in them: at most 1 for corridors, and many for loose walls."""
    links = np.count_nonzero(cells[1:] & cells[:-1]) + np.count_nonzero(cells[:, 1:] & cells[:, :-1])
    return int(np.count_nonzero(cells) - links + _squares(cells))


def neighbours(cells: Bools) -> np.ndarray:
    """How many of each cell's four neighbours are set."""
    padded = np.pad(cells, 1).view(np.uint8)
    counts: np.ndarray = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    return counts


def _squares(cells: Bools) -> int:
    tall = cells[1:] & cells[:-1]
    return int(np.count_nonzero(tall[:, 1:] & tall[:, :-1]))


def _by_shape(scatter: tuple[int, int], size: int) -> tuple[Verdict, bool]:
    """Floor hangs together and walls lie loose. Also whether the difference is beyond doubt."""
    wall = int(scatter[1] > scatter[0])
    loose, whole = scatter[wall], scatter[1 - wall]
    if loose < 2 or loose == whole or whole > max(1, loose // 3):
        return None, False
    return wall, loose - whole >= 3 and (size > 25 or whole <= 1)


def _opposite(pair: Pair, cells: Sequence[Cell]) -> Verdict:
    """The symbol that none of these cells holds, if they all hold the other."""
    return next((1 - each for each in (0, 1) if cells and all(pair[each][cell] for cell in cells)), None)


def _beside(pair: Pair, marks: Sequence[Cell]) -> Verdict:
    """The symbol that touches no mark."""
    touches = [
        any(
            cells[max(row - 1, 0) : row + 2, col].any() or cells[row, max(col - 1, 0) : col + 2].any()
            for row, col in marks[:100]
        )
        for cells in pair
    ]
    return touches.index(False) if touches.count(False) == 1 else None
