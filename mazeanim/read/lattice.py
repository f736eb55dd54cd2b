"""Finding the rows and columns of a maze in a picture of two shades."""

from typing import NamedTuple

import numpy as np

from mazeanim import limits
from mazeanim.maze import Bools, Floats, Ints
from mazeanim.read.ends import ring
from mazeanim.read.evidence import bordering, neighbours
from mazeanim.read.plan import Plan

Box = tuple[slice, slice]


class Sheet(NamedTuple):
    dark: Bools
    coloured: Bools  # marks and routes, which are neither shade
    blur: float  # the share of pixels between the two shades

    def shade(self, name: str) -> Bools:
        return self.dark if name == "dark" else ~(self.dark | self.coloured)


class Fit(NamedTuple):
    plan: Plan
    ys: Floats  # where each row of cells begins and the last ends, in pixels
    xs: Floats


def fit_pixels(sheet: Sheet, wall: str | None) -> Fit:
    height, width = sheet.dark.shape
    return _of_cells(sheet, np.arange(height + 1.0), np.arange(width + 1.0), wall or "dark")


def fit_lattice(sheet: Sheet, wall: str | None) -> Fit | None:
    """`wall` is "dark" or "light", or None to judge by the border."""
    shades = {name: sheet.shade(name) for name in ("dark", "light")}
    strokes = {name: _stroke(ink) for name, ink in shades.items()}
    frames = {name: _frame(ink) for name, ink in shades.items()}
    for name in sorted(shades, key=strokes.__getitem__):
        for box in (frames[name], frames["dark"])[: 1 + (name == "light")]:
            if box and (fit := _fit_lines(sheet, name, box, strokes[name], wall)):
                return fit
    whole = slice(0, sheet.dark.shape[0]), slice(0, sheet.dark.shape[1])
    for name in [wall] if wall else shades:
        box = frames[name]
        if box and box != whole and not _has_marks_outside(sheet, box, strokes[name]):
            fit = _fit_blocks(sheet, box, name)
            if fit and bordering((~fit.plan.open, fit.plan.open), []) == 0 and fit.plan.open.size >= 25:
                return fit
    boxes = (whole, frames["dark"], _extent(sheet.dark | sheet.coloured))
    return next((fit for box in boxes if box and (fit := _fit_blocks(sheet, box, wall))), None)


