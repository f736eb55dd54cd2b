"""Finding the maze's lines among titles, comments, headers and blank lines."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from mazeanim.base.errors import MazeError
from mazeanim.read.source import ENCODING_ADVICE, UNDECODED, Source, counted, excerpt
from mazeanim.read.text.margins import (
    SEPARATORS,
    Body,
    fields,
    is_pair,
    is_prose,
    sample,
    without_aside,
    without_row_numbers,
)
from mazeanim.read.text.markup import without_markup

_BLANK, _PROSE, _ROW = range(3)
_COMMENTS = ("#", "//", ";", "%")


class Block:
    """The rows of a maze as text, and what stood round them."""

    def __init__(self, source: Source, rows: list[str], offset: Callable[[int], int] | None = None) -> None:
        self.source = source
        self.rows = rows
        self.offset = offset  # where a row begins in the source's text; None for rows with no such place
        self.above: list[str] = []
        self.below: list[str] = []
        self.labels: dict[str, int] = {}  # the row beside which "start" or "goal" is written
        self.blanks = (0, 0), (0, 0)  # rows above and below, and columns left and right, that were cut off
        self.notes: list[str] = []

    def error(self, message: str, row: int, column: int) -> MazeError:
        if self.offset:
            return self.source.error(message, self.offset(row) + min(column, len(self.rows[row])))
        return MazeError(f"row {row}: {message}\n{excerpt(self.rows[row], column)}")


def find_block(source: Source) -> Block:
    lines = without_markup(source.lines)
    kinds, labels = _classified(lines)
    pieces = _pieces(lines, kinds)
    if not pieces:
        raise source.not_a_maze()
    largest = max(pieces, key=lambda piece: _area(lines, piece))
    body = Body([lines[index] for index in largest])
    kept = largest[body.extent()]
    _refuse_stray_rows(source, lines, body, kept, [piece for piece in pieces if piece is not largest])

    rows = [lines[index] for index in kept]
    unnumbered = without_row_numbers(rows, lines[kept[0] - 1] if kept[0] else "")
    widths = set(map(len, rows))
    rows = [row.rstrip() for row in unnumbered or rows]
    indent = min((len(row) - len(row.lstrip(" \t")) for row in rows if row), default=0)
    block = Block(source, [row[indent:] for row in rows], lambda row: source.offset(kept[row]) + indent)
    block.above, block.below = source.lines[: kept[0]], source.lines[kept[-1] + 1 :]
    blank = [" " * max(widths)]
    block.blanks = (
        (int(block.above[-1:] == blank), int(block.below[:1] == blank)),
        (indent * (not unnumbered), min(widths) - max(map(len, rows)) if len(widths) == 1 else 0),
    )
    block.labels = {end: index - kept[0] for end, index in labels.items()}
    for row in (row for row, text in enumerate(block.rows) if UNDECODED in text):
        raise block.error(f"this cannot be decoded. {ENCODING_ADVICE}", row, block.rows[row].index(UNDECODED))
    skipped = {
        f"{counted(count, 'line')} {where}": count
        for where, count in (
            ("above", sum(map(bool, map(str.strip, block.above)))),
            ("inside", kept[-1] - kept[0] + 1 - len(kept)),
            ("below", sum(map(bool, map(str.strip, block.below)))),
        )
    }
    block.notes = [f"skipped {what}" for what, count in skipped.items() if count]
    block.notes += ["skipped the row numbers"] if unnumbered else []
    return block


def _classified(lines: list[str]) -> tuple[list[int], dict[str, int]]:
    """What each line is. Labels and comments beside a row are blanked in `lines`."""
    kinds, labels = [], {}
    for index, line in enumerate(lines):
        kind = _BLANK if not line.strip(' \t,;"') else _PROSE if is_prose(line) else _ROW
        if kind == _PROSE:
            bare, end = without_aside(line)
            if end:
                labels[end] = index
            if len(bare.strip()) > (0 if end else 2) and not is_prose(bare):
                lines[index], kind = bare, _ROW
        kinds.append(kind)
    doubtful = [index for index, kind in enumerate(kinds) if kind != _ROW]
    for index in (*doubtful, *reversed(doubtful)):
        beside = [
            lines[each] for each in (index - 1, index + 1) if 0 <= each < len(lines) and kinds[each] == _ROW
        ]
        if beside and kinds[index] != _ROW:
            is_row = _is_open_row if kinds[index] == _BLANK else _is_lettered_row
            if is_row(lines[index], beside):
                kinds[index] = _ROW
    return kinds, labels


def _is_open_row(line: str, beside: list[str]) -> bool:
    """Whether a line that looks blank is a row with no wall in it."""
    if len(beside) < 2:
        return False
    if line.strip(" "):  # separators only: a row where the floor is empty cells
        separator = line.strip(" ")[0]
        return any(separator * 2 in row.strip(separator) for row in beside)
    if all(row.lstrip().startswith("|") and "_" not in row for row in beside):
        return True
    is_walled = all(row[:1] == row[-1:] != " " for row in beside)
    return len(line) == len(beside[0]) == len(beside[1]) and not is_walled


def _is_lettered_row(line: str, beside: list[str]) -> bool:
    """Whether the letters of a line are cells that only happen to look like a word."""
    line, beside = line.rstrip(), [row.rstrip() for row in beside]
    if any(len(row) != len(line) for row in beside):
        return False
    if (
        len(beside) == 2
        and len(set("".join(beside))) > 1
        and all(row[:1] == line[0] and row[-1:] == line[-1] for row in beside)
    ):
        return True
    alphabet, cells = set("".join(beside)), "".join(fields(line))
    return sum(each in alphabet for each in cells) >= 0.6 * len(cells)


def _pieces(lines: list[str], kinds: list[int]) -> list[list[int]]:
    """The runs of rows, as line numbers. One run goes on across blank lines and comments where it can."""
    runs = [list(run) for kind, run in groupby(range(len(lines)), kinds.__getitem__) if kind == _ROW]
    double_spaced = all(len(run) == 1 for run in runs)
    pieces = runs[:1]
    for run in runs[1:]:
        upper = pieces[-1]
        between = range(upper[-1] + 1, run[0])
        if all(kinds[each] == _BLANK or lines[each].lstrip().startswith(_COMMENTS) for each in between) and (
            (double_spaced and len(between) == 1) or _continues(lines, upper, run)
        ):
            upper += run
        else:
            pieces.append(run)
    return pieces


def _continues(lines: list[str], upper: list[int], lower: list[int]) -> bool:
    top, last, first = (lines[index].rstrip() for index in (upper[0], upper[-1], lower[0]))
    if is_pair(first) != is_pair(last) or (
        len(last) != len(first) and not 2 < len(fields(last)) == len(fields(first))
    ):
        return False
    if _alike(top, last) and _alike(last, first):  # one maze's border, and then another's
        return False
    return len(upper) != len(lower) or len(upper) < 3 or _alike(top, lines[lower[-1]].rstrip())


def _alike(one: str, other: str) -> bool:
    if any(each in one for each in SEPARATORS):
        one, other = "".join(fields(one)), "".join(fields(other))
    return len(one) == len(other) and sum(map(str.__ne__, one, other)) <= max(
        len(one) // 8, 2 * (len(one) > 6)
    )


def _area(lines: list[str], piece: Sequence[int]) -> tuple[int, int]:
    """A size that one long line cannot inflate."""
    widths = [1 if is_pair(lines[index]) else len(lines[index]) for index in piece]
    return sum(map(min, pairwise(widths))), max(widths)


def _is_rule(line: str, edge: str) -> bool:
    """Whether a line is an ornament, and not a border that the maze's nearest row lacks."""
    return bool(re.fullmatch(r"\s*([#*=%-])\1*", line)) and (len(line) != len(edge) or _alike(line, edge))


