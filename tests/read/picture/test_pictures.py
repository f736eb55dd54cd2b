"""Maps, colours and options in pictures."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageOps
from read import painters, writers
from read.painters import encoded
from read.writers import essence, read, rows_of
from support import SAMPLES

from mazeanim.base.errors import MazeError
from mazeanim.options import Options
from mazeanim.read import maze_from


@pytest.mark.parametrize("kind", ["PPM", "PNG"])
def test_unknown_grey_in_a_ros_map_is_blocked(kind):
    stream = writers.saved(
        lambda file, array: Image.fromarray(array).save(file, kind), np.uint8([[254, 205, 0]] * 2)
    )
    assert rows_of(read(stream)) == [".##", ".##"]


def test_a_ros_map_needs_no_unknown_grey_and_may_have_it_transparent():
    pixels = np.uint8(writers.blocks(3, 3, 1).open.repeat(4, 0).repeat(4, 1) * 254)
    assert read(encoded(Image.fromarray(pixels))).open.tolist() == (pixels > 0).tolist()
    scaled = Image.fromarray(np.uint8([[(255, 255, 255, 255), (128, 128, 128, 0), (255, 255, 255, 255)]]))
    assert rows_of(read(encoded(scaled), read_as="ros")) == [".#."]


@pytest.mark.parametrize("is_thin", [False, True])
def test_a_picture_from_python_is_read_as_that_picture(is_thin):
    maze = writers.rooms(5, 6, 1) if is_thin else writers.blocks(4, 5, 1)
    picture = (
        painters.thin_picture(maze, 16, 2, margin=5) if is_thin else painters.block_picture(maze, 6, margin=4)
    )
    for coloured in (picture, picture.convert("P"), np.array(picture), np.array(picture)[..., :3] / 255):
        assert essence(maze_from(coloured, Options())) == essence(maze)
    grey = np.uint8(np.array(picture)[..., :3].max(axis=2) > 0) * np.uint8(255)
    for plain in (grey, grey / 255, grey > 128, grey < 128, (grey > 128) * 1, Image.fromarray(grey > 128)):
        assert essence(maze_from(plain, Options())) == essence(maze)


def test_an_occupancy_grid_with_thick_obstacles_stays_a_grid():
    walls = np.zeros((40, 40), bool)
    walls[10:30, 10:15] = walls[5:10, 25:35] = True
    assert maze_from(walls, Options()).open.tolist() == (~walls).tolist()


def test_gaps_are_the_ends_and_a_drawn_route_is_floor():
    maze = writers.rooms(6, 7, 1)
    picture = painters.thin_picture(maze, 16, 2)
    pen = ImageDraw.Draw(picture)
    for box in ((2, 0, 15, 15), (98, 82, 111, 97)):  # over each mark, and through the border beside it
        pen.rectangle(box, "white")
    pen.line((9, 0, 9, 50, 60, 50), "red", 2)
    walls = np.array(painters.thin_picture(maze, 16, 2).convert("L"))[16:80] == 0
    pixels = np.array(picture)
    pixels[16:80][walls] = (0, 0, 0, 255)
    found = read(encoded(Image.fromarray(pixels)))
    assert essence(found) == essence(maze)
    assert "skipped a drawn route" in found.read_as


def test_a_grey_frame_is_no_wall():
    maze = writers.blocks(4, 5, 1)
    picture = ImageOps.expand(ImageOps.expand(painters.block_picture(maze, 18), 7, "grey"), 30, "white")
    assert essence(read(encoded(picture))) == essence(maze)


def test_a_plot_in_two_colours_is_cut_from_its_page():
    maze = writers.blocks(5, 6, 1)
    plot = Image.fromarray(np.uint8([(253, 231, 37), (68, 1, 84)])[maze.open * 1].repeat(9, 0).repeat(9, 1))
    assert essence(read(encoded(ImageOps.expand(plot, 20, "white")))) == essence(maze)


def with_doors(side):
    maze = writers.blocks(side, side, 3)
    maze.open[0, 1] = maze.open[-1, -2] = True
    return maze.open


def plotted(draw):
    figure = Figure(figsize=(3.2, 2.9))
    draw(figure.subplots(subplot_kw={"title": "A maze"}))
    return writers.saved(lambda file, _: figure.savefig(file), None)


@pytest.mark.parametrize("axis", ["on", "off"])
@pytest.mark.parametrize("colours", ["gray", "binary", "viridis"])
def test_a_plot_is_read_without_its_axes_whichever_shade_is_wall(colours, axis):
    is_open = with_doors(6)
    found = read(plotted(lambda axes: (axes.imshow(~is_open, cmap=colours), axes.axis(axis))))
    assert (found.open.tolist(), found.start) == (is_open.tolist(), (0, 1))


def test_axes_are_not_the_border_of_a_drawing():
    maze = writers.rooms(4, 5, 1)

    def draw(axes):
        for y, x in np.argwhere(writers.lattice(maze)):
            if (x + y) % 2:
                axes.plot([x // 2, (x + 1) // 2], [-(y // 2), -((y + 1) // 2)], "k")

    assert read(plotted(draw)).exits.tolist() == maze.exits.tolist()


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes: axes.bar(range(6), [3, 5, 2, 6, 4, 1], color="k"),
        lambda axes: axes.step(range(6), [1, 3, 2, 4, 1, 2], "k"),
        lambda axes: (axes.plot([1, 3, 2]), axes.grid()),
    ],
)
def test_a_chart_is_refused(draw):
    with pytest.raises(MazeError, match="not a maze"):
        read(plotted(draw))


@pytest.mark.parametrize("side", [3, 6])
@pytest.mark.parametrize("cell", [1, 9])
def test_marks_outside_the_border_belong_to_its_doors(side, cell):
    is_open = with_doors(side)
    pixels = np.pad(is_open * np.uint8(255), 2, constant_values=255)[..., None].repeat(3, 2)
    pixels[1, 3], pixels[-2, -4] = (255, 0, 0), (0, 255, 0)
    found = read(encoded(Image.fromarray(pixels.repeat(cell, 0).repeat(cell, 1))))
    assert (found.open.tolist(), found.goals) == (is_open.tolist(), ((0, 1),))


def test_a_margin_is_no_way_round_a_border_with_many_doors():
    is_open = with_doors(6)
    is_open[5, 0] = is_open[3, -1] = True
    pixels = np.pad(is_open, 2, constant_values=True).repeat(8, 0).repeat(8, 1)
    assert read(encoded(Image.fromarray(pixels)), start="0,1", goal="5,0").open.tolist() == is_open.tolist()


@pytest.mark.parametrize("is_page_floor", [True, False])
@pytest.mark.parametrize("is_wall_dark", [True, False])
def test_blocks_with_doors_on_a_page_of_either_shade(is_wall_dark, is_page_floor):
    for side, (cell, margin) in product((3, 4, 7), ((1, 7), (3, 0), (5, 1), (8, 20))):
        is_open = with_doors(side)
        pixels = np.pad(is_open.repeat(cell, 0).repeat(cell, 1), margin, constant_values=is_page_floor)
        assert read(encoded(Image.fromarray(pixels == is_wall_dark))).open.tolist() == is_open.tolist()


@pytest.mark.parametrize(
    "draw",
    [
        lambda pen: pen.rectangle((4, 2, 11, 13), outline="black", width=2),
        lambda pen: [pen.rectangle((0, top, 15, top + 1), "black") for top in (2, 7, 12)],
        lambda pen: pen.polygon((2, 2, 13, 8, 2, 13), "black"),
    ],
)
def test_an_icon_is_refused(draw):
    icon = Image.new("RGBA", (16, 16))
    draw(ImageDraw.Draw(icon))
    with pytest.raises(MazeError, match="not a maze"):
        read(encoded(icon))


def test_a_closed_border_is_not_taken_for_a_page_with_doors():
    is_open = np.array(
        [[cell == "." for cell in row] for row in ("#######", "#.....#", "#####.#", "#.....#", "#######")]
    )
    assert read(encoded(Image.fromarray(is_open.repeat(2, 0).repeat(2, 1)))).open.tolist() == is_open.tolist()


def test_options_for_pictures():
    maze = writers.blocks(4, 4, 1)
    data = encoded(painters.block_picture(maze, 4))
    swapped = replace(maze, start=maze.goals[0], goals=(maze.start,))
    assert essence(read(data, start="red", goal="green")) == essence(swapped)
    assert read(data, wall="light").open[0].all()
    assert read(data, read_as="pixels").open.shape == (36, 36)
    for name, value in (("wall", "#"), ("costs", True), ("encoding", "gbk"), ("start", "S")):
        with pytest.raises(MazeError, match=f"--{name}"):
            read(data, **{name: value})


def spotted(first, second):
    pixels = np.repeat(np.pad(with_doors(5)[1:-1, 1:-1], 1)[..., None] * np.uint8(255), 3, axis=2)
    pixels[1, 9], pixels[5, 5] = first, second
    return encoded(Image.fromarray(pixels.repeat(6, 0).repeat(6, 1)))


def test_spots_of_other_colours_are_not_passed_over():
    maze = read(spotted((0, 200, 0), (255, 220, 0)))
    assert (maze.start, maze.goals) == ((1, 9), ((5, 5),))
    with pytest.raises(MazeError, match="picks out 1,9 and 5,5"):
        read(spotted((0, 0, 255), (255, 220, 0)))


def test_an_array_of_dull_greys_is_a_picture():
    is_open = with_doors(5)
    greys = np.where(is_open, np.uint8(220), np.uint8(40)).repeat(8, 0).repeat(8, 1)
    assert maze_from(greys, Options()).open.tolist() == is_open.tolist()


@pytest.mark.parametrize("tile", sorted((SAMPLES / "tiles").iterdir()), ids=lambda tile: tile.stem)
def test_a_games_sprite_is_refused(tile):
    with pytest.raises(MazeError, match="not a maze"):
        read(tile.read_bytes())
