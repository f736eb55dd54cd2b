"""Which maze of a git revision each of today's is, and which of its mazes are gone."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from mazeanim.base.errors import MazeError
from mazeanim.batch.contents import content, reason_to_skip, split
from mazeanim.batch.entries import ADDED, CHANGED, SAME, Change, Entry, labelled
from mazeanim.batch.inputs import Found, Input
from mazeanim.batch.order import Document
from mazeanim.batch.revision import Revision
from mazeanim.options import Options
from mazeanim.read import levels


class History:
    def __init__(self, revision: Revision, found: Found, options_of: Callable[[Path], Options]) -> None:
        self._revision, self._options_of = revision, options_of
        self._read = lru_cache(16)(revision.read)  # a project for its levels, and tilesets for many
        self._deleted = {file.place: file for file in found.deleted}
        self._places = {maze.place: self._tracked(maze) for maze in found.mazes}
        new = [place for place in dict.fromkeys(self._places.values()) if place not in revision]
        self._renames = revision.renames(list(self._deleted), new)
        self._removed_levels: dict[str, set[str]] = {}  # by input

    def _tracked(self, maze: Input) -> str:
        """The file whose history is the maze's: for a link, the one that it leads to."""
        place = os.path.realpath(maze.place) if os.path.islink(maze.place) else maze.place  # noqa: PTH114
        if self._revision.in_submodule(place):
            raise MazeError(
                f"--base: {maze.path} is in a submodule, which has revisions of its own. "
                "Run batch on that folder by itself."
            )
        return place

    def _old_place(self, maze: Input) -> str:
        place = self._places[maze.place]
        return self._renames.get(place, place)

    def renamed_from(self, maze: Input) -> str:
        old = self._renames.get(self._places[maze.place])
        return self._deleted[old].path if old else ""

    def earlier(self, maze: Input, now: Document, options: Options) -> Change | Document:
        """What became of a maze, where that can be told without reading it; or else its earlier version."""
        place = self._old_place(maze)
        if place not in self._revision:
            return Change(ADDED)
        data = self._read(place, now.data)
        if data is None:
            return Change(CHANGED, "Its earlier version is in Git LFS, and was not compared")
        level = now.level
        if data is not now.data and maze.levels and not options.level:
            names = levels.level_names(data)
            if len(names) > 1 or len(maze.levels) > 1:
                self._removed_levels[maze.path] = {*(levels.maze_names(data, options) or names)} - {
                    *maze.levels
                }
                level = level or maze.levels[0]
                if names and level not in names:
                    return Change(ADDED)

        def outer(name: str) -> bytes | None:
            """One that git does not have is taken as it is now."""
            today = now.outer.get(name)
            return self._read(os.path.normpath(Path(place).parent / name), today) or today

        then = Document.of(data, level, options, outer)
        return Change(SAME) if (then.essence, then.outer) == (now.essence, now.outer) else then

    def unread(self, maze: Input) -> Change:
        """What can be said of a maze whose file or options cannot be used."""
        place = self._old_place(maze)
        if place not in self._revision:
            return Change(ADDED if os.path.lexists(maze.place) else SAME)
        with suppress(MazeError):
            if not maze.problem and self._revision.has_content(place, content(maze.file)):
                return Change(SAME)
        return Change(CHANGED)

    def removed(self, entries: Sequence[Entry]) -> tuple[str, ...]:
        """Ask after `earlier`, which finds the levels that are gone from files that stayed."""
        mazes = {entry.input for entry in entries if not (entry.failure and entry.failure.private)}
        parts = (labelled(input, level) for input in mazes for level in self._removed_levels.get(input, ()))
        return tuple(sorted({*self._removed_files(), *parts}))

    def _removed_files(self) -> Iterator[str]:
        for place in self._deleted.keys() - self._renames.values():
            file, data = self._deleted[place], self._revision.read(place) or b""
            if not reason_to_skip(data):
                parts = split(file, data, self._options_of(file.file))
                if parts and levels.format_of(data) == "workbook":  # its sheets may never have been read
                    parts = [file]
                yield from (labelled(each.path, each.level) for each in parts)
