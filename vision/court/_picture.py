"""A frame at a size that suits the readers."""

from functools import cached_property

import cv2
import numpy as np

from vision.court._arrays import Grey, Levels, Points
from vision.sighting import Corners, Image

_LARGEST = 2400  # pixels along the longer side; more would only alias in the flat view
_LOG = np.log(np.arange(256, dtype=np.float32) + 12)  # the offset keeps dark noise small


def log_levels(picture: Image) -> Levels:
    """Log brightness, in which a shadow only subtracts."""
    return np.asarray(cv2.LUT(picture, _LOG), np.float32)


def greyed(image: Image) -> Grey:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)


class Picture:
    def __init__(self, image: Image, origin: tuple[int, int] = (0, 0)) -> None:
        """`origin` is where the image begins, if it is a part of the frame."""
        self._origin = origin
        self.zoom = zoom = min(-(-max(image.shape[:2]) // _LARGEST), min(image.shape[:2]))
        self.size = image.shape[1] // zoom, image.shape[0] // zoom
        if zoom > 1:
            whole = image[: self.size[1] * zoom, : self.size[0] * zoom]
            image = np.asarray(cv2.resize(whole, self.size, interpolation=cv2.INTER_AREA), np.uint8)
        self.image = image

    @cached_property
    def grey(self) -> Grey:
        return greyed(self.image)

    @cached_property
    def half(self) -> Image:
        half = cv2.resize(self.image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return np.asarray(half, np.uint8)

    @cached_property
    def thumbnail(self) -> Grey:
        """In grey, with its noise averaged down: it has about 320 pixels' worth of detail."""
        blur = max(2, round(max(self.size) / 640))
        is_large = max(self.size) >= 960 and min(self.size) >= 4
        return np.asarray(cv2.blur(greyed(self.half) if is_large else self.grey, (blur, blur)))

    def from_frame(self, pixels: object) -> Points:
        return np.asarray((np.array(pixels, float) - self._origin + 0.5) / self.zoom - 0.5)

    def in_frame(self, pixels: Points) -> Points:
        return np.asarray((pixels + 0.5) * self.zoom - 0.5 + self._origin)

    def frame_corners(self, pixels: Points) -> Corners:
        a, b, c, d = ((x, y) for x, y in self.in_frame(pixels).round(1).tolist())
        return a, b, c, d
