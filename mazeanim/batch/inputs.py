"""Finding the files that may be mazes, by their names."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mazeanim import read
from mazeanim.base.files import real_place
from mazeanim.batch.entries import LEDGER, Skipped
from mazeanim.batch.naming import ShownPaths
from mazeanim.options.config import matches

_DOCUMENT = (
    r"(?i:(read[-_ ]?me|licen[cs]e|requirements).*|(copying|notice|authors|change(s|log)|cmakelists)(\..*)?)"
    r"|(?!MAZE|MAP)[A-Z]{4,}|(?!Maze)[A-Z][a-z]+file|makefile"  # such as TODO and Dockerfile
)
_ODD_SUFFIX = "not a maze's suffix"
_TOOL_FOLDERS = ("__MACOSX", "__pycache__", "node_modules")


class Input(NamedTuple):
    path: str  # as reports give it: relative, with forward slashes
    file: Path  # by way of the path that the user gave
    place: str  # by way of no link to a folder
    title: str  # its path in the mirrored tree
    problem: str | None = None  # why it cannot be opened
    name: str = ""  # what its outputs add a suffix to
    level: str | None = None  # which of several in the file
    levels: tuple[str, ...] = ()  # all that the file has


class Found(NamedTuple):
    """Each list is sorted."""

    mazes: list[Input]
    skipped: list[Skipped]
    deleted: list[Input]


def find_inputs(
    paths: Sequence[Path],
    output: Path | None,
    named: Iterable[Path] = (),
    deleted: Iterable[Path] = (),
    any_suffix: bool = False,
) -> Found:
    """`named` are the files that options name. Of `deleted`, those are kept that would have been found.

    A maze's title holds only words that the user gave and those below them, never the current folder's.
    """
    real_output, shown = Path(os.path.realpath(output or os.devnull)), ShownPaths(paths)
    found: dict[str, Input | Skipped] = {}  # by real place, so that a file given twice is one maze

    def add(file: Path, place: Path, title: str, reason: str | None, problem: str | None = None) -> None:
        if not isinstance(found.get(str(place)), Input):
            path, reason = shown.of(file), None if any_suffix and reason == _ODD_SUFFIX else reason
            found[str(place)] = (
                Skipped(path, reason) if reason else Input(path, file, str(place), title, problem)
            )

    lost = list(_covered(paths, (file for file in deleted if not file.is_relative_to(real_output))))
    roots = []
    for path in (match for given in paths for match in _expanded(given)):
        if Path(os.path.realpath(path)).is_relative_to(real_output):
            add(path, path, "", "the output folder is never read")
        elif os.path.lexists(path):
            roots.append(path)
        elif all(path != given for given, _, _ in lost):
            problem = f"There is no file or folder {shown.of(path)}. Check the name."
            add(path, path, "/".join(_words(shown.of(path))), None, problem)
    folders = [_words(shown.of(path))[: None if path.is_dir() else -1] for path in roots]
    shared = len(os.path.commonprefix(folders))  # noqa: RUF071 (these are lists of words)
    for root in roots:
        title = "/".join(_words(shown.of(root))[shared:])
        if root.is_dir():
            for item in _walk(root, Path(os.path.realpath(root)), title, real_output):
                add(*item)
        else:  # any suffix is tried; a README is not, since `mazes/*` names it too
            add(root, real_place(root), title, _reason_of_named(root.name), _problem(root))
    for place in (str(real_place(file)) for file in named):
        if isinstance(maze := found.get(place), Input):
            found[place] = Skipped(maze.path, "an option names it")
    return Found(
        sorted(item for item in found.values() if isinstance(item, Input)),
        sorted(item for item in found.values() if isinstance(item, Skipped)),
        sorted(Input(shown.of(file), file, str(place), "") for _, file, place in lost),
    )


def _expanded(path: Path) -> list[Path]:
    """A name that exists is no pattern, whatever brackets it holds."""
    if os.path.lexists(path):
        return [path]
    pattern = os.path.expanduser(path)  # noqa: PTH111 (Path's raises for an unknown user)
    return [Path(match) for match in sorted(glob.glob(pattern, recursive=True))] or [path]  # noqa: PTH207


def _covered(paths: Sequence[Path], places: Iterable[Path]) -> Iterator[tuple[Path, Path, Path]]:
    """The files that would be read if they were there: the path that covers each, its own, and its place."""
    roots = {Path(os.path.realpath(path)): path for path in paths}
    patterns = {
        os.path.normpath(Path(glob.escape(Path.cwd().as_posix()), os.path.expanduser(path))): path  # noqa: PTH111
        for path in paths
        if not os.path.lexists(path)
    }
    for place in places:
        for root in (place, *place.parents):
            given = roots.get(root) or next(
                (patterns[each] for each in patterns if matches(each, root)), None
            )
            if given is None:
                continue
            below = place.relative_to(root).parts
            reasons = [_reason_of_name(name, depth < len(below)) for depth, name in enumerate(below, 1)]
            if not any(reasons or [_reason_of_named(place.name)]):
                yield given, given.joinpath(*below) if root in roots else place, place
                break


def _words(path: str) -> list[str]:
    return [part for part in Path(os.path.normpath(path)).parts if part != ".."]


def _problem(path: Path) -> str | None:
    odd = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (Path's can raise)
    return f"Cannot read {path}: it is a pipe or a device." if odd else None


def _walk(
    folder: Path, real: Path, title: str, output: Path
) -> Iterator[tuple[Path, Path, str, str | None, str | None]]:
    """Each file's path, real place and title, the reason to skip it, and why it cannot be opened."""
    try:
        with os.scandir(folder) as listing:
            entries = list(listing)
    except OSError as error:
        yield folder, real, title or "folder", None, f"Cannot read {folder}: {error.strerror}."
        return
    for entry in entries:
        path, place, below = folder / entry.name, real / entry.name, f"{title}/{entry.name}".lstrip("/")
        if place == output:
            continue
        if reason := _reason_to_skip(entry, output):
            yield path, place, below, reason, None
        elif entry.is_dir(follow_symlinks=False):
            yield from _walk(path, place, below, output)
        else:
            yield path, place, below, None, _problem(path)


def _reason_to_skip(entry: os.DirEntry[str], output: Path) -> str | None:
    is_folder = os.path.isdir(entry)  # noqa: PTH112
    if entry.is_symlink() and Path(os.path.realpath(entry)).is_relative_to(output):
        return "a link into the output folder"
    if is_folder and entry.is_symlink():
        return "a link to a folder"
    if is_folder and os.path.lexists(Path(entry, LEDGER)):
        return "another batch's output"
    return _reason_of_name(entry.name, is_folder)


def _reason_of_name(name: str, is_folder: bool) -> str | None:
    if name.startswith((".", "~$")):  # Office marks an open workbook with the second
        return "hidden"
    if is_folder:
        return "a tool's folder" if name in _TOOL_FOLDERS else None
    suffix = Path(name).suffix.lower()
    is_known = suffix in read.SUFFIXES or suffix in ("", ".jsonl")
    return _reason_of_named(name) or (None if is_known else _ODD_SUFFIX)


def _reason_of_named(name: str) -> str | None:
    return "a document" if re.fullmatch(_DOCUMENT, name) else None
