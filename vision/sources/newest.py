"""Always the newest frame. Cameras queue frames, so one that is read slowly shows the past."""

import threading
import time
from collections.abc import Callable, Generator
from typing import TypeVar

from rules.text import Text
from vision.sources.source import FRAMES_A_SECOND, CameraFault

RawT = TypeVar("RawT")

STALE_SECONDS = 2.0
_FIRST_SECONDS = 9.0


def newest(
    name: Text,
    read: Callable[[], RawT | None],
    release: Callable[[], None],
    first_seconds: float = _FIRST_SECONDS,
) -> Generator[tuple[RawT, float], None, None]:
    """What `read` last gave and when, ten times a second. It reads until `read` gives None.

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
        patience = first_seconds
        while arrived.wait(patience):
            arrived.clear()
            if not (frames := latest[:]):
                break
            yield frames[0]
            patience = STALE_SECONDS
            time.sleep(max(0, frames[0][1] + 0.95 / FRAMES_A_SECOND - time.monotonic()))
        raise CameraFault("{name} has stopped sending pictures.", name=name)
    finally:
        stop.set()
        reader.join(1)
