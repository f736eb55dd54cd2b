"""Tiled's XML in the shape of its JSON, so that one reader serves both. Numbers stay text."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.levels.documents import Document

_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def document_of(text: str) -> Document:
    if re.search("<!(?:ENTITY|ATTLIST)", text):
        raise MazeError("the XML declares entities, which are never expanded. Save it again with Tiled.")
    try:
        root = fromstring(text)
    except ParseError as error:
        line, column = error.position
        raise MazeError(
            f"this is not valid XML: {ErrorString(error.code)}. Mend it.", line, column + 1
        ) from None
    return _converted(root, 0) | {"type": root.tag}


def _converted(element: Element, depth: int) -> Document:
    limits.check(depth, limits.NESTING, "levels of nesting", "Use fewer groups.")
    document: Document = dict(element.attrib)
    for child in element:
        tag = child.tag
        if tag == "properties":
            document[tag] = [
                {
                    "name": each.get("name", ""),
                    "value": None if len(each) else each.get("value", each.text or ""),
                }
                for each in child
                if each.get("type") != "class"
            ]
        elif tag == "image":
            document[tag] = child.get("source")
        elif tag == "data":
            document |= _data(child)
        elif tag in ("polygon", "polyline"):
            points = child.attrib["points"].split()
            document[tag] = [dict(zip("xy", point.split(","), strict=True)) for point in points]
        elif tag in ("ellipse", "capsule", "point", "text"):
            document[tag] = True
        elif element.tag in ("tile", "template"):  # these hold one of each kind
            document[tag] = _converted(child, depth + 1)
        elif tag in _LAYERS:
            document.setdefault("layers", []).append(_converted(child, depth + 1) | {"type": _LAYERS[tag]})
        elif tag in _LISTS:
            document.setdefault(_LISTS[tag], []).append(_converted(child, depth + 1))
    return document


def _data(data: Element) -> Document:
    def content(holder: Element) -> Document:
        tiles = [int(tile.get("gid", 0)) for tile in holder.iterfind("tile")]
        return {**holder.attrib, "data": (holder.text or "") if data.get("encoding") else tiles}

    chunks = [content(chunk) for chunk in data.iterfind("chunk")]
    return {**data.attrib, "chunks": chunks} if chunks else content(data)
