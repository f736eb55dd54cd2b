"""What GitHub Actions shows of a batch: annotations and a job summary. Names stay text in both."""

import html
import re
from collections.abc import Iterator

from mazeanim.batch.entries import Batch, Entry
from mazeanim.batch.report import path_in
from mazeanim.batch.wording import STATUS_WORDS, counted, for_review, tally, visible

SUMMARY_BYTES = 1_000_000  # GitHub drops a step's summary if it is over 1 MiB
_DETAILS = 50  # failures that are shown in full
_HEADING = (
    "| Maze | Status | Size | Moves | Shortest | Explored | Dead ends |\n|---|---|--:|--:|--:|--:|--:|\n"
)


def inert(text: str) -> str:
    """Text for a log. A runner obeys `::` at the start of a line, and `##[` anywhere in it."""
    return re.sub(r"(?m)^(\s*)::", r"\1| ::", visible(text, "\n")).replace("##[", "## [")


def annotations(batch: Batch, workspace: str | None) -> Iterator[str]:
    for entry in batch.failures:
        line, column = (entry.failure.line, entry.failure.column) if entry.failure else (None, None)
        properties = {
            "file": path_in(workspace, entry.input),
            "line": line or 1,
            "col": line and column,
            "title": "Maze failed" if entry.failure else "Maze has no path",
        }
        listed = ",".join(
            f"{name}={_escaped(str(value), ':,')}" for name, value in properties.items() if value
        )
        yield f"::error {listed}::{_escaped(entry.outcome)}"


def _escaped(text: str, also: str = "") -> str:
    return visible(re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", text))


def summary(batch: Batch, room: int = SUMMARY_BYTES) -> str:
    """Markdown of at most `room` bytes: counts, the first failures in full, and a table."""
    entries = for_review(batch)
    changed = sum(entry.changed for entry in entries)
    parts = [f"## {tally(batch)}\n\n{changed:,} rendered in this run, {len(batch.skipped):,} skipped.\n\n"]
    left = room - len(parts[0]) - len(_HEADING) - 100  # and the last line
    if left < 0:
        return ""
    for entry in [entry for entry in entries if entry.fails(True)][:_DETAILS]:
        size = len((details := _details(entry)).encode())
        if left - size > room // 2:
            parts.append(details)
            left -= size
    parts.append(_HEADING)
    for index, entry in enumerate(entries):
        row = _row(entry)
        if (left := left - len(row.encode())) < 0:
            parts.append(f"\nThe gallery has {counted(len(entries) - index, 'more maze')}.\n")
            break
        parts.append(row)
    return "".join(parts) + "\n"


def _details(entry: Entry) -> str:
    message = html.escape(visible(entry.outcome, "\n"), quote=False)
    text = f"### {_code(entry.input)}\n\n<pre>{message}</pre>\n\n"
    known = entry.failure or entry.findings
    if known and known.drawing:
        drawing = visible(known.drawing, "\n")
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", drawing))])
        text += f"{fence}text\n{drawing}\n{fence}\n\n"
    return text


def _row(entry: Entry) -> str:
    cells = [_code(entry.input), STATUS_WORDS[entry.status]]
    if found := entry.findings:
        cells.append(f"{found.rows}x{found.cols}")
        for name in ("moves", "shortest", "explored", "dead_ends"):
            counts = (getattr(search, name) for search in found.searches)
            cells.append(" / ".join("-" if count is None else f"{count:,}" for count in counts))
    return f"| {' | '.join(cells + [''] * (7 - len(cells)))} |\n"


def _code(name: str) -> str:
    """A character that is written as its number has no meaning to Markdown or to HTML."""
    if re.fullmatch(r"[\w ./-]+", name):
        return f"`{name}`"
    numbered = re.sub(r"[!-/:-@\[-`{-~]", lambda found: f"&#{ord(found[0])};", visible(name))
    return f"<code>{numbered}</code>"
