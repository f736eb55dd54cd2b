"""What became of each maze: the data that the report, the gallery and the summaries are made from."""

from pathlib import Path
from typing import NamedTuple

SOLVED, NO_PATH, ERROR = STATUSES = ("solved", "no-path", "error")
PAGE, REPORT = "index.html", "report.json"


class Counts(NamedTuple):
    """The counts of `solve --json`, and the result in words."""

    algorithm: str
    solved: bool
    moves: int | None
    cost: int | float | None
    shortest: int | None
    explored: int
    dead_ends: int
    result: str


COUNTS = Counts._fields[:-1]


class Findings(NamedTuple):
    """What reading and searching a maze showed."""

    read_as: str
    rows: int
    cols: int
    start: tuple[int, ...]
    goals: tuple[tuple[int, ...], ...]
    searches: tuple[Counts, ...]
    alt: str
    background: tuple[int, ...]  # of its pictures
    drawing: str  # the maze as text, if it is small and has no path


class Made(NamedTuple):
    """A file in the output folder."""

    path: str  # from that folder, with forward slashes
    width: int
    height: int
    bytes: int
    notes: tuple[str, ...]


class Failure(NamedTuple):
    message: str
    line: int | None = None  # in the maze's file
    column: int | None = None
    drawing: str = ""  # the file's text, if it is small


class Entry(NamedTuple):
    """One maze. It has `findings` and `files`, or a `failure`."""

    input: str  # the file, by way of the path that the user gave
    name: str  # its place in the mirrored tree; an output adds a suffix to it
    findings: Findings | None = None
    files: tuple[Made, ...] = ()
    failure: Failure | None = None
    changed: bool = False  # it was rendered in this run

    @property
    def status(self) -> str:
        if not self.findings:
            return ERROR
        lost = self.findings.goals and not all(search.solved for search in self.findings.searches)
        return NO_PATH if lost else SOLVED  # a maze that is searched without a goal has no path to lose

    @property
    def outputs(self) -> list[str]:
        return [file.path for file in self.files]

    @property
    def error(self) -> str | None:
        return self.failure.message if self.failure else None

    @property
    def outcome(self) -> str:
        """The error, or each search's result."""
        searches = self.findings.searches if self.findings else ()
        if len(searches) == 1:
            return searches[0].result
        return self.error or "; ".join(f"{search.algorithm}: {search.result}" for search in searches)

    def fails(self, require_solved: bool) -> bool:
        return not self.findings or (require_solved and self.status == NO_PATH)


class Skipped(NamedTuple):
    input: str
    reason: str


class Batch(NamedTuple):
    """What `animate_folder` made. Both lists are in the order of their inputs' names."""

    folder: Path
    mazes: tuple[Entry, ...]
    skipped: tuple[Skipped, ...]
    require_solved: bool
    notes: tuple[str, ...] = ()

    @property
    def failures(self) -> list[Entry]:
        return [entry for entry in self.mazes if entry.fails(self.require_solved)]

    @property
    def counts(self) -> dict[str, int]:
        """How many mazes have each status."""
        statuses = [entry.status for entry in self.mazes]
        return {status: statuses.count(status) for status in STATUSES}

    def __repr__(self) -> str:
        return f"<Batch in {self.folder}: {self.counts}>"
