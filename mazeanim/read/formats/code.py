"""An array pasted from a program, or printed by one. It is only matched, never run."""

import re
from collections.abc import Iterator

from mazeanim.base import limits
from mazeanim.read.grid.blocks import plan_of
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source
from mazeanim.read.text.finding import Block, find_block
from mazeanim.read.text.margins import is_prose, sample
from mazeanim.read.text.rows import of_block, split_grid, statement

Span = tuple[int, int]

_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
# A # begins a comment only after code, or with a space on a line of its own: elsewhere it is a wall.
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|(?:(?<=[\]}),\[{])[ \t]*+# |^[ \t]*+#)[^\n\]}]{0,200}+$"
_STRING_OR_COMMENT = f"(?m)({_STRING})|{_COMMENT}"
_QUOTED = r""""([^"\n]*+)"|'([^'\n]*+)'"""
_INNERMOST = r"[\[{(]([^\[\]{}()]*+)[\]})]"
_BETWEEN_LISTS = r"[\s,;-]*+(?:new \w+ ?\[\] ?|vec!|array|list|c|[\w.]+Of)?"
_BETWEEN_STRINGS = r"(?:\.toCharArray\(\)|[\s,+(){}\[\]\\-]|list)*+"


def read(source: Source) -> Plan | None:
    text = source.text
    brackets, quotes = (sum(map(text.count, signs)) for signs in ("[{(", "\"'"))
    limits.check(brackets, limits.TEXT_LINES, "brackets", "Use a smaller maze.")
    if plan := _of_long_string(source):
        return plan
    has_quoted_cells = quotes > 3 * len(source.lines) and "[" not in text and "{" not in text
    if has_quoted_cells or (quotes < 4 and not re.search(r"[\[{(]\s*[\[{(\-\d#/tf'\"]", source.head)):
        return None
    if any(sign in text for sign in ("#", "//", "/*")):
        text = re.sub(_STRING_OR_COMMENT, lambda found: found[1] or re.sub(".", " ", found[0]), text)
    if lists := [run for run in _runs(text, _INNERMOST, _BETWEEN_LISTS) if _is_table(text, run)]:
        wide = [run for run in lists if len(_values(text, run[0])) > 2]  # pairs are positions or directions
        return _of_lists(source, text, _only(source, wide or lists))
    if strings := [run for run in _runs(text, _QUOTED, _BETWEEN_STRINGS) if _is_picture(text, run)]:
        block = _block(source, text, _only(source, strings))
        block.rows = [row.removesuffix("\\n") for row in block.rows]
        return of_block(block)
    flat = (_lines(text, found.span(1)) for found in re.finditer(_INNERMOST, text))
    lists = [run for run in flat if len(run) > 1 and _is_table(text, run)]
    return _of_lists(source, text, _only(source, lists)) if lists else None


def _of_long_string(source: Source) -> Plan | None:
    """The maze between triple quotes or backticks, whose first row may follow them on the same line."""
    text = source.text
    has_one = any(sign in text for sign in ('"""', "'''", "= `"))
    quoted = re.search(r'("""|\'\'\'|(?<== )`)\\?((?s:.*?))\1', text) if has_one else None
    if not quoted or quoted[2].count("\n") < 2 or is_prose(quoted[2].strip().partition("\n")[0]):
        return None
    rest = [line for line in quoted[2].split("\n")[1:] if line.strip()]
    indent = min((line[: len(line) - len(line.lstrip(" \t"))] for line in rest), key=len, default="")
    inner = Source(b"", source.name, source.options)
    inner.text = "\n" * text.count("\n", 0, quoted.start(2)) + indent + quoted[2]
    return of_block(find_block(inner))


def _runs(text: str, item: str, between: str) -> Iterator[list[Span]]:
    """The insides of items that follow each other with only `between` between them."""
    run: list[Span] = []
    glue, last = re.compile(between), 0
    for found in re.finditer(item, text):
        if run and not glue.fullmatch(text, last, found.start()):
            yield run
            run = []
        run.append(found.span(found.lastindex or 0))
        last = found.end()
    yield run


