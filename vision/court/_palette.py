"""Tells the counters of somebody's own set apart by colour."""

import cv2
import numpy as np

from vision.court._arrays import Flags, Levels, Numbers, Points
from vision.court._flat import ROUGH, FlatView
from vision.court._lens import FLAT_ORIGIN, FLAT_SCALE, FLAT_SIZE
from vision.court._picture import log_levels
from vision.sighting import Image

KINDS = "red", "blue", "ball"

_STEPS = np.arange(-5, 6)
_MIDDLE = np.argwhere(np.hypot(_STEPS, _STEPS[:, None]) <= 5) - 5  # a top's pixels that are sampled
_SHRINK = 9
_BRIGHTNESS_WEIGHT = 0.45  # shadows change brightness far more than hue
_CHANGED = 0.15  # of log colour, in a part of a cell
_BOLD = 0.2  # of log colour: twice what it takes to be noticed coming or going
_TOP = 1.2 * _MIDDLE[::2]  # mm from its middle: wider than a numeral on it
_GROUND = 17 * np.array([(np.cos(way), np.sin(way)) for way in np.arange(20) * np.pi / 10])
_TOO_ALIKE = 0.12


class Light:
    """How the light has changed since a first rough view, here and there.

    `usual` is the court's median colour in the light in which the set's colours were learnt.
    """

    def __init__(self, first: Image, usual: Numbers | None = None) -> None:
        levels = _shrunk(first, _SHRINK // ROUGH)
        median = np.median(levels.reshape(-1, 3), axis=0).astype(float)
        self.usual = median if usual is None else usual
        self._first = (levels - median + self.usual).astype(np.float32)

    def colours(self, view: FlatView, points: list[Points]) -> list[Numbers]:
        """The colours at these points, as they would be in the first light.

        A colour is brightness and two hues, in log units scaled so that distances compare.
        """
        if not points:
            return []
        pixels = np.round((np.array(points) - FLAT_ORIGIN) * FLAT_SCALE).astype(int)
        pixels = pixels.clip(5, np.array(FLAT_SIZE) - 6)
        xs, ys = (pixels[:, None] + _MIDDLE).transpose(2, 0, 1)
        seen = np.median(log_levels(view.part(ys, xs)), axis=1)
        change = _shrunk(view.rough, _SHRINK // ROUGH) - self._first
        blue, green, red = (seen - [_around(change, x, y) for x, y in pixels // _SHRINK]).T
        brightness = _BRIGHTNESS_WEIGHT * (blue + green + red) / 3
        hues = (red - green) / 1.4, (red + green - 2 * blue) / 2.4
        return list(np.column_stack([brightness, *hues]))


def stand_out(view: FlatView, points: list[Points]) -> bool:
    """Whether the tops at these points all differ plainly from the ground around them."""
    places = np.reshape(points, (-1, 1, 2)) + np.vstack([_GROUND, _TOP])
    pixels = ((places - FLAT_ORIGIN) * FLAT_SCALE // ROUGH).astype(int)
    xs, ys = pixels.clip(0, np.array(view.rough.shape[1::-1]) - 1).transpose(2, 0, 1)
    ground, top = np.split(log_levels(view.rough[ys, xs]), [len(_GROUND)], axis=1)
    is_bold = abs(top[:, None] - ground[:, :, None]).max(axis=-1) > _BOLD
    # Lines and neighbours make up less of the ring than this, on all but the most crowded cells.
    return bool((is_bold.mean(axis=(1, 2)) > 0.55).all())


def coarse(view: FlatView) -> Levels:
    """For `has_changed`. It is not made from the rough view, which would pale a faint rim."""
    return _shrunk(view.lens.flatten(view.picture.image), _SHRINK)


def has_changed(now: Levels, earlier: list[Levels], points: Points) -> Flags:
    """Whether the cells at these points look unlike all the earlier coarse views."""
    changes = [now - one for one in earlier]
    sizes = [abs(one - np.median(one, axis=(0, 1))).max(axis=-1) for one in changes]
    most = cv2.dilate(np.min(sizes, axis=0), np.ones((3, 3), np.uint8))
    xs, ys = ((points - FLAT_ORIGIN) * FLAT_SCALE // _SHRINK).astype(int).T
    return np.asarray(most[ys, xs] > _CHANGED)


def _shrunk(view: Image, times: int) -> Levels:
    small = cv2.resize(view, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)
    return log_levels(np.asarray(small, np.uint8))


def _around(change: Levels, x: int, y: int) -> Levels:
    nearby = change[max(y - 7, 0) : y + 8, max(x - 7, 0) : x + 8]
    return np.asarray(np.median(nearby.reshape(-1, 3), axis=0))


class Palette:
    """Known colours of each of `KINDS`."""

    def __init__(self, examples: dict[str, list[Numbers]]) -> None:
        self.examples = examples

    def lookalikes(self) -> tuple[str, str] | None:
        """Two kinds that are too alike to tell apart, if there are any."""
        for index, kind in enumerate(KINDS):
            for other in KINDS[:index]:
                if self._distance(self.examples[kind][0], other) < _TOO_ALIKE:
                    return other, kind
        return None

    def kind_of(self, colour: Numbers) -> tuple[str | None, bool]:
        """The kind that has this colour, if any is near it, and whether that is plain."""
        (nearest, kind), (second, _), _ = sorted((self._distance(colour, k), k) for k in KINDS)
        if nearest > 0.6:
            return None, False
        return kind, nearest < min(0.45, 0.6 * second)

    def _distance(self, colour: Numbers, kind: str) -> float:
        return float(np.linalg.norm(np.array(self.examples[kind]) - colour, axis=1).min())
