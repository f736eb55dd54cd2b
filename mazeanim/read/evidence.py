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
    usual = 0 if familiar else None
    if (by_posts := _by_posts(pair, marks)) is not None:
        return by_posts
    if (ringed := _ringed(pair, marks)) is not None:
        return _by_ring(pair, ringed, marks, ends, usual)
    if marks or not (familiar or pair[0].size >= 16):
        return _by_votes(pair, marks, usual)
    shape, is_plain = _by_pieces(pair)
    if is_plain and shape is not None and _edge_share(pair[shape]) > 0.8:  # a border with many doors
        return shape
    corners = _by_ends(pair, [(0, 0), (pair[0].shape[0] - 1, pair[0].shape[1] - 1)])
    given = _by_ends(pair, ends)
    if given is not None and not (is_plain and corners == shape):
        return given
    if corners is None:
        return _by_votes(pair, marks, None)
    is_like_a_border = _edge_share(pair[0]) > 0.88 and pair[0].mean() < 0.62
    is_doubtful = corners != usual and ((is_plain and shape != corners) or is_like_a_border)
    return None if is_doubtful else corners


def _by_ring(pair: Pair, ringed: int, marks: Sequence[Cell], ends: Sequence[Cell], usual: Verdict) -> Verdict:
    """One symbol runs round the grid: as a border, as the edge of a field, or as a corridor."""
    other, shape = 1 - ringed, _by_pieces(pair)[0]
    if bordering(pair, marks) is None:
        is_sparse = pair[other][1:-1, 1:-1].mean() < 0.3 and pair[0].size > 49 and shape == other
        return other if is_sparse or other in (usual, _by_ends(pair, ends)) else None
    doors = 0 if marks else len(runs_round(ring(pair[other])))
    if doors == 1 or (doors == 2 and shape == other and (ringed != usual or pair[0].size < 225)):
        return _by_ends(pair, ends[:1])
    return ringed


def bordering(pair: Pair, marks: Sequence[Cell]) -> Verdict:
    """The symbol that runs round the grid as a wall does, and not as the edge of an open field."""
    wall = _ringed(pair, marks)
    if wall is None:
        return None
    if (beside := _beside(pair, marks)) is not None:
        return wall if beside == wall else None
    walls, floor = pair[wall], pair[1 - wall]
    cells = np.count_nonzero(floor)
    specks = np.count_nonzero(floor & (neighbours(floor) == 0))
    inside = walls[1:-1, 1:-1]
    is_thick = inside.mean() > 0.68 and _squares(walls) * 4 > np.count_nonzero(walls)
    return None if is_thick or (specks * 2 > cells and not marks) else wall


def _ringed(pair: Pair, marks: Sequence[Cell]) -> Verdict:
    """The symbol that fills the outermost cells, but for two doors at most."""
    rows, cols = pair[0].shape
    if min(rows, cols) < 3:
        return None
    wall = int(_edge_share(pair[1]) > _edge_share(pair[0]))
    doors = ring(pair[1 - wall])
    count = len(runs_round(doors))
    if (
        count > 2
        or doors.sum() > max(2, len(doors) // 8)
        or np.count_nonzero(pair[1 - wall]) + len(marks) < 3
    ):
        return None
    in_corner = any(row in (0, rows - 1) and col in (0, cols - 1) for row, col in marks)
    return None if (count and in_corner) or (count == 1 and not marks and min(rows, cols) < 7) else wall


def _edge_share(cells: Bools) -> float:
    return float(ring(cells).mean()) if min(cells.shape) > 2 else 0.0


def _by_posts(pair: Pair, marks: Sequence[Cell]) -> Verdict:
    """Where rooms and posts alternate and the marks stand in rooms, the posts are wall."""
    phases = {(row % 2, col % 2) for row, col in marks[:100]}
    if len(phases) != 1:
        return None
    row, col = phases.pop()
    for wall, cells in enumerate(pair):
        posts, rooms = cells[1 - row :: 2, 1 - col :: 2], cells[row::2, col::2]
        if posts.size >= 2 and posts.all() and rooms.size >= len(marks) + 3 and not rooms.any():
            return wall
    return None


def _by_votes(pair: Pair, marks: Sequence[Cell], usual: Verdict) -> Verdict:
    """Weak signs count only if none is against, and there are two, or one and the usual meaning."""
    rows, cols = pair[0].shape
    counts = [np.count_nonzero(each) for each in pair]
    in_corner = any(row in (0, rows - 1) and col in (0, cols - 1) for row, col in marks)
    edge = next((each for each in (0, 1) if _edge_share(pair[each]) > 0.75 and not in_corner), None)
    fewer = next((each for each in (0, 1) if counts[each] < 0.38 * sum(counts) and edge is None), None)
    votes = [each for each in (_by_pieces(pair)[0], _beside(pair, marks), fewer, edge) if each is not None]
    return votes[0] if len(set(votes)) == 1 and len(votes) + (votes[0] == usual) >= 2 else None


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


def _by_pieces(pair: Pair) -> tuple[Verdict, bool]:
    """Floor hangs together and walls lie loose. Also whether the difference is a large one."""
    scatter = pieces(pair[0]), pieces(pair[1])
    wall = int(scatter[1] > scatter[0])
    loose, whole = scatter[wall], scatter[1 - wall]
    if loose < 2 or loose == whole or whole > max(1, loose // 3):
        return None, False
    return wall, loose - whole >= 3 and (pair[0].size > 25 or whole <= 1)


def _by_ends(pair: Pair, cells: Sequence[Cell]) -> Verdict:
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
