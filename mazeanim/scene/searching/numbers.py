"""The numbers that a search writes in the cells that it enters."""

from typing import NamedTuple

import numpy as np

from mazeanim import search
from mazeanim.base import limits
from mazeanim.model.maze import Ints
from mazeanim.model.prices import number
from mazeanim.model.trace import VISIT, Trace
from mazeanim.scene.board import Label
from mazeanim.scene.groups import Groups


class Numbers(NamedTuple):
    rows: Ints  # of the trace, each of which writes in its cell
    chosen: Ints  # for each, an index into `labels`
    labels: tuple[Label, ...]


def is_range(trace: Trace) -> bool:
    return not trace.maze.goals and trace.rules.max_moves is not None


def numbers_of(trace: Trace, kind: str | None) -> Numbers | None:
    """`kind` is that of --numbers. Without one, a movement range has the whole moves left at best."""
    budget = trace.rules.max_moves or 0
    if not kind and not (is_range(trace) and budget < 1000):
        return None
    rows = np.flatnonzero(trace.kinds == VISIT).astype(np.int32)
    cells = trace.cells[rows]
    columns: list[np.ndarray]
    if kind:
        limits.check(trace.explored, limits.NUMBERED_CELLS, "cells to number", "Leave out --numbers.")
    if kind == "order":
        rows = rows[Groups(cells).previous(rows, -1) < 0]
        columns = [np.arange(1, len(rows) + 1)]
    elif kind == "distance":
        columns = [trace.distances[rows]]
    elif kind == "cost":
        columns = [spent := trace.spent[rows]]
        if (
            (row := search.described(trace))
            and row.sums
            and (estimates := search.estimates(trace)) is not None
        ):
            columns = [spent + estimates.reshape(-1)[cells], spent, estimates.reshape(-1)[cells]]
    else:
        columns = [
            Groups(cells).running_max(np.maximum(budget - trace.spent[rows] + 1e-6, 0).astype(np.int64))
        ]
    distinct, chosen = np.unique(np.column_stack(columns).round(3), axis=0, return_inverse=True)
    limits.check(len(distinct), limits.NUMBERED_CELLS, "different numbers", "Leave out --numbers.")
    return Numbers(
        rows,
        chosen.reshape(-1),
        tuple(
            Label(*(number(value if value < 1 else round(value, 1)) for value in each))
            for each in distinct.tolist()
        ),
    )
