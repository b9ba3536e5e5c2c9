"""Tells a stone that was put down from one that may still be in somebody's fingers.

The reader sees most held stones as covered. This catches the rest. Unless the picture proves that
a change stands free, it counts for nothing while it touches a cover, lies within a finger's length
of a cover that came with it, or has something new beside it where an unseen hand could be.
"""

import math

import cv2
import numpy as np

from vision.stones._arrivals import Verdicts
from vision.stones._networks import Array
from vision.stones._position import Position, around

_FINGER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))  # in cells
_UNSEEN = 4  # cells over which a hand may reach, from a cover or the edge, and pass for the board
_PATIENCE = 3.0  # seconds for which such a point is hidden, before it is asked about


def _spread(held: Array, changed: Array) -> Array:
    """A checked sleeve may be read as a patch of stones. If one of them is held, all are."""
    if not held.any():
        return held
    patches: Array = cv2.connectedComponents(changed.astype(np.uint8))[1]
    return np.isin(patches, patches[held])


class Holding:
    def __init__(self, lines: int) -> None:
        self.lines, self._looks = lines, 0
        self._covered_since = np.zeros((lines, lines))  # in looks, like the next
        self._settled_at = np.ones((lines, lines))
        self._held_since = np.full((lines, lines), math.inf)  # in seconds
        self._is_near_edge = np.ones((lines, lines), bool)
        self._is_near_edge[_UNSEEN:-_UNSEEN, _UNSEEN:-_UNSEEN] = False

    def screen(
        self, position: Position, known: Array, cover: Array, verdicts: Verdicts, time: float
    ) -> Position:
        """The position, with such changes from the `known` classes hidden or unsure."""
        self._looks += 1
        was_covered = self._covered_since > 0
        # A hand may pause over the board, and then move on a little to where it holds its stone.
        has_stayed = was_covered & ~around(cover ^ was_covered)
        arrived = np.where(has_stayed, self._covered_since, self._looks)
        self._covered_since = np.where(cover, arrived, 0).astype(float)
        changed = (position.classes != known) & ~position.hidden
        held = self._held(changed, cover, verdicts) if changed.any() else changed
        self._settled_at[~held & ~position.unsure] = self._looks
        self._held_since = np.where(held, np.minimum(self._held_since, time), math.inf)
        return position.doubting(held).hiding(held & (time - self._held_since < _PATIENCE))

    def _held(self, changed: Array, cover: Array, verdicts: Verdicts) -> Array:
        came_with_it = cv2.dilate(self._covered_since, _FINGER) > self._settled_at
        in_reach = around(cover, _UNSEEN + 1) | self._is_near_edge
        suspect = changed & (around(cover) | came_with_it | (verdicts.unproven & in_reach))
        held: Array = _spread(suspect & ~verdicts.proven, changed) & ~verdicts.proven
        return held
