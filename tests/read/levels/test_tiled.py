import base64
import gzip
import json
import tracemalloc
import zlib

import numpy as np
import pytest
from support import SAMPLES, command

import mazeanim
from mazeanim import MazeError, Options, sources
from mazeanim.read import levels

try:
    from compression import zstd
except ImportError:
    from backports import zstd

WALLS = np.array([[2, 2, 2, 2, 2], [0, 0, 3, 0, 0], [0, 0, 0, 0, 2]], np.uint32)
DRAWN = ["#####", "S.#.G", "....#"]
ENDS = '<object name="Player" x="5" y="15"/><object type="exit" x="40" y="10" width="10" height="10"/>'
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
SOLID = '<tile id="{}"><properties><property name="solid" type="bool" value="{}"/></properties></tile>'
TILESET = f'<tileset name="t" tilewidth="10">{SOLID.format(1, "true")}<tile id="2" type="Wall"/></tileset>'
OUTER = '<tileset firstgid="1" source="sets/t.tsx"/>'


def packed(tiles, compression):
    return base64.b64encode(PACKERS[compression](tiles.astype("<u4").tobytes())).decode()


def csv(tiles):
    return "\n" + ",\n".join(",".join(map(str, row)) for row in np.asarray(tiles).tolist()) + "\n"


def layer(name="Walls", tiles=WALLS, data=None, more=""):
    data = data or f'<data encoding="csv">{csv(tiles)}</data>'
    return f'<layer name="{name}" width="5" height="3" {more}>{data}</layer>'


def objects(content, name="Things"):
    return f'<objectgroup name="{name}">{content}</objectgroup>'


def tmx(*parts, ends=ENDS, more='orientation="orthogonal"'):
    head = f'<?xml version="1.0"?>\n<map {more} width="5" height="3" tilewidth="10" tileheight="10">'
    return f"{head}{''.join(parts)}{objects(ends) if ends else ''}</map>"


def tmj(walls, **more):
    ends = [{"name": "start", "x": 5, "y": 15, "point": True}, {"class": "Goal", "x": 45, "y": 15}]
    layers = [
        {"type": "tilelayer", "name": "Collision", "width": 5, "height": 3, **walls},
        {"type": "objectgroup", "name": "Things", "objects": ends},
    ]
    sizes = {"width": 5, "height": 3, "tilewidth": 10, "tileheight": 10}
    return json.dumps({"orientation": "orthogonal", "layers": layers, **sizes, **more})


def read(text, outer=None, **options):
    files = {name: content.encode() for name, content in (outer or {}).items()}
    return sources.from_bytes(text.encode(), "a.tmx", Options(**options), files.get)


def drawn(maze):
    cells = np.where(maze.open, ".", "#")
    for goal in maze.goals:
        cells[goal] = "G"
    cells[maze.start] = "S"
    return ["".join(row) for row in cells]


def refusal(text, outer=None, **options):
    with pytest.raises(MazeError) as caught:
        read(text, outer, **options)
    return caught.value.args[0]


def test_the_sample():
    done = command("solve", SAMPLES / "crypt.tmx", "-a", "bfs", "--json")
    assert json.loads(done.stdout)["moves"] == 33
    assert "walls from Walls, Things (its objects marked solid)" in done.stderr
    assert "not used: Ground" in done.stderr


@pytest.mark.parametrize("compression", PACKERS)
def test_each_compression_in_xml_and_json(compression):
    how = f'compression="{compression}"' if compression else ""
    data = f'<data encoding="base64" {how}>\n   {packed(WALLS, compression)}\n</data>'
    assert drawn(read(tmx(layer(data=data)))) == DRAWN
    walls = {"encoding": "base64", "compression": compression, "data": packed(WALLS, compression)}
    assert drawn(read(tmj(walls))) == DRAWN


def test_plain_data_and_other_ways_of_saving():
    elements = "".join(f'<tile gid="{each}"/>' if each else "<tile/>" for each in WALLS.ravel())
    assert drawn(read(tmx(layer(data=f"<data>{elements}</data>")))) == DRAWN
    assert drawn(read(tmj({"data": WALLS.ravel().tolist()}))) == DRAWN
    old = tmx(layer()).replace("\n<map", '\n<!DOCTYPE map SYSTEM "map.dtd">\n<map').replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert drawn(sources.from_bytes(old.encode(encoding), "a", Options())) == DRAWN


def test_flipped_tiles_keep_their_number():
    flipped = np.where(WALLS, WALLS | np.uint32(0xF000_0000), 0)
    assert drawn(read(tmx(layer("a", flipped)), wall="2-3")) == DRAWN


