"""Which of two symbols is wall: the reading that makes much the less odd maze.

Oddness is in bits: each one makes a reading half as likely. The weights balance mazes of every kind, in
both polarities, against each other. Whether a reading has a path is no evidence: a maze may have none.
"""

from collections.abc import Sequence
from math import lgamma, log, log2, sqrt

import numpy as np

from mazeanim.model.maze import Bools, Cell
from mazeanim.read.grid.ends import ring, runs_round

Pair = tuple[Bools, Bools]  # where each symbol is; the one that is more often wall comes first
Verdict = int | None  # which of the pair is wall

_DECISIVE = 4  # the least difference between two readings that settles it
_DECISIVE_AGAINST_SHAPE = 7
_OUT_OF_PLACE = 16  # a corner that is a door, or that should be an end and is wall


def wall_of(pair: Pair, marks: Sequence[Cell], ends: Sequence[Cell], familiar: bool) -> Verdict:
    """`ends` should be open. `familiar` says that the pair's first symbol is the usual wall."""
    split = [max(1, pieces(~walls)) for walls in pair]  # floor hangs together, even where there is no path
    odd = [
        2.5 * log2(split[at]) + _oddness(pair[at], marks[:100], ends, familiar and at == 1) for at in (0, 1)
    ]
    wall = int(odd[1] < odd[0])
    needed = _DECISIVE_AGAINST_SHAPE if split[wall] > split[1 - wall] else _DECISIVE
    verdict = wall if odd[1 - wall] - odd[wall] > needed - 1e-9 else None
    is_tiny = 2 < min(pair[0].shape) < 5 and pair[0].size < 25
    return _by_corners(pair, verdict) if is_tiny and not (marks or ends) else verdict


def _by_corners(pair: Pair, verdict: Verdict) -> Verdict:
    """So few cells cannot outweigh the corners. Only what may be a whole border leaves a doubt."""
    floor = next((at for at in (0, 1) if pair[at][0, 0] and pair[at][-1, -1]), None)
    if floor is None or verdict == 1 - floor:
        return verdict
    return None if len(runs_round(ring(pair[1 - floor]))) in (0, 2) else 1 - floor


def _oddness(walls: Bools, marks: Sequence[Cell], ends: Sequence[Cell], is_unusual: bool) -> float:
    """How odd a maze these walls make, with a border or without one."""
    known = [*marks, *ends]
    corners = [(0, 0), (walls.shape[0] - 1, walls.shape[1] - 1)]
    walled_corners = sum(bool(walls[each]) for each in corners if each in ends or not known)
    layout = (
        _OUT_OF_PLACE * walled_corners + _crowding(walls) + 1.5 * is_unusual + _as_open_edge(walls, known)
    )
    if min(walls.shape) > 2 and walls.size > 9:
        bordered = (
            _as_border(walls, known, is_unusual)
            + _crowding(walls[1:-1, 1:-1])
            + is_unusual * (4 if walls.size > 25 else 4.5)
        )
        layout = min(layout, bordered + 3.5 * walled_corners * bool(ends))
    walled_ends = sum(bool(walls[each]) for each in ends if each not in corners)
    return layout + 5 * walled_ends - 4 * _has_posts(walls, known)


def _as_border(walls: Bools, known: Sequence[Cell], is_unusual: bool) -> float:
    """The outermost cells as a wall with doors. Without other ends it needs two, usually by corners."""
    floor = ~walls
    doors, bits = _runs(ring(_without(floor, known)))
    bits += (
        7.5 + 6 * log2(max(1, doors / 2)) + _OUT_OF_PLACE * np.count_nonzero(floor[np.ix_((0, -1), (0, -1))])
    )
    if known:
        return bits
    is_usual = min(walls.shape) > 5 and (floor[0, 1] or floor[1, 0]) and (floor[-1, -2] or floor[-2, -1])
    return bits + {0: 4.5 * is_unusual, 2: -6 if is_usual else 0}.get(doors, 3)


def _as_open_edge(walls: Bools, known: Sequence[Cell]) -> float:
    """The outermost cells as more of what is inside, or as a corridor: odd if long and seldom broken."""
    if min(walls.shape) < 3:
        return 0
    edge, inside = ring(walls), walls[1:-1, 1:-1]
    share = (np.count_nonzero(inside) + 1) / (inside.size + 2)
    field = -edge.sum() * log2(share) - ring(_without(~walls, known)).sum() * log2(1 - share)
    breaks, bits = _runs(edge)
    bits += 15.5 + 7 * log2(max(1, len(edge) / 16)) - 4 * log2(breaks + 1)
    has_end_in_corner = any(row in (0, len(walls) - 1) and col in (0, len(walls.T) - 1) for row, col in known)
    return min(float(field), bits + 4 * bool(known and not has_end_in_corner))


def _runs(loop: Bools) -> tuple[int, float]:
    """How many runs a closed loop has, and the bits that it takes to say where and how long they are."""
    count = int(np.count_nonzero(loop & ~np.roll(loop, 1))) or int(loop[0])
    places = (lgamma(len(loop) + 1) - lgamma(count + 1) - lgamma(len(loop) - count + 1)) / log(2)
    return count, places + 2 * (int(loop.sum()) - count)


def _without(cells: Bools, places: Sequence[Cell]) -> Bools:
    rest = cells.copy()
    for place in places:
        rest[place] = False
    return rest


def _crowding(walls: Bools) -> float:
    """More wall than floor, beyond chance. It counts only so far, since caves are mostly rock."""
    return min(48, 3 * max(0, 2 * int(np.count_nonzero(walls)) - walls.size) / sqrt(walls.size))


def _has_posts(walls: Bools, known: Sequence[Cell]) -> bool:
    """Whether rooms and posts alternate, with the ends in rooms."""
    phases = {(row % 2, col % 2) for row, col in known}
    if len(phases) != 1:
        return False
    row, col = phases.pop()
    posts = walls[1 - row :: 2, 1 - col :: 2]
    return bool(posts.size > 1 and posts.all() and not walls[row::2, col::2].any())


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
