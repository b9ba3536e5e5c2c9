"""The one interface behind which every camera and recording stands."""

from collections.abc import Generator
from typing import Protocol

from rules.errors import BoardsideError
from vision.sighting import Frame

Frames = Generator[Frame, None, None]

FRAMES_A_SECOND = 10


class CameraFault(BoardsideError, OSError):
    """A live camera cannot be opened or has stopped. Opening it again may work."""


class Source(Protocol):
    @property
    def is_live(self) -> bool:
        """A live source gives its newest frame, in real time. A recording gives all, at once."""

    def frames(self) -> Frames:
        """Open the source until the generator is closed. Raises `CameraFault` or `BadInput`."""
