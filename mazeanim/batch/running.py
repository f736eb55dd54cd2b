"""A batch from start to end: find the mazes, render those that changed, and write the pages."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import mazeanim
from mazeanim.base.errors import MazeError
from mazeanim.base.files import read_bytes, refuse_other_file, replacing
from mazeanim.batch import gallery, report
from mazeanim.batch.entries import PAGE, REPORT, Batch, Entry, Failure, Made, Skipped
from mazeanim.batch.executors import cluster_pool, local_pool
from mazeanim.batch.folder import Folder, Record
from mazeanim.batch.inputs import Input, find_inputs
from mazeanim.batch.job import Job, Rendered
from mazeanim.batch.recipe import Recipe
from mazeanim.batch.request import Request
from mazeanim.batch.wording import counted, visible
from mazeanim.export.targets import check_target, files_named_by
from mazeanim.options import Options
from mazeanim.options.config import matches, read_config

Progress = Callable[[Path, float], None]


def run(request: Request, options: Options, settings: Mapping[str, Any], progress: Progress | None) -> Batch:
    """`settings` win over `options`, and those over the config file."""
    config = read_config(request.config)
    chosen = cache(lambda configured: configured.updated(options.given()).updated(settings))
    tables = [config.options.updated(table) for _, table in config.patterns]
    named = [file for each in (config.options, *tables) for file in files_named_by(chosen(each))]
    named += [request.config] if request.config else []
    mazes, skipped = _mazes(request, named)
    recipes = _recipes([chosen(config.options_for(maze.path)) for maze in mazes], request.suffixes)

    folder = Folder(request.output, request.force)
    folder.check_page(PAGE, gallery.MARK)
    folder.check_page(REPORT, report.MARK)
    with folder.opened():
        if request.junit:
            _check_junit(request.junit, folder, [*named, *(Path(maze.path) for maze in mazes)])
        entries = _Rendering(request, folder, len(mazes), progress).all_of(mazes, recipes)
        batch = Batch(request.output, entries, tuple(skipped), request.require_solved)
        folder.write(REPORT, report.as_json(batch))
        notes = gallery.write_gallery(batch, folder, request.embed)
        if request.junit:
            with replacing(request.junit) as draft:
                draft.write_bytes(report.as_junit(batch))
    idle = [glob for glob, _ in config.patterns if not any(matches(glob, maze.path) for maze in mazes)]
    return batch._replace(notes=(*notes, *(f'[files."{visible(glob)}"] matches no maze' for glob in idle)))


def _mazes(request: Request, named: Sequence[Path]) -> tuple[list[Input], list[Skipped]]:
    mazes, skipped = find_inputs(request.paths, request.output, named)
    if all(maze.problem for maze in mazes):
        if mazes:
            raise MazeError(str(mazes[0].problem))
        where = ", ".join(map(str, request.paths[:3])) or "an empty list"
        if not skipped:
            raise MazeError(f"There is no maze in {where}. Name a folder that holds some.")
        first = f"{visible(skipped[0].input)}: {skipped[0].reason}"
        raise MazeError(
            f"There is no maze in {where}, only {counted(len(skipped), 'skipped name')} ({first}). "
            "Name the mazes themselves, outside the folder that follows -o."
        )
    return mazes, skipped


def _recipes(options: Sequence[Options], suffixes: Sequence[str]) -> list[Recipe | MazeError]:
    """Options that are wrong for every maze are raised; those of a pattern cost only its mazes."""

    @cache
    def recipe(each: Options) -> Recipe | MazeError:
        try:
            return Recipe(each, suffixes)
        except MazeError as error:
            return error

    recipes = list(map(recipe, options))
    errors = [each for each in recipes if isinstance(each, MazeError)]
    if len(errors) == len(recipes):
        raise errors[0]
    return recipes


def _check_junit(junit: Path, folder: Folder, inputs: Sequence[Path]) -> None:
    place, top = Path(os.path.abspath(junit)), Path(os.path.abspath(folder.path))  # noqa: PTH100 (keeps links)
    if place.is_relative_to(top):
        folder.check_page(place.relative_to(top).as_posix(), "<testsuite")
    if place in (top / PAGE, top / REPORT):
        raise MazeError(f"--junit cannot be {junit}, which batch writes itself. Name an .xml file.")
    try:
        junit.parent.mkdir(parents=True, exist_ok=True)
        check_target(junit, inputs, option="--junit")
        refuse_other_file(junit, ".xml", lambda head: b"<testsuite" in head)
    except OSError as error:
        raise MazeError(f"Cannot write {junit}: {error.strerror}. Give --junit another place.") from None


class _Order(NamedTuple):
    """A maze that is with a worker."""

    maze: Input
    recipe: Recipe
    key: str
    kept: dict[str, Made]  # its outputs that are up to date, by suffix


class _Rendering:
    """Brings the outputs in the folder up to date."""

    def __init__(self, request: Request, folder: Folder, total: int, progress: Progress | None) -> None:
        self._request, self._folder, self._total, self._progress = request, folder, total, progress
        self._entries: dict[str, Entry] = {}  # by name
        self._keys: dict[str, str] = {}  # by input, of the mazes that did not fail

    def all_of(self, mazes: Sequence[Input], recipes: Sequence[Recipe | MazeError]) -> tuple[Entry, ...]:
        request = self._request
        with (
            cluster_pool(request.scheduler, request.jobs)
            if request.scheduler
            else local_pool(request.jobs) as pool
        ):
            for order, result in pool.results(self._jobs(mazes, recipes)):
                self._receive(order, result)
        inputs = {self._folder.way_to(maze.path): maze.path for maze in mazes}

        def is_stale(record: Record) -> bool:
            """The output of a maze that this run was not given stays for as long as the maze does."""
            entry = self._entries.get(record.output.rpartition(".")[0])
            input = entry.input if entry else inputs.get(record.input)
            return self._keys.get(input) != record.key if input else self._folder.has_lost_its_maze(record)

        self._folder.sweep(is_stale)
        return tuple(self._entries[maze.name] for maze in mazes)

    def _jobs(
        self, mazes: Sequence[Input], recipes: Sequence[Recipe | MazeError]
    ) -> Iterator[tuple[_Order, Job, Recipe]]:
        """The mazes that need a worker; the others are entered on the way."""
        request = self._request
        for maze, recipe in zip(mazes, recipes, strict=True):
            try:
                if maze.problem or isinstance(recipe, MazeError):
                    raise MazeError(maze.problem or str(recipe))
                data = read_bytes(Path(maze.path) if maze.path != "-" else "./-")
            except MazeError as error:
                self._fail(maze, Failure(visible(str(error))))
                continue
            key, kept, findings = recipe.key(data), {}, None
            for suffix in request.suffixes:
                if current := self._folder.current(maze.name + suffix, maze.path, key):
                    findings, kept[suffix] = current
            if missing := tuple(suffix for suffix in request.suffixes if suffix not in kept):
                settings = recipe.portable if request.scheduler else recipe.settings
                job = Job(
                    maze.path, maze.name, data, settings, missing, request.timeout, mazeanim.__version__
                )
                yield _Order(maze, recipe, key, kept), job, recipe
            else:
                self._keys[maze.path] = key
                self._enter(Entry(maze.path, maze.name, findings, tuple(kept.values())))

    def _receive(self, order: _Order, result: Rendered | Failure) -> None:
        maze, recipe, key, files = order
        if isinstance(result, Failure):
            self._fail(maze, result._replace(message=recipe.at_home(result.message)))
            return
        try:
            for suffix, (file, content) in result.files.items():
                files[suffix] = self._folder.store(file, content, maze.path, key, result.findings)
        except MazeError as error:
            self._fail(maze, Failure(visible(str(error))))
            return
        self._keys[maze.path] = key
        in_order = tuple(files[suffix] for suffix in self._request.suffixes)
        self._enter(Entry(maze.path, maze.name, result.findings, in_order, changed=True))

    def _fail(self, maze: Input, failure: Failure) -> None:
        self._enter(Entry(maze.path, maze.name, failure=failure))

    def _enter(self, entry: Entry) -> None:
        self._entries[entry.name] = entry
        if self._progress:
            self._progress(self._request.output, len(self._entries) / self._total)
