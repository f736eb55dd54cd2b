"""A tile is the pixels of one look. All new looks are drawn together, layer by layer, and kept."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from mazeanim.model.maze import DELTAS, Bytes, Ints
from mazeanim.paint import shapes
from mazeanim.paint.brush import (
    LEAST_LETTERED_CELL,
    LEAST_PRICED_CELL,
    MARKER_INKS,
    Brush,
    Line,
    palette_of,
)
from mazeanim.paint.text import centred_text
from mazeanim.scene import looks
from mazeanim.scene.looks import Field

_KEPT_BYTES = 8_000_000


class Tiles:
    def __init__(self, brush: Brush, walks: bool) -> None:
        self.brush, self.walks = brush, walks
        self.palette = palette_of(brush)
        self._kept: dict[int, Bytes] = {}

    def of(self, wanted: Ints) -> Bytes:
        """(looks, height, width) of palette indices."""
        keys, kept = wanted.tolist(), self._kept
        new = [key for key in keys if key not in kept]
        kept = {**kept, **dict(zip(new, self._drawn(np.array(new, np.int64)), strict=True))} if new else kept
        self._kept = kept if len(kept) * self.brush.cell**2 < _KEPT_BYTES else {}
        return np.array([kept[key] for key in keys])

    def _drawn(self, wanted: Ints) -> Bytes:
        brush = self.brush
        floors = wanted & (1 << looks.SIDES.shift) - 1
        tiles = _for_each(floors, self._floor)
        plain = tiles.copy()
        for link in (looks.DEAD_LINK, looks.LIVE_LINK, looks.PATH_LINK):
            if line := brush.line(link, self.walks):
                self._lay_lines(tiles, wanted, link, line)

        # Numbers and pictured markers stand clear of the lines.
        markers = looks.MARKER.of(wanted)
        labels = looks.LABEL.of(wanted) * (markers == 0)
        if labels.any():
            np.copyto(
                tiles,
                plain,
                where=(labels > 0)[:, None, None] & (shapes.disc(brush.shape, brush.label_size) > 0),
            )
            self._lay_numbers(tiles, wanted, labels, self._label)
        if brush.shading == "terrain" and brush.cell >= LEAST_PRICED_CELL:
            self._lay_numbers(tiles, wanted, looks.SHADE.of(wanted) * (markers == 0), self._price)
        walls = Field(looks.SIDES.shift, 12).of(wanted)
        if walls.any():
            np.copyto(tiles, self._floor(looks.WALL), where=_for_each(walls, self._walls) > 0)
        for marker, ink in MARKER_INKS.items():
            marked = markers == marker
            if brush.marker_picture(marker):
                for index in np.flatnonzero(marked):
                    covered = plain[index] != self._floor(int(floors[index]) & ~(3 << looks.MARKER.shift))
                    np.copyto(tiles[index], plain[index], where=covered)
            elif marked.any():
                tiles[marked] = self._with_marker(tiles[marked], ink)
        return tiles

    def _floor(self, look: int) -> Bytes:
        brush = self.brush
        state, marker, shade = (
            field.of(np.array(look)) for field in (looks.STATE, looks.MARKER, looks.SHADE)
        )
        if brush.picture(int(state)) or brush.marker_picture(int(marker)):
            return self.palette.nearest(brush.pictured(int(state), int(shade), int(marker)))
        return np.full(brush.shape, self.palette.index[brush.fill(int(state), int(shade))], np.uint8)

    def _lay(self, tiles: Bytes, ink: str, keys: Ints, mask_of: Callable[[int], Bytes]) -> None:
        """Lay ink on the tiles whose key is not 0, each through the mask for its key."""
        chosen = np.flatnonzero(keys)
        if len(chosen):
            tiles[chosen] = self.palette.blended(tiles[chosen], ink, _for_each(keys[chosen], mask_of))

    def _lay_lines(self, tiles: Bytes, wanted: Ints, link: int, line: Line) -> None:
        cell, centre = self.brush.cell, self.brush.line_centre(line.width)

        def towards(down: int, right: int) -> shapes.Point:
            return centre + down * cell, centre + right * cell

        spans = [(towards(0, 0), towards(*delta)) for delta in DELTAS]
        spans += [(towards(down, 0), towards(0, right)) for down, right in DELTAS[4:]]
        keys = np.zeros(len(wanted), np.int64)
        for bit, field in enumerate(looks.LINKS):
            keys |= (field.of(wanted) == link) << bit
        used = int(np.bitwise_or.reduce(keys))
        arms = {
            bit: shapes.stroke(self.brush.shape, *span, line.width)
            for bit, span in enumerate(spans)
            if used >> bit & 1
        }
        self._lay(tiles, line.ink, keys, lambda key: np.max([arms[bit] for bit in arms if key >> bit & 1], 0))

    def _lay_numbers(self, tiles: Bytes, wanted: Ints, keys: Ints, mask_of: Callable[[int], Bytes]) -> None:
        inks = np.array([self.brush.ink_on(state) for state in range(looks.WALL + 1)])[looks.STATE.of(wanted)]
        for ink in set(inks.tolist()):
            self._lay(tiles, ink, keys * (inks == ink), mask_of)

    def _label(self, label: int) -> Bytes:
        return centred_text(*self.brush.label(label - 1), self.brush.shape)

    def _price(self, shade: int) -> Bytes:
        corner = self.brush.cell // 3
        mask = np.zeros(self.brush.shape, np.uint8)
        mask[:corner, :corner] = centred_text(*self.brush.price(shade), (corner, corner))
        return mask

    def _with_marker(self, tiles: Bytes, ink: str) -> Bytes:
        brush = self.brush
        if brush.cell < 4:
            return np.full_like(tiles, self.palette[ink])
        tiles = self.palette.blended(tiles, ink, shapes.disc(brush.shape, brush.marker_size))
        if brush.cell < LEAST_LETTERED_CELL:
            return tiles
        return self.palette.blended(
            tiles, "on_marker", centred_text(*brush.letter(ink, brush.marker_size), brush.shape)
        )

    def _walls(self, key: int) -> Bytes:
        """Neighbours share a wall's width; the border has it all."""
        width = self.brush.wall_width
        halves = ((width + 1) // 2, width // 2) * 2  # up, down, left, right

        def band(side: int, depth: int) -> slice:
            length = self.brush.shape[side // 2]
            return slice(length - depth, length) if side % 2 else slice(0, depth)

        mask = np.zeros(self.brush.shape, np.uint8)
        for side in range(4):
            if key >> side & 1:
                depth = width if key >> 4 + side & 1 and self.brush.cell > 2 else halves[side]
                (mask if side < 2 else mask.T)[band(side, depth)] = 1
        for corner in range(4):
            if key >> 8 + corner & 1:
                vertical, horizontal = corner // 2, 2 + corner % 2
                mask[band(vertical, halves[vertical]), band(horizontal, halves[horizontal])] = 1
        return mask


def _for_each(keys: Ints, pixels_of: Callable[[int], Bytes]) -> Bytes:
    """A stack of pixels, one for each key, made once for each distinct key."""
    made = {key: pixels_of(key) for key in set(keys.tolist())}
    return np.array([made[key] for key in keys.tolist()])


@lru_cache(maxsize=8)
def tiles_of(brush: Brush, walks: bool) -> Tiles:
    return Tiles(brush, walks)
