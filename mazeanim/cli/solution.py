"""A search's result as text."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazeanim.generator.drawing import as_text, characters, floor_marks
from mazeanim.model.prices import digit_costs
from mazeanim.model.trace import DEAD_END, EXPLORED, ON_PATH, Trace

MARKS = {EXPLORED: "o", DEAD_END: "x", ON_PATH: "*"}
_COLOURS = {"#+-|": "90", "o": "34", "x": "35", "*": "1;31", "S": "1;7;32", "G": "1;7;33"}  # ANSI codes


def solution_text(trace: Trace, colour: bool) -> str:
    """The maze with `*` on the path, `x` in dead ends and `o` in other explored cells; no last newline."""
    marks = floor_marks(replace(trace.maze, costs=digit_costs(trace.maze)))
    for state, mark in MARKS.items():
        marks[trace.states == state] = ord(mark)
    grid = characters(trace.maze, marks)
    text = as_text(grid)[:-1]
    return _coloured(text) if colour else text


def _coloured(text: str) -> str:
    """The text with a colour code wherever the colour changes."""
    codes = ["\x1b[0m", *(f"\x1b[0;{code}m" for code in _COLOURS.values())]
    colour_of = np.zeros(128, np.uint8)
    for colour, symbols in enumerate(_COLOURS, 1):
        colour_of[list(symbols.encode())] = colour
    letters = np.frombuffer(text.encode(), np.uint8)
    colours = colour_of[letters]
    changes = np.flatnonzero(np.diff(colours, prepend=0))
    marked = np.insert(letters, changes, colours[changes] + 128).tobytes()  # a stand-in byte for each code
    for colour, code in enumerate(codes):
        marked = marked.replace(bytes([colour + 128]), code.encode())
    return marked.decode() + codes[0]


def comparison_table(traces: Sequence[Trace]) -> str:
    """One line a search, under a heading; no last newline."""
    columns = {
        "search": [trace.algorithm for trace in traces],
        "moves": [_outcome(trace) for trace in traces],
        "cost": [f"{round(trace.cost, 2):,}" if trace.cost is not None else "-" for trace in traces],
        "explored": [f"{trace.explored:,}" for trace in traces],
        "dead ends": [f"{trace.dead_ends:,}" for trace in traces],
        "steps": [f"{trace.steps:,}" for trace in traces],
    }
    if all(trace.cost == trace.moves for trace in traces):
        del columns["cost"]
    padded = []
    for heading, entries in columns.items():
        width = max(map(len, [heading, *entries]))
        padded.append(
            [(str.ljust if heading == "search" else str.rjust)(each, width) for each in (heading, *entries)]
        )
    return "\n".join("  ".join(row) for row in zip(*padded, strict=True))


def _outcome(trace: Trace) -> str:
    if trace.solved:
        return f"{trace.moves:,}"
    if not trace.finished:
        return "unfinished"
    if not trace.maze.goals:
        return "-"
    return "no path" if trace.rules.max_moves is None else "out of range"
