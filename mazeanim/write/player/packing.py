"""The page's data as one short text, which `unpack` in packing.js reads."""

import base64
import json
import zlib
from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

import numpy as np

from mazeanim.model.maze import Ints

GAP = "\0"  # in wording, where the page fills something in
_SAMPLE = 4096
_Value = TypeVar("_Value", bound=Hashable)


def numbered(values: Sequence[_Value]) -> tuple[list[_Value], Ints]:
    """The distinct values, and each value as an index into them."""
    known = {value: index for index, value in enumerate(dict.fromkeys(values))}
    return list(known), np.fromiter(map(known.__getitem__, values), np.int32, len(values))


def distinct(*columns: np.ndarray) -> tuple[Ints, Ints]:
    """The first of each set of equal rows, in order, and each row as an index into those."""
    columns = tuple(np.subtract(column, column.min(), dtype=np.int64) for column in columns)
    keys = np.ravel_multi_index(columns, [column.max() + 1 for column in columns])
    _, firsts, sets = np.unique(keys, return_index=True, return_inverse=True)
    return np.sort(firsts), firsts.argsort().argsort()[sets]


def packed(data: object) -> str:
    """JSON, a newline and the bytes of its arrays of integers, deflated and in base64."""
    columns = bytearray()

    def column(array: Any) -> dict[str, list[int]]:
        """Values or their differences, whichever deflates better."""
        values = array.reshape(-1)
        sample = values[max(len(values) - _SAMPLE, 0) // 2 :][:_SAMPLE]
        sizes = [len(zlib.compress(_bytes(each)[0], 1)) for each in (sample, _differences(sample))]
        summed = sizes[1] < sizes[0]
        content, width, least = _bytes(_differences(values) if summed else values)
        columns.extend(content)
        return {"column": [len(columns) - len(content), len(values), width, least, summed]}

    def encoded(array: Any) -> dict[str, Any]:
        """Of pixels, each distinct row once."""
        if array.dtype != np.uint8 or array.ndim < 2:
            return column(array)
        rows, chosen = numbered([row.tobytes() for row in array.reshape(-1, array.shape[-1])])
        return {"width": array.shape[-1], "lines": np.frombuffer(b"".join(rows), np.uint8), "chosen": chosen}

    head = json.dumps(data, default=encoded, separators=(",", ":")).encode()
    return base64.b64encode(zlib.compress(head + b"\n" + columns)).decode()


def _differences(values: Any) -> Any:
    return np.diff(values.astype(np.result_type(values, np.int32), copy=False), prepend=np.int32(0))


def _bytes(values: Any) -> tuple[bytes, int, int]:
    """What each value has above the least, in as few bytes as will do; that width; and the least."""
    least = int(values.min(initial=0))
    most = int(values.max(initial=0)) - least
    above = (values - least).astype(np.min_scalar_type(most).newbyteorder("<"))
    return above.tobytes(), above.itemsize, least
