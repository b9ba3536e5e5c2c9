"""How bright each stone is against the board, which tells its colour where the reader cannot."""

import cv2
import numpy as np

from vision.stones._classes import EMPTY
from vision.stones._grid import places
from vision.stones._networks import CELL, Array
from vision.stones._relief import LOGS
from vision.stones._survey import RING, Survey

_NEAR = np.outer(*[np.exp(-(np.arange(-3, 4) ** 2) / 1.28)] * 2)
_NEAR[3, 3] = 0
_OFF_THE_LINES = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]) * CELL // 4


class _Spots:
    """Where a survey has the stones in a top view, and which points it has bare."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.bare = survey, survey.chances[..., EMPTY] + 1e-4
        self._weight = cv2.filter2D(self.bare, -1, _NEAR)
        at = places(survey.lines, survey.lines) + survey.offsets.clip(-0.5, 0.5)
        width = (survey.lines + 2 * RING) * CELL
        self.middles = ((at + RING + 0.5) * CELL).astype(int) @ (1, width)  # counted row by row
        self.beside = np.add.outer(_OFF_THE_LINES @ (1, width), self.middles)

    def against_board(self, levels: Array) -> Array:
        relative: Array = levels - cv2.filter2D(levels * self.bare, -1, _NEAR) / self._weight
        return relative


class Shades:
    """Remembers the light on each bare point, since a shadow's edge may run just beside it."""

    def __init__(self, lines: int) -> None:
        self._light = np.zeros((lines, lines))  # against the bare points near it
        self._spots: _Spots | None = None

    def of(self, grey: Array, survey: Survey, known: Array, restless: Array) -> Array:
        """The log brightness of what is on each point of this top view."""
        if self._spots is None or self._spots.survey is not survey:
            self._spots = _Spots(survey)
        spots = self._spots
        shades = LOGS.take(cv2.blur(grey, (7, 7)).take(spots.middles))
        ground = LOGS.take(grey.take(spots.beside).sum(0, int) // len(_OFF_THE_LINES))
        is_bare = (spots.bare > 0.99) & ~restless
        self._light = np.where(is_bare, spots.against_board(ground), self._light)
        lit: Array = spots.against_board(shades) - self._light * (known == EMPTY)
        return lit
