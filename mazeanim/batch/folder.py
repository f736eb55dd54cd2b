"""The output folder, and its ledger of the files that batch wrote there.

The ledger may come from a CI cache, so it is a claim: a file counts as ours only if it lies inside the
folder, behind no link, and still has the content that the ledger gives.
"""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, get_args, get_origin

from mazeanim.base.errors import MazeError
from mazeanim.base.files import real_place
from mazeanim.batch.entries import Findings, Made
from mazeanim.write import FORMATS

LEDGER, _LOCK, _DRAFT = ".mazeanim-batch.jsonl", ".mazeanim-batch.lock", ".mazeanim-batch.part"
_FORMAT, _VERSION = "mazeanim-batch", 1


class Record(NamedTuple):
    """A line of the ledger. Any release can use the first four fields; the rest belong to the key."""

    output: str
    sha256: str
    input: str  # from the folder, so that it holds wherever batch is run from
    key: str  # of all that the output was made from, the release included
    findings: Any
    file: Any


class Folder:
    def __init__(self, path: Path, force: bool) -> None:
        self.path, self._real, self._force = path, Path(os.path.realpath(path)), force
        self._records: dict[str, Record] = {}

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Make the folder and keep other runs out of it."""
        with self._writing(""):
            self.path.mkdir(parents=True, exist_ok=True)
            lock = self.place(_LOCK).open("ab")
        with lock:
            if not _take(lock):
                raise MazeError(f"Another batch is writing {self.path}. Wait for it, or give another -o.")
            self._read_ledger()
            self._write_ledger()
            yield

    def place(self, name: str) -> Path:
        path = self._real / name
        if not path.is_relative_to(self._real) or Path(os.path.realpath(path)) != path:
            raise MazeError(f"Cannot write {self.path / name}: a link is in the way. Remove the link.")
        return path

    def way_to(self, input: str) -> str:
        way = real_place(input)
        with suppress(ValueError):  # there is no way between drives
            way = Path(os.path.relpath(way, self._real))
        return way.as_posix()

    def has_lost_its_maze(self, record: Record) -> bool:
        return not os.path.lexists(self._real / record.input)

    def check_page(self, name: str, mark: str) -> None:
        """Refuse to replace a file of that name unless it begins as ours do."""
        with self._writing(name), suppress(FileNotFoundError), self.place(name).open("rb") as file:
            if (head := file.read(1000)) and mark.encode() not in head:
                raise MazeError(
                    f"{self.path / name} was not written by batch. Move it, or give -o another folder."
                )

    def current(self, output: str, input: str, key: str) -> tuple[Findings, Made] | None:
        """What is known of an output, if it is whole and was made from the same things."""
        record = self._records.get(output)
        if self._force or not record or record.key != key or not self._is_ours(record):
            return None
        try:
            findings, file = _revived(Findings, record.findings), _revived(Made, record.file)
        except (TypeError, ValueError):
            return None
        file = file._replace(path=output)
        self._records[output] = record._replace(input=self.way_to(input), findings=findings, file=file)
        return (findings, file) if findings.searches else None

    def store(self, file: Made, content: bytes, input: str, key: str, findings: Findings) -> Made:
        """The ledger hears of a file first, so a run that is killed leaves none that it does not know."""
        record = Record(
            file.path, hashlib.sha256(content).hexdigest(), self.way_to(input), key, findings, file
        )
        with self._writing(file.path):
            if aside := self._make_way(record):
                file = file._replace(notes=(*file.notes, f"the file that was there is now {aside}"))
            with self.place(LEDGER).open("ab") as ledger:
                ledger.write(_line(record._asdict()))
        self.write(file.path, [content])
        self._records[file.path] = record
        return file

    def _make_way(self, record: Record) -> str | None:
        """Content that batch did not write is never lost: it stops the maze, or is renamed."""
        place, earlier = self.place(record.output), self._records.get(record.output)
        if not place.exists() or _digest(place) in (record.sha256, earlier and earlier.sha256):
            return None
        if not place.is_file() or not (earlier or self._force):
            raise MazeError(
                f"{self.path / record.output} was not written by batch. Move it, or have --force rename it."
            )
        names = (place.with_name(f"{place.name}.{number}.bak") for number in count(1))
        return place.rename(next(name for name in names if not os.path.lexists(name))).name

    def write(self, name: str, pieces: Iterable[bytes]) -> None:
        """The file appears whole or not at all. All share one draft, so the next run clears a stray one."""
        place, draft = self.place(name), self._real / _DRAFT
        with self._writing(name):
            try:
                draft.unlink(missing_ok=True)
                with draft.open("xb") as file:
                    file.writelines(pieces)
                place.parent.mkdir(parents=True, exist_ok=True)
                draft.replace(place)
            finally:
                draft.unlink(missing_ok=True)

    def sweep(self, is_stale: Callable[[Record], bool]) -> None:
        for record in [record for record in self._records.values() if is_stale(record)]:
            if self._is_ours(record):
                with self._writing(record.output):
                    self.place(record.output).unlink()
            del self._records[record.output]
        self._write_ledger()

    def _is_ours(self, record: Record) -> bool:
        try:
            place = self.place(record.output)
            return place.suffix in FORMATS and _digest(place) == record.sha256
        except (MazeError, OSError, ValueError):
            return False

    def _read_ledger(self) -> None:
        """Damaged lines are passed over. Of two lines for a file, the later may not have come true."""
        with self._writing(LEDGER), suppress(FileNotFoundError), self.place(LEDGER).open("rb") as ledger:
            for line in ledger:
                with suppress(TypeError, ValueError, RecursionError):
                    self._take_in(json.loads(line))

    def _take_in(self, fields: Any) -> None:
        match fields:
            case {"format": str(), "version": int(version)} if version > _VERSION and not self._force:
                raise MazeError(f"A later mazeanim wrote {self.path}. Upgrade, or give --force.")
            case {"output": str(output), "sha256": str(), "input": str(), "key": str()}:
                record = Record(*map(fields.get, Record._fields))
                if output not in self._records or self._is_ours(record):
                    self._records[output] = record

    def _write_ledger(self) -> None:
        def lines() -> Iterator[bytes]:
            yield _line({"format": _FORMAT, "version": _VERSION})
            yield from (_line(self._records[output]._asdict()) for output in sorted(self._records))

        self.write(LEDGER, lines())

    @contextmanager
    def _writing(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
            raise MazeError(f"Cannot write {self.path / name}: {cause}. Give -o another folder.") from None


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _digest(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _revived(kind: Any, value: Any) -> Any:
    """A value from JSON as the type that was stored; TypeError or ValueError if it has another shape."""
    if hasattr(kind, "_fields"):
        return kind(*(_revived(*pair) for pair in zip(kind.__annotations__.values(), value, strict=True)))
    if get_origin(kind) is tuple:
        return tuple(_revived(get_args(kind)[0], item) for item in value)
    if not isinstance(value, kind):
        raise TypeError
    return value


def _take(lock: IO[bytes]) -> bool:
    """The system drops the lock when the process ends. A file system without locks lets every run in."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
