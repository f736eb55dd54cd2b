"""Files from level editors and spreadsheets: telling them from other files, and what else they need."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from mazeanim.base.errors import MazeError, suggestion
from mazeanim.base.files import decode, read_bytes
from mazeanim.options import Options
from mazeanim.read.plan import Plan
from mazeanim.read.source import Outer, Source

_TILED_XML = r"(?s)(?:<[?!].*?)?<(?:map\s[^<>]*tilewidth|tileset\s|template>)"
_TILED_PART = r'"type"\s*:\s*"(?:tileset|template)"'
_LISTED = 12  # choices in a message


def format_of(data: bytes) -> str | None:
    """The module here that reads this content, if any does."""
    if data.startswith(b"PK\3\4"):
        return "workbook" if b"xl/workbook" in data else None
    head = decode(data[:8000]).lstrip()
    if not head.startswith("{"):
        return "tiled" if head.startswith("<") and re.match(_TILED_XML, head) else None
    text = decode(data)
    if '"layerInstances"' in text and '"pxWid"' in text:
        return "ldtk"
    is_map = all(f'"{key}"' in text for key in ("tilewidth", "layers", "orientation"))
    return "tiled" if is_map or re.search(_TILED_PART, text) else None


def read(source: Source) -> Plan | None:
    name = format_of(source.data)
    plan: Plan | None = import_module(f"{__name__}.{name}").read(source) if name else None
    return plan


def is_part(data: bytes) -> bool:
    """Whether this is a tileset, a template or a project's level file, which is no maze by itself."""
    return bool(_asked("is_part", Source(data, "", Options())))


def level_names(data: bytes) -> list[str]:
    """The values of --level for a project or a workbook; none for any other file, or a damaged one."""
    return _asked("level_names", Source(data, "", Options())) or []


def maze_names(data: bytes, options: Options) -> list[str] | None:
    """Of a workbook's sheets, those that are meant as mazes. None for any other file."""
    names: list[str] | None = _asked("maze_names", Source(data, "", options))
    return names


def essence(data: bytes, options: Options) -> bytes:
    """Bytes that change whenever the chosen level does, and not with the file's other levels."""
    return _asked("essence", Source(data, "", options)) or data


def pictures_of(data: bytes, outer: Outer) -> set[str]:
    """The tileset pictures that a level names, by their paths from its folder."""
    return _asked("pictures_of", Source(data, "", Options(), outer)) or set()


def outer_files(data: bytes, options: Options, outer: Outer) -> dict[str, bytes]:
    """The tilesets, templates and level files that reading needs. Those that cannot be used are left out."""
    return _asked("outer_files", Source(data, "", options, outer)) or {}


def _asked(function: str, source: Source) -> Any:
    """A format's answer, or None. A fault in the file is left for reading to report."""
    if name := format_of(source.data):
        with suppress(MazeError):
            answer = getattr(import_module(f"{__name__}.{name}"), function, None)
            return answer and answer(source)
    return None


def beside(level: Path) -> Outer:
    """Finds outer files on disk, from the level's folder."""

    def outer(name: str) -> bytes | None:
        path = level.parent / name
        with suppress(MazeError):
            return read_bytes(path.absolute()) if os.path.isfile(path) else None  # noqa: PTH113 (Path's raises)
        return None

    return outer


def chosen(source: Source, names: Sequence[str], noun: str) -> int:
    """Which of a file's levels or sheets --level names."""
    wanted = source.options.level
    if not names:
        raise MazeError(f"the file has no {noun} with anything in it. Put a maze in it.")
    if wanted is None:
        if len(names) == 1:
            return 0
        commands = "".join(source.command("--level", printable(name)) for name in names[:_LISTED])
        raise MazeError(
            f"there are {len(names)} {noun}s. Choose one, or give the file to `mazeanim batch` for all:"
            + commands
            + "\n  ..." * (len(names) > _LISTED)
        )
    for spelling in (str, str.casefold):
        if spelling(wanted) in (spelled := list(map(spelling, names))):
            return spelled.index(spelling(wanted))
    raise MazeError(f"there is no {noun} {wanted!r}. {suggestion(wanted, map(printable, names))}")


def printable(name: str) -> str:
    """A name from a file, fit for a terminal."""
    return "".join(each if each.isprintable() else "?" for each in name[:80])


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(printable, names[:_LISTED])) + ", ..." * (len(names) > _LISTED)
