"""Lamps, shadows and glare on the canvas, and what a cheap camera makes of them."""

import cv2
import numpy as np

from training import paint
from training.paint import CELL, Array, Rng


def _cast(rng: Rng, strength: float) -> Array:
    """A colour of light: mostly between warm and cold, sometimes green or magenta."""
    warmth, green = rng.normal(0, strength), rng.normal(0, strength / 3)
    return np.exp([-warmth, green, warmth * 0.7]).astype(np.float32)


def shadow_mask(rng: Rng, size: int) -> Array:
    """The shadow of a head, an arm, a lamp stand or a window frame; hard or soft."""
    mask = np.zeros((size, size), np.float32)
    for _ in range(rng.integers(1, 4)):
        spot = rng.uniform(0, size, 2)
        end = spot + paint.any_heading(rng) * size * rng.choice([0.15, 1])
        cv2.line(mask, paint.pixel(spot), paint.pixel(end), 1, int(CELL * rng.uniform(0.3, 6)))
    return paint.blur(mask, float(rng.choice([1, 2.5, 6, 16])))


def lighting(rng: Rng, size: int) -> Array:
    """What multiplies the canvas: uneven light of two colours, and shadows."""
    unevenness = rng.choice([0.04, 0.12, 0.3])
    level = np.exp(unevenness * paint.noise(rng, size // 8, rng.uniform(20, 70)))
    second = paint.noise(rng, size // 8, 50)[..., None] * np.log(_cast(rng, 0.07))
    light = cv2.resize(level[..., None] * np.exp(second), (size, size))
    if rng.random() < 0.35:
        depth = 1 - np.clip(rng.uniform(0.22, 0.85) * _cast(rng, 0.1), 0, 1)
        light *= 1 - paint.tinted(shadow_mask(rng, size), depth)
    return light


def glare(rng: Rng, size: int) -> Array:
    """A lamp or a window, mirrored in the varnish: from 0 to about 1."""
    patch = np.zeros((size // 4, size // 4), np.float32)
    for _ in range(rng.integers(1, 3)):
        spot, axes = rng.uniform(0.15, 0.85, 2) * size / 4, rng.uniform(0.3, 4.5, 2) * CELL / 4
        cv2.ellipse(patch, paint.pixel(spot), paint.pixel(axes), rng.uniform(0, 180), 0, 360, 1, -1)
    patch = cv2.GaussianBlur(patch, (0, 0), float(rng.choice([1.5, 4, 8, 14])))
    return cv2.resize(patch * (rng.uniform(0.2, 0.95) / max(patch.max(), 0.3)), (size, size))


def with_glare(rng: Rng, canvas: Array, amount: Array) -> Array:
    """Up to a burnt-out patch, beside which even white stones look grey."""
    colour = _cast(rng, 0.06) * rng.choice([1, 1.15, 1.4, 1.7])
    return paint.mix(canvas, colour, amount.clip(0, 1))


def _tint(rng: Rng) -> Array:
    """The white balance that the camera missed, or a lamp of one strong colour."""
    if rng.random() < 0.08:
        return paint.hsv(rng.uniform(0, 360), rng.uniform(0.5, 1), 1.1)
    return _cast(rng, rng.choice([0.06, 0.06, 0.25]))


def develop(rng: Rng, picture: Array) -> Array:
    """Exposure, white balance, focus, noise and sharpening. Floats in, bytes out."""
    exposure = rng.uniform(0.75, 1.2) if rng.random() < 0.75 else rng.uniform(0.22, 1.35)
    picture = cv2.transform(picture, np.diag(_tint(rng) * exposure))
    picture = paint.blur(
        picture, rng.uniform(0.3, 0.8) if rng.random() < 0.8 else rng.uniform(0.8, 1.5)
    )
    if rng.random() < 0.08:
        shake = np.eye(int(rng.integers(2, 5)), dtype=np.float32)
        picture = cv2.filter2D(picture, -1, shake / len(shake))
    grain = rng.standard_normal(picture.shape[:2], dtype=np.float32)
    picture += paint.tinted(grain, np.full(3, 0.03 * rng.random() ** 2))
    if rng.random() < 0.4:
        amount = rng.uniform(0.3, 1.6)
        soft = paint.blur(picture, rng.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if rng.random() < 0.5:  # a phone rolls its highlights off where a webcam clips them
        picture = cv2.min(picture, picture * 0.35 + 0.5)
    return paint.to_bytes(picture)
