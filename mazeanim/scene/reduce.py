"""Mazes larger than the picture: many cells become one, which shows the most telling of their states."""

import numpy as np

from mazeanim.maze import DOWN, RIGHT, Ints, Maze
from mazeanim.scene import looks
from mazeanim.scene.changes import Changes, state_changes
from mazeanim.scene.groups import Groups
from mazeanim.trace import Trace


def reduced_changes(trace: Trace, shape: tuple[int, int]) -> Changes:
    """The changes on a grid of `shape`, no larger than the maze. Where the route is, it stays explored."""
    maze = trace.maze
    ground = looks.with_markers(_wall_shades(maze, shape) << looks.SHADE.shift, maze)
    row_of = (np.arange(maze.rows) * shape[0] // maze.rows * shape[1]).astype(np.int32)
    col_of = (np.arange(maze.cols) * shape[1] // maze.cols).astype(np.int32)
    rows, cells, states = state_changes(trace)
    cells = (row_of[:, None] + col_of).reshape(-1)[cells]

    count = len(rows) - len(trace.path_cells)
    searched, by_cell = states[:count], Groups(cells[:count])
    entering = (searched == looks.EXPLORED) | (searched == looks.FROM_GOAL)
    alive = by_cell.running_sum(entering.astype(np.int32) - (searched == looks.DEAD_END))
    telling = np.flatnonzero(entering | (alive <= 0))
    telling = telling[Groups(cells[telling]).previous(searched[telling], looks.OPEN) != searched[telling]]

    path_cells = _thickened(cells[count:], shape)
    rows = np.append(rows[telling], np.repeat(rows[count:], 4))
    cells = np.append(cells[telling], path_cells)
    states = np.append(states[telling], np.full(len(path_cells), looks.ON_PATH, np.int8))
    return Changes(ground, rows, cells, ground.reshape(-1)[cells] | states)


def _thickened(cells: Ints, shape: tuple[int, int]) -> Ints:
    """Each cell and three beside it, so that the path is two pixels wide."""
    rows, cols = np.divmod(cells, shape[1])
    below, beside = np.minimum(rows + 1, shape[0] - 1), np.minimum(cols + 1, shape[1] - 1)
    corners = [row * shape[1] + col for row in (rows, below) for col in (cols, beside)]
    return np.stack(corners, axis=1).reshape(-1)


def _wall_shades(maze: Maze, shape: tuple[int, int]) -> Ints:
    """How much wall each coarse cell holds. Windows have even sides, or a lattice would show as stripes."""
    shades = ~maze.open * np.uint8(looks.DARKEST)
    if maze.thin:
        shades = 4 * (2 - (maze.exits >> DOWN & 1) - (maze.exits >> RIGHT & 1)).astype(np.uint8)
    if maze.costs is not None:
        shades = np.maximum(shades, maze.costs // 2)
    sums, area = shades, 1
    for axis, count in enumerate(shape):
        length = sums.shape[axis]
        window = min(2 * -(-length // (2 * count)), length) if count < length else 1
        firsts = np.minimum(np.arange(count) * length // count, length - window)
        total = sums.take(firsts, axis).astype(np.int32)
        for offset in range(1, window):
            total += sums.take(firsts + offset, axis)
        sums, area = total, area * window
    return ((sums + area // 2) // area).astype(np.int32)
