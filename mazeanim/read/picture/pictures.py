"""Pictures of mazes, and ROS occupancy maps."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import imageio.v3 as iio
import numpy as np
from PIL import Image

from mazeanim.base import limits
from mazeanim.base.errors import MazeError
from mazeanim.model.maze import Bools, Bytes, Cell
from mazeanim.read.grid.cells import cells_of
from mazeanim.read.grid.marks import named_end
from mazeanim.read.grid.polarity import is_walled
from mazeanim.read.grid.shapes import neighbours, ring
from mazeanim.read.picture.lattice import fit_lattice, fit_pixels
from mazeanim.read.picture.page import View, views
from mazeanim.read.picture.shades import Box, Fit, Shades, extent, some_pixels
from mazeanim.read.plan import Plan
from mazeanim.read.source import Source

_HUES = ("red", "green", "blue")  # numbered from 1; any other colour comes next, and grey is 0
_VIVID = 70  # the least spread of a pixel's channels that is a colour
_ROS_FREE = 205  # map_server's free_thresh of 0.196 leaves only lighter pixels free
_SOFTEST = 0.25  # the share of half-tones beyond which a picture is a photograph
_LARGEST_MARK = 1 << 21  # pixels
_BAND = 1 << 18  # pixels worked on at a time


def read_ros(source: Source) -> Plan:
    return _of_map(source, _pixels(source))


def read(source: Source) -> Plan:
    return _of_pixels(source, _pixels(source))


def of_array(source: Source, array: np.ndarray, is_sure: bool) -> Plan | None:
    """If the array is not sure to be a picture, it must show a walled maze with several pixels a cell."""
    limits.check(array.shape[0] * array.shape[1], limits.PICTURE_PIXELS, "pixels", "Scale the picture down.")
    pixels = _as_bytes(array)
    if is_sure:
        return _of_pixels(source, pixels)
    try:
        plan = _of_pixels(source, pixels)
    except MazeError:
        return None
    is_maze = plan.open.size >= 9 if plan.walls else plan.open.size >= 25 and is_walled(~plan.open)
    return plan if is_maze and plan.open.size * 4 <= array.size else None


def _as_bytes(array: np.ndarray) -> Bytes:
    """With the brightest value as white, unless the values are bytes already."""
    if array.dtype == np.uint8 and array.max() > 1:
        return array
    array = np.nan_to_num(array).clip(0)
    return np.asarray(np.rint(array * np.float32(255 / max(float(array.max()), 1))), np.uint8)


def _of_pixels(source: Source, pixels: Bytes) -> Plan:
    wall = _named_wall(source)
    tones, hues = _tones(pixels)
    if source.options.read_as == "ros" or (source.options.read_as is None and _is_map(tones)):
        return _of_map(source, pixels)
    del pixels
    fitter = fit_pixels if source.options.read_as == "pixels" else fit_lattice
    for view in [View(tones, hues)] if fitter is fit_pixels else views(tones, hues):
        for shades in _separations(view.tones, view.hues):
            fit = fitter(shades, wall) if shades.blur < _SOFTEST or fitter is fit_pixels else None
            if fit and view.shows(fit):
                plan = _with_marks(source, fit, view.hues * shades.coloured)
                if not (
                    source.options.start
                    or fitter is fit_pixels
                    or (plan.starts and plan.goals)
                    or _winds(fit)
                ):
                    raise MazeError(
                        "this is not a maze: it has no marks and no winding corridors. "
                        "If it is one, give --start ROW,COL and --goal ROW,COL."
                    )
                if fit.is_doubtful:
                    raise source.either_wall("dark", "light")
                return plan
    raise MazeError(
        "this is not a maze on a square lattice: its walls do not lie in even rows and columns. "
        "Crop and straighten it, or give --read-as pixels to search it pixel by pixel."
    )


def _winds(fit: Fit) -> bool:
    """Whether there are as many corners as corridors make, and no way round them. An icon has few."""
    plan, is_open = fit.plan, fit.plan.open
    if plan.walls:
        above, left = plan.walls
        is_open = np.zeros((2 * len(left) + 1, 2 * above.shape[1] + 1), bool)
        is_open[1::2, 1::2], is_open[::2, 1::2], is_open[1::2, ::2] = True, ~above, ~left
    is_open = is_open[:500, :500]
    corners = is_open[1:, 1:] ^ is_open[1:, :-1] ^ is_open[:-1, 1:] ^ is_open[:-1, :-1]
    if min(is_open.shape) < 5 or ring(is_open).all():
        return False
    if not plan.walls and fit.wall == "dark" and is_walled(~is_open):
        return bool(corners.mean() > 0.05)
    is_mirrored = any(np.array_equal(is_open, np.flip(is_open, axis)) for axis in (0, 1))
    return bool(corners.mean() > 0.2 and not is_mirrored)


def _of_map(source: Source, pixels: Bytes) -> Plan:
    tones = _tones(pixels)[0]
    limits.check_cells(*tones.shape)
    wall = _named_wall(source) or "dark"
    plan = Plan("ROS map", tones > _ROS_FREE if wall == "dark" else tones < 255 - _ROS_FREE)
    if pixels.shape[2:] == (4,):  # unknown cells, in map_server's scale mode
        plan.open &= pixels[..., 3] == 255
    plan.wall, plan.convention = f"{wall} and unknown grey are wall", plan.outermost_ends()
    return plan


def _is_map(tones: Bytes) -> bool:
    """Whether all greys are among the three that ROS saves."""
    some = tones[:: max(1, len(tones) // 200)]
    return bool((some == 254).any() and np.isin(some, (0, _ROS_FREE, 254)).all())


def _named_wall(source: Source) -> str | None:
    seen = {"dark": "dark", "black": "dark", "light": "light", "white": "light"}
    given = source.options.wall or source.options.open
    if not given:
        return None
    shade = seen.get(",".join(given).lower())
    if not shade:
        raise MazeError(f"--{'wall' if source.options.wall else 'open'} takes dark or light for a picture.")
    return shade if source.options.wall else "light" if shade == "dark" else "dark"


def _pixels(source: Source) -> Bytes:
    """The first frame, grey, RGB or RGBA. Its size is checked from the header, before it is unpacked."""
    advice = "Scale the picture down."
    try:
        with warnings.catch_warnings(action="ignore"), iio.imopen(source.data, "r", plugin="pillow") as file:
            header = file.properties(index=0)
            limits.check(header.shape[0] * header.shape[1], limits.PICTURE_PIXELS, "pixels", advice)
            read: Callable[..., Bytes] = partial(file.read, index=0)
            if header.dtype.itemsize == 1:
                mode = "L" if len(header.shape) == 2 else _colour_mode(file.metadata(index=0))
                return read(mode=mode, writeable_output=False)
            return _as_bytes(read())
    except MazeError:
        raise
    except Exception as error:  # each decoder fails in its own ways
        if any(isinstance(each, Image.DecompressionBombError) for each in (error, error.__cause__)):
            raise MazeError(f"Too many pixels: the limit is {limits.PICTURE_PIXELS:,}. {advice}") from None
        raise MazeError("this is no picture, or it is damaged. Save it again as a PNG.") from None


def _colour_mode(facts: dict[str, Any]) -> str | None:
    """None where the picture needs no converting, which would copy it."""
    mode = "RGBA" if "transparency" in facts or facts["mode"] not in ("RGB", "P") else "RGB"
    return None if mode == facts["mode"] else mode


def _tones(pixels: Bytes) -> tuple[Bytes, Bytes]:
    """Each pixel's brightness and hue. What is transparent takes the shade that the drawing does not use."""
    if pixels.ndim == 2:
        return pixels, np.zeros_like(pixels)
    tones, hues = np.empty(pixels.shape[:2], np.uint8), np.zeros(pixels.shape[:2], np.uint8)
    some = some_pixels(pixels)
    drawn = some[(some[:, 3:] > 127).all(axis=1), :3]
    ground = (
        0
        if len(drawn) and np.mean(drawn.max(axis=1) < 128) < 0.01 and np.mean(drawn.min(axis=1) > 127) > 0.5
        else 255
    )
    step = max(1, _BAND // pixels.shape[1])
    for top in range(0, len(pixels), step):
        red, green, blue, *rest = (
            each.astype(np.uint16) for each in np.moveaxis(pixels[top : top + step], 2, 0)
        )
        alpha = rest[0] if rest else np.array(255)
        tone = (red * 77 + green * 150 + blue * 29) >> 8
        tones[top : top + step] = (
            tone if alpha.min() == 255 else (tone * alpha + ground * (255 - alpha)) // 255
        )
        spread = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
        vivid = (spread >= _VIVID) & (alpha > 127)
        if vivid.any():
            channels = np.stack((red[vivid], green[vivid], blue[vivid]))
            _, middle, most = np.sort(channels, axis=0)
            lead = np.where(channels.argmax(axis=0) == 0, 0.55, 0.25) * spread[vivid]  # orange is not red
            hues[top : top + step][vivid] = np.where(most - middle > lead, channels.argmax(axis=0) + 1, 4)
    return tones, hues


def _separations(tones: Bytes, hues: Bytes) -> Iterator[Shades]:
    """The picture in two shades: first with all colour as floor, then with common colours as terrain."""
    some_tones, some_hues = some_pixels(tones), some_pixels(hues)
    shares = np.bincount(some_hues, minlength=5) / len(some_hues)
    tiles = {hue: _tile(hues == hue) for hue in (2, 1)}  # green, then red
    tile = next(filter(None, tiles.values()), None)
    common = [
        hue for hue in np.argsort(-shares).tolist() if hue and shares[hue] > 0.02 and not tiles.get(hue)
    ]
    greys = some_tones[some_hues == 0]
    if not common or (len(greys) and np.ptp(np.percentile(greys, (0.5, 99.5))) > 60):
        yield _in_two_shades(tones, hues > 0, greys, tile)
    for count in range(1, min(len(common), 2) + 1):
        is_terrain = np.isin(np.arange(5), [0, *common[:count]])
        terrain = some_tones[is_terrain[some_hues]]
        if np.ptp(terrain) < 80:  # as blue on black: only the hue tells them apart
            tones = np.where(hues == common[count - 1], np.uint8(255 * (terrain.mean() < 128)), tones)
            terrain = some_pixels(tones)[is_terrain[some_hues]]
        yield _in_two_shades(tones, ~is_terrain[hues], terrain, tile)


def _tile(painted: Bools) -> Box | None:
    box = extent(painted)
    return box if box and painted[box].all() and len(set(painted[box].shape)) == 1 else None


def _in_two_shades(tones: Bytes, coloured: Bools, terrain: Bytes, tile: Box | None) -> Shades:
    """`terrain` is a sample of the tones of walls and floor."""
    if not len(terrain) or np.ptp(terrain) < 40:
        return Shades((tones < 128) & ~coloured, coloured, 0.0, tile)
    is_low = terrain < (int(terrain.min()) + int(terrain.max())) / 2
    dark, light = float(np.percentile(terrain[is_low], 25)), float(np.percentile(terrain[~is_low], 75))
    # A blurred line is fainter than its ink, so the threshold leans towards a much commoner shade.
    lean = 0.12 * (int(is_low.mean() < 0.3) - int(is_low.mean() > 0.7))
    is_dark = tones < round(dark + (light - dark) * (0.5 + lean))
    blur = float(np.mean(np.abs(terrain - (dark + light) / 2) < (light - dark) / 4))
    if blur:
        _clear_frame(tones, is_dark, dark, light)
    return Shades(is_dark & ~coloured, coloured, blur, tile)


def _clear_frame(tones: Bytes, is_dark: Bools, dark: float, light: float) -> None:
    """Take away a grey frame that lies round the maze."""
    margin = (light - dark) / 4
    outer, inner = extent(tones < light - margin), extent(tones < dark + margin)
    if outer and inner:
        widths = [
            abs(each)
            for one, two in zip(outer, inner, strict=True)
            for each in (one.start - two.start, one.stop - two.stop)
        ]
        if min(widths) > 1 and max(widths) - min(widths) <= 2:
            kept = is_dark[inner].copy()
            is_dark[:] = False
            is_dark[inner] = kept


def _with_marks(source: Source, fit: Fit, hues: Bytes) -> Plan:
    plan, options = fit.plan, source.options
    found = {name: _marked(fit, hues == hue) for hue, name in enumerate(_HUES, 1)}
    marks = {name: cells for name, cells in found.items() if cells}
    counts = dict.fromkeys(("dark", "light", *marks), 1)
    start, goal = named_end("start", options.start, counts), named_end("goal", options.goal, counts)
    plan.starts = marks.get(start or ("green" if goal != "green" else ""), [])
    plan.goals = marks.get(goal or ("red" if start != "red" else ""), [])
    plan.has_symbols = {start, goal} <= {None, *marks}
    if None in found.values():
        plan.notes.append("skipped a drawn route")
    return plan


def _marked(fit: Fit, painted: Bools) -> list[Cell] | None:
    """The cells that a colour marks; None if it draws a route instead."""
    if np.count_nonzero(painted) > _LARGEST_MARK:
        return None
    ys, xs = np.nonzero(painted)
    if not len(ys):
        return []
    shape = fit.plan.open.shape
    rows, cols = (
        np.clip(np.searchsorted(lines, at + 0.5) - 1, 0, size - 1)
        for lines, at, size in zip((fit.ys, fit.xs), (ys, xs), shape, strict=True)
    )
    top, left = int(rows.min()), int(cols.min())
    cover = np.zeros((int(rows.max()) - top + 1, int(cols.max()) - left + 1), np.int32)
    np.add.at(cover, (rows - top, cols - left), 1)
    cover *= fit.plan.open[top : top + cover.shape[0], left : left + cover.shape[1]]
    if cover.max() < 0.01 * fit.pitch**2:  # a compressor's speckles
        return []
    cells = cover * 3 > cover.max()
    height, width = np.ptp(ys) + 1, np.ptp(xs) + 1
    is_blob = len(ys) > 0.6 * height * width and max(height, width) < 1.5 * min(height, width)
    if is_blob or max(cover.shape) <= 2:
        places = np.argwhere(cover == cover.max())
        row, col = places[np.abs(places - places.mean(axis=0)).sum(axis=1).argmin()].tolist()
        return [(row + top, col + left)]
    if neighbours(cells)[cells].any():
        return None
    return [(row + top, col + left) for row, col in cells_of(cells)]
