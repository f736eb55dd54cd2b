"""What a worker is sent about one maze, and what it sends back."""

import hashlib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import mazeanim
from mazeanim.batch.entries import Change, Findings, Made
from mazeanim.options import Options
from mazeanim.read import levels
from mazeanim.read.source import Outer

LAYOUT = "blog"  # of every format, unless one is given


class Document(NamedTuple):
    """All that one maze is read from."""

    data: bytes
    level: str | None  # which of several in `data`
    outer: dict[str, bytes]  # its tilesets and such, by their paths from its folder
    essence: bytes  # a digest of what the maze takes from `data`

    @classmethod
    def of(cls, data: bytes, level: str | None, options: Options, outer: Outer) -> "Document":
        chosen = options.updated({"level": level}) if level else options
        return cls(
            data, level, levels.outer_files(data, chosen, outer), _digest(levels.essence(data, chosen))
        )

    def digest(self) -> bytes:
        outer = [(name, _digest(content)) for name, content in sorted(self.outer.items())]
        return repr((self.level, self.essence, outer)).encode()


@lru_cache(4)  # many levels share a tileset
def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


@dataclass(frozen=True)
class Order:
    input: str
    name: str  # its outputs add a suffix to this
    document: Document
    settings: dict[str, Any]
    suffixes: tuple[str, ...]
    build: str  # of the mazeanim that asks
    earlier: Document | None = None  # the version to compare it with


class Rendered(NamedTuple):
    facts: Findings | Change
    files: dict[str, tuple[Made, bytes]]  # by suffix


@cache
def build() -> str:
    """The version and a digest of the package's files, which tells two commits of one version apart."""
    package, digest = Path(mazeanim.__file__).parent, hashlib.sha256()
    files = {file.relative_to(package).as_posix(): file for file in package.rglob("*.*")}
    for name in sorted(files):
        if name.endswith((".py", ".html", ".css", ".js")):
            digest.update(name.encode() + files[name].read_bytes().replace(b"\r\n", b"\n"))
    return f"{mazeanim.__version__} ({digest.hexdigest()[:12]})"