def _runs(ink: Bools) -> tuple[Ints, Ints]:
    """The first column and the length of each run of ink, in a sample of the rows."""
    some = ink[:: max(1, ink.size // 1_000_000) | 1]
    edges = np.flatnonzero(np.diff(some, axis=1, prepend=False, append=False))
    return edges[::2] % (some.shape[1] + 1), edges[1::2] - edges[::2]


def _stroke(ink: Bools) -> int:
    """The commonest width of what is drawn in this shade."""
    lengths = np.concatenate((_runs(ink)[1], _runs(ink.T)[1]))
    return int(np.bincount(lengths, minlength=1).argmax())


def _span(flags: Bools) -> slice:
    return slice(int(flags.argmax()), len(flags) - int(flags[::-1].argmax()))


def _extent(ink: Bools) -> Box | None:
    return (_span(ink.any(axis=1)), _span(ink.any(axis=0))) if ink.any() else None


def _frame(ink: Bools) -> Box | None:
    """The box of the outermost long lines, which leaves out margins, captions and arrows."""
    rows, cols = (np.count_nonzero(ink, axis=axis) for axis in (1, 0))
    box = _span(rows > 0.45 * rows.max()), _span(cols > 0.45 * cols.max())
    inside = ink[box]
    if min(inside.shape) < 3 or np.count_nonzero(inside) < 0.7 * rows.sum() or not rows.any():
        return None
    return box if ring(inside).mean() > 0.6 else None


def _has_marks_outside(sheet: Sheet, box: Box, reach: int) -> bool:
    """Marks out there stand in an open field, of which the box is only one obstacle."""
    inside = sheet.coloured[box]
    return (
        not inside.any() and 0 < np.count_nonzero(sheet.coloured) and (box[0].stop - box[0].start) < 9 * reach
    )


def _peaks(weights: Ints, least: float, widest: int) -> Floats | None:
    """The centre of each cluster of heavy places; None if one is too wide to be a straight line."""
    places = np.flatnonzero(weights >= least)
    if widest == 1 or not len(places):
        return places.astype(float)
    firsts = np.flatnonzero(np.diff(places, prepend=-2) > 1)
    if np.diff(firsts, append=len(places)).max() > widest:
        return None
    centres: Floats = np.add.reduceat(places * weights[places], firsts) / np.add.reduceat(
        weights[places], firsts
    )
    return centres


def _filled(places: Floats, pitch: float, slack: float) -> Floats | None:
    """The places with those that are missing put in; None unless all are whole steps apart."""
    gaps = np.diff(places)
    single = gaps[np.abs(gaps - pitch) <= max(1, pitch / 4)]
    pitch = float(single.mean()) if len(single) and pitch >= 2 else pitch
    steps = np.rint(gaps / pitch)
    if steps.min() < 1 or np.abs(gaps - steps * (gaps.sum() / steps.sum())).max() > slack:
        return None
    counted = np.append(0, steps.cumsum())
    return np.interp(np.arange(counted[-1] + 1), counted, places)


def _within(lines: Floats, share: float = 0.5) -> Ints:
    """The pixel that lies this far across each cell."""
    return (lines[:-1] + np.diff(lines) * share).astype(np.intp)


def _wall_lines(ink: Bools, stroke: int) -> Floats | None:
    """The centres of the upright lines, from the border on one side to that on the other."""
    width = ink.shape[1]
    begins, lengths = _runs(ink)
    first, last = lengths[begins == 0], lengths[begins + lengths == width]
    edges = [
        min(float(np.percentile(each, 25)), 4.0 * stroke) / 2 if len(each) else 0.5 for each in (first, last)
    ]
    crossing = (
        (lengths <= 1.5 * stroke + 1) & (lengths >= stroke / 2) & (begins > 0) & (begins + lengths < width)
    )
    weights = np.bincount(begins[crossing] + lengths[crossing] // 2, minlength=width)
    inner = _peaks(weights, max(2, 0.06 * weights.max()), max(3, stroke))
    if inner is None or not len(inner):
        return None
    places = np.concatenate(([edges[0]], inner + stroke % 2 / 2, [width - edges[1]]))
    pitch = float(np.percentile(np.diff(places), 20, method="lower"))
    return _filled(places, pitch, max(1.0, pitch / 5)) if pitch >= stroke + 1 else None


def _fit_lines(sheet: Sheet, name: str, box: Box, stroke: int, wall: str | None) -> Fit | None:
    """Lines of this shade as thin walls or, where none is missing, as the ruling between blocks."""
    ink = sheet.shade(name)[box]
    xs = _wall_lines(ink, stroke)
    ys = None if xs is None else _wall_lines(ink.T, stroke)
    if xs is None or ys is None:
        return None
    pitch = min(float(np.diff(xs).mean()), float(np.diff(ys).mean()))
    rooms = ink[np.ix_(_within(ys), _within(xs))]
    width = ink[_within(ys)[:: max(1, len(ys) // 100)]][:, :].astype(np.uint8)
    begins, lengths = _runs(width.view(bool))
    thickness = float(lengths[lengths < pitch].mean()) if (lengths < pitch).any() else stroke
    if abs(pitch - 2 * thickness) < max(0.9, 0.12 * pitch):  # as wide as the corridors, so they are blocks
        return None
    reach = int(pitch > stroke + 4)
    spread = 0.25 * (1 - thickness / pitch)
    above, left = (
        [_crossed(each, lines, _within(along, 0.5 + shift), reach) for shift in (0, -spread, spread)]
        for each, lines, along in ((ink, ys, xs), (ink.T, xs, ys))
    )
    votes = np.concatenate([np.sum(each, axis=0).ravel() for each in (above, left)])
    if np.mean(votes % 3 > 0) > 0.03:
        return None
    level, upright = (np.sum(each, axis=0) > 1 for each in (above, left))
    inner = np.concatenate((level[1:-1].ravel(), upright[1:-1].ravel()))
    ys, xs = ys + box[0].start, xs + box[1].start
    if inner.mean() > 0.97 and thickness < pitch / 4:
        return _of_cells(sheet, ys, xs, wall) if 0 < rooms.mean() < 1 else None
    border = np.concatenate((level[[0, -1]].ravel(), upright[[0, -1]].ravel()))
    if wall not in (None, name) or border.mean() < 0.7 or rooms.mean() > 0.1 or not 0 < inner.mean() < 1:
        return None
    if _stray_share(ink, ys - box[0].start, xs - box[1].start, thickness) > 0.1 + 5 * rooms.mean():
        return None
    plan = Plan.of_walls(f"thin-wall picture at {pitch:.3g} px a room", level, upright.T)
    plan.wall = f"{name} is wall"
    return Fit(plan, ys, xs)


def _crossed(ink: Bools, lines: Floats, at: Ints, reach: int) -> Bools:
    """Whether there is ink on each level line at each of these columns."""
    rows = [np.clip(lines.astype(np.intp) + shift, 0, len(ink) - 1) for shift in range(-reach, reach + 1)]
    found: Bools = np.any([ink[np.ix_(each, at)] for each in rows], axis=0)
    return found


def _stray_share(ink: Bools, ys: Floats, xs: Floats, thickness: float) -> float:
    """How much of the ink lies off the lines."""
    off = []
    for lines, size in zip((ys, xs), ink.shape, strict=True):
        centres = np.arange(size) + 0.5
        after = np.clip(np.searchsorted(lines, centres), 1, len(lines) - 1)
        off.append(np.minimum(centres - lines[after - 1], lines[after] - centres) > thickness / 2 + 1.5)
    return float(np.count_nonzero(ink[off[0]][:, off[1]]) / np.count_nonzero(ink))


def _fit_blocks(sheet: Sheet, box: Box, wall: str | None) -> Fit | None:
    dark, coloured = sheet.dark[box], sheet.coloured[box]
    is_sharp = sheet.blur < 0.002 or max(dark.shape) < 24
    ink = sheet.shade(wall)[box] if wall else dark
    least = max(1, min(_stroke(ink), _stroke(~ink), *ink.shape) // 3) if ink.any() and not ink.all() else 1
    fit = _fit_cuts(sheet, box, [ink], least, is_sharp, wall)
    if fit is None and is_sharp and min(dark.shape) > 24:  # a JPEG's edges wander by a pixel
        fit = _fit_cuts(sheet, box, [ink], max(least, 2), False, wall)
    if coloured.any() and (fit is None or (fit.plan.open.size < 100 and _is_off_centre(sheet, fit))):
        fit = _fit_cuts(sheet, box, [ink, coloured], 1, True, wall) or fit
    return fit


def _is_off_centre(sheet: Sheet, fit: Fit) -> bool:
    """In a tiny maze the walls may all fit larger cells, and only the marks show that they do not."""
    corners = [
        sheet.coloured[np.ix_(_within(fit.ys, down), _within(fit.xs, across))]
        for down in (0.02, 0.98)
        for across in (0.02, 0.98)
    ]
    centres = sheet.coloured[np.ix_(_within(fit.ys), _within(fit.xs))]
    return not centres.any() or bool((np.any(corners, axis=0) != np.all(corners, axis=0)).any())


def _fit_cuts(
    sheet: Sheet, box: Box, layers: list[Bools], least: int, is_sharp: bool, wall: str | None
) -> Fit | None:
    """Cells of one size whose sides lie wherever a layer changes."""
    cuts = []
    for axis in (0, 1):
        changes = np.sum(
            [np.count_nonzero(np.diff(each, axis=axis), axis=1 - axis) for each in layers], axis=0
        )
        inner = _peaks(changes, least, 1 if is_sharp else 3)
        if inner is None:
            inner = np.arange(len(changes), dtype=float)
        cuts.append(np.concatenate(([0], inner + 1, [len(changes) + 1])))
    narrowest = [float(np.diff(each).min()) for each in cuts]
    if min(narrowest) < 1.5:
        if not _is_pixel_art(sheet, layers[0]):
            return None
        ys, xs = (np.arange(side.start, side.stop + 1.0) for side in box)
        return _of_cells(sheet, ys, xs, wall)
    square = [(min(narrowest) / parts,) * 2 for parts in (1, 2, 3)]
    stretched = [(narrowest[0], narrowest[1])] if min(map(len, cuts)) > 5 else []
    for pitches in square[:1] + stretched + square[1:]:
        found = (
            [_filled(each, pitch, max(0.99, pitch / 6)) for each, pitch in zip(cuts, pitches, strict=True)]
            if min(pitches) >= 1
            else [None]
        )
        rows, cols = found[0], found[-1]
        if rows is None or cols is None or min(len(rows), len(cols)) + max(len(rows), len(cols)) < 5:
            continue
        inner_gaps = np.concatenate([np.diff(each[1:-1]) for each in cuts])
        if len(inner_gaps) > 8 and inner_gaps.min() > 1.5 * max(pitches):  # only the margin is that fine
            return None
        shades = [layers[0][np.ix_(_within(rows, down), _within(cols, across))] for down, across in _PROBES]
        if np.mean(np.any(shades, axis=0) != np.all(shades, axis=0)) < 0.02:
            return _of_cells(sheet, rows + box[0].start, cols + box[1].start, wall)
    return None


_PROBES = ((0.5, 0.5), (0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.75, 0.75))


def _is_pixel_art(sheet: Sheet, ink: Bools) -> bool:
    """Whether single pixels are cells. In a drawing or a photograph, gaps and specks are wider or grey."""
    if sheet.blur > 0.05:
        return False
    if max(ink.shape) <= 64 or 0 < np.count_nonzero(sheet.coloured) <= 2:
        return True
    narrow = [np.mean(np.concatenate((_runs(each)[1], _runs(each.T)[1], [2])) == 1) for each in (ink, ~ink)]
    corner = ink[:500, :500]
    return bool(min(narrow) > 0.12 or np.count_nonzero(neighbours(corner)[corner] == 0) > corner.sum() / 4)


def _of_cells(sheet: Sheet, ys: Floats, xs: Floats, wall: str | None) -> Fit:
    """The blocks between these lines. Dark is wall, unless light runs round the maze as a border."""
    limits.check_cells(len(ys) - 1, len(xs) - 1)
    dark, coloured = (each[_within(ys)][:, _within(xs)] for each in (sheet.dark, sheet.coloured))
    light = ~(dark | coloured)
    if wall is None:
        marks = [(int(row), int(col)) for row, col in np.argwhere(coloured)[:3]]
        is_inverted = dark.size >= 49 and dark.mean() > 0.25 and bordering((dark, light), marks) == 1
        wall = "light" if is_inverted else "dark"
    plan = Plan(f"picture at {float(np.diff(xs).mean()):.3g} px a cell", ~(dark if wall == "dark" else light))
    plan.wall = f"{wall} is wall"
    return Fit(plan, ys, xs)
