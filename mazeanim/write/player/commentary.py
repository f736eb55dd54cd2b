"""What the page says of one scene at each stop: the sentence, the line of code, the counts, the entries."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from mazeanim.model.maze import Ints
from mazeanim.scene.board import Act
from mazeanim.scene.commentary import Commentary
from mazeanim.scene.pacing import Moments
from mazeanim.write.player.packing import GAP, distinct, numbered


def commentary_data(acts: Sequence[Act], moments: Moments) -> dict[str, Any]:
    """A row is a position at which the scene stops. Each act has the rows from its `first` on."""
    is_new = np.append(True, np.diff(moments.positions) > 0)
    positions, closing = moments.positions[is_new], acts[-1].commentary.closing()
    firsts = [0, *np.searchsorted(positions, [act.first for act in acts[1:]], "right").tolist()]
    return {
        "rows": np.cumsum(is_new) - 1,
        "cols": acts[0].commentary.maze.cols,
        "closing": {"form": [closing.sentence], "line": closing.line},
        "acts": [
            {"first": first, **_act(act.commentary, positions[first:end] - act.first)}
            if first < end
            else None
            for act, (first, end) in zip(acts, pairwise([*firsts, len(positions)]), strict=True)
        ],
    }


def _act(commentary: Commentary, positions: Ints) -> dict[str, Any]:
    data = _remarks(commentary, positions)
    data["counts"] = [np.searchsorted(each, positions) for each in commentary.counters.values()]
    if commentary.structure:
        firsts, ends, cells, notes = commentary.structure.spans(positions)
        data["entries"] = {"firsts": firsts, "lives": ends - firsts, "cells": cells, "notes": numbered(notes)}
    return data


def _remarks(commentary: Commentary, positions: Ints) -> dict[str, Any]:
    """A form is a sentence whose cells are counted from the first that it names. A scene has few forms.

    In the page it is a list: text, a cell, text, and so on.
    """
    named: list[int] = []

    def gap(cell: int) -> str:
        named.append(cell)
        return f"{GAP}{cell - named[0]}{GAP}"

    keys, cells = commentary.alike(positions)
    models, alike = distinct(keys)
    with_gaps, forms, shifts = commentary.naming(gap), [], []
    for position, cell in zip(positions[models].tolist(), cells[models].tolist(), strict=True):
        named.clear()
        forms.append(with_gaps.remark(position))
        shifts.append(named[0] - cell if named else 0)
    remarks, numbers = numbered(forms)
    return {
        "remarks": [{"form": each.sentence.split(GAP), "line": each.line} for each in remarks],
        "said": numbers[alike],
        "cells": cells + np.array(shifts)[alike],
    }
