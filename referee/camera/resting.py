"""On a slow or busy machine, a board at rest is looked at less often, to spare the processor."""

import math
import threading
import time
from collections.abc import Callable, Iterator

from vision.sighting import Frame, Sighting

_AT_REST_SECONDS = 2.0
_PAUSE_TO_WORK = 3  # so that a board at rest takes a quarter of one core
_LONGEST_PAUSE_SECONDS = 0.3  # a hand stays longer than this


class Rest:
    """A machine that reads a frame in a quarter of the time between two never misses one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._roused = clock, threading.Event()
        self._seen: object = None
        self._since = math.inf

    def note(self, sighting: Sighting) -> None:
        seen = sighting.view, sighting.things, sighting.unsure
        if seen != self._seen or sighting.view == "moving":
            self._seen, self._since = seen, self._clock()

    def rouse(self) -> None:
        """Somebody is waiting for the next frame. Any thread may call it."""
        self._since = self._clock()
        self._roused.set()

    def paced(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        asked_at = self._clock()
        for frame in frames:
            yield frame
            # Neither the wait for a frame nor the time that it lay waiting was work.
            work = self._clock() - max(asked_at, frame.time)
            self._roused.clear()
            if self._clock() - self._since > _AT_REST_SECONDS:
                self._pause(min(_PAUSE_TO_WORK * work, _LONGEST_PAUSE_SECONDS))
            asked_at = self._clock()

    def _pause(self, seconds: float) -> None:
        self._roused.wait(seconds)
