"""Perfect mazes: one route between any two rooms. Each is returned as a plan of open cells.

Rooms are flat indices in a grid with a rim of rooms that count as carved, so no step checks an edge.
"""

from array import array
from itertools import permutations
from random import Random

import numpy as np

from mazeanim.model.maze import DOWN, LEFT, NO_DIRECTION, RIGHT, UP, Bools, Ints

SOLID, WAITING, RIM = 255, 254, 253  # a carved room holds the move that led into it instead


def backtracker(rows: int, cols: int, random: Random) -> Bools:
    """Dig on in a random direction; when stuck, go back."""
    came, offsets, here = _solid_rock(rows, cols, random)
    orders, order_of = _shuffled_ways(offsets, len(came), random)
    while True:
        for move, offset in orders[order_of[here]]:
            if came[here + offset] == SOLID:
                here += offset
                came[here] = move
                break
        else:
            if came[here] == NO_DIRECTION:
                return _plan(came, cols)
            here -= offsets[came[here]]


def prim(rows: int, cols: int, random: Random) -> Bools:
    """Join a random room on the edge of the carved part to a random carved neighbour."""
    came, offsets, first = _solid_rock(rows, cols, random)
    orders, order_of = _shuffled_ways(offsets, len(came), random)
    edge, chance = array("I", [first]), random.random
    while edge:
        chosen = int(chance() * len(edge))
        here, edge[chosen] = edge[chosen], edge[-1]
        edge.pop()
        for move, offset in orders[order_of[here]]:
            neighbour = came[here - offset]
            if neighbour == SOLID:
                came[here - offset] = WAITING
                edge.append(here - offset)
            elif neighbour <= NO_DIRECTION:
                came[here] = move
    return _plan(came, cols)


def random_bytes(random: Random, count: int, dtype: str = "u1") -> Ints:
    """Random whole numbers from the standard library, whose stream outlasts numpy's versions."""
    size, batch = count * np.dtype(dtype).itemsize, 1 << 20
    return np.frombuffer(
        b"".join(random.randbytes(min(batch, size - at)) for at in range(0, size, batch)), dtype
    )


def _solid_rock(rows: int, cols: int, random: Random) -> tuple[bytearray, tuple[int, ...], int]:
    """The rooms, what each move adds to an index, and the one room that is carved already."""
    came = bytearray(np.pad(np.full((rows, cols), SOLID, np.uint8), 1, constant_values=RIM).data)
    row, col = divmod(int(random.random() * rows * cols), cols)
    first = (row + 1) * (cols + 2) + col + 1
    came[first] = NO_DIRECTION
    return came, (-cols - 2, cols + 2, -1, 1), first


def _shuffled_ways(
    offsets: tuple[int, ...], rooms: int, random: Random
) -> tuple[list[tuple[tuple[int, int], ...]], bytes]:
    """Every order of the four moves, and a random choice among them for each room."""
    orders = list(permutations(enumerate(offsets)))
    return orders, (random_bytes(random, rooms, "<u2") % len(orders)).astype(np.uint8).tobytes()


def _plan(came: bytearray, cols: int) -> Bools:
    moves = np.frombuffer(came, np.uint8).reshape(-1, cols + 2)[1:-1, 1:-1]
    plan = np.zeros((2 * len(moves) - 1, 2 * cols - 1), bool)
    plan[::2, ::2] = True
    plan[1::2, ::2] = (moves[1:] == DOWN) | (moves[:-1] == UP)
    plan[::2, 1::2] = (moves[:, 1:] == RIGHT) | (moves[:, :-1] == LEFT)
    return plan
