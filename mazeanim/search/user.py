"""The user's own search: a function in a Python file that gets the maze and yields events."""

import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from pathlib import Path
from types import ModuleType
from typing import Any

from mazeanim.base.errors import MazeError, suggestion
from mazeanim.base.files import read_bytes
from mazeanim.model.maze import Maze
from mazeanim.model.trace import Event, Rules, Trace
from mazeanim.search.moves import most_events
from mazeanim.search.recorder import BadEvent, Recorder


def run_user_search(maze: Maze, name: str, rules: Rules) -> Trace:
    """`name` is FILE.py:FUNCTION. A fault is reported at the line of that file where it arose."""
    file, _, function = name.rpartition(":")
    source, recorder, limit = read_bytes(file), Recorder(maze, rules), most_events(maze)
    events: Any = None
    try:
        with _module_for(file) as module, redirect_stdout(sys.stderr):
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
            events = _function(module, function)(deepcopy(maze))  # it may mark cells in its own copy
            if not isinstance(events, Iterable):
                raise BadEvent(f'{function} yields nothing. Have it `yield "visit", cell` as it goes.')
            for count, event in enumerate(events):
                if count == limit:
                    raise BadEvent(
                        f"{function} was stopped at the limit of {limit:,} events. Does it mark the cells "
                        "that it has entered?"
                    )
                _add(recorder, event)
        return recorder.trace()
    except BadEvent as error:
        raise _at(file, source, _paused_line(events, file), str(error)) from None
    except (Exception, SystemExit) as error:
        raise _raised(file, source, function, error) from error


def _add(recorder: Recorder, event: Any) -> None:
    match event:
        case Event():
            recorder.add(*event)
        case (str(name), cell):
            recorder.add(name, cell)
        case ("probe", cell, direction):
            recorder.add("probe", cell, dir=direction)
        case (str(name), cell, parent):
            recorder.add(name, cell, parent)
        case ("queue", cell, parent, key):
            recorder.add("queue", cell, parent, key=key)
        case Mapping():
            recorder.add_fields(event)
        case _:
            raise BadEvent(f'{reprlib.repr(event)} is not an event. Yield one such as `"visit", (row, col)`.')


@contextmanager
def _module_for(file: str) -> Iterator[ModuleType]:
    """An empty module that can import its neighbours, as a script can."""
    module, folder = ModuleType("mazeanim_user_search"), str(Path(file).absolute().parent)
    module.__file__ = file
    sys.modules[module.__name__] = module
    sys.path.append(folder)  # last, so that a queue.py there cannot displace the standard library's
    try:
        yield module
    finally:
        sys.modules.pop(module.__name__, None)
        if folder in sys.path:
            sys.path.remove(folder)


def _function(module: ModuleType, name: str) -> Callable[[Maze], Any]:
    found: dict[str, Callable[[Maze], Any]] = {
        each: value for each, value in vars(module).items() if callable(value)
    }
    if name not in found:
        way_out = suggestion(name, found) if found else f"Define {name}(maze) in it."
        raise BadEvent(f"there is no function {name!r}. {way_out}")
    return found[name]


def _paused_line(generator: Any, file: str) -> int | None:
    """The line of the `yield` that gave the latest event."""
    line = None
    while frame := getattr(generator, "gi_frame", None):
        if frame.f_code.co_filename == file:
            line = frame.f_lineno
        generator = generator.gi_yieldfrom
    return line


def _raised(file: str, source: bytes, function: str, error: BaseException) -> MazeError:
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file
    ]
    reason = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename == file and error.lineno:
        lines, reason = [error.lineno], f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, RecursionError):
        reason += ". Keep a stack in a list, or call sys.setrecursionlimit"
    elif not lines:
        reason += f". The file must be Python, and {function} must take one argument, the maze"
    return _at(file, source, lines[-1] if lines else None, reason)


def _at(file: str, source: bytes, line: int | None, message: str) -> MazeError:
    if line is None:
        return MazeError(f"{file}: {message}")
    code = b"".join(source.splitlines()[line - 1 : line]).decode(errors="replace").strip()
    return MazeError(f"{file}, line {line}: {message}\n    {code[:200]}", line)
