"""Tells a settled scene from a moving one, cheaply, whatever the light does."""

import cv2
import numpy as np

from vision.court._arrays import Grey, Levels
from vision.court._picture import log_levels
from vision.sighting import Frame

_SETTLING = 0.08  # seconds without movement: at ten frames a second, two frames that match
_PATIENCE = 1.5  # seconds of movement after which a scene is read anyway, now and then
_MOVED, _ALTERED = 0.05, 0.03  # mean change of log brightness over about a piece's middle


def texture(view: Grey) -> Levels:
    """A small flat view less its lighting: exposure, flicker bands and soft shadows cancel."""
    levels = cv2.GaussianBlur(log_levels(view), (3, 3), 0)
    return np.asarray(levels - cv2.blur(levels, (9, 9)), np.float32)


def _change(before: Levels, after: Levels) -> float:
    """The greatest change of any patch, beyond what noise changes everywhere."""
    if before.shape != after.shape:
        return np.inf
    # Exposure alters every edge's contrast a little, and that much is let pass.
    beyond_contrast = np.abs(before - after) - 0.15 * np.abs(before + after)
    change = cv2.blur(np.maximum(beyond_contrast, 0), (5, 5))
    return float(change.max() - 2 * np.median(change[::4, ::4]))


class Stillness:
    """Follows the textures of successive frames, and says when one is worth reading."""

    def __init__(self) -> None:
        self._last: Levels | None = None
        self._read: Levels | None = None
        self._moved_at = self._settled_at = self._read_at = -np.inf

    def is_settled(self, frame: Frame, now: Levels) -> bool:
        if self._last is None:
            self._moved_at = self._settled_at = frame.time
        elif _change(self._last, now) > _MOVED:
            self._moved_at = frame.time
        self._last = now
        if frame.is_photo or frame.time - self._moved_at >= _SETTLING:
            self._settled_at = frame.time
            return True
        return False

    def is_new(self, frame: Frame, now: Levels) -> bool:
        """Whether a settled frame may show something that the one last read did not."""
        if frame.is_photo or self._read is None or self._moved_at > self._read_at:
            return True
        return _change(self._read, now) > _ALTERED

    def is_restless(self, frame: Frame) -> bool:
        """Whether something, such as a fidgeting hand, has kept the scene from settling."""
        return frame.time - self._settled_at > _PATIENCE

    def since_read(self, frame: Frame) -> float:
        return frame.time - self._read_at

    def note_read(self, frame: Frame, now: Levels) -> None:
        self._last = self._read = now
        self._read_at = frame.time
