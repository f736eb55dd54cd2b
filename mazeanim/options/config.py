"""Config files: options for all mazes, and for those that match a pattern."""

import os
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from mazeanim.base.errors import MazeError
from mazeanim.base.files import read_toml
from mazeanim.options import THEMES, Options, as_options, own_name, values


class Config(NamedTuple):
    """A config file: its options, and the `[files."PATTERN"]` tables that apply to matching mazes only."""

    options: Options = Options()
    patterns: tuple[tuple[str, dict[str, Any]], ...] = ()

    def options_for(self, maze: str | os.PathLike[str]) -> Options:
        """Later tables win."""
        options = self.options
        for pattern, table in self.patterns:
            if matches(pattern, maze):
                options = options.updated(table)
        return options


def matches(pattern: str, maze: str | os.PathLike[str]) -> bool:
    """Whether a glob, in which ** is any number of folders, matches the end of a path in any letter case."""
    parts = Path(os.path.abspath(maze).lower()).parts  # noqa: PTH100 (keeps links)
    reached = set(range(len(parts)))  # the numbers of parts that can come before the rest of the pattern
    for glob in Path(pattern.lower().replace("\\", "/")).parts:
        if glob == "**":
            reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
        else:
            reached = {done + 1 for done in reached if done < len(parts) and fnmatchcase(parts[done], glob)}
    return len(parts) in reached


def read_config(path: str | os.PathLike[str] | None) -> Config:
    if path is None:
        return Config()
    file = values.checked("--config", values.path, path, "Give the name of a TOML file.")
    table = read_toml(file)
    patterns = table.pop("files", {})
    try:
        if not isinstance(patterns, dict) or not all(isinstance(each, dict) for each in patterns.values()):
            raise MazeError('Put options for some of the files under a heading such as [files."*.csv"].')
        return Config(
            Options().updated(_checked(table, file.parent)),
            tuple((pattern, _checked(each, file.parent)) for pattern, each in patterns.items()),
        )
    except MazeError as error:
        raise MazeError(f"{file}: {error}") from None


def chosen_options(
    maze: Path | None, options: Options | None, config: values.FileName | None, settings: Mapping[str, Any]
) -> Options:
    """Keywords win over `options`, and those over the config file."""
    configured = read_config(config).options_for(maze or "maze")
    return configured.updated(as_options(options).given()).updated(settings)


def _checked(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The table's options, parsed, with the files that they name found from the config file's folder."""
    named = {own_name(key.lower().replace("-", "_")): value for key, value in table.items()}
    options = Options().updated(named)
    found = {name: getattr(options, name) for name in named}
    for name, value in found.items():
        if isinstance(value, Path) or (name == "theme" and value not in THEMES):
            found[name] = folder / value
        elif name == "algorithm":
            found[name] = tuple(str(folder / each) if ":" in each else each for each in value)
    return found
