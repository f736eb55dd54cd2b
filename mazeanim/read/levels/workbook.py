"""Excel workbooks: opening one within the limits, and each sheet's values, fills and borders as arrays."""

import io
import warnings
from collections import Counter
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from typing import IO, NoReturn
from xml.etree.ElementTree import fromstring
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
import openpyxl
from openpyxl.cell import Cell, MergedCell
from openpyxl.styles.colors import COLOR_INDEX, Color
from openpyxl.styles.styleable import StyleableObject
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.worksheet.worksheet import Worksheet

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.levels import chosen, printable
from mazeanim.read.levels.sheets import Sheet, plan_of_sheet
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{each}" for each in range(1, 7)), "hlink", "folHlink")
_ADVICE = "Delete what is not the maze, or save the sheet as CSV."
Style = tuple[str, int, int, int, int]  # the fill, and the weights of the top, bottom, left and right borders


def read(source: Source) -> Plan:
    if source.options.encoding:
        raise MazeError("--encoding is for text, and this is a workbook. Leave it out.")
    if source.options.layer:
        raise MazeError("--layer is for Tiled and LDtk, and this is a workbook. Pick a sheet with --level.")
    sheets = _sheets(source.data)
    name = list(sheets)[chosen(source, list(sheets), "sheet")]
    plan = plan_of_sheet(source, sheets[name])
    plan.kind += f" in sheet {printable(name)}"
    return plan


def level_names(source: Source) -> list[str]:
    return list(_sheets(source.data))


def maze_names(source: Source) -> list[str]:
    return [name for name, sheet in _sheets(source.data).items() if not _is_table(source, sheet)]


def essence(source: Source) -> bytes:
    sheets = _sheets(source.data)
    name = list(sheets)[chosen(source, list(sheets), "sheet")]
    return repr((name, [each.tolist() for each in sheets[name]])).encode()


def _is_table(source: Source, sheet: Sheet) -> bool:
    """Whether it cannot be read as a maze, and has few cells, or words among cells that mostly differ."""
    used = (sheet.values != "") | (sheet.fills != "") | (sheet.above[1:] > 0) | (sheet.beside[:, 1:] > 0)
    values = Counter(sheet.values[used].tolist())
    commonest = sum(count for _, count in values.most_common(3))
    if values.total() >= 9 and (max(map(len, values)) < 3 or commonest >= 0.75 * values.total()):
        return False
    try:
        plan_of_sheet(source, sheet)
    except MazeError:
        return True
    return False


