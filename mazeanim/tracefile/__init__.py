"""Traces as JSON Lines: saved traces, and the events of other programs. Parsers load on first use."""

import os

from mazeanim.base.files import decode
from mazeanim.model.maze import Maze
from mazeanim.model.trace import Trace
from mazeanim.options import Options

FORMAT = "mazeanim-trace"


def is_trace(data: bytes) -> bool:
    """Whether a file begins like a saved trace, or like bare events, which `read_trace` explains."""
    head = decode(data[:4096]).replace("\0", "").strip()  # UTF-16 may lack its byte-order mark
    if not head.startswith(("{", "[")):
        head = head.replace("\r", "\n").partition("\n{")[2]  # what follows a comment or a title
    return f'"{FORMAT}"' in head or ('"event"' in head and '"cell"' in head)


def read_trace(data: bytes, name: str, encoding: str | None = None) -> Trace:
    from mazeanim.tracefile.reading import saved_trace

    return saved_trace(data, name, encoding)


def read_events(maze: Maze, options: Options) -> Trace:
    """The trace of the file that `options.events` names."""
    from mazeanim.tracefile.reading import bare_events

    return bare_events(maze, options)


def write_trace(trace: Trace, path: str | os.PathLike[str]) -> None:
    from mazeanim.tracefile.writing import save

    save(trace, path)
