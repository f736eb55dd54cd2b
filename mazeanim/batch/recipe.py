"""One set of options with the content of the files that it names, checked once for all its mazes."""

import ast
import hashlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import mazeanim
from mazeanim import read, search
from mazeanim.base.errors import MazeError, suggestion
from mazeanim.base.files import read_bytes
from mazeanim.export.targets import check_format, check_outputs, files_named_by
from mazeanim.options import PICTURE, SEARCHING, SPECS, THEMES, Options


class Recipe:
    """`settings` name the files where they are; `portable` ones name them as `files` does."""

    def __init__(self, options: Options, suffixes: Sequence[str]) -> None:
        laid_out = options.updated({"layout": options.layout or "blog"})
        self.settings = {
            name: str(value) if isinstance(value, Path) else value for name, value in laid_out.given().items()
        }
        self.portable = dict(self.settings)
        self.files: dict[str, bytes] = {}
        self.homes: dict[str, Path] = {}  # the folder that each of `files`' folders stands for
        if options.given():
            _check(laid_out, suffixes)
        self._pack(options)
        self._digest = hashlib.sha256(repr((mazeanim.__version__, self.portable)).encode())

    def key(self, maze: bytes) -> str:
        """The same wherever the files lie, and different if anything that shapes the outputs is."""
        digest = self._digest.copy()
        digest.update(maze)
        return digest.hexdigest()

    def _pack(self, options: Options) -> None:
        for name in ("events", "font", "theme"):
            if name in self.settings and self.settings[name] not in THEMES:
                file = Path(self.settings[name])
                self.portable[name] = f"{self._packed(file.parent, [file])}/{file.name}"
        if options.tiles:
            pictures = files_named_by(Options(tiles=options.tiles))
            self.portable["tiles"] = self._packed(options.tiles, pictures)
        if options.algorithm:
            self.portable["algorithm"] = tuple(map(self._packed_search, options.algorithm))

    def _packed_search(self, name: str) -> str:
        if name in search.SEARCHES:
            return name
        path, _, function = name.rpartition(":")
        file = Path(path)
        _check_search(file, function)
        return f"{self._packed(file.parent, _with_neighbours(file))}/{file.name}:{function}"

    def _packed(self, home: Path, files: Iterable[Path]) -> str:
        """Take in the files, under a folder that is named after their content."""
        contents = {file.relative_to(home).as_posix(): read_bytes(file) for file in files}
        digests = sorted((name, hashlib.sha256(content).digest()) for name, content in contents.items())
        folder = hashlib.sha256(repr(digests).encode()).hexdigest()[:20]
        self.files.update({f"{folder}/{name}": content for name, content in contents.items()})
        self.homes[folder] = home
        return folder

    def at_home(self, message: str) -> str:
        """A message from another machine, with the files under the user's names."""
        for folder, home in self.homes.items():
            message = message.replace(f"{folder}/", f"{home}{os.sep}" if home.parts else "")
        return message


def _with_neighbours(script: Path) -> list[Path]:
    """A search file, and the modules and packages beside it that it imports, however indirectly."""
    files = [script]
    for file in files:
        for module in _imported_by(file):
            package = script.parent / module
            beside = [package.with_suffix(".py"), *sorted(package.glob("**/*.py"))]
            files += [each for each in beside if each.is_file() and each not in files]
    return files


def _imported_by(file: Path) -> set[str]:
    names: list[str] = []
    for node in ast.walk(_parsed(file)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}


def _parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(read_bytes(file))
    except (SyntaxError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        raise MazeError(f"{file}{line}: {type(error).__name__}: {error.args[0]}. Mend it there.") from None


def _check_search(file: Path, function: str) -> None:
    """Without running the file, which only a worker may do."""
    nodes = list(ast.walk(_parsed(file)))
    words = {getattr(node, field, None) for node in nodes for field in ("name", "asname", "id")}
    if words.isdisjoint((function, "*")):
        defined = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
        way_out = suggestion(function, defined) if defined else f"Define {function}(maze) in it."
        raise MazeError(f"{file}: there is no function {function!r}. {way_out}")


def _check(options: Options, suffixes: Sequence[str]) -> None:
    """Raise what would be raised for any maze, by setting the stage for a very small one."""
    import numpy as np

    from mazeanim.export.render import Render
    from mazeanim.model.maze import Maze
    from mazeanim.paint.fonts import check_font
    from mazeanim.paint.layout.show import Show
    from mazeanim.scene.searching import searches
    from mazeanim.theme import load_theme

    targets = [Path(f"maze{suffix}") for suffix in suffixes]
    read.check(options)
    search.check(options)
    check_outputs([], [], options)
    for target in targets:
        check_format(target, options)
    if options.font:
        check_font(options.font)
    ours = not options.events and all(name in search.SEARCHES for name in options.algorithm or ())
    kept: dict[str, Any] = {
        name: value
        for name, value in options.given().items()
        if SPECS[name].group == PICTURE
        or name in ("duration", "hold", "fps")
        or (ours and (SPECS[name].group == SEARCHING or name == "probes"))
    }
    trial = Options(**kept)
    maze = Maze.of_blocks(np.ones((2, 2), bool), (0, 0), [] if trial.no_goal else [(1, 1)])
    theme = load_theme(trial)
    show = Show(searches(search.run(maze, trial), trial, theme.words), trial, theme, str(trial.layout))
    for target in targets:
        Render(show, target, None)
