"""What a Tiled map's tilesets and templates say of its tiles and objects. No picture is opened."""

from bisect import bisect_right
from math import cos, radians, sin, tau
from typing import NamedTuple

from mazeanim.read.levels.documents import Document, OuterFiles, path_from
from mazeanim.read.levels.level import Point, Thing, box, pitch_of, pixels
from mazeanim.read.levels.names import Labels, of_property
from mazeanim.read.levels.raster import Raster

UNFLIPPED = 0x0FFF_FFFF  # the top four bits of a tile's number are flips and turns


class Tileset(NamedTuple):
    path: str
    document: Document | None  # None if it is missing
    tiles: dict[int, Document]


class Tilesets:
    """Those of a map, or the one of a template."""

    def __init__(self, holder: Document, files: OuterFiles, path: str = "") -> None:
        self.missing: dict[str, None] = {}  # the outer files that were asked about in vain
        self._files = files
        self._templates: dict[str, Tilesets] = {}
        self._labels: dict[int, Labels] = {}
        entries = [holder["tileset"]] if "tileset" in holder else holder.get("tilesets", ())
        self._sets = {int(entry.get("firstgid", 1)): self._loaded(entry, path) for entry in entries}
        self._firsts = sorted(self._sets)

    def _loaded(self, entry: Document, referrer: str) -> Tileset:
        path = path_from(referrer, entry["source"]) if "source" in entry else ""
        document = self._files.get(path, lambda found: "tilewidth" in found) if path else entry
        listed = (document or {}).get("tiles", ())
        if isinstance(listed, dict):  # before Tiled 1.2
            listed = [each | {"id": number} for number, each in listed.items()]
        tiles = {int(each["id"]): each for each in listed}
        for number, properties in (document or {}).get("tileproperties", {}).items():
            tiles[int(number)] = tiles.get(int(number), {}) | {"properties": properties}
        return Tileset(path, document, tiles)

    def pictures(self) -> set[str]:
        return {
            path_from(tileset.path, each["image"])
            for tileset in self._sets.values()
            for each in (tileset.document or {}, *tileset.tiles.values())
            if each.get("image")
        }

    def _find(self, number: int) -> tuple[Document, Document]:
        """A tile's tileset, and its entry there."""
        if not (index := bisect_right(self._firsts, number)):
            return {}, {}
        tileset = self._sets[first := self._firsts[index - 1]]
        if tileset.document is None:
            self.missing[tileset.path] = None
        return tileset.document or {}, tileset.tiles.get(number - first, {})

    def labels(self, number: int) -> Labels:
        if number not in self._labels:
            tileset, tile = self._find(number)
            labels = labels_of(tile)
            self._labels[number] = (*labels, "collision shape") if _is_filled(tileset, tile) else labels
        return self._labels[number]

    def thing(self, own: Document, offset: Point) -> Thing:
        """An object, with what it takes from its template and its tile."""
        whole, tilesets, missing = own, self, None
        if "template" in own:
            path = path_from("", own["template"])
            if template := self._files.get(path, lambda found: "object" in found):
                properties = _properties(template["object"]) | _properties(own)
                whole = template["object"] | own | {"properties": properties}
                if path not in self._templates:
                    self._templates[path] = Tilesets(template, self._files, path)
                    self._templates[path].missing = self.missing
                tilesets = self if "gid" in own else self._templates[path]
            else:
                missing, self.missing[path] = path, None
        labels, anchor = labels_of(whole), (0.0, 0.0)
        if number := int(whole.get("gid", 0)) & UNFLIPPED:
            tileset, _ = tilesets._find(number)
            sizes = {side: whole.get(side) or tileset.get(f"tile{side}") for side in ("width", "height")}
            whole, anchor = whole | sizes, _anchor(str(tileset.get("objectalignment", "unspecified")))
            labels += tilesets.labels(number)
        return _shape(whole, labels, offset, anchor)._replace(missing=missing)


def _properties(holder: Document) -> Document:
    found = holder.get("properties") or {}
    return found if isinstance(found, dict) else {each["name"]: each.get("value") for each in found}


def labels_of(holder: Document) -> Labels:
    """The properties, the name and the class of a layer, an object or a tile: the most particular first."""
    names = [label for name, value in _properties(holder).items() for label in of_property(name, value)]
    names += [str(holder[key]) for key in ("name", "class", "type") if holder.get(key)]
    return tuple(name for name in names if name not in ("tilelayer", "objectgroup", "group"))


def _anchor(alignment: str) -> Point:
    """Where a tile object's position lies in it, as shares of its width and height."""
    alignment = "bottomleft" if alignment == "unspecified" else alignment
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def _shape(whole: Document, labels: Labels = (), offset: Point = (0, 0), anchor: Point = (0, 0)) -> Thing:
    x, y, width, height, turn = (pixels(whole.get(key)) for key in ("x", "y", "width", "height", "rotation"))
    if points := whole.get("polygon") or whole.get("polyline"):
        outline = [(pixels(point["x"]), pixels(point["y"])) for point in points]
    elif whole.get("ellipse") or whole.get("capsule"):
        across, down = (width / 2, height / 2) if whole.get("ellipse") else (min(width, height) / 2,) * 2
        ring = [(cos(angle), sin(angle)) for angle in (tau * (step + 0.5) / 64 for step in range(64))]
        outline = [
            (
                across * c + (width - across if c > 0 else across),
                down * s + (height - down if s > 0 else down),
            )
            for c, s in ring
        ]
    else:
        outline = box(-anchor[0] * width, -anchor[1] * height, width, height)
    c, s = cos(radians(turn)), sin(radians(turn))
    outline = [(offset[0] + x + u * c - v * s, offset[1] + y + u * s + v * c) for u, v in outline]
    xs, ys = zip(*outline, strict=True)
    centre = round((min(xs) + max(xs)) / 2, 6), round((min(ys) + max(ys)) / 2, 6)
    return Thing(labels, outline, centre, not whole.get("polyline"))


def _is_filled(tileset: Document, tile: Document) -> bool:
    """Whether a shape from Tiled's collision editor covers the tile's centre."""
    shapes = (tile.get("objectgroup") or {}).get("objects")
    if not shapes:
        return False
    size = pitch_of(tileset["tilewidth"], tileset["tileheight"])
    raster = Raster((0, 0), size, size)
    return any(len(raster.inside(_shape(each))[0]) for each in shapes)
