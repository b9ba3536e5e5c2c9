"""Decides when a board has settled enough to be read."""

import numpy as np

from vision.stones._networks import Array
from vision.stones._position import around

# In seconds.
_SETTLING = 0.15  # without movement, before the board is still
_CALMING = 0.06  # without movement, before reading starts: two frames, at 10 or 15 a second
_FIDGETING = 1.5  # of unbroken movement, before the rest of the board is read around it
_FIDGET_SETTLING = 0.35  # for a point that such movement has left
_TOUCHED = 1.5  # for which movement on a point may have brought a stone

_WIDESPREAD = 0.4  # movement of this share of the points is of the board or the light, not a hand
_HANDFUL = 60  # points that a hand may stir, which is most of a small board
_SPECK = 2  # so few moving points hold up only themselves


class Stillness:
    def __init__(self, lines: int, time: float) -> None:
        self._moved_at = np.full((lines, lines), time, float)
        self._touched_at = np.full((lines, lines), -np.inf)
        self._stirred_at = self._still_at = time

    def afresh(self, lines: int, time: float) -> "Stillness":
        """For a board that has been found again. A hand may have come just before."""
        stillness = Stillness(lines, time)
        if lines == len(self._touched_at):
            stillness._touched_at = self._touched_at
        return stillness

    def is_calming(self, time: float) -> bool:
        """Whether movement has stopped, but so lately that a hand may only have paused."""
        return _CALMING <= time - self._stirred_at < _SETTLING

    def settle(self, time: float) -> None:
        """The hand is known to have gone, so there is nothing to wait for."""
        self._moved_at[:] = self._stirred_at = -np.inf
        self._still_at = time

    def forget_touches(self) -> None:
        self._touched_at[:] = -np.inf

    def touched(self, time: float) -> Array:
        """The points over which a hand may just have been."""
        touched: Array = time - self._touched_at < _TOUCHED
        return touched

    def restless(self, moving: Array, time: float) -> Array | None:
        """The points that cannot be read yet, or None while that goes for the whole board."""
        self._moved_at[moving] = time
        if moving.sum() < max(_WIDESPREAD * moving.size, _HANDFUL):
            self._touched_at[moving] = time
        if moving.sum() > _SPECK:
            self._stirred_at = time
        if time - self._stirred_at >= _SETTLING:
            self._still_at = time
            return around(time - self._moved_at < _SETTLING)
        if time - self._still_at >= _FIDGETING:
            return around(time - self._moved_at < _FIDGET_SETTLING)
        return None
