"""What both eyes do with a stream of frames: wait for stillness, and read only what is new."""

from abc import ABC, abstractmethod

import cv2
import numpy as np

from vision.court._arrays import Grey, Levels
from vision.court._lens import Lens
from vision.court._picture import Picture
from vision.court._stillness import Stillness, texture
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
        picture = Picture(frame.image)
        now = self._texture(picture.thumbnail)
        since_read = self._stillness.since_read(frame)
        if self._stillness.is_settled(frame, now):
            is_clear = self._reading.view == "still" and not self._reading.unsure
            if self._stillness.is_new(frame, now):
                self._read_again(frame, picture, now, is_afresh=frame.is_photo)
            elif not is_clear and since_read >= _DOUBT_PAUSE:
                self._read_again(frame, picture, now, is_afresh=True)
            self._is_confirmed = False
            return self._reading
        if self._stillness.is_restless(frame) and since_read >= _RESTLESS_PAUSE:
            before = self._reading
            self._read_again(frame, picture, now, is_afresh=False)
            self._is_confirmed = before.things == self._reading.things
        if self._is_confirmed or self._reading.view == "lost":
            return self._reading
        return Sighting("moving", corners=self._reading.corners)

    @abstractmethod
    def _read(self, frame: Frame, picture: Picture, is_afresh: bool) -> Sighting:
        """Read a frame, and bring `_lens` up to date. Afresh, it relies on no earlier survey."""

    def _read_again(self, frame: Frame, picture: Picture, now: Levels, is_afresh: bool) -> None:
        lens = self._lens
        self._reading = self._read(frame, picture, is_afresh)
        is_same_view = self._lens is lens
        self._stillness.note_read(frame, now if is_same_view else self._texture(picture.thumbnail))

    def _texture(self, small: Grey) -> Levels:
        """Of the court alone, so that people moving around it do not count."""
        if self._lens is None:
            return texture(np.asarray(cv2.resize(small, (160, 90), interpolation=cv2.INTER_AREA)))
        return texture(self._lens.flatten(small, 4)[9:-9, 9:-9])
