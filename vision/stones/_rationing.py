"""Rations searches for a lost board, each of which costs as much as fifty tracked frames."""

import math

import cv2
import numpy as np

from vision.sighting import Frame, Image
from vision.stones._networks import Array

# In seconds.
_FIRST_WAIT, _LONGEST_WAIT = 0.15, 2.0  # doubling for as long as searches bring nothing
_IDLE_WAIT = 10.0  # while the picture stays as it was


def _thumbnail(image: Image) -> Array:
    sparse = cv2.resize(image, (256, 192), interpolation=cv2.INTER_NEAREST)
    grey: Array = cv2.resize(sparse, (64, 48), interpolation=cv2.INTER_AREA).mean(-1)
    return grey


class Rationing:
    def __init__(self) -> None:
        self._last, self._wait = -math.inf, 0.0
        self._scene: Array = np.zeros(())

    def allows(self, frame: Frame) -> bool:
        """Whether to search this frame. A yes is counted as a search."""
        waited = frame.time - self._last
        if waited < self._wait:
            return False
        scene = _thumbnail(frame.image)
        has_changed = (abs(scene - self._scene) > 16).sum() > 8
        # The first few are always granted: a camera may still be finding its focus.
        if not has_changed and self._wait == _LONGEST_WAIT and waited < _IDLE_WAIT:
            return False
        self._last, self._scene = frame.time, scene
        self._wait = min(max(2 * self._wait, _FIRST_WAIT), _LONGEST_WAIT)
        return True
