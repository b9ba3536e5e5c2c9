"""Watches a strip of table around the board, across which a hand must reach an outer line.

A stone near the edge has been let go of once the strip beside it looks as it did at some quiet
moment before the stone came.
"""

import math
from collections import deque
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones._networks import Array
from vision.stones._relief import LOGS, SIDE, Relief
from vision.stones._top_view import halved, sides_of

_MOMENTS, _APART = 16, 0.15  # how many are kept, and the least seconds between them
_STRANGE = 0.028  # log brightness, beyond the usual difference: a hand may be much like the table
_SLACK = 0.12
_REACH = 4.2  # cells from the strip: a finger may go unseen over the outer lines


@dataclass(frozen=True)
class Moment:
    rim: Image  # as `TopView.rim` cuts it
    classes: Array  # of the board's points, and -1 for those not read since they changed
    is_moving: Array  # for the board's points and the ring of cells that ends in the strip

    @cached_property
    def relief(self) -> Relief:
        """Means run along the strip only, so that a stone beside it leaves no mark in it.

        Mains flicker comes in bands, so brightness is levelled over a shorter run than hue is.
        """
        blue, green, red = cv2.split(cv2.LUT(halved(self.rim), LOGS))
        brightness, hues = (blue + 2 * green + red) / 4, cv2.merge([red - green, green - blue])
        edges = cv2.subtract(brightness, cv2.blur(brightness, (SIDE + 1, 1)))
        tints = cv2.subtract(hues, cv2.blur(hues, (6 * SIDE + 1, 1)))
        return Relief(np.dstack([edges, 0.7 * tints]), _SLACK)


class Margin:
    def __init__(self) -> None:
        self._moments: deque[Moment] = deque(maxlen=_MOMENTS)
        self._now: Moment | None = None
        self._kept_at, self._has_stirred = -math.inf, True

    def note_movement(self) -> None:
        self._has_stirred = True

    def see(self, moment: Moment, time: float) -> None:
        """Of a spell without movement, only the last moment is kept."""
        self._now = moment
        if not self._has_stirred:
            self._moments[-1] = moment
        elif time - self._kept_at >= _APART:
            self._moments.append(moment)
            self._kept_at, self._has_stirred = time, False

    def reached(self, points: Array, known: Array) -> Array:
        """Those of these points that something new in the strip may be reaching for."""
        reached = np.zeros_like(points)
        if self._now is None:
            return reached
        now, differences = self._now.relief, dict[int, Array]()
        ring = (len(self._now.is_moving) - len(points)) // 2
        cells = np.indices(self._now.is_moving.shape).transpose(1, 2, 0) - ring
        for row, column in np.argwhere(points).tolist():
            near = _strip(np.linalg.norm(cells - (row, column), axis=-1) <= _REACH)
            for age, before in enumerate(reversed(self._moments) if near.any() else ()):
                was_bare = before.classes[row, column] == known[row, column]
                if was_bare and not _strip(before.is_moving)[near].any():
                    if age not in differences:
                        differences[age] = now.differences(before.relief)
                        differences[age] -= min(np.median(differences[age]), 2 * _STRANGE)
                    reached[row, column] = differences[age][near].max() > _STRANGE
                    if not reached[row, column]:
                        break
        return reached


def _strip(cells: Array) -> Array:
    """The outermost of these cells, indexed [side, along]."""
    return np.array([side[0] for side in sides_of(cells)])
