"""A tile is the pixels of one look. All new looks are drawn together, layer by layer, and kept."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from mazeanim.model.maze import DELTAS, Bytes, Ints
from mazeanim.paint import shapes
from mazeanim.paint.brush import MARKER_INKS, palette_of
from mazeanim.paint.layers import Blocks, Design, Links
from mazeanim.paint.shapes import Ink, Stroke
from mazeanim.paint.text import FULL
from mazeanim.scene import looks

_KEPT_BYTES = 8_000_000


class Tiles:
    def __init__(self, design: Design) -> None:
        self.design, self.brush, self.palette = design, design.brush, palette_of(design.brush)
        self._kept: dict[int, Bytes] = {}

    def of(self, wanted: Ints) -> Bytes:
        """(looks, height, width) of palette indices."""
        keys, kept = wanted.tolist(), self._kept
        new = [key for key in keys if key not in kept]
        kept = {**kept, **dict(zip(new, self._drawn(np.array(new, np.int64)), strict=True))} if new else kept
        self._kept = kept if len(kept) * self.brush.pixels[0] * self.brush.pixels[1] < _KEPT_BYTES else {}
        return np.array([kept[key] for key in keys])

    def _drawn(self, wanted: Ints) -> Bytes:
        floors = wanted & (1 << looks.SIDES.shift) - 1
        tiles = _for_each(floors, self._floor)
        for layer in self.design.layers():
            keys = layer.keys(wanted)
            if not keys.any():
                continue
            if isinstance(layer, Links):
                self._lay(tiles, layer.ink, keys, self._arms(layer))
            elif isinstance(layer, Blocks):
                self._lay(tiles, layer.ink, keys, self._blocks(layer))
            else:
                for key in set(keys.tolist()) - {0}:
                    for ink, mask in shapes.masks(layer.shapes(key), self.brush.shape, self.brush.scale):
                        tiles[keys == key] = self.palette.blended(tiles[keys == key], ink, mask)
        markers = looks.MARKER.of(wanted)
        for marker in filter(self.brush.marker_picture, MARKER_INKS):  # its picture stands clear of the lines
            for index in np.flatnonzero(markers == marker):
                look = int(floors[index])
                pictured = self._floor(look)
                np.copyto(
                    tiles[index],
                    pictured,
                    where=pictured != self._floor(look - (marker << looks.MARKER.shift)),
                )
        return tiles

    def _floor(self, look: int) -> Bytes:
        brush = self.brush
        state, marker, shade = (
            int(field.of(np.array(look))) for field in (looks.STATE, looks.MARKER, looks.SHADE)
        )
        if brush.picture(state) or brush.marker_picture(marker):
            return self.palette.nearest(brush.pictured(state, shade, marker))
        return np.full(brush.pixels, self.palette[brush.fill(state, shade)], np.uint8)

    def _lay(self, tiles: Bytes, ink: Ink, keys: Ints, mask_of: Callable[[int], Bytes]) -> None:
        """Lay ink on the tiles whose key is not 0, each through the mask for its key."""
        chosen = np.flatnonzero(keys)
        tiles[chosen] = self.palette.blended(tiles[chosen], ink, _for_each(keys[chosen], mask_of))

    def _blocks(self, layer: Blocks) -> Callable[[int], Bytes]:
        scale = self.brush.scale
        return lambda key: layer.mask(key).repeat(scale, 0).repeat(scale, 1) * np.uint8(FULL)

    def _arms(self, layer: Links) -> Callable[[int], Bytes]:
        brush, centre = self.brush, self.brush.line_centre(layer.width)

        def towards(down: int, right: int) -> shapes.Point:
            return centre + down * brush.cell, centre + right * brush.cell

        spans = [(towards(0, 0), towards(*delta)) for delta in DELTAS]
        spans += [(towards(down, 0), towards(0, right)) for down, right in DELTAS[4:]]
        arms = [Stroke(layer.ink, *span, layer.width) for span in spans]
        return lambda key: shapes.masks(
            [arm for bit, arm in enumerate(arms) if key >> bit & 1], brush.shape, brush.scale
        )[0][1]


def _for_each(keys: Ints, pixels_of: Callable[[int], Bytes]) -> Bytes:
    """A stack of pixels, one for each key, made once for each distinct key."""
    made = {key: pixels_of(key) for key in set(keys.tolist())}
    return np.array([made[key] for key in keys.tolist()])


@lru_cache(maxsize=8)
def tiles_of(design: Design) -> Tiles:
    return Tiles(design)
