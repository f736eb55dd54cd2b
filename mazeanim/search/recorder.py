"""Events from outside, checked one at a time against the maze and gathered into a trace."""

import math
import reprlib
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from mazeanim.base.errors import MazeError, suggestion
from mazeanim.model.maze import DELTAS, DIRECTIONS, NO_DIRECTION, OPPOSITE, UP_LEFT, Ints, Maze
from mazeanim.model.trace import EVENTS, PATH, PROBE, QUEUE, VISIT, Event, Rules, Trace
from mazeanim.options import values
from mazeanim.search.moves import exits_of, goals_of, ways_table

_KINDS = {name: kind for kind, name in enumerate(EVENTS)}
_MOVES = {
    name: move for names in (DIRECTIONS, ("UP", "DOWN", "LEFT", "RIGHT")) for move, name in enumerate(names)
}
_SIDES = {"start": 0, "goal": 1}
_MOVE_BY = {delta: move for move, delta in enumerate(DELTAS)}

Fields = tuple[Any, Any, Any, Any, Any, Any]  # those of an Event, not yet checked


class BadEvent(Exception):
    """Says what is wrong with the latest event. The caller knows where that came from."""


class Recorder:
    """Call `add` for each event, then `trace` once."""

    def __init__(self, maze: Maze, rules: Rules) -> None:
        self.maze, self.rules = maze, rules
        self._rows, self._cols, self._size = maze.rows, maze.cols, maze.open.size
        self._open, self._exits = maze.open.tobytes(), exits_of(maze, rules)
        self._ways = ways_table(rules, lambda move: (OPPOSITE[move], maze.offsets[move]))
        self._roots = frozenset([maze.flat(maze.start)]), goals_of(maze)
        self._kinds, self._dirs, self._sides, self._cells = bytearray(), bytearray(), bytearray(), array("I")
        self._keys: dict[int, float] = {}
        self._path: dict[int, None] = {}  # an ordered set
        # For each side and cell: the number of the event that entered it, negated once it is left;
        # and one more than the move that queued it, until it is entered.
        self._entered = [np.zeros(self._size, np.int32).data for _ in _SIDES]
        self._queued = [bytearray(self._size) for _ in _SIDES]
        self._head, self._deep = maze.flat(maze.start), True

    def add(
        self, event: Any, cell: Any, parent: Any = None, dir: Any = None, key: Any = None, side: Any = None
    ) -> None:
        kind = _KINDS[event] if type(event) is str and event in _KINDS else _named(event, _KINDS, "event")
        half = 0 if side is None else _named(side, _SIDES, "side")
        at, move = self._flat(cell), NO_DIRECTION
        if not self._open[at]:
            raise BadEvent(f"{EVENTS[kind]} {self._name(at)} is in a wall. {_ROW_FIRST}")
        if not self._kinds and (kind not in (VISIT, QUEUE) or half or at not in self._roots[0]):
            raise BadEvent(
                f"the first event is {EVENTS[kind]} {self._name(at)}, but must be a visit of the start, "
                f"{self._name(self._head)}. If the search begins elsewhere, give --start."
            )
        if kind == PATH:
            self._extend_path(at)
            return
        if self._path:
            raise BadEvent(f"{EVENTS[kind]} {self._name(at)} comes after the path. Put path events last.")
        entered = self._entered[half]
        if kind == VISIT:
            move = self._arrival(kind, at, parent, half)
            entered[at], self._queued[half][at], self._head = len(self._kinds) + 1, 0, at
        elif kind == QUEUE:
            move = self._arrival(kind, at, parent, half)
            if move == NO_DIRECTION:
                return  # a root is simply visited
            self._queued[half][at] = move + 1
            if key is not None:
                self._keys[len(self._kinds)] = _key(key)
        elif not entered[at]:
            hint = (
                'A probe names the cell that it is made from, and a "dir".'
                if kind == PROBE
                else "Visit it first."
            )
            raise BadEvent(f"{EVENTS[kind]} {self._name(at)} names a cell that was never visited. {hint}")
        elif kind == PROBE:
            if dir is None:
                return  # there is nothing to show
            move = _MOVES[dir] if type(dir) is str and dir in _MOVES else _named(dir, _MOVES, "direction")
            if move >= UP_LEFT and not self.rules.diagonal:
                raise BadEvent(f"{DIRECTIONS[move]} is a diagonal. Add --diagonal to allow it.")
        else:
            entered[at] = -abs(entered[at])
        self._kinds.append(kind)
        self._cells.append(at)
        self._dirs.append(move)
        self._sides.append(half)

    def trace(self) -> Trace:
        """It is finished only if the events hold a whole path, or show that there is none."""
        if not self._kinds:
            raise BadEvent("there are no events. Begin with a visit of the start.")
        path, (starts, goals) = list(self._path), self._roots
        if path and path[0] not in goals:  # given from the start, so of no use until it is whole
            path = path[::-1] if path[-1] in goals else []
        finished = (
            path[-1] in starts if path else not self._path and (self._walled_in(0) or self._walled_in(1))
        )
        kinds = np.frombuffer(self._kinds + bytes([PATH]) * len(path), np.uint8)
        dirs = np.frombuffer(self._dirs + bytes([NO_DIRECTION]) * len(path), np.uint8)
        cells = np.frombuffer(self._cells + array("I", path), np.int32)
        sides = np.frombuffer(self._sides + bytes(len(path)), np.uint8) if 1 in self._sides else None
        keys = None
        if self._keys:
            keys = np.full(len(kinds), np.nan)
            keys[list(self._keys)] = list(self._keys.values())
        return Trace(self.maze, self.rules, kinds, cells, dirs, keys, sides, finished=finished, foreign=True)

    def _flat(self, cell: Any) -> int:
        try:
            row, col = cell
            if type(row) is not int or type(col) is not int:
                raise TypeError
        except (TypeError, ValueError):
            row, col = position_of(cell)
        if not (0 <= row < self._rows and 0 <= col < self._cols):
            place = f"{reprlib.repr(row)},{reprlib.repr(col)}"
            raise BadEvent(f"{place} is outside the {self._rows}x{self._cols} maze. {_ROW_FIRST}")
        return row * self._cols + col

    def _name(self, at: int) -> str:
        return "{},{}".format(*divmod(at, self._cols))

    def _arrival(self, kind: int, at: int, parent: Any, half: int) -> int:
        """The move that brings a visit or a queue event to its cell."""
        entered = self._entered[half]
        if at in self._roots[half] and (parent is None or not entered[at]):
            return NO_DIRECTION
        if parent is not None:
            origin = self._flat(parent)
            move = self._move(origin, at, EVENTS[kind])
            if not entered[origin] and not self._queued[half][origin]:
                raise BadEvent(
                    f"{EVENTS[kind]} {self._name(at)} comes from {self._name(origin)}, which was never "
                    "visited. Visit that cell first."
                )
            return move
        if kind == VISIT and self._queued[half][at]:
            return self._queued[half][at] - 1
        return self._inferred(kind, at, entered)

    def _inferred(self, kind: int, at: int, entered: memoryview) -> int:
        """The move from the neighbour entered last; or first, once the search has shown that it spreads."""
        options = [
            (when, move) for move, offset in self._ways[self._exits[at]] if (when := entered[at + offset])
        ]
        if not options:
            self._move(self._head, at, EVENTS[kind], "no visited cell leads there")
            raise BadEvent(f"no visited cell of its side leads to {self._name(at)}. Visit one first.")
        when, move = max(options)
        if kind == VISIT and self._deep and when < entered[self._head]:  # a jump from a cell not given up
            self._deep = all(
                entered[self._head + offset] for _, offset in self._ways[self._exits[self._head]]
            )
        if kind == VISIT and not self._deep and when > 0:
            return min(option for option in options if option[0] > 0)[1]
        return move

    def _move(self, origin: int, at: int, what: str, if_far: str = "they are not neighbours") -> int:
        for legal, offset in self._ways[self._exits[at]]:
            if at + offset == origin:
                return legal
        cols = self._cols
        move = _MOVE_BY.get((at // cols - origin // cols, at % cols - origin % cols))
        if move is None:
            reason = f"{if_far}. Move one cell at a time"
        elif move < UP_LEFT:
            reason = "there is a wall between them. Look for walls before each move"
        elif self.rules.diagonal:
            reason = "a diagonal may not cut a corner. Go round it"
        else:
            reason = "that is a diagonal. Move up, down, left or right, or add --diagonal"
        raise BadEvent(f"{what} {self._name(at)} cannot follow {self._name(origin)}: {reason}.")

    def _extend_path(self, at: int) -> None:
        path, (starts, goals) = self._path, self._roots
        if not goals:
            raise BadEvent("there is a path event, but the maze has no goal. Leave out --no-goal.")
        if path:
            self._move(next(reversed(path)), at, "the path is broken:")
            if at in path:
                raise BadEvent(f"the path comes to {self._name(at)} twice. List each cell once.")
            if next(reversed(path)) in starts and (len(path) > 1 or starts <= goals):
                raise BadEvent(f"the path goes on past the start, to {self._name(at)}. End it at the start.")
        elif at not in goals and at not in starts:
            raise BadEvent(
                f"the path begins at {self._name(at)}, which is no goal. List it from the goal, "
                f"{self._name(min(goals))}, back to the start, or give --goal."
            )
        if not (
            self._entered[0][at]
            or at in goals
            or self._queued[0][at]
            or self._entered[1][at]
            or self._queued[1][at]
        ):
            raise BadEvent(
                f"the path crosses {self._name(at)}, which the search never reached. Visit it first."
            )
        path[at] = None

    def _walled_in(self, half: int) -> bool:
        """Whether this side has entered all that it can reach, and the other end is not among it."""
        entered = np.asarray(self._entered[half])
        if not self._roots[half] or not entered[list(self._roots[half])].all():
            return False
        cells: Ints = np.flatnonzero(entered)
        exits = np.frombuffer(self._exits, np.uint8)[cells]
        return not entered[list(self._roots[1 - half])].any() and all(
            entered[cells[exits >> move & 1 > 0] + offset].all()
            for move, offset in enumerate(self.maze.offsets[:NO_DIRECTION])
        )


_ROW_FIRST = "A cell is [ROW, COL], from 0 at the top left."


def recorded(maze: Maze, rules: Rules, events: Iterable[Any]) -> Trace:
    """The trace of events in memory. A fault is reported at its index."""
    recorder, index = Recorder(maze, rules), 0
    try:
        for index, event in enumerate(events):  # noqa: B007
            recorder.add(*fields_of(event))
        return recorder.trace()
    except BadEvent as error:
        raise MazeError(f"events[{index}]: {error}") from None


def fields_of(event: Any) -> Fields:
    """An event in any of the shapes that a function may yield."""
    match event:
        case Event():
            return event
        case (str(name), cell):
            return name, cell, None, None, None, None
        case ("probe", cell, direction):
            return "probe", cell, None, direction, None, None
        case (str(name), cell, parent):
            return name, cell, parent, None, None, None
        case ("queue", cell, parent, key):
            return "queue", cell, parent, None, key, None
        case Mapping():
            return named_fields(event)
    raise BadEvent(f'{reprlib.repr(event)} is not an event. Yield one such as `"visit", (row, col)`.')


def named_fields(fields: Mapping[Any, Any]) -> Fields:
    """An event that has the fields of a line in a trace file."""
    try:
        event, cell = fields["event"], fields["cell"]
    except KeyError:
        fields = {str(name).strip().lower(): value for name, value in fields.items()}
        for name in ("event", "cell"):
            if name not in fields:
                raise BadEvent(
                    f'the event has no "{name}". Write {{"event": "visit", "cell": [ROW, COL]}}.'
                ) from None
        event, cell = fields["event"], fields["cell"]
    return event, cell, fields.get("from"), fields.get("dir"), fields.get("key"), fields.get("side")


def _named(name: Any, known: dict[str, int], what: str) -> int:
    """The number of a name in any letter case."""
    word = name.strip() if isinstance(name, str) else ""
    for spelling in (word.lower(), word.upper()):
        if spelling in known:
            return known[spelling]
    raise BadEvent(f"there is no {what} {reprlib.repr(name)}. {suggestion(word[:40], known)}")


def position_of(cell: Any) -> tuple[int, int]:
    """A cell in one of its rarer spellings, such as "3,4", [3.0, 4.0] or {"row": 3, "col": 4}."""
    try:
        place = values.place((cell["row"], cell["col"]) if isinstance(cell, Mapping) else cell)
        if isinstance(place, tuple):
            return place
    except (KeyError, TypeError, ValueError):
        pass
    raise BadEvent(f"{reprlib.repr(cell)} is not a cell. {_ROW_FIRST}")


def _key(key: Any) -> float:
    try:
        if math.isfinite(number := float(key)) and type(key) is not bool:
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadEvent(f"the key {reprlib.repr(key)} is not a number. Give one finite number, or no key.")