@lru_cache(maxsize=1)  # a batch reads one workbook for each of its sheets
def _sheets(data: bytes) -> dict[str, Sheet]:
    """The visible sheets that hold anything."""
    try:
        _check(ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
        pages = [page for page in book.worksheets if page.sheet_state == "visible"]
        _check_cells(sum(page.max_row * page.max_column for page in pages))
        theme = _theme_colours(book.loaded_theme)
        sheets = {page.title: _sheet(page, theme) for page in pages}
    except (MazeError, MemoryError):
        raise
    except Exception:  # a zip of XML is damaged in many ways
        raise MazeError("this workbook is damaged. Save it again as .xlsx.") from None
    return {name: sheet for name, sheet in sheets.items() if any(each.any() for each in sheet)}


def _check_cells(count: int) -> None:
    limits.check(count, limits.WORKBOOK_CELLS, "cells in the workbook's sheets", _ADVICE)


def _check(archive: ZipFile) -> None:
    """Before openpyxl makes an object for every element, and for every cell of a merged or linked range."""
    parts = archive.infolist()
    limits.check(sum(part.file_size for part in parts), limits.WORKBOOK_BYTES, "bytes when unpacked", _ADVICE)
    elements = covered = 0

    def count(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements, covered
        elements += 1
        if "ref" in attributes and tag.endswith(("mergeCell", "hyperlink", "comment")):
            left, top, right, bottom = range_boundaries(attributes["ref"])
            covered += (abs((right or 2**14) - (left or 1)) + 1) * (abs((bottom or 2**20) - (top or 1)) + 1)

    def refuse(*_: object) -> NoReturn:
        raise MazeError("the workbook's XML declares entities, which are never expanded. Save it again.")

    def scan(stream: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = count
        parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
        while block := stream.read(1 << 20):
            parser.Parse(block)
            _check_cells(max(covered, elements // 4))

    for part in parts:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # which zipfile would unpack without a bound
            raise ValueError
        try:
            scan(archive.open(part))
        except expat.ExpatError:  # no XML, so openpyxl will not get further into it either
            _check_cells(max(covered, elements // 4))


def _theme_colours(theme: bytes | None) -> list[str]:
    scheme = fromstring(theme).find(".//{*}clrScheme") if theme else None
    if scheme is None:
        return ["ffffff", "000000"]
    colours = (scheme.findall(f"{{*}}{name}/*")[0] for name in _THEME_ORDER)
    return [colour.get("lastClr") or colour.attrib["val"] for colour in colours]


def _sheet(page: Worksheet, theme: list[str]) -> Sheet:
    """A cell that the file leaves out has the style of its row, or else of its column."""
    shape = page.max_row, page.max_column
    styles: list[Style] = [("", 0, 0, 0, 0)]
    codes: dict[int, int] = {}

    def code(styled: StyleableObject) -> int:
        if (key := styled.style_id) not in codes:
            codes[key] = len(styles)
            styles.append(_style(styled, theme))
        return codes[key]

    styled, values = np.zeros(shape, np.intp), np.full(shape, "", object)
    for letter, column in page.column_dimensions.items():
        first = column_index_from_string(letter)
        styled[:, first - 1 : column.max or first] = code(column)
    for number, row in page.row_dimensions.items():
        if row.has_style:
            styled[number - 1 : number] = code(row)
    cells: dict[tuple[int, int], Cell | MergedCell] = page._cells  # iter_rows would add those left out
    for (row_number, col_number), cell in cells.items():
        styled[row_number - 1, col_number - 1] = code(cell)
        if cell.value is not None and not str(cell.value).isspace():
            values[row_number - 1, col_number - 1] = str(cell.value)
    limits.check(sum(map(len, values.flat)), limits.WORKBOOK_BYTES, "characters in a sheet", _ADVICE)
    fills = np.array([style[0] for style in styles], object)[styled]
    for merged in page.merged_cells.ranges:
        area = np.s_[merged.min_row - 1 : merged.max_row, merged.min_col - 1 : merged.max_col]
        fills[area] = fills[area][0, 0]
    top, bottom, left, right = np.array([style[1:] for style in styles], np.uint8).T[:, styled]
    above = np.maximum(np.pad(top, ((0, 1), (0, 0))), np.pad(bottom, ((1, 0), (0, 0))))
    beside = np.maximum(np.pad(left, ((0, 0), (0, 1))), np.pad(right, ((0, 0), (1, 0))))
    return Sheet(values, fills, above, beside)


def _style(styled: StyleableObject, theme: list[str]) -> Style:
    fill, border = styled.fill, styled.border
    colour = _colour(fill.fgColor, theme) if getattr(fill, "patternType", None) else ""
    lines = [side and side.style for side in (border.top, border.bottom, border.left, border.right)]
    top, bottom, left, right = (
        0 if not line else 2 if line in ("medium", "thick", "double") else 1 for line in lines
    )
    return "" if colour == "#ffffff" else colour, top, bottom, left, right


def _colour(colour: Color, theme: list[str]) -> str:
    """As #rrggbb. A tint moves the lightness towards black or white."""
    table = {"theme": theme, "indexed": COLOR_INDEX}.get(colour.type)
    if table is None:
        code = colour.rgb if colour.type == "rgb" else "000000"
    else:
        code = table[int(colour.value)] if 0 <= int(colour.value) < len(table) else "000000"
    hue, light, saturation = rgb_to_hls(*(each / 255 for each in bytes.fromhex(code[-6:])))
    light += colour.tint * (light if colour.tint < 0 else 1 - light)
    return "#" + bytes(round(each * 255) for each in hls_to_rgb(hue, light, saturation)).hex()