def test_all_wall_layers_count_even_hidden_or_in_groups():
    parts = (
        layer("Ground", np.ones((3, 5), int)),
        layer("outerWalls", WALLS * (WALLS == 2), more='visible="0"'),
        f'<group name="Collision" offsetx="10">{layer("rock", np.roll(WALLS == 3, -1) * 3)}</group>',
        layer("wall shadows", np.ones((3, 5), int)),
        layer("no_collision", np.ones((3, 5), int)),
    )
    maze = read(tmx(*parts))
    assert drawn(maze) == DRAWN
    assert "walls from outerWalls, rock" in maze.read_as
    assert "not used: Ground, wall shadows, no_collision" in maze.read_as
    assert drawn(read(tmx(*parts), layer="collision")) == [".....", "S.#.G", "....."]


def test_an_infinite_map_begins_at_its_first_tile():
    whole = np.pad(WALLS, ((1, 0), (2, 1)))
    places = [(-4, whole[:, :4]), (0, whole[:, 4:]), (400, whole[:, :4] * 0)]
    chunks = "".join(f'<chunk x="{x}" y="-4" width="4" height="4">{csv(part)}</chunk>' for x, part in places)
    ends = '<object name="spawn" x="-15" y="-15"/><object name="exit" x="25" y="-15"/>'
    text = tmx(layer(data=f'<data encoding="csv">{chunks}</data>'), ends=ends, more='infinite="1"')
    assert drawn(read(text)) == DRAWN


def test_tiles_that_say_they_block_in_inner_outer_and_old_tilesets():
    assert drawn(read(tmx(TILESET.replace("name", 'firstgid="1" name', 1), layer("a")))) == DRAWN
    assert drawn(read(tmx(OUTER, layer("a")), {"sets/t.tsx": TILESET})) == DRAWN
    old = {"firstgid": 1, "tileproperties": {"1": {"blocked": ""}, "2": {"walkable": "false"}}}
    assert drawn(read(tmj({"name": "a", "data": WALLS.ravel().tolist()}, tilesets=[old]))) == DRAWN


def test_a_tile_may_say_that_it_does_not_block():
    outer = {"sets/t.tsx": f'<tileset tilewidth="10">{SOLID.format(2, "false")}</tileset>'}
    assert drawn(read(tmx(OUTER, layer()), outer))[1] == "S...G"


def test_collision_shapes_count_where_they_cover_the_centre():
    tile = '<tile id="{}"><objectgroup><object x="0" y="0" width="10" height="{}"/></objectgroup></tile>'
    tiles = tile.format(1, 9) + tile.format(2, 2)
    tileset = f'<tileset firstgid="1" tilewidth="10" tileheight="10">{tiles}</tileset>'
    assert drawn(read(tmx(tileset, layer("a")))) == ["#####", "S...G", "....#"]


def test_a_missing_tileset_matters_only_if_the_walls_depend_on_it():
    maze = read(tmx(OUTER, layer()))
    assert drawn(maze) == DRAWN
    assert "not found: sets/t.tsx" in maze.read_as
    assert "may depend on sets/t.tsx" in refusal(tmx(OUTER, layer("a")))
    assert drawn(read(tmx(OUTER, layer("a")), layer="a")) == DRAWN


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        ('x="14" y="0" width="12" height="14"/>', [".##..", "S...G", "....."]),
        ('x="30" y="0" width="30" height="10" rotation="90"/>', ["..#..", "S.#.G", "..#.."]),
        ('x="10" y="0"><polygon points="0,0 31,0 0,31"/></object>', [".###.", "S##.G", ".#..."]),
        ('x="11" y="1" width="28" height="28"><ellipse/></object>', ["..#..", "S###G", "..#.."]),
        ('gid="9" x="20" y="30" width="10" height="20"/>', [".....", "S.#.G", "..#.."]),
        ('x="21" y="0"><polyline points="0,0 0,20"/></object>', ["..#..", "S.#.G", "....."]),
        ('x="21" y="0" width="2" height="30"/>', ["..#..", "S.#.G", "..#.."]),
        ('x="21" y="1" width="2" height="2"/>', [".....", "S...G", "....."]),
    ],
)
def test_objects_block_the_cells_whose_centres_they_cover(shape, rows):
    assert drawn(read(tmx(objects(f'<object type="wall" {shape}')))) == rows


def test_templates_bring_their_tilesets(tmp_path):
    template = (
        '<template><tileset firstgid="1" source="t.tsx"/><object gid="3" width="10" height="10"/></template>'
    )
    text = tmx(objects('<object template="sets/rock.tx" x="20" y="20"/>'))
    (tmp_path / "sets").mkdir()
    tileset = TILESET.replace("<tile ", '<image source="../art/t.png"/><tile ', 1)
    for name, content in {"a.tmx": text, "sets/rock.tx": template, "sets/t.tsx": tileset}.items():
        (tmp_path / name).write_text(content)
    assert drawn(mazeanim.load(tmp_path / "a.tmx"))[1] == "S.#.G"
    outer = levels.beside(tmp_path / "a.tmx")
    assert sorted(levels.outer_files(text.encode(), Options(), outer)) == ["sets/rock.tx", "sets/t.tsx"]
    assert levels.pictures_of(tmx(OUTER).encode(), outer) == {"art/t.png"}
    assert levels.is_part(template.encode())
    assert "Give the map" in refusal(tileset)


