"""Squares a board up, as if seen from straight above, without losing its thin lines."""

from typing import Any

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones._grid import Grid, places, similarity
from vision.stones._networks import CELL, Array

_FINE = 2 * CELL  # sampled at this many pixels to a cell, then halved
_WIDEST = 32000  # OpenCV remaps nothing larger


def halved(image: Any, times: int = 1) -> Any:
    for _ in range(times):
        height, width = (side // 2 for side in image.shape[:2])
        even = image[: 2 * height, : 2 * width]
        image = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    return image


def scaling(scale: float) -> Array:
    """What a resize does to pixel coordinates, which count from the middle of a pixel."""
    return similarity(scale, (scale - 1) / 2, (scale - 1) / 2)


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

        pitch = np.sqrt(abs(np.linalg.det(grid.steps(block.mean((0, 1))))))
        low = np.clip(nodes.min((0, 1)), 0, size - 1).astype(int)
        high = np.clip(nodes.max((0, 1)) + 1, low + 1, size).astype(int)
        self._crop = np.s_[low[1] : high[1], low[0] : high[0]]
        shrink = max(pitch / (0.65 * _FINE), 2 * (high - low).max() / _WIDEST)
        self._halvings = int(np.log2(np.clip(shrink, 1, (high - low).min())))
        nodes = (nodes - low + 0.5) / 2**self._halvings - 0.5
        fine = cv2.resize(nodes.astype(np.float32), None, fx=_FINE, fy=_FINE)
        self._map = fine[_FINE:-_FINE, _FINE:-_FINE]

    def of(self, image: Image) -> Image:
        """What lies outside the picture comes out black."""
        source = halved(image[self._crop], self._halvings)
        no_second_map: Any = None
        fine: Any = cv2.remap(source, self._map, no_second_map, cv2.INTER_LINEAR)
        view: Image = halved(fine)
        return view
