"""Always the newest frame. Cameras queue frames, so one that is read slowly shows the past."""

import math
import threading
import time
from collections.abc import Callable, Generator
from typing import TypeVar

from rules.text import Text
from vision.sources.source import CameraFault

RawT = TypeVar("RawT")

STALE_SECONDS = 2.0
_FIRST_SECONDS = 9.0
_LEAST_SECONDS_APART = 0.055  # lets each frame through at 15 a second, and every other at 20 or 30


def newest(
    name: Text,
    read: Callable[[], RawT | None],
    release: Callable[[], None],
    first_seconds: float = _FIRST_SECONDS,
) -> Generator[tuple[RawT, float], None, None]:
    """What `read` last gave and when, up to fifteen times a second, until `read` gives None.

    A frame that comes too soon is passed over, and never held back: it would only grow old.
    `release` is called on the reading thread, since a device may not be closed under a read.
    first_seconds: how long the first frame may take, as a camera needs a while to start.
    """
    latest: list[tuple[RawT, float]] = []
    arrived, stop = threading.Event(), threading.Event()

    def keep_reading() -> None:
        try:
            while not stop.is_set() and (raw := read()) is not None:
                latest[:] = [(raw, time.monotonic())]
                arrived.set()
        finally:
            release()
            latest.clear()
            arrived.set()

    reader = threading.Thread(target=keep_reading, name="camera reader", daemon=True)
    reader.start()
    try:
        patience, given_at = first_seconds, -math.inf
        while arrived.wait(patience):
            arrived.clear()
            if not (frames := latest[:]):
                break
            if frames[0][1] - given_at >= _LEAST_SECONDS_APART:
                patience, given_at = STALE_SECONDS, frames[0][1]
                yield frames[0]
        raise CameraFault("{name} has stopped sending pictures.", name=name)
    finally:
        stop.set()
        reader.join(1)