def _lines(text: str, span: Span) -> list[Span]:
    """The rows of one flat list, which end at line ends or, as in MATLAB, at semicolons."""
    return [found.span() for found in re.compile(r"[^\s;][^\n;]*+").finditer(text, *span)]


def _values(text: str, span: Span) -> list[str]:
    return re.findall(rf"{_STRING}|[^\s,]+", text[span[0] : min(span[1], span[0] + 4000)])


def _is_table(text: str, run: list[Span]) -> bool:
    """Whether these lists could be a maze's rows, and not positions, strings, or an array of zeros."""
    rows = [_values(text, span) for span in sample(run)]
    values = {value for row in rows for value in row}
    has_text = any(each[0] in "'\"" and len(each) > 4 and not each[1:-1].isalnum() for each in values)
    if not rows or has_text or values & {"=", "==", "<<"}:
        return False
    widths = sorted(map(len, rows))
    if len(run) > 1 and widths[len(rows) // 2] > 2:
        return len(values) > 1 or _stands_alone(text, run)
    is_one_line = not re.search("[\n;]", text[slice(*run[0])].strip())
    return widths[-1] > 1 and (len(run) > 1 or is_one_line) and _stands_alone(text, run)


def _stands_alone(text: str, run: list[Span]) -> bool:
    """Whether the file holds nothing else but perhaps a declaration."""
    begin, end = run[0][0], run[-1][1]
    is_short = begin <= 200 and len(text) - end <= 200
    return is_short and not re.search(r"[^\s\[\](){},;]", text[:begin].rpartition("=")[2] + text[end:])


def _is_picture(text: str, run: list[Span]) -> bool:
    """Whether these strings are rows, and not the quoted cells of a spreadsheet."""
    rows = [text[begin:end] for begin, end in sample(run)]
    if len(rows) < 2 or min(map(len, rows)) < 2 or sum(map(is_prose, rows)) * 2 > len(rows):
        return False
    return "\n" in text[run[0][1] : run[1][0]] or text[: run[0][0] - 1].rstrip()[-1:] in ("[", "{", "(")


def _only(source: Source, runs: list[list[Span]]) -> list[Span]:
    *others, largest = sorted(runs, key=lambda run: run[-1][1] - run[0][0])
    for run in (each for each in others if len(each) > 2):
        raise source.error("there is more than one maze here. Keep one in the file.", max(run, largest)[0][0])
    return largest


def _block(source: Source, text: str, run: list[Span]) -> Block:
    block = Block(source, [text[begin:end].replace("\n", " ") for begin, end in run], lambda row: run[row][0])
    block.above, block.below = source.text[: run[0][0]].split("\n"), source.text[run[-1][1] :].split("\n")
    if any(each.isalnum() for line in block.above + block.below for each in line[:400]):
        block.notes.append("skipped the text round the array")
    return block


def _of_lists(source: Source, text: str, run: list[Span]) -> Plan:
    if (elided := text.find("...", max(run[0][0] - 1, 0), run[-1][1] + 20)) >= 0:
        raise source.error("part of the array was left out when it was printed. Use numpy.savetxt.", elided)
    before, after = text[: run[0][0] - 1].rstrip(" \t\n,"), text[run[-1][1] + 1 :].lstrip(" \t\n,")
    if (is_early := before[-1:] in ("]", "}") and "=" in before) or after[:1] in ("[", "{"):
        offset = run[0][0] if is_early else len(text) - len(after)
        raise source.error("a bracket is missing in this row or the one before. Mend it.", offset)
    block = _block(source, text, run)
    separator = "," if "," in block.rows[0].strip().rstrip(",") else None
    if separator is None:
        block.rows = [re.sub(f"({_STRING}) ", r"\1,", row) for row in block.rows]  # as numpy prints text
        separator = "," if block.rows[0].lstrip()[:1] in ("'", '"') else None
    grid = split_grid(block, separator)
    plan = plan_of(source, grid, statement(block, grid.cells.shape), "array")
    plan.notes += block.notes
    return plan
