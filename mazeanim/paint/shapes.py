"""Smooth-edged shapes as masks. A mask holds each pixel's coverage, from 0 to FULL."""

from functools import lru_cache

import numpy as np

from mazeanim.model.maze import Bytes

Point = tuple[float, float]  # y, x in pixels; a pixel's centre is at a half

FULL = 8


def _mask(depth: np.ndarray) -> Bytes:
    """Coverage from how far inside the shape each pixel's centre is. Few edge shades keep files small."""
    mask: Bytes = (np.clip(depth + 0.5, 0, 1) * (FULL // 2) + 0.5).astype(np.uint8) * np.uint8(2)
    return mask


def _centres(shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(0.5, shape[0], dtype=np.float32)[:, None], np.arange(0.5, shape[1], dtype=np.float32)


def stroke(shape: tuple[int, int], start: Point, end: Point, width: float) -> Bytes:
    """A line with round ends; a disc, if they coincide."""
    y, x = _centres(shape)
    y, x, down, right = y - start[0], x - start[1], end[0] - start[0], end[1] - start[1]
    if down or right:
        along = np.clip((y * down + x * right) / (down * down + right * right), 0, 1)
        y, x = y - along * down, x - along * right
    return _mask(width / 2 - np.sqrt(y * y + x * x))


def disc(shape: tuple[int, int], diameter: float) -> Bytes:
    centre = shape[0] / 2, shape[1] / 2
    return stroke(shape, centre, centre, diameter)


@lru_cache(maxsize=64)
def rounded_box(shape: tuple[int, int], radius: float) -> Bytes:
    y, x = _centres(shape)
    y = np.maximum(abs(y - shape[0] / 2) - (shape[0] / 2 - radius), 0)
    x = np.maximum(abs(x - shape[1] / 2) - (shape[1] / 2 - radius), 0)
    return _mask(max(radius, 0.5) - np.sqrt(y * y + x * x))
