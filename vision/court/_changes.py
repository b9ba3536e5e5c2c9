"""Finds the parts of a flat view that look unlike before, whatever the light has done.

A *block* is a square of the flat view, a third of a cell wide.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.court._arrays import Flags, Levels, Pixels
from vision.court._flat import ROUGH
from vision.court._lens import FLAT_SIZE
from vision.court._picture import log_levels
from vision.sighting import Image

BLOCK = 12  # flat pixels
_ROUGH_BLOCK = BLOCK // ROUGH
_AROUND = 3 * _ROUGH_BLOCK  # rough pixels each way over which the light is averaged
_CHANGED = 0.03  # mean change of log brightness in a block, beyond twice its noise
_MOST_NOISE = 0.03  # more than this may be no noise, but a court that has moved


class Box(NamedTuple):
    """In blocks."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, pixels: Pixels) -> Flags:
        blocks = pixels // BLOCK
        return np.asarray(((blocks >= self[:2]) & (blocks < self[2:])).all(axis=-1))

    def widened(self, blocks: int) -> "Box":
        right, bottom = (
            min(self.right + blocks, WHOLE.right),
            min(self.bottom + blocks, WHOLE.bottom),
        )
        return Box(max(self.left - blocks, 0), max(self.top - blocks, 0), right, bottom)

    def span(self, block: int, within: "Box | None" = None) -> tuple[slice, slice]:
        """Its rows and columns in a picture of the view, or of a box, with blocks this wide."""
        x, y = within[:2] if within else (0, 0)
        rows = slice((self.top - y) * block, (self.bottom - y) * block)
        return rows, slice((self.left - x) * block, (self.right - x) * block)


WHOLE = Box(0, 0, FLAT_SIZE[0] // BLOCK, FLAT_SIZE[1] // BLOCK)


@dataclass(frozen=True, eq=False)
class Look:
    """A rough view's log brightness in each colour, less the light in two ways."""

    local: Levels  # less its mean nearby: shadows cancel, but a piece alters all around it
    overall: Levels  # less its mean everywhere: only exposure and tint cancel


class Glance:
    """How a flat view looks now."""

    def __init__(self, rough: Image) -> None:
        levels = log_levels(rough)
        self._light = np.asarray(cv2.blur(levels, (2 * _AROUND + 1,) * 2), np.float32)
        self._brightness = np.exp(_by_block(levels))
        # A row at a time is many times quicker than a pixel at a time.
        exposure = np.tile(np.array(cv2.mean(levels)[:3], np.float32), (levels.shape[1], 1))
        self.look = Look(levels - self._light, levels - exposure)

    def light(self, box: Box, block: int) -> Levels:
        """The mean log brightness around each pixel of a box, with blocks this wide."""
        light, zoom = self._light[box.span(_ROUGH_BLOCK)], block / _ROUGH_BLOCK
        return np.asarray(cv2.resize(light, None, fx=zoom, fy=zoom), np.float32)

    def changes(self, before: Look, margin: int) -> list[Box]:
        """Boxes that hold every changed block, and `margin` blocks around it."""
        local = _by_block(cv2.absdiff(self.look.local, before.local))
        overall = _by_block(cv2.absdiff(self.look.overall, before.overall))
        # Noise is about the same in grey levels everywhere, so its log is large where it is dark.
        noise = np.median((local * self._brightness)[::2, ::2]) / self._brightness
        is_over = np.minimum(local, overall) > _CHANGED + 2 * np.minimum(noise, _MOST_NOISE)
        is_changed = is_over[..., 0] | is_over[..., 1] | is_over[..., 2]
        near = cv2.dilate(is_changed.astype(np.uint8), np.ones((2 * margin + 1,) * 2))
        boxes = cv2.connectedComponentsWithStats(near)[2][1:, :4].tolist()
        return [Box(x, y, x + width, y + height) for x, y, width, height in boxes]

    def pasted_on(self, before: Look, boxes: list[Box]) -> Look:
        """Outside the boxes it stays as before, so that a slow drift adds up until it counts."""
        local, overall = before.local.copy(), before.overall.copy()
        for span in (box.span(_ROUGH_BLOCK) for box in boxes):
            local[span], overall[span] = self.look.local[span], self.look.overall[span]
        return Look(local, overall)


def _by_block(levels: cv2.typing.MatLike) -> Levels:
    size = WHOLE.right, WHOLE.bottom
    return np.asarray(cv2.resize(levels, size, interpolation=cv2.INTER_AREA), np.float32)
