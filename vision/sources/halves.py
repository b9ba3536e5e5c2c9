"""Two boards in one picture: each table takes its half of one camera's frames."""

import threading
from contextlib import closing
from dataclasses import replace

import numpy as np

from vision.sighting import Frame
from vision.sources.source import Frames, Source

SIDES = ("left", "right")


class SharedCamera:
    """A live camera can be opened only once. Whoever first needs a newer frame fetches it."""

    is_live = True

    def __init__(self, source: Source) -> None:
        self._source, self._lock = source, threading.Lock()
        self._frames: Frames | None = None
        self._latest: Frame | None = None

    def frames(self) -> Frames:
        frame = None
        try:
            while True:
                yield (frame := self._after(frame))
        finally:
            self._close()  # the other half, if it is still looking, opens it again

    def _after(self, seen: Frame | None) -> Frame:
        with self._lock:
            while self._latest is None or self._latest is seen:
                self._frames = self._frames or self._source.frames()
                try:
                    self._latest = next(self._frames)
                except BaseException:
                    self._frames = self._latest = None
                    raise
            return self._latest

    def _close(self) -> None:
        with self._lock:
            if self._frames:
                self._frames.close()
            self._frames = self._latest = None


class Half:
    def __init__(self, whole: Source, side: str) -> None:
        self._whole, self._side = whole, side
        self.is_live = whole.is_live

    def frames(self) -> Frames:
        with closing(self._whole.frames()) as frames:
            for frame in frames:
                half = np.array_split(frame.image, 2, axis=1)[SIDES.index(self._side)]
                yield replace(frame, image=np.ascontiguousarray(half))
