"""Markdown round a maze: fences, quotes and tables. It is blanked, so that cells keep their columns."""

import re

from mazeanim.read.grid.symbols import FLOORS, MARKS
from mazeanim.read.text.margins import sample


def without_markup(lines: list[str]) -> list[str]:
    """A copy of the lines."""
    return _untabled(_fenced(_unquoted(lines)))


def _unquoted(lines: list[str]) -> list[str]:
    quoted = [index for index, line in enumerate(lines) if line[:16].lstrip().startswith("> ")]
    if len(quoted) < 2 or quoted[1] - quoted[0] > 1:  # a lone one is an arrow at a door
        return list(lines)
    return [re.sub(r"^(\s*)>(?!\S)", r"\1 ", line) for line in lines]


def _fenced(lines: list[str]) -> list[str]:
    """If there are fences, all that is outside them is blank."""
    fences = [index for index, line in enumerate(lines) if line[:16].lstrip().startswith(("```", "~~~"))]
    fences = [index for index in fences if re.fullmatch(r"\s*(?:`{3,}.*|~~~ ?[a-z]*\s*)", lines[index])]
    if len(fences) < 2:
        return lines
    kept = [""] * len(lines)
    for begin, end in zip(fences[::2], fences[1::2], strict=False):
        kept[begin : end + 1] = ["fence", *lines[begin + 1 : end], "fence"]
    return kept


def _untabled(lines: list[str]) -> list[str]:
    """Bars between all cells become commas. A drawing of thin walls lacks some, or has empty rooms."""
    barred = [index for index, line in enumerate(lines) if line.count("|") > 1]
    if len(barred) < 2 or len({lines[index].count("|") for index in barred}) > 1:
        return lines
    span = range(barred[0], barred[-1] + 1)
    rules = {index for index in span if re.fullmatch(r"\s*+[|+]?(?: ?:?[-=]++:? ?[|+]?)++\s*", lines[index])}
    rules = {index for index in rules if re.search("--|==|:", lines[index])}  # not a row of - for floor
    rows = [index for index in span if index not in rules]
    cells = [lines[index].strip().removeprefix("|").removesuffix("|").split("|") for index in sample(rows)]
    values = {each.strip(" _-") for row in cells for each in row}
    if len(rows) < 2 or min(map(len, cells)) < 3 or values <= FLOORS | MARKS:
        return lines
    for index in rows:
        lines[index] = re.sub(r"^(\s*)\||\|\s*$", r"\1 ", lines[index]).replace("|", ",")
    for index in (*rules, span.start - 1, span.stop):
        if index in rules or (0 <= index < len(lines) and not lines[index].strip(" \t+-=")):
            lines[index] = ""
    if rules == {span.start + 1}:  # the heading may be the first row, and so goes down to the others
        lines[span.start : span.start + 2] = "", lines[span.start]
    return lines
