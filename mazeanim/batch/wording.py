"""Text that the log, the gallery and the summaries share."""

import re

from mazeanim.batch.entries import ERROR, NO_PATH, SOLVED, Batch, Entry

STATUS_WORDS = {SOLVED: "solved", NO_PATH: "no path", ERROR: "failed"}


def visible(text: str, keep: str = "") -> str:
    """The text with controls, and bytes that are no characters, written as escapes such as \\n."""
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter in keep else ascii(letter)[1:-1] for letter in text
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def tally(batch: Batch) -> str:
    """Such as "12 mazes: 10 solved, 1 no path, 1 failed"."""
    parts = [f"{count:,} {STATUS_WORDS[status]}" for status, count in batch.counts.items() if count]
    return f"{counted(len(batch.mazes), 'maze')}: {', '.join(parts)}"


def for_review(batch: Batch) -> list[Entry]:
    """Failures, then what changed, then the rest; maze2 comes before maze10."""
    return sorted(
        batch.mazes,
        key=lambda entry: (
            entry.status != ERROR,
            not entry.fails(batch.require_solved),
            not entry.changed,
            name_order(entry.name),
        ),
    )


def name_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