def test_a_file_that_is_no_tileset_is_not_handed_on():
    assert levels.outer_files(tmx(OUTER).encode(), Options(), lambda path: b'{"notes": "mine"}') == {}


def test_a_level_that_does_not_say_is_refused_with_commands():
    text = tmx(layer("Ground", np.ones((3, 5), int)), layer("Big rocks"))
    message = refusal(text)
    for line in ("--layer Ground ", "--layer 'Big rocks' ", "--wall 1 ", "--wall 2 "):
        assert f"mazeanim a.tmx {line}" in message
    for options in ({"layer": "big rocks"}, {"wall": "2,3"}, {"wall": "2-40"}, {"open": 1}):
        assert drawn(read(text, **options)) == DRAWN
    assert drawn(read(text, layer="Big rocks", open=0)) == DRAWN
    assert "Did you mean 'Ground'" in refusal(text, layer="Grond")
    assert "commonest tiles are 1, 2, 3" in refusal(text, wall=7)
    assert "is not in the level" in refusal(text, wall="rock_2")


def test_no_tile_is_number_0():
    text = tmx(layer("Floor", (WALLS == 0) * 1))
    assert drawn(read(text, wall=0)) == drawn(read(text, open=1)) == DRAWN


def test_the_start_is_the_players():
    others = (
        '<object name="enemy_spawn" x="5" y="25"/><object name="spawn" x="15" y="25"/>'
        '<object name="chest" x="25" y="25">'
        '<properties><property name="exit_pos" value="1,2"/></properties></object>'
    )
    text = tmx(layer(), objects(others), objects('<object name="spawn" x="35" y="25"/>', "Enemies"))
    assert drawn(read(text)) == DRAWN
    assert read(text, start="chest").start == (2, 2)
    by_layer = (
        objects('<object x="5" y="15"/>', "PlayerStart"),
        layer("Exits", np.eye(3, 5, 3, int) * [0, 0, 0, 0, 7]),
    )
    assert drawn(read(tmx(layer(), *by_layer, ends=""))) == DRAWN


def test_ends_are_never_guessed():
    start = '<object name="start" x="5" y="15"/>'
    assert "--no-goal" in refusal(tmx(layer(), ends=start))
    assert read(tmx(layer(), ends=start), no_goal=True).goals == ()
    assert "--start ROW,COL" in refusal(tmx(layer(), ends=""))
    assert "--start 2,0" in refusal(tmx(layer(), ends=start + start.replace("15", "25")))
    assert "is on a wall" in refusal(tmx(layer(), ends=start + '<object name="exit" x="5" y="5"/>'))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(layer(), more='orientation="isometric"'), "isometric"),
        (tmx(layer(tiles=WALLS[:2])), "does not hold 3x5 tiles"),
        (tmx(layer(data='<data encoding="base64" compression="zlib">AAAA</data>')), "not as Tiled saves it"),
        (tmx(layer()).replace("0,3,0", "0,x,0"), "not as Tiled saves it"),
        (tmx(layer()).replace("0,3,0", "0,,0"), "not as Tiled saves it"),
        (tmx(layer())[:-9], "not valid XML"),
        (tmj({"data": [-1]}), "not as Tiled saves it"),
        (tmx(layer()).replace("\n<map", '<!DOCTYPE map [<!ENTITY a "Walls">]><map'), "never expanded"),
        (tmx(layer()).replace('width="5" height="3"', 'width="9000" height="9000"'), "Too many cells"),
        (tmx("<group>" * 40, "</group>" * 40), "nesting"),
    ],
)
def test_bad_maps_get_one_message(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_no_more_is_unpacked_than_the_layer_holds(compression):
    text = tmj(
        {"encoding": "base64", "compression": compression, "data": packed(np.zeros(5_000_000), compression)}
    )
    tracemalloc.start()
    message = refusal(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "does not hold" in message
    assert peak < 5_000_000


def test_level_options_are_refused_elsewhere():
    assert "--layer is for Tiled" in refusal("S.\n.G", layer="a")
    assert "a Tiled map is one" in refusal(tmx(layer()), level="a")


def test_a_solid_crate_is_not_all_the_walls_of_a_level_of_tiles():
    crate = objects('<object type="solid" x="20" y="20" width="10" height="10"/>', "Props")
    level = tmx(layer("Tile Layer 1"), crate)
    assert "--layer 'Tile Layer 1'" in refusal(level)
    assert drawn(read(level, wall="solid")) == [".....", "S...G", "..#.."]
