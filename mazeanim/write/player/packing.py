"""The page's data as one short text, which `unpack` in picture.js reads."""

import base64
import json
import zlib
from typing import Any

import numpy as np

_SAMPLE = 4096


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

    head = json.dumps(data, default=column, separators=(",", ":")).encode()
    return base64.b64encode(zlib.compress(head + b"\n" + columns)).decode()


def _differences(values: Any) -> Any:
    return np.diff(values.astype(np.int64), prepend=0)


def _bytes(values: Any) -> tuple[bytes, int, int]:
    """What each value has above the least, in as few bytes as will do; that width; and the least."""
    least = int(values.min(initial=0))
    most = int(values.max(initial=0)) - least
    above = (values - least).astype(np.min_scalar_type(most).newbyteorder("<"))
    return above.tobytes(), above.itemsize, least
