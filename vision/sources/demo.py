"""The rendered demo table as a camera. Pictures are all that come out of it."""

import time

from vision.demo import DemoTable
from vision.sighting import Frame
from vision.sources.source import FRAMES_A_SECOND, Frames


class DemoCamera:
    is_live = True

    def __init__(self) -> None:
        self.table = DemoTable()

    def frames(self) -> Frames:
        while True:
            moment = time.monotonic()
            yield Frame(self.table.picture(), moment)
            time.sleep(max(0, moment + 1 / FRAMES_A_SECOND - time.monotonic()))
