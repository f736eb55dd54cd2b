"""JSON: rows, an object with the rows and the ends, or an object for each room."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.formats.arrays import of_rows
from mazeanim.read.formats.objects import AXES, is_cell, lowered, position
from mazeanim.read.grid.stated import ROW_FIRST, Statement
from mazeanim.read.grid.symbols import END_WORDS
from mazeanim.read.plan import Ends, Plan
from mazeanim.read.source import Source

_Keys = dict[str, Any]
_MAZE_KEYS = ("maze", "grid", "map", "cells", "layout", "board", "matrix", "tiles", "level", "rows", "data")
_KEY = r'\{\s*"[^"\n]{0,200}"\s*:'


def read(source: Source) -> Plan | None:
    """Bare rows are left to the reader of pasted arrays, which can point at a cell."""
    text = source.text
    keyed = re.search(_KEY, text)
    opening = (keyed or source.options.read_as == "json") and re.search(r"^[ \t]*[\[{]", text, re.MULTILINE)
    if not opening or (keyed and opening.start() > keyed.start()):
        return None
    # Before the parser builds an object for every value.
    limits.check(text.count("[") + text.count("{"), limits.TEXT_LINES, "brackets", "Use a smaller maze.")
    limits.check(text.count(","), limits.CELLS + limits.TEXT_LINES, "values", "Use a smaller maze.")
    try:
        document = json.JSONDecoder().raw_decode(text, opening.end() - 1)[0]
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at")
        raise source.error(f"this is not valid JSON: {reason}. Mend it.", error.pos) from None
    except (ValueError, RecursionError):
        raise source.not_a_maze("its JSON has a huge number or is nested too deeply") from None
    found = [each for each in _mazes(document, {}, "", 0) if len(each[1]) > 1 or each[0] in _MAZE_KEYS]
    best = [each for each in found if each[0] in _MAZE_KEYS] or found
    if not best:
        raise source.not_a_maze('its JSON has no rows under a key such as "maze" or "grid"')
    best.sort(key=lambda each: _MAZE_KEYS.index(each[0]) if each[0] in _MAZE_KEYS else 0)
    key, rows, keys = best[0]
    if len(best) > 1 and (best[1][0] == key or key not in _MAZE_KEYS):
        raise MazeError('there is more than one maze in the JSON. Keep one, under the key "maze".')
    plan = of_rows(source, rows, _statement(keys))
    plan.kind = f"{plan.kind} in JSON"
    return plan


def _mazes(value: Any, keys: _Keys, key: str, depth: int) -> Iterator[tuple[str, Any, _Keys]]:
    """Each value that could be the maze, with its key and the keys that stand round it."""
    limits.check(depth, limits.NESTING, "levels of nesting", "Put the maze nearer the top.")
    if isinstance(value, dict):
        own = lowered(value)
        round_it = keys | own if len(keys) < 100 else own
        for name, each in own.items():
            if name not in END_WORDS and name not in ("path", "solution", "visited"):
                yield from _mazes(each, round_it, name, depth + 1)
    elif rows := _rows(value, keys, key):
        yield key, rows, keys
    elif isinstance(value, list):
        for each in value:
            if isinstance(each, dict | list):
                yield from _mazes(each, keys, key, depth + 1)


def _rows(value: Any, keys: _Keys, key: str) -> list[Any] | None:
    is_named = key in (*_MAZE_KEYS, "")
    if isinstance(value, str) and is_named and "\n" in value:
        return value.split("\n")
    if not isinstance(value, list) or not value:
        return None
    if is_named and all(isinstance(each, dict) and len(each) == 1 for each in value):  # a key round each row
        value = [row for each in value for row in each.values()]
    first = value[0]
    if isinstance(first, list):
        return value if first and not isinstance(first[0], list) and (is_named or len(first) > 2) else None
    if isinstance(first, str) and len(first) > 1:
        is_even = len(value) > 2 and len({len(str(each)) for each in value}) == 1
        return value if is_named or is_even else None
    width = next((keys[each] for each in ("width", "cols", "columns") if each in keys and is_named), 0)
    if isinstance(first, dict):
        places = {place: each for each in value if is_cell(each) and (place := position(each))}
        width = len({col for _, col in places}) * (len(places) == len(value))
        value = [places[each] for each in sorted(places)]
    if not isinstance(width, int) or width < 1:
        return None
    return [value[begin : begin + width] for begin in range(0, len(value), width)]


def _statement(keys: _Keys) -> Statement:
    said = Statement()
    found: dict[str, list[Any]] = {}
    for word, end in END_WORDS.items():
        axes = {axis: keys[word + axis] for pair in AXES for axis in pair if word + axis in keys}
        names = (word + suffix for suffix in ("", "pos", "position", "point", "cell"))
        value = next((keys[name] for name in names if name in keys), axes)
        values = value if isinstance(value, list) and not position(value) else [value]
        if values and all(map(position, values)):
            found.setdefault(end, [position(each) for each in values])
            said.order = ROW_FIRST if isinstance(values[0], dict) else said.order
        elif isinstance(value, list | dict) and re.search(r"\d", text := str(value)):
            said.unread = " ".join(re.findall(r"[\d.]+", text[:80])) if end not in found else ""
    said.ends, said.is_named = Ends(found.get("start", [None])[0], found.get("goal", [])), True
    others = (each for name, each in keys.items() if "size" not in name and not isinstance(each, str))
    said.hints = [cell for cell in map(position, others) if cell]
    said.wall = str(keys["wall"]) if str(keys.get("wall")) in ("0", "1") else ""
    return said
