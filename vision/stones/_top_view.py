"""Squares a board up, as if seen from straight above, without losing its thin lines."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones._grid import Grid, bounds, places
from vision.stones._networks import CELL, Array, board_colour

_ALL = slice(None)
_WIDEST = 32000  # OpenCV remaps nothing larger


def halved(image: Any, times: int = 1) -> Any:
    for _ in range(times):
        height, width = (side // 2 for side in image.shape[:2])
        even = image[: 2 * height, : 2 * width]
        image = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    return image


def sides_of(table: Array) -> list[Array]:
    """Views of a square table from each side in turn, indexed [inwards, along]."""
    across = table.swapaxes(0, 1)
    return [table, table[::-1], across, across[::-1]]


class TopView:
    """A block of a grid's places, to be cut from any number of pictures of one size."""

    def __init__(self, grid: Grid, block: Array, shape: tuple[int, ...]) -> None:
        """`block` holds the places, indexed [row, column]."""
        rows, columns = block.shape[:2]
        size = np.array(shape[1::-1])
        nodes = grid.pixels(places(columns + 2, rows + 2, first=-1) + block[0, 0])
        nodes = np.nan_to_num(nodes).clip(-size, 2 * size)
        slack = 0.15 * np.linalg.norm(nodes[1:-1, 2:] - nodes[1:-1, 1:-1], axis=-1, keepdims=True)
        self.in_picture: Array = (abs(nodes[1:-1, 1:-1] - size / 2) < size / 2 + slack).all(-1)

        self._nodes, self._size = nodes, size
        self._coarse: dict[int, _Sampler] = {}
        self._pitch = float(np.sqrt(abs(np.linalg.det(grid.steps(block.mean((0, 1)))))))

    def of(self, image: Image, rows: slice = _ALL, columns: slice = _ALL) -> Image:
        """These cells of the block. What lies outside the picture comes out black."""
        top, bottom, _ = rows.indices(len(self.in_picture))
        left, right, _ = columns.indices(len(self.in_picture[0]))
        nodes = self._nodes[top : bottom + 2, left : right + 2]
        # Sampling at twice the size and halving keeps lines that are thinner than a pixel.
        sampler = _Sampler(nodes, self._size, 2 * CELL, self._pitch / (1.3 * CELL))
        return sampler.in_colour(sampler.shrunk(image))

    def shrunk(self, image: Image) -> Image:
        """What `grey` and `small` take: the part of a picture that they need, at their size."""
        return self._quick.shrunk(image)

    def grey(self, shrunk: Image) -> Array:
        """The whole block, less finely than `of` but several times faster."""
        return self._quick.sample(cv2.cvtColor(shrunk, cv2.COLOR_BGR2GRAY))

    def colour(self, image: Image, ring: int) -> Array:
        """Of the block less a ring of cells."""
        if ring not in self._coarse:
            self._coarse[ring] = _Sampler(self._nodes[ring:-ring, ring:-ring], self._size, 3, 1)
        sampler = self._coarse[ring]
        return board_colour(sampler.sample(sampler.shrunk(image)))

    def small(self, shrunk: Image) -> Image:
        """As `grey`, but in colour and at half the size."""
        return self._quick.in_colour(shrunk)

    @cached_property
    def _quick(self) -> "_Sampler":
        return _Sampler(self._nodes, self._size, CELL, self._pitch / (0.75 * CELL))


class _Sampler:
    """Takes `per_cell` pixels to a cell, from a picture shrunk by a power of two up to `shrink`."""

    def __init__(self, nodes: Array, size: Array, per_cell: int, shrink: float) -> None:
        least, most = bounds(nodes)
        low = np.minimum(np.maximum(least, 0), size - 1).astype(int)
        high = np.minimum(np.maximum(most + 1, low + 1), size).astype(int)
        self._crop = np.s_[low[1] : high[1], low[0] : high[0]]
        shrink = max(shrink, 2 * (high - low).max() / _WIDEST)
        self._halvings = int(np.log2(min(max(shrink, 1), *(high - low))))
        nodes = (nodes - low + 0.5) / 2**self._halvings - 0.5
        self._map = _spread(nodes, per_cell)

    def shrunk(self, image: Image) -> Image:
        source: Image = halved(image[self._crop], self._halvings)
        return source

    def sample(self, shrunk: Array) -> Array:
        no_second_map: Any = None
        return cv2.remap(shrunk, self._map, no_second_map, cv2.INTER_LINEAR)

    def in_colour(self, shrunk: Image) -> Image:
        """Sampled, and then halved. OpenCV warps four channels twice as fast as three."""
        view = halved(self.sample(cv2.cvtColor(shrunk, cv2.COLOR_BGR2BGRA)))
        return np.asarray(cv2.cvtColor(view, cv2.COLOR_BGRA2BGR), np.uint8)


def _spread(nodes: Array, per_cell: int) -> Array:
    """The pixel to sample for each pixel of the cells around all but the outermost nodes."""
    spread = cv2.resize(np.ascontiguousarray(nodes, np.float32), None, fx=per_cell, fy=per_cell)
    return spread[per_cell:-per_cell, per_cell:-per_cell]
