"""Mazes that are already rows of values: Python's lists, numpy's arrays and .npy files."""

import io
from typing import Any

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.formats.objects import of_objects
from mazeanim.read.grid.blocks import plan_of
from mazeanim.read.grid.cells import Numbering, SymbolGrid
from mazeanim.read.grid.stated import Statement
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source, counted
from mazeanim.read.text.finding import Block, find_block
from mazeanim.read.text.rows import of_block

_PICTURES = ("picture", "pixels", "ros")
_BATCH = 1 << 18  # cells sorted at a time
_ADVICE = "Give rows of equal length, each a string or a list of cells."


def read_npy(source: Source) -> Plan | None:
    """Only the header is parsed, and the cells are viewed in place, so nothing can be unpickled."""
    import warnings

    stream, npy = io.BytesIO(source.data), np.lib.format
    try:
        with warnings.catch_warnings(action="ignore"):
            read_header = (
                npy.read_array_header_1_0 if npy.read_magic(stream)[0] == 1 else npy.read_array_header_2_0
            )
            shape, by_columns, dtype = read_header(stream)
    except Exception:  # the header is a Python literal, whose parser fails in many ways
        raise MazeError(
            "this is no .npy file, or its header is damaged. Save it again with numpy.save."
        ) from None
    if dtype.kind not in "biufSU" or not dtype.itemsize:
        raise MazeError("the array holds objects, which are never unpickled. Save an array of numbers.")
    if not 0 < len(shape) <= 3 or min(shape) < 1:
        raise MazeError(f"an array of shape {shape} is not a maze. {_ADVICE}")
    limits.check_cells(shape[0], int(np.prod(shape[1:], dtype=object)))
    try:
        array = np.ndarray(shape, dtype, source.data, stream.tell(), order="F" if by_columns else "C")
        if dtype.kind == "U" and np.frombuffer(array.tobytes(), dtype.str[0] + "u4").max() > 0x10FFFF:
            raise ValueError
    except (TypeError, ValueError):
        raise MazeError("the array is cut short or damaged. Save it again with numpy.save.") from None
    return of_value(source, array)


def of_value(source: Source, value: Any) -> Plan:
    """Whatever Python hands over: rows, an array, or a picture as an array or a PIL image."""
    forced, is_image = source.options.read_as, hasattr(value, "getbands")
    if is_image or hasattr(value, "__array__"):
        array = np.asarray(
            value.convert("RGBA") if is_image and value.mode not in ("L", "I", "F", "I;16") else value
        )
        array = array.squeeze() if array.ndim == 3 and sorted(array.shape)[:2].count(1) == 1 else array
        has_pixels = (
            array.size
            and array.dtype.kind in "biuf"
            and array.shape[2:] in ((), (3,), (4,))
            and array.ndim > 1
        )
        is_sure = has_pixels and (
            is_image or forced in _PICTURES or array.ndim == 3 or _is_grey(source, array)
        )
        if is_sure or (has_pixels and _may_be_drawn(source, array)):
            from mazeanim.read.picture.pictures import of_array

            if plan := of_array(source, array, bool(is_sure)):
                return plan
        value = array
    return of_rows(source, value)


def _names_values(source: Source) -> bool:
    options = source.options
    symbols = [*(options.wall or options.open or ()), options.start, options.goal]
    is_grid = options.costs or options.read_as not in (None, "npy")
    return is_grid or any(isinstance(each, str) and not each.isalpha() for each in symbols)


def _is_grey(source: Source, array: np.ndarray) -> bool:
    """Whether the values are shades: up to white as 255, or fractions of it."""
    if _names_values(source) or not 0 <= array.min() < array.max() <= 255:
        return False
    some = np.unique(array[:: max(1, len(array) // 50)])
    return bool(some[-1] >= 250 or len(some) > 32 or (some[-1] <= 1 and len(some) > 2))


def _may_be_drawn(source: Source, array: np.ndarray) -> bool:
    """Whether 0s and 1s may be a thresholded picture, in which most rows repeat the one before."""
    if _names_values(source) or min(array.shape) < 10 or not 0 == array.min() < array.max() == 1:
        return False
    return bool(((array[1:] != array[:-1]).mean(axis=1) < 0.02).mean() > 0.45)


def of_rows(source: Source, rows: Any, said: Statement | None = None) -> Plan:
    if hasattr(rows, "__array__"):
        array = np.asarray(rows)
        if array.ndim == 2 and array.size and array.dtype.kind in "biufU":
            return plan_of(source, _of_array(array), said)
        if array.ndim not in (1, 2):
            raise MazeError(f"an array of shape {array.shape} is not a maze. {_ADVICE}")
        limits.check(array.size, limits.CELLS, "cells", "Use a smaller maze.")
        rows = (np.char.decode(array, "latin-1") if array.dtype.kind == "S" else array).tolist()
    try:
        rows = [row if isinstance(row, str | list) else list(row) for row in rows]
    except TypeError:
        raise MazeError(f"this is not a maze. {_ADVICE}") from None
    if not any(rows):
        raise MazeError(f"the maze is empty. {_ADVICE}")
    if all(isinstance(row, str) for row in rows):
        return of_strings(source, rows, said)
    width = len(rows[0])
    for index, row in enumerate(rows):
        if len(row) != width:
            raise MazeError(f"row {index} has {counted(len(row), 'cell')}, and row 0 has {width}. {_ADVICE}")
    limits.check_cells(len(rows), width)
    if not isinstance(rows[0][0], dict):
        return plan_of(source, _of_lists(rows), said)
    plan = of_objects(rows)
    (said or Statement()).apply(plan, source)
    return plan


def of_strings(source: Source, rows: list[str], said: Statement | None = None) -> Plan:
    """Strings of one length are the maze to the last space. Others are searched as a file's lines are."""
    if len(set(map(len, rows))) == 1 and not any("\n" in row for row in rows):
        return of_block(Block(source, rows), said)
    text = "\n".join(row.rstrip("\r\n") for row in rows)
    inner = Source(text.encode(errors="replace"), source.name, source.options.updated({"encoding": "utf-8"}))
    block = find_block(inner)
    block.offset = None
    return of_block(block, said)


def _of_array(array: np.ndarray) -> SymbolGrid:
    limits.check_cells(*array.shape)
    numbering, flat = Numbering(), array.reshape(-1)
    cells = np.empty(flat.size, np.uint16)
    for begin in range(0, flat.size, _BATCH):
        part = flat[begin : begin + _BATCH]
        values = np.unique(part)
        codes = numbering.codes([str(value) for value in values.tolist()])
        cells[begin : begin + _BATCH] = codes[np.searchsorted(values, part)]
    return numbering.grid(cells.reshape(array.shape))


def _of_lists(rows: list[Any]) -> SymbolGrid:
    numbering = Numbering()
    try:
        return numbering.grid(np.stack([numbering.codes(row) for row in rows]))
    except (TypeError, ValueError):
        raise MazeError(f"a cell must be a number or a symbol. {_ADVICE}") from None