def _refuse_stray_rows(
    source: Source, lines: list[str], body: Body, kept: list[int], others: list[list[int]]
) -> None:
    """Nothing that looks like a part of the maze may be skipped."""
    for piece in others:
        rows = [index for index in sample(piece) if body.resembles(lines[index])]
        edge = lines[kept[0] if piece[0] < kept[0] else kept[-1]].rstrip()
        is_grid = len(piece) > 2 and len({len(lines[index].rstrip()) for index in sample(piece)}) == 1
        rows = piece if is_grid and len(lines[piece[0]].strip()) > 3 else rows
        if rows and not all(_is_rule(lines[index].rstrip(), edge) for index in rows):
            raise source.error(
                "there is more than one maze here, or a line that breaks one in two. "
                "Keep one maze in the file, with nothing between its rows.",
                source.offset(max(piece[0], kept[0])),
            )
    for index in (kept[0] - 1, kept[-1] + 1):
        if 0 <= index < len(lines) and is_prose(lines[index]) and body.is_hidden_in(lines[index]):
            column = next((at for at, each in enumerate(lines[index]) if each not in body.alphabet), 0)
            advice = ENCODING_ADVICE if UNDECODED in lines[index] else "Put the text on a line of its own."
            raise source.error(
                f"this row of the maze holds other text. {advice}", source.offset(index) + column
            )
