"""Shows the finder a picture at several sizes, or one part of it squared up."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones import _networks as networks
from vision.stones._grid import Grid, places
from vision.stones._lattice import Lattice, lattices
from vision.stones._networks import CELL, FINDER_STRIDE, Array
from vision.stones._top_view import TopView, halved

# The finder knows cells of 7 to 38 pixels. These sizes, in pixels, suit a board that takes up
# much of the picture, a small board that fills it, and a board far away.
_NEAR, _FILLING, _FAR = 280_000, 80_000, 1_100_000
_GLIMPSE = 110_000
_FINEST = 3_200_000  # for a photo so large that readable cells are lost at the size before
_LEAST_SHRINK = 7 / 13
_STRETCH = 2.2  # makes the cells of a very low view look like those of a usual one
_OVERLAP = 48  # pixels that the finder sees around a point
_LEAST_SIDE = 48
_LEAST_CONTRAST = 6  # levels; with less, as under a lens cap, the finder is spared
_APRON = 4  # cells


def scans(image: Image) -> Iterator[list[Lattice]]:
    """The lattices at each size in turn, from the likeliest and cheapest."""
    area = image.shape[0] * image.shape[1]
    near, filling, far, finest = np.sqrt(np.array([_NEAR, _FILLING, _FAR, _FINEST]) / area)
    scales = [near, filling, far, *([finest] if far < _LEAST_SHRINK else [])]
    for scale in dict.fromkeys(min(scale, 2) for scale in scales):
        yield _scan(image, scale, 1)


def glimpse(image: Image) -> list[Lattice]:
    """The lattices at a size that is only just enough for a board that fills the picture."""
    return _scan(image, min(np.sqrt(_GLIMPSE / image.shape[0] / image.shape[1]), 2), 1)


def stretched(image: Image) -> list[Lattice]:
    """The lattices of a board that is seen from so low that its rows run together."""
    scale = min(np.sqrt(_NEAR / image.shape[0] / image.shape[1]), 2)
    return _scan(image, 0.8 * scale, _STRETCH)


def _scan(image: Image, scale: float, stretch: float) -> list[Lattice]:
    if min(image.shape[:2]) * min(scale, 1) < _LEAST_SIDE:
        return []
    halvings = max(0, int(-np.log2(scale * stretch)))
    rest = scale * 2**halvings
    method = cv2.INTER_AREA if rest < 0.7 else cv2.INTER_LINEAR
    small: Any = cv2.resize(halved(image, halvings), None, None, rest, rest * stretch, method)
    if max(np.ptp(plane) for plane in cv2.split(small)) < _LEAST_CONTRAST:
        return []
    across, down = 1 / scale, 1 / scale / stretch  # pixels count from their middles
    back = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
    return [replace(one, grid=one.grid.seen_through(back)) for one in lattices(_heat(small))]


def _heat(image: Image) -> Array:
    """A large picture goes in strips, because the finder needs 60 bytes for each pixel."""
    height, width = image.shape[:2]
    strips = max(1, round(height * width / _FAR))
    step = -(-height // strips // 16) * 16
    heats = []
    for top in range(0, height, step):
        above = min(top, _OVERLAP)
        heat = networks.run_finder(image[top - above : top + step + _OVERLAP])
        heats.append(heat[above // FINDER_STRIDE :][: step // FINDER_STRIDE])
    return np.vstack(heats)


def squared_up(image: Image, grid: Grid, lines: int) -> list[Lattice]:
    """The lattices around a rough grid, where every cell is given the size that suits best."""
    block = places(lines + 2 * _APRON, lines + 2 * _APRON, first=-_APRON)
    view = TopView(grid, block, image.shape).of(image)

    def in_picture(lattice: Lattice) -> Lattice:
        at = places(lattice.columns, lattice.rows).reshape(-1, 2)
        rough = (lattice.grid.pixels(at) - (CELL - 1) / 2) / CELL - _APRON
        return replace(lattice, grid=Grid.through(at, grid.pixels(rough)))

    return [in_picture(lattice) for lattice in lattices(networks.run_finder(view))]
