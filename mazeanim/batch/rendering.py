"""Bringing the outputs in the folder up to date."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from mazeanim.base.errors import MazeError
from mazeanim.batch.contents import content
from mazeanim.batch.entries import CHANGED, DIFF, Change, Entry, Failure, Findings, Made, labelled
from mazeanim.batch.executors import cluster_pool, local_pool
from mazeanim.batch.folder import Folder, Origin, Record
from mazeanim.batch.history import History
from mazeanim.batch.inputs import Input
from mazeanim.batch.order import Document, Order, Rendered, build
from mazeanim.batch.recipe import Recipe
from mazeanim.batch.request import Request
from mazeanim.batch.wording import visible
from mazeanim.batch.worker import Job, Lost
from mazeanim.options.values import Progress
from mazeanim.read import levels
from mazeanim.write import FORMATS


@dataclass
class _Work:
    """The outputs of a maze that are made together: its animations, or the picture of what changed."""

    maze: Input
    recipe: Recipe
    origin: Origin
    suffixes: tuple[str, ...]
    kept: dict[str, Made] = field(default_factory=dict)  # those that are up to date


class Rendering:
    def __init__(
        self,
        request: Request,
        folder: Folder,
        history: History | None,
        relative: Callable[[str], str],
        progress: Progress | None,
    ) -> None:
        """`relative` takes the absolute paths out of a message."""
        self._request, self._folder, self._history = request, folder, history
        self._relative, self._progress = relative, progress
        self._entries: dict[str, Entry] = {}  # by name, as are the next two
        self._changes: dict[str, tuple[Change, Made | None]] = {}
        self._ways: dict[str, str] = {}

    def all_of(self, mazes: Sequence[Input], recipes: Sequence[Recipe | MazeError]) -> tuple[Entry, ...]:
        request, self._total = self._request, len(mazes)
        self._ways = {maze.name: self._folder.way_to(maze.place) for maze in mazes}
        with (
            cluster_pool(request.scheduler, request.jobs)
            if request.scheduler
            else local_pool(request.jobs) as pool
        ):
            for work, result in pool.results(self._jobs(mazes, recipes), lambda work: work.recipe.files):
                self._receive(work, result)
        self._sweep(mazes)
        return tuple(_without_sheet_names([self._finished(maze) for maze in mazes]))

    def _jobs(
        self, mazes: Sequence[Input], recipes: Sequence[Recipe | MazeError]
    ) -> Iterator[tuple[_Work, Job]]:
        """What needs a worker; all else is entered on the way."""
        read = lru_cache(1)(content)  # the levels of a file follow each other
        for maze, recipe in zip(mazes, recipes, strict=True):
            try:
                if maze.problem or isinstance(recipe, MazeError):
                    raise MazeError(maze.problem or str(recipe))
                data = read(maze.file)
            except MazeError as error:
                self._fail(maze, Failure(visible(str(error))))
                continue
            now = Document.of(data, maze.level, recipe.options, levels.beside(maze.file))
            yield from self._if_needed(maze, recipe, now, None)
            if self._history:
                earlier = self._history.earlier(maze, now, recipe.options)
                if isinstance(earlier, Change):
                    self._changes[maze.name] = earlier, None
                else:
                    yield from self._if_needed(maze, recipe, now, earlier)

    def _if_needed(
        self, maze: Input, recipe: Recipe, now: Document, earlier: Document | None
    ) -> Iterator[tuple[_Work, Job]]:
        """The job that renders a maze, or compares it with `earlier`, unless the folder has its outputs."""
        request = self._request
        key = recipe.key(now, earlier) if earlier else recipe.key(now)
        origin = Origin(self._ways[maze.name], key, maze.level)
        work, facts = _Work(maze, recipe, origin, (DIFF,) if earlier else request.suffixes), None
        kind: type[Change | Findings] = Change if earlier else Findings
        for suffix in work.suffixes if recipe.repeatable or earlier else ():
            current = self._folder.current(maze.name + suffix, key, kind)
            if current and (isinstance(current[0], Change) or current[0].searches):
                facts, work.kept[suffix] = current
        missing = tuple(suffix for suffix in work.suffixes if suffix not in work.kept)
        if facts and not missing:
            self._enter(work, facts, rendered=False)
            return
        settings = recipe.portable if request.scheduler else recipe.settings
        order = Order(maze.path, maze.name, now, settings, missing, build(), earlier)
        function = "mazeanim.batch.comparing:compare" if earlier else "mazeanim.batch.job:render"
        writers = tuple(f"mazeanim.write.{FORMATS[each].module}" for each in missing if each in FORMATS)
        yield work, Job(function, order, request.timeout, writers)

    def _receive(self, work: _Work, result: Rendered | Failure | Lost) -> None:
        try:
            if isinstance(result, Rendered):
                for suffix, (file, data) in result.files.items():
                    notes = tuple(self._relative(work.recipe.at_home(note)) for note in file.notes)
                    work.kept[suffix] = file._replace(notes=notes)
                    self._folder.store(work.kept[suffix], data, work.origin, result.facts)
                self._enter(work, result.facts, rendered=True)
                return
        except MazeError as error:
            result = Failure(visible(str(error)))
        failure = result if isinstance(result, Failure) else Failure(result.message)
        message = work.recipe.at_home(failure.message)
        if DIFF in work.suffixes:
            told = f"It could not be compared: {self._relative(message)}".removesuffix(".")
            self._changes[work.maze.name] = Change(CHANGED, told), None
        else:
            self._fail(work.maze, failure._replace(message=message))

    def _enter(self, work: _Work, facts: Findings | Change, rendered: bool) -> None:
        maze = work.maze
        if isinstance(facts, Change):
            self._changes[maze.name] = facts, work.kept.get(DIFF)
        else:
            files = tuple(work.kept[suffix] for suffix in work.suffixes)
            self._add(Entry(maze.path, maze.name, facts, files, changed=rendered))

    def _fail(self, maze: Input, failure: Failure) -> None:
        self._add(
            Entry(maze.path, maze.name, failure=failure._replace(message=self._relative(failure.message)))
        )

    def _add(self, entry: Entry) -> None:
        self._entries[entry.name] = entry
        if self._progress:
            self._progress(self._request.output, len(self._entries) / self._total)

    def _finished(self, maze: Input) -> Entry:
        change, picture = self._changes.get(maze.name, (None, None))
        if self._history:
            change = (change or self._history.unread(maze))._replace(
                renamed_from=self._history.renamed_from(maze)
            )
        return self._entries[maze.name]._replace(
            level=maze.level,
            title=labelled(maze.title, maze.level),
            file=maze.file,
            change=change,
            diff_picture=picture,
        )

    def _sweep(self, mazes: Sequence[Input]) -> None:
        """Delete the outputs whose maze is known to be gone.

        A way that leads nowhere does not show that: the output folder may have moved. So the maze must be
        missing from a folder that this run mirrors too, or its level from a file that this run has read.
        """
        folder = self._folder
        tops = {_top(self._ways[maze.name], maze.name) for maze in mazes}
        levels_of = {self._ways[maze.name]: maze.levels for maze in mazes}

        def is_gone(record: Record) -> bool:
            if record.input in levels_of:
                names = levels_of[record.input]
                return bool(record.level and names) and record.level not in names
            mirrored = record.input and _top(record.input, record.output) in tops
            return bool(mirrored) and not folder.leads_somewhere(record.input)

        for output, record in folder.records.items():  # after a move, find the way to the mazes again
            name = output.rpartition(".")[0]
            way = self._ways.get(name) or self._ways.get(output.removesuffix(DIFF))
            if way and record.input and way != record.input and not folder.leads_somewhere(record.input):
                folder.records[output] = record._replace(input=way)
        folder.delete(output for output, record in folder.records.items() if is_gone(record))


def _top(way: str, name: str) -> str:
    """The folder that a file of that name in the mirrored tree is mirrored from."""
    return posixpath.normpath(way + "/.." * (name.count("/") + 1))


def _without_sheet_names(entries: Sequence[Entry]) -> Iterator[Entry]:
    """A workbook in which no sheet is a maze is one failure, since its sheets' names are its text too."""
    for _, group in groupby(entries, lambda entry: entry.file):
        first, *others = sheets = list(group)
        if others and all(sheet.failure and sheet.failure.private for sheet in sheets):
            yield first._replace(level=None, title=first.title.removesuffix(f"#{first.level}"))
        else:
            yield from sheets
