"""The array types of this package."""

import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]  # a picture of one channel
Levels = NDArray[np.float32]  # a picture, or a stack of patches, in floating point
Points = NDArray[np.float64]  # x and y along the last axis
Pixels = NDArray[np.int_]  # whole ones
Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]


def lengths(vectors: Points) -> Numbers:
    return np.asarray(np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2))


def ramp(values: Numbers, zero: float, one: float) -> Numbers:
    """0 at `zero` and beyond it, 1 at `one` and beyond it, and a straight line between."""
    return np.asarray(np.clip((values - zero) / (one - zero), 0, 1))


def distance_to_segment(points: Points, start: Points, end: Points) -> Numbers:
    """All three broadcast against each other."""
    along, offsets = end - start, points - start
    x, y, dx, dy = offsets[..., 0], offsets[..., 1], along[..., 0], along[..., 1]
    share = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9)).clip(0, 1)
    return np.asarray(np.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2))
