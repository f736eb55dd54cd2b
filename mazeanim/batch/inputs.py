"""Finding the mazes, and giving each a name of its own in the output folder."""

import glob
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from mazeanim import read
from mazeanim.base.files import real_place
from mazeanim.batch.entries import PAGE, REPORT, Skipped
from mazeanim.batch.folder import LEDGER
from mazeanim.write import FORMATS

_DOCUMENT = (
    r"(?i:(read[-_ ]?me|licen[cs]e|requirements).*|(copying|notice|authors|change(s|log)|cmakelists)(\..*)?)"
    r"|(?!MAZE|MAP)[A-Z]{4,}|(?!Maze)[A-Z][a-z]+file|makefile"  # such as TODO and Dockerfile
)
_TOOL_FOLDERS = ("__MACOSX", "__pycache__", "node_modules")


class Input(NamedTuple):
    path: str  # by way of the path that the user gave, with forward slashes
    name: str  # its place in the mirrored tree
    problem: str | None = None  # why it cannot be opened


def find_inputs(
    paths: Sequence[Path], output: Path, named: Iterable[Path]
) -> tuple[list[Input], list[Skipped]]:
    """The mazes and what was passed over, both sorted. `named` are the files that options name.

    A maze's name holds only words that the user gave and those below them, never the current folder's.
    """
    real_output = Path(os.path.realpath(output))
    found: dict[str, Input | Skipped] = {}  # by real place, so that a file given twice is one maze
    roots, given = [], [match for path in paths for match in _expanded(path)]
    for path in given:
        if Path(os.path.realpath(path)).is_relative_to(real_output):
            found[str(path)] = Skipped(path.as_posix(), "the output folder is never read")
        elif not os.path.lexists(path):
            problem = f"There is no file or folder {path}. Check the name."
            found[str(path)] = Input(path.as_posix(), "/".join(_words(path)), problem)
        else:
            roots.append(path)
    folders = [_words(path if path.is_dir() else path.parent) for path in roots]
    shared = len(os.path.commonprefix(folders))  # noqa: RUF071 (these are lists of words)
    for root in roots:
        name = "/".join(_words(root)[shared:])
        if root.is_dir():
            items = _walk(root, name, Path(os.path.realpath(root)), real_output)
        else:
            items = iter([(str(real_place(root)), _named_file(root, name))])
        for place, item in items:
            if not isinstance(found.get(place), Input):
                found[place] = item
    for place in (str(real_place(file)) for file in named):
        if isinstance(maze := found.get(place), Input):
            found[place] = Skipped(maze.path, "an option names it")
    mazes = sorted(item for item in found.values() if isinstance(item, Input))
    return list(_set_apart(mazes)), sorted(item for item in found.values() if isinstance(item, Skipped))


def _expanded(path: Path) -> list[Path]:
    """A name that exists is no pattern, whatever brackets it holds."""
    if os.path.lexists(path):
        return [path]
    pattern = os.path.expanduser(path)  # noqa: PTH111 (Path's raises for an unknown user)
    return [Path(match) for match in sorted(glob.glob(pattern, recursive=True))] or [path]  # noqa: PTH207


def _words(path: Path) -> list[str]:
    normal = Path(os.path.normpath(path))
    return [part for part in normal.parts if part not in (normal.anchor, "..")]


def _named_file(path: Path, name: str) -> Input | Skipped:
    """Any suffix is tried. A README is not, since `mazes/*` names it too."""
    if re.fullmatch(_DOCUMENT, path.name):
        return Skipped(path.as_posix(), "a document")
    return _file(path, name)


def _file(path: Path, name: str) -> Input:
    odd = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (Path's can raise)
    return Input(path.as_posix(), name, f"Cannot read {path}: it is a pipe or a device." if odd else None)


def _walk(folder: Path, name: str, real: Path, output: Path) -> Iterator[tuple[str, Input | Skipped]]:
    try:
        with os.scandir(folder) as listing:
            entries = list(listing)
    except OSError as error:
        yield (
            str(real),
            Input(folder.as_posix(), name or "folder", f"Cannot read {folder}: {error.strerror}."),
        )
        return
    for entry in entries:
        path, place, below = folder / entry.name, real / entry.name, f"{name}/{entry.name}".lstrip("/")
        if place == output:
            continue
        if reason := _reason_to_skip(entry, output):
            yield str(place), Skipped(path.as_posix(), reason)
        elif entry.is_dir(follow_symlinks=False):
            yield from _walk(path, below, place, output)
        else:
            yield str(place), _file(path, below)


def _reason_to_skip(entry: os.DirEntry[str], output: Path) -> str | None:
    if entry.name.startswith("."):
        return "hidden"
    if entry.is_symlink() and Path(os.path.realpath(entry)).is_relative_to(output):
        return "a link into the output folder"
    if os.path.isdir(entry):  # noqa: PTH112
        if entry.is_symlink():
            return "a link to a folder"
        if entry.name in _TOOL_FOLDERS:
            return "a tool's folder"
        return "another batch's output" if os.path.lexists(Path(entry, LEDGER)) else None
    if re.fullmatch(_DOCUMENT, entry.name):
        return "a document"
    suffix = Path(entry.name).suffix.lower()
    return None if suffix in read.SUFFIXES or suffix in ("", ".jsonl") else "not a maze's suffix"


def _set_apart(mazes: Sequence[Input]) -> Iterable[Input]:
    """Number the names whose outputs would meet another's, a folder or a page, on any file system."""
    taken = {PAGE, REPORT}
    for maze in mazes:
        words = _folded(maze.name).split("/")
        taken.update("/".join(words[:depth]) for depth in range(1, len(words)))
    for maze in mazes:
        top, slash, rest = maze.name.partition("/")
        wanted = f"{top}~2/{rest}" if slash and _folded(top) in (PAGE, REPORT) else maze.name
        for number in count(1):
            name = wanted if number == 1 else f"{wanted}~{number}"
            folded = _folded(name)
            if folded + "/" not in taken and taken.isdisjoint(folded + suffix for suffix in FORMATS):
                break
        taken.add(folded + "/")  # the slash tells a maze from a folder
        yield maze._replace(name=name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
