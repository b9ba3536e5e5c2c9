"""Empty patches of basketball court for `court_scenes`: the printed one, and made-up others."""

from functools import cache

import cv2
import numpy as np

from vision.court._network import SCALE
from vision.kit import court_format, draw_court, rasterise

FINE = 2 * SCALE  # pixels per mm while painting
SIDE = 256
CELL = court_format.CELL * FINE
_SURROUND = 60


def any_colour(rng):
    """Blue, green and red from 0 to 255: as often grey, dark or pale as vivid."""
    hue, saturation = rng.uniform(0, 360), rng.choice([0.0, 0.3, 0.7, 1.0]) * rng.uniform(0.7, 1)
    value = rng.choice([0.15, 0.5, 0.8, 1.0, 1.0]) * rng.uniform(0.75, 1)
    return 255 * cv2.cvtColor(np.float32([[[hue, saturation, value]]]), cv2.COLOR_HSV2BGR)[0, 0]


def blotches(rng, across, down=None):
    """Smooth noise about 0, with so many bumps each way."""
    noise = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(noise, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)[..., None]


def printed_floor(rng):
    """A patch of the kit's court, and the pixel of some cell's centre in it."""
    court = _printed_court()
    top, left = (rng.integers(0, side - SIDE) for side in court.shape[:2])
    patch = court[top : top + SIDE, left : left + SIDE].astype(np.float32)
    table = any_colour(rng) * (1 + 0.08 * blotches(rng, 3, 30))
    floor = np.where(patch[..., 3:] > 0, patch[..., :3], table)
    if rng.random() < 0.25:  # a join between sheets
        seam, gap = rng.integers(20, SIDE - 20), rng.integers(0, 6)
        floor[seam:] = np.roll(floor[seam:], rng.integers(-6, 7), axis=1)
        floor[seam : seam + gap] = table[seam : seam + gap]
    first = np.array(court_format.centre_of(court_format.DOTTED_CELLS[0])) * FINE + _SURROUND
    return floor, first - (left, top)


@cache
def _printed_court():
    court = cv2.cvtColor(rasterise(draw_court(), FINE), cv2.COLOR_BGR2BGRA)
    return cv2.copyMakeBorder(court, *[_SURROUND] * 4, cv2.BORDER_CONSTANT, value=0)


def homemade_floor(rng):
    """A patch of somebody's own court, and the pixel of some cell's centre in it."""
    ground = any_colour(rng) if rng.random() < 0.6 else np.float32([170, 215, 240])
    floor = np.full((SIDE, SIDE, 3), 255 - (255 - ground) * rng.uniform(0.2, 1), np.uint8)
    origin = rng.uniform(0, CELL, 2)
    edges = np.round(origin + CELL * (np.arange(-1, 7)[:, None] - 0.5)).astype(int)
    for _ in range(rng.integers(0, 4)):
        (left, right), (top, bottom) = (np.sort(rng.choice(edge, 2)) for edge in edges.T)
        floor[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)] = any_colour(rng)
    if rng.random() < 0.12:
        column, row = ((np.arange(SIDE) - edge) // CELL for edge in edges[0])
        floor[(column + row[:, None]) % 2 == 0] = any_colour(rng)
    ink, width = (any_colour(rng) * rng.choice([0.3, 1])).tolist(), int(rng.integers(1, 3))
    for x, y in edges + int(CELL / 2) * (rng.random() < 0.2):
        cv2.line(floor, (x, 0), (x, SIDE), ink, width)
        cv2.line(floor, (0, y), (SIDE, y), ink, width)
    for _ in range(rng.integers(0, 5)):
        _scribble(rng, floor, origin + CELL / 2 * rng.integers(0, 10, 2))
    return floor * (1 + rng.uniform(0, 0.06) * blotches(rng, 4, 60)), origin


def _scribble(rng, floor, place):
    at, ink, width = place.astype(int).tolist(), any_colour(rng).tolist(), int(rng.integers(1, 5))
    match rng.integers(5):
        case 0:
            cv2.circle(floor, at, int(rng.uniform(12, 200)), ink, width, cv2.LINE_AA)
        case 1:
            cv2.circle(floor, at, int(rng.uniform(36, 110)), ink, -1, cv2.LINE_AA)
        case 2:
            cv2.rectangle(floor, at, (place + CELL * rng.integers(1, 6, 2)).astype(int), ink, width)
        case 3:
            cv2.circle(floor, at, int(rng.uniform(2, 6)), ink, -1, cv2.LINE_AA)
        case 4:
            cv2.putText(floor, str(rng.integers(100)), at, 0, rng.uniform(0.4, 1.3), ink, width)
