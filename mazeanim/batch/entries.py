"""What became of each maze: the data that the report, the gallery and the summaries are made from."""

from pathlib import Path
from typing import Any, NamedTuple

SOLVED, NO_PATH, UNFINISHED, ERROR = STATUSES = ("solved", "no-path", "unfinished", "error")
ADDED, CHANGED, SAME = "added", "changed", "same"
PAGE, REPORT = "index.html", "report.json"
LEDGER = ".mazeanim-batch.jsonl"
DIFF = ".diff.png"  # the suffix of a picture of what changed

# What a page can show.
ANIMATIONS, STILLS, VIDEOS = (".gif", ".webp", ".apng"), (".png", ".svg"), (".mp4", ".webm")
PICTURES = ANIMATIONS + STILLS


class Counts(NamedTuple):
    """The counts of `solve --json`, and the result in words."""

    algorithm: str
    solved: bool
    moves: int | None
    cost: int | float | None
    shortest: int | None
    explored: int
    dead_ends: int
    steps: int
    finished: bool
    result: str


COUNTS = Counts._fields[:-2]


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
    drawing: str = ""  # the file's text, if it is a small maze
    unread: bool = False  # reading the file is what failed
    private: str = ""  # the whole message, if it may quote a file that is no maze


class Change(NamedTuple):
    """How a maze differs from its version in a git revision."""

    kind: str
    sentence: str = ""
    diff: dict[str, Any] | None = None  # the object of `diff --json`, if both versions could be read
    severity: tuple[int | float, ...] = ()  # larger is worse
    renamed_from: str = ""


class Entry(NamedTuple):
    """One maze. It has `findings` and `files`, or a `failure`."""

    input: str  # the file, by a relative path
    name: str  # its place in the mirrored tree; an output adds a suffix to it
    findings: Findings | None = None
    files: tuple[Made, ...] = ()
    failure: Failure | None = None
    changed: bool = False  # it was rendered in this run
    level: str | None = None  # which of the file's levels or sheets, if it has several
    title: str = ""  # `name` without what sets it apart from others
    file: Path | None = None  # where `input` is
    change: Change | None = None  # under `base`
    diff_picture: Made | None = None

    @property
    def label(self) -> str:
        return labelled(self.input, self.level)

    @property
    def is_touched(self) -> bool:
        """Whether it was added, changed or renamed since the revision."""
        return bool(self.change and (self.change.kind != SAME or self.change.renamed_from))

    @property
    def status(self) -> str:
        if not self.findings:
            return ERROR
        if not all(search.finished for search in self.findings.searches):
            return UNFINISHED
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
        return self.status in (ERROR, UNFINISHED) or (require_solved and self.status == NO_PATH)


def labelled(file: str, level: str | None) -> str:
    return file if level is None else f"{file}#{level}"


class Skipped(NamedTuple):
    input: str
    reason: str


class Batch(NamedTuple):
    """What `animate_folder` made. Both lists are in the order of their inputs' names."""

    folder: Path
    mazes: tuple[Entry, ...]
    skipped: tuple[Skipped, ...]
    require_solved: bool
    base: str | None = None  # the git revision that the mazes were compared with
    removed: tuple[str, ...] = ()  # the inputs that it had, and that are gone
    notes: tuple[str, ...] = ()

    @property
    def failures(self) -> list[Entry]:
        return [entry for entry in self.mazes if entry.fails(self.require_solved)]

    @property
    def counts(self) -> dict[str, int]:
        """How many mazes have each status. "unfinished" is there only if any has it."""
        statuses = [entry.status for entry in self.mazes]
        return {each: statuses.count(each) for each in STATUSES if each != UNFINISHED or each in statuses}

    def __repr__(self) -> str:
        return f"<Batch in {self.folder}: {self.counts}>"
