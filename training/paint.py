"""Brushes that every part of a scene uses."""

import colorsys
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rng = np.random.Generator

CELL = 32


@dataclass(frozen=True)
class Sprite:
    """A square picture whose middle is put on a spot."""

    colour: Array
    alpha: Array

    def paste(self, canvas: Array, spot: Array) -> None:
        there, here = overlap(canvas, self.alpha, spot)
        alpha = self.alpha[here]
        if alpha.size:
            canvas[there] = cv2.blendLinear(self.colour[here], canvas[there], alpha, 1 - alpha)

    def mark(self, mask: Array, spot: Array) -> None:
        there, here = overlap(mask, self.alpha, spot)
        mask[there] = np.maximum(mask[there], self.alpha[here])


def overlap(canvas: Array, patch: Array, spot: Array) -> tuple[Any, Any]:
    """The slices of the canvas and of the patch that meet when the patch's middle is at `spot`."""
    there, here = [], []
    for axis in (0, 1):
        start = round(float(spot[1 - axis])) - patch.shape[axis] // 2
        low = max(start, 0)
        high = max(low, min(start + patch.shape[axis], canvas.shape[axis]))
        there.append(slice(low, high))
        here.append(slice(low - start, high - start))
    return tuple(there), tuple(here)


def hsv(hue: float, saturation: float, value: float) -> Array:
    """Blue, green and red for a hue in degrees."""
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Rng) -> Array:
    return hsv(rng.uniform(0, 360), rng.random() ** 2, rng.uniform(0.03, 1))


def heading(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def any_heading(rng: Rng) -> Array:
    return heading(rng.uniform(0, 2 * np.pi))


def noise(rng: Rng, size: int, across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit strength, with features this many pixels across and down."""
    shape = (int(size / (down or across)) + 2, int(size / across) + 2)
    seeds = rng.standard_normal(shape, dtype=np.float32)
    return cv2.resize(seeds, (size, size), interpolation=cv2.INTER_CUBIC)


def tinted(shade: Array, colour: Array) -> Array:
    return cv2.merge([shade * float(channel) for channel in colour])


def mix(canvas: Array, colour: Array, alpha: Array) -> Array:
    return cv2.blendLinear(tinted(np.ones_like(alpha), colour), canvas, alpha, 1 - alpha)


def blur(picture: Array, sigma: float) -> Array:
    if sigma < 4:
        return cv2.GaussianBlur(picture, (0, 0), sigma)
    small = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), sigma / 4), picture.shape[1::-1])


def pixel(spot: Array) -> tuple[int, int]:
    return round(float(spot[0])), round(float(spot[1]))


def to_unit(picture: Array) -> Array:
    return np.multiply(picture, np.float32(1 / 255), dtype=np.float32)


def to_bytes(picture: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
