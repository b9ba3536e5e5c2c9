"""What both eyes do with a stream of frames: wait for stillness, and read only what is new."""

from abc import ABC, abstractmethod

import cv2
import numpy as np

from vision.court._arrays import Grey, Levels
from vision.court._lens import Lens
from vision.court._stillness import Stillness, texture, thumbnail
from vision.sighting import Frame, Sighting

# Seconds between readings of a scene that will not settle, and of one that was not read clearly:
# a lens that slowly finds its focus is never seen to move.
_RESTLESS_PAUSE, _DOUBT_PAUSE = 0.5, 3.0


class Watcher(ABC):
    def __init__(self) -> None:
        self._lens: Lens | None = None  # None while the court is lost
        self._stillness = Stillness()
        self._reading = Sighting("moving")
        self._is_confirmed = False  # two readings of a restless scene have agreed

    def look(self, frame: Frame) -> Sighting:
        """Take in the next frame. Its size may differ from the last one's."""
        small = thumbnail(frame.image)
        now = self._texture(small)
        since_read = self._stillness.since_read(frame)
        if self._stillness.is_settled(frame, now):
            is_clear = self._reading.view == "still" and not self._reading.unsure
            if self._stillness.is_new(frame, now) or (not is_clear and since_read >= _DOUBT_PAUSE):
                self._read_again(frame, small)
            self._is_confirmed = False
            return self._reading
        if self._stillness.is_restless(frame) and since_read >= _RESTLESS_PAUSE:
            before = self._reading
            self._read_again(frame, small)
            self._is_confirmed = before.things == self._reading.things
        if self._is_confirmed or self._reading.view == "lost":
            return self._reading
        return Sighting("moving", corners=self._reading.corners)

    @abstractmethod
    def _read(self, frame: Frame) -> Sighting:
        """Read a frame in full, and bring `_lens` up to date."""

    def _read_again(self, frame: Frame, small: Grey) -> None:
        self._reading = self._read(frame)
        self._stillness.note_read(frame, self._texture(small))

    def _texture(self, small: Grey) -> Levels:
        """Of the court alone, so that people moving around it do not count."""
        if self._lens is None:
            return texture(np.asarray(cv2.resize(small, (160, 90), interpolation=cv2.INTER_AREA)))
        return texture(self._lens.flatten(cv2.blur(small, (2, 2)).astype(np.uint8), 4)[9:-9, 9:-9])
