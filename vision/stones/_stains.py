"""Keeps a stain, a glint or a shadow that looks somewhat like a stone from ever being played.

A reading wavers from frame to frame, so such a point would sooner or later pass for sure. A faint
stone reads much the same, but it came with a hand, and changed the picture on its point alone.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.stones._arrivals import Verdicts
from vision.stones._classes import BLACK, EMPTY, WHITE
from vision.stones._networks import Array
from vision.stones._position import Position

_LIKE_A_STONE, _LIKELY, _BEYOND_DOUBT = 0.3, 0.6, 0.99  # chances
_OF_ONE_COLOUR = 0.9  # a share of the chance of a stone
_A_TAKE_BACK = 2  # stones. Sweeping more off may stir the whole board, which counts as no touch
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Stains:
    """A point is suspect once it has looked like a stone that no hand had just brought."""

    def __init__(self, lines: int) -> None:
        self._is_suspect = np.zeros((lines, lines), bool)
        self._was_brought = np.zeros((lines, lines), bool)

    def screen(
        self, position: Position, known: Array, chances: Array, touched: Array, verdicts: Verdicts
    ) -> Position:
        """The position, with its middling changes made sure or unsure by how they came about."""
        black, white = chances[..., BLACK], chances[..., WHITE]
        stones = (black + white) * ((known == EMPTY) & ~position.hidden)
        self._was_brought = (self._was_brought | touched) & verdicts.alone
        is_middling = (stones > _LIKE_A_STONE) & (stones < _BEYOND_DOUBT)
        may_be_a_shadow = stones < cv2.dilate(stones, _NEIGHBOURS)  # of the new stone beside it
        self._is_suspect |= is_middling & (~touched | verdicts.unproven | may_be_a_shadow)
        self._is_suspect &= ~self._was_brought
        is_vouched = self._was_brought & (stones > _LIKELY)
        is_vouched &= np.maximum(black, white) > _OF_ONE_COLOUR * stones
        is_stain = self._is_suspect & (stones > 0) & (stones < _LIKELY)  # not worth a question
        classes = np.where(is_stain, EMPTY, position.classes)
        position = replace(position, classes=classes, unsure=position.unsure & ~is_vouched)
        has_faded = verdicts.unproven & (position.classes == EMPTY)
        # However bare its point looks, a stone does not leave by itself.
        is_untaken = ~touched & (has_faded.sum() <= _A_TAKE_BACK)
        has_faded &= (chances[..., EMPTY] < _BEYOND_DOUBT) | is_untaken
        return position.doubting(self._is_suspect & is_middling | has_faded)
