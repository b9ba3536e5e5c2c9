"""Keeps a stain, a glint or a shadow that looks somewhat like a stone from ever being played.

A reading wavers from frame to frame, so such a point would sooner or later pass for sure.
"""

import cv2
import numpy as np

from vision.stones._classes import EMPTY
from vision.stones._networks import Array
from vision.stones._position import Position

_LIKE_A_STONE, _BEYOND_DOUBT = 0.3, 0.99  # chances of a stone
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Stains:
    """A point is suspect once it has looked like a stone that no hand had just brought."""

    def __init__(self, lines: int) -> None:
        self._is_suspect = np.zeros((lines, lines), bool)

    def screen(self, position: Position, known: Array, chances: Array, touched: Array) -> Position:
        """The position, with new stones on suspect points unsure. `chances` are of a stone."""
        chances = chances * ((known == EMPTY) & ~position.hidden)
        is_middling = (chances > _LIKE_A_STONE) & (chances < _BEYOND_DOUBT)
        may_be_a_shadow = chances < cv2.dilate(chances, _NEIGHBOURS)  # of the new stone beside it
        self._is_suspect |= is_middling & (~touched | may_be_a_shadow)
        return position.doubting(self._is_suspect & is_middling)
