"""Pictures less their lighting, compared cell by cell."""

import cv2
import numpy as np

from vision.stones._networks import CELL, Array

SIDE = CELL // 2  # pixels to a cell
LOGS = np.log(np.arange(256, dtype=np.float32) + 20)
MOVING, CHANGED = 0.12, 0.07  # differences of log brightness

_WOBBLE = np.ones((3, 3), np.uint8)


class Relief:
    """`levels` are log brightness less its local mean, in one channel or several.

    `slack` is the share by which a level may differ as well, as it does with the exposure.
    """

    def __init__(self, levels: Array, slack: float = 0) -> None:
        self.levels = levels
        self._low, self._high = cv2.erode(levels, _WOBBLE), cv2.dilate(levels, _WOBBLE)
        if slack:
            self._low, self._high = (
                self._low - slack * abs(levels),
                self._high + slack * abs(levels),
            )

    def differences(self, other: "Relief") -> Array:
        """For each cell, beyond what a camera's wobble explains."""
        excess = np.maximum(self._excess_over(other), other._excess_over(self))
        most = _most_in_cells(cv2.blur(excess, (2, 2)))
        return most if most.ndim == 2 else np.asarray(most.max(-1))

    def is_astir(self, other: "Relief") -> bool:
        """Whether much of the picture differs, by however little."""
        return bool((_most_in_cells(abs(self.levels - other.levels)) > CHANGED).mean() > 0.2)

    def _excess_over(self, other: "Relief") -> Array:
        excess: Array = np.maximum(self.levels - other._high, other._low - self.levels).clip(0)
        return excess


def _most_in_cells(values: Array) -> Array:
    return cv2.dilate(values, np.ones((SIDE, SIDE), np.uint8), anchor=(0, 0))[::SIDE, ::SIDE]
