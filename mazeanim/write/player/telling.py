"""What the page says of one search at each stop: the sentence, the line of code, the counts, the entries."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from mazeanim.model.maze import Ints
from mazeanim.scene.commentary import Commentary
from mazeanim.scene.pacing import Moments

_CELL = r"\((0|[1-9][0-9]{0,6}), (0|[1-9][0-9]{0,6})\)"


def story_data(story: Commentary, moments: Moments) -> dict[str, Any]:
    """Columns have a row for each position that the search stops at, and one more for its result."""
    positions, rows = np.unique(moments.positions, return_inverse=True)
    remarks = [*map(story.remark, positions.tolist()), story.closing()]
    positions = np.append(positions, positions[-1])
    data = {
        "rows": rows + moments.ended,
        "sentences": _sentences(remark.sentence for remark in remarks),
        "lines": np.array([-1 if remark.line is None else remark.line for remark in remarks]),
        "counts": [np.searchsorted(each, positions) for each in story.counters.values()],
    }
    if story.structure:
        firsts, ends, cells, notes = story.structure.spans(positions[:-1])
        data["entries"] = {
            "firsts": firsts,
            "lives": ends - firsts + (ends == len(positions) - 1),
            "cells": cells,
            "cols": story.maze.cols,
            "notes": _numbered(notes),
        }
    return data


def _sentences(sentences: Iterable[str]) -> dict[str, Any]:
    """Without the cells that they name, a search has few distinct sentences."""
    forms, named = [], list[str]()
    for parts in map(re.compile(_CELL).split, sentences):
        forms.append(tuple(parts[::3]))
        del parts[::3]
        named += parts
    rows, cols = np.fromiter(map(int, named), np.int64).reshape(-1, 2).T
    width = int(cols.max(initial=0)) + 1
    return {"forms": _numbered(forms), "cells": rows * width + cols, "cols": width}


def _numbered(values: Iterable[Any]) -> tuple[list[Any], Ints]:
    """The distinct values, and each value as an index into them."""
    known: dict[Any, int] = {}
    numbers = np.array([known.setdefault(value, len(known)) for value in values], np.int64)
    return list(known), numbers
