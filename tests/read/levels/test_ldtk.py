import json

import pytest

import mazeanim
from mazeanim import MazeError, Options
from mazeanim.read import levels

VALUES = [1, 1, 1, 1, 0, 2, 0, 0, 0, 3, 0, 1]


def layer(name, kind, size=8, **content):
    sizes = {"__gridSize": size, "__cWid": 32 // size, "__cHei": 24 // size}
    return {"__identifier": name, "__type": kind, "layerDefUid": 1, **sizes, **content}


def entity(name, col, row, **more):
    place = {"__grid": [col, row], "px": [col * 8 + 4, row * 8 + 8], "__pivot": [0.5, 1]}
    return {"__identifier": name, "width": 8, "height": 8, **place, **more}


def level(name, grid="Collisions", *more):
    ends = [entity("Player", 0, 1, height=16), entity("Door", 3, 1, __tags=["exit"])]
    layers = [
        layer("Entities", "Entities", entityInstances=ends),
        layer("Wall_tops", "AutoLayer", autoLayerTiles=[{"px": [16, 8], "t": 0}]),
        layer(grid, "IntGrid", intGridCsv=VALUES),
    ]
    return {"identifier": name, "pxWid": 32, "pxHei": 24, "layerInstances": [*layers, *more]}


def project(folder, *held, names=("dirt", "stone", "ladder"), **more):
    values = [{"value": value, "identifier": name} for value, name in enumerate(names, 1)][::-1]
    definitions = {"layers": [{"uid": 1, "intGridValues": values}], "tilesets": []}
    (folder / "a.ldtk").write_text(json.dumps({"defs": definitions, "levels": held, **more}))
    return folder / "a.ldtk"


def rows(maze):
    return ["".join(".#"[not each] for each in row) for row in maze.open]


def test_a_collision_layer_blocks_but_for_its_ladders(tmp_path):
    maze = mazeanim.load(project(tmp_path, level("Cave")))
    assert (rows(maze), maze.start, maze.goals) == (["####", ".#..", "...#"], (1, 0), ((1, 3),))
    assert "LDtk level Cave, walls from Collisions (but ladder)" in maze.read_as
    assert "not used: Wall_tops" in maze.read_as


def test_values_named_wall_block_in_any_layer(tmp_path):
    file = project(tmp_path, level("Cave", "IntGrid"), names=("walls", "water", None))
    assert rows(mazeanim.load(file)) == ["####", "....", "...#"]
    assert rows(mazeanim.load(file, wall="walls,water")) == ["####", ".#..", "...#"]
    assert rows(mazeanim.load(file, wall="1-3")) == ["####", ".#..", ".#.#"]


def test_the_finest_layer_of_walls_gives_the_cells(tmp_path):
    fine = [{"px": [20, 20], "t": 4}]
    assert (
        mazeanim.load(project(tmp_path, level("A", "Walls", layer("Moss", "Tiles", 4, gridTiles=fine)))).rows
        == 3
    )
    maze = mazeanim.load(project(tmp_path, level("A", "Walls", layer("Solid", "Tiles", 4, gridTiles=fine))))
    assert rows(maze)[3:] == ["..##....", "......##", ".....###"]


def test_one_of_several_levels_is_chosen(tmp_path):
    file = project(tmp_path, level("Cave"), level("Keep"))
    assert levels.level_names(file.read_bytes()) == ["Cave", "Keep"]
    with pytest.raises(MazeError, match=r"(?s)there are 2 levels.*Cave.*Keep"):
        mazeanim.load(file)
    assert "level Keep" in mazeanim.load(file, level="keep").read_as
    with pytest.raises(MazeError, match="Did you mean 'Keep'"):
        mazeanim.load(file, level="Kept")
    worlds = [{"identifier": name, "levels": [level("Cave")]} for name in ("Up", "Down")]
    assert levels.level_names(project(tmp_path, worlds=worlds).read_bytes()) == ["Up/Cave", "Down/Cave"]


def test_levels_that_are_saved_separately(tmp_path):
    file = project(tmp_path, level("Cave") | {"layerInstances": None, "externalRelPath": "Cave.ldtkl"})
    with pytest.raises(MazeError, match=r"saved in Cave\.ldtkl"):
        mazeanim.load(file)
    (tmp_path / "Cave.ldtkl").write_text(json.dumps(level("Cave")))
    assert mazeanim.solve(file, algorithm="bfs").moves == 5
    assert list(levels.outer_files(file.read_bytes(), Options(), levels.beside(file))) == ["Cave.ldtkl"]
    with pytest.raises(MazeError, match=r"Give the \.ldtk file"):
        mazeanim.load(tmp_path / "Cave.ldtkl")


def test_a_damaged_project_gets_one_message(tmp_path):
    with pytest.raises(MazeError, match="not as LDtk saves it: 'intGridCsv' is missing"):
        mazeanim.load(project(tmp_path, level("Cave", "Walls", layer("More", "IntGrid"))))
