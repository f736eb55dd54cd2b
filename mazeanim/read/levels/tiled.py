"""Orthogonal maps from Tiled, in XML or JSON."""

import base64
import io
import sys
import warnings
import zlib
from collections.abc import Iterator

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.levels import printable
from mazeanim.read.levels.documents import Document, OuterFiles, as_saved_by, parsed
from mazeanim.read.levels.level import Allowance, Layer, Level, Point, Tiles, pitch_of, pixels
from mazeanim.read.levels.names import Labels
from mazeanim.read.levels.tilesets import UNFLIPPED, Tilesets, labels_of
from mazeanim.read.levels.walls import plan_of_level
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source

Placed = tuple[
    Document, Labels, Labels, Point
]  # a layer, with its groups' names, all its labels and its offset


def read(source: Source) -> Plan:
    if is_part(source):
        raise MazeError("this is a tileset or a template of Tiled's. Give the map that uses it.")
    if source.options.level is not None:
        raise MazeError("--level picks one of several levels, and a Tiled map is one. Leave it out.")
    with as_saved_by("Tiled"):
        level = _level(source)
    return plan_of_level(source, level)


def is_part(source: Source) -> bool:
    with as_saved_by("Tiled"):
        return parsed(source.data, source.options.encoding).get("type") in ("tileset", "template")


def outer_files(source: Source) -> dict[str, bytes]:
    files = OuterFiles(source)
    with as_saved_by("Tiled"):
        document = parsed(source.data, source.options.encoding)
        tilesets = Tilesets(document, files)
        for layer, *_ in _layers(document, (), (), (0, 0)):
            for each in layer.get("objects", ()):
                if "template" in each:
                    tilesets.thing(each, (0, 0))
    return files.found


def pictures_of(source: Source) -> set[str]:
    with as_saved_by("Tiled"):
        return Tilesets(parsed(source.data, source.options.encoding), OuterFiles(source)).pictures()


def _level(source: Source) -> Level:
    document = parsed(source.data, source.options.encoding)
    if (orientation := str(document.get("orientation", "orthogonal"))) != "orthogonal":
        raise MazeError(f"this map is {printable(orientation)}, and only orthogonal ones are read. Use one.")
    pitch = pitch_of(document["tilewidth"], document["tileheight"])
    rows, cols = int(document["height"]), int(document["width"])
    is_infinite = document.get("infinite") in (True, "1")
    if not is_infinite:
        limits.check_cells(rows, cols)
    tilesets, allowance, layers = Tilesets(document, OuterFiles(source)), Allowance(), []
    for each, groups, labels, offset in _layers(document, (), (), (0, 0)):
        layer = Layer(str(each.get("name") or "unnamed"), groups, labels, pitch=pitch)
        layer.things = [tilesets.thing(one, offset) for one in each.get("objects", ()) if "text" not in one]
        if each["type"] == "tilelayer":
            layer.tiles, (left, top) = _tiles(each, is_infinite, allowance)
            layer.origin = offset[0] + left * pitch[0], offset[1] + top * pitch[1]
            layer.tile_labels = {tile: tilesets.labels(tile) for tile in layer.counts}
        layers.append(layer)
    origin, size = (0.0, 0.0), (cols * pitch[0], rows * pitch[1])
    if is_infinite and (drawn := [layer for layer in layers if layer.tiles.size]):
        firsts = np.round(np.array([layer.origin for layer in drawn]) / pitch)
        first, last = firsts.min(0), (firsts + [layer.tiles.shape[::-1] for layer in drawn]).max(0)
        origin, size = tuple((first * pitch).tolist()), tuple(((last - first) * pitch).tolist())
    return Level("Tiled map", origin, size, pitch, layers, list(tilesets.missing))


def _layers(holder: Document, groups: Labels, labels: Labels, offset: Point) -> Iterator[Placed]:
    limits.check(len(groups), limits.NESTING, "levels of nesting", "Use fewer groups.")
    for layer in holder.get("layers", ()):
        own = (*labels_of(layer), *labels)
        moved = offset[0] + pixels(layer.get("offsetx")), offset[1] + pixels(layer.get("offsety"))
        if layer["type"] == "group":
            yield from _layers(layer, (*groups, str(layer.get("name", ""))), own, moved)
        elif layer["type"] in ("tilelayer", "objectgroup"):
            yield layer, groups, own, moved
        elif layer["type"] != "imagelayer":
            raise ValueError(f"a layer's type is {layer['type']!r}")


def _tiles(layer: Document, is_infinite: bool, allowance: Allowance) -> tuple[Tiles, tuple[int, int]]:
    """A layer's tiles, and the column and row of the first. Of an infinite layer, only what is drawn."""
    if not is_infinite:
        return _unpacked(layer, layer, allowance), (0, 0)
    chunks = [
        (int(each["x"]), int(each["y"]), _unpacked(each, layer, allowance))
        for each in layer.get("chunks", ())
    ]
    chunks = [chunk for chunk in chunks if chunk[2].any()]
    if not chunks:
        return np.zeros((0, 0), np.uint32), (0, 0)
    left, top = min(x for x, _, _ in chunks), min(y for _, y, _ in chunks)
    shape = (
        max(y + len(tiles) for _, y, tiles in chunks) - top,
        max(x + len(tiles.T) for x, _, tiles in chunks) - left,
    )
    allowance.spend(*shape)
    whole = np.zeros(shape, np.uint32)
    for x, y, tiles in chunks:
        whole[y - top : y - top + len(tiles), x - left : x - left + len(tiles.T)] = tiles
    rows, cols = (np.flatnonzero(whole.any(axis)).tolist() for axis in (1, 0))
    return whole[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1], (
        int(pixels(left)) + cols[0],
        int(pixels(top)) + rows[0],
    )


def _unpacked(holder: Document, layer: Document, allowance: Allowance) -> Tiles:
    rows, cols, data = int(holder["height"]), int(holder["width"]), holder["data"]
    limits.check_cells(rows, cols)
    allowance.spend(rows, cols)
    if not isinstance(data, str):
        tiles = np.array(data, np.uint32)
    elif layer.get("encoding") == "base64":
        tiles = np.frombuffer(
            _inflated(base64.b64decode(data), layer.get("compression"), rows * cols * 4), "<u4"
        )
    else:
        with warnings.catch_warnings(action="ignore"):  # older numpy warns, and stops, at what is no number
            tiles = np.fromstring(data.strip(), np.uint32, sep=",")
    if tiles.shape != (rows * cols,):
        raise ValueError(f"layer {layer.get('name')} does not hold {rows}x{cols} tiles")
    return tiles.reshape(rows, cols) & np.uint32(UNFLIPPED)


def _inflated(packed: bytes, compression: str | None, size: int) -> bytes:
    """No more than one tile past `size` is ever unpacked."""
    if not compression:
        return packed
    if compression == "zstd":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        try:
            return zstd.ZstdFile(io.BytesIO(packed)).read(size + 4)
        except (zstd.ZstdError, EOFError) as error:
            raise ValueError(error) from None
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 4)  # zlib or gzip
    except zlib.error as error:
        raise ValueError(error) from None
