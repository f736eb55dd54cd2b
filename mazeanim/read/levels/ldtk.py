"""Projects from LDtk."""

import json

import numpy as np

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.read.levels import chosen, printable
from mazeanim.read.levels.documents import Document, OuterFiles, as_saved_by, parsed, path_from
from mazeanim.read.levels.level import Allowance, Layer, Level, Point, Thing, box, pitch_of, pixels
from mazeanim.read.levels.names import Labels, of_property
from mazeanim.read.levels.walls import plan_of_level
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source


def read(source: Source) -> Plan:
    if is_part(source):
        raise MazeError("this is one level of an LDtk project. Give the .ldtk file, with --level.")
    with as_saved_by("LDtk"):
        name, level = _chosen_level(source, OuterFiles(source))
        allowance, definitions = Allowance(), _project(source)["defs"]
        layers = [_layer(each, definitions, allowance) for each in level["layerInstances"]]
        size = pixels(level["pxWid"]), pixels(level["pxHei"])
        pitch = min((layer.pitch for layer in layers), default=size)
    return plan_of_level(source, Level(f"LDtk level {printable(name)}", (0, 0), size, pitch, layers))


def is_part(source: Source) -> bool:
    return "layerInstances" in _project(source)


def level_names(source: Source) -> list[str]:
    return list(_levels(source))


def outer_files(source: Source) -> dict[str, bytes]:
    files = OuterFiles(source)
    with as_saved_by("LDtk"):
        _chosen_level(source, files)
    return files.found


def essence(source: Source) -> bytes:
    with as_saved_by("LDtk"):
        levels = _levels(source)
        name = list(levels)[chosen(source, list(levels), "level")]
        return json.dumps([name, levels[name], _project(source)["defs"]]).encode()


def pictures_of(source: Source) -> set[str]:
    with as_saved_by("LDtk"):
        names = [each.get("relPath") for each in _project(source)["defs"]["tilesets"]]
        names += [level.get("bgRelPath") for level in _levels(source).values()]
        return {path_from("", name) for name in names if name}


def _project(source: Source) -> Document:
    with as_saved_by("LDtk"):
        return parsed(source.data, source.options.encoding)


def _levels(source: Source) -> dict[str, Document]:
    """By name, which is WORLD/LEVEL where there are several worlds."""
    project = _project(source)
    with as_saved_by("LDtk"):
        worlds = project.get("worlds") or [project]
        return {
            (f"{world['identifier']}/" if len(worlds) > 1 else "") + level["identifier"]: level
            for world in worlds
            for level in world["levels"]
        }


def _chosen_level(source: Source, files: OuterFiles) -> tuple[str, Document]:
    levels = _levels(source)
    name = list(levels)[chosen(source, list(levels), "level")]
    if levels[name]["layerInstances"] is not None:
        return name, levels[name]
    path = path_from("", levels[name]["externalRelPath"])
    if level := files.get(path, lambda found: "layerInstances" in found):
        return name, level
    raise MazeError(
        f"the level is saved in {printable(path)}, which cannot be found or read from the project's folder. "
        "Put it there."
    )


def _layer(instance: Document, definitions: Document, allowance: Allowance) -> Layer:
    name, kind = str(instance["__identifier"]), instance["__type"]
    pitch = pitch_of(instance["__gridSize"], instance["__gridSize"])
    origin = pixels(instance.get("__pxTotalOffsetX")), pixels(instance.get("__pxTotalOffsetY"))
    layer = Layer(name, labels=(name,), origin=origin, pitch=pitch, is_derived=kind == "AutoLayer")
    if kind == "Entities":
        layer.things = [_entity(each, origin, pitch) for each in instance["entityInstances"]]
        return layer
    shape = int(instance["__cHei"]), int(instance["__cWid"])
    limits.check_cells(*shape)
    allowance.spend(*shape)
    if kind == "IntGrid":
        layer.tiles = np.array(instance["intGridCsv"], np.uint32).reshape(shape)
        layer.tile_labels = _value_names(_with_uid(definitions["layers"], instance["layerDefUid"]))
        return layer
    layer.tiles = np.zeros(shape, np.uint32)
    for tile in instance["autoLayerTiles" if layer.is_derived else "gridTiles"]:
        col, row = (int(each // pitch[0]) for each in tile["px"])
        if 0 <= row < shape[0] and 0 <= col < shape[1]:
            layer.tiles[row, col] = int(tile["t"]) + 1
    labels: dict[int, Labels] = {}
    for tag in _with_uid(definitions["tilesets"], instance.get("__tilesetDefUid")).get("enumTags", ()):
        for number in tag["tileIds"]:
            labels[number + 1] = (*labels.get(number + 1, ()), str(tag["enumValueId"]))
    layer.tile_labels = labels
    return layer


def _with_uid(definitions: list[Document], uid: object) -> Document:
    return next((each for each in definitions if each["uid"] == uid), {})


def _value_names(definition: Document) -> dict[int, Labels]:
    """Each IntGrid value's own name and its group's."""
    groups = definition.get("intGridValuesGroups", [])
    return {
        int(value.get("value", number)): tuple(
            str(each["identifier"])
            for each in (value, _with_uid(groups, value.get("groupUid")))
            if each.get("identifier")
        )
        for number, value in enumerate(definition.get("intGridValues", ()), 1)
    }


def _entity(entity: Document, origin: Point, pitch: Point) -> Thing:
    labels = [entity["__identifier"], *entity.get("__tags", ())]
    for field in entity.get("fieldInstances", ()):
        labels += of_property(field["__identifier"], field["__value"])
    size = [pixels(entity.get(side, pitch[0])) for side in ("width", "height")]
    pivot = entity.get("__pivot", (0, 0))
    left, top = (
        origin[axis] + pixels(entity["px"][axis]) - pixels(pivot[axis]) * size[axis] for axis in (0, 1)
    )
    x, y = (origin[axis] + (pixels(entity["__grid"][axis]) + 0.5) * pitch[axis] for axis in (0, 1))
    return Thing(tuple(map(str, labels)), box(left, top, *size), (x, y))
