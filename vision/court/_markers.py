"""Finds the printed markers, which say where the court is, which way round, and if mirrored."""

from functools import cache

import cv2
import numpy as np

from vision.court._arrays import Grey, Points, lengths
from vision.kit import court_format

_COUNT = len(court_format.MARKER_CODES)
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * court_format.MARKER / 2
_CENTRES = np.array(court_format.MARKER_CENTRES)
_QUICK_WIDTH = 1280
_ENOUGH = 8


def find_markers(grey: Grey, thorough: bool = True) -> tuple[Points, Points]:
    """The corners of the markers that agree on one court: in its mm, and in pixels.

    Both are markers x 4 x 2, and hold either no marker or at least two.
    """
    shrink = min(1.0, _QUICK_WIDTH / max(grey.shape))
    found = _detect(grey, shrink, window=19)
    if thorough and len(found) < _ENOUGH and (found or shrink < 1):
        found |= _detect(grey, 1.0, window=11 if shrink == 1 else 19)
    is_mirrored = sum(code >= _COUNT for code in found) > len(found) / 2
    codes = [code for code in found if (code >= _COUNT) == is_mirrored]
    square = _SQUARE[:, ::-1] if is_mirrored else _SQUARE
    printed = np.array([_CENTRES[code % _COUNT] + square for code in codes]).reshape(-1, 4, 2)
    seen = np.array([found[code] for code in codes]).reshape(-1, 4, 2)
    agree = _agreeing(printed, seen)
    return printed[agree], seen[agree]


def _agreeing(printed: Points, seen: Points) -> list[int]:
    """Those that some other marker's own size and bearing put about where they are seen."""
    if len(printed) < 2:
        return []
    # Each marker's two sides are a ruler for the rest, good to a fraction of the distance.
    sides = seen[:, (1, 3)] - seen[:, :1] + seen[:, 2:3] - seen[:, (3, 1)]
    printed_sides = 2 * (printed[:, (1, 3)] - printed[:, :1])
    rulers = np.linalg.solve(printed_sides, sides)
    here, there = printed.mean(axis=1), seen.mean(axis=1)
    expected = np.einsum("abi,abij->abj", here - here[:, None], (rulers + rulers[:, None]) / 2)
    is_near = lengths(there - there[:, None] - expected) < 0.25 * lengths(expected)
    votes = is_near.sum(axis=1)
    return [marker for marker, count in enumerate(votes) if count >= max(1, votes.max() / 2)]


def _detect(grey: Grey, shrink: float, window: int) -> dict[int, Points]:
    small = grey if shrink == 1 else cv2.resize(grey, None, fx=shrink, fy=shrink)
    if min(small.shape) < 32:
        return {}
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = window
    settings.minMarkerPerimeterRate = 44 / max(small.shape)
    settings.maxMarkerPerimeterRate = 0.6
    settings.polygonalApproxAccuracyRate = 0.06
    settings.perspectiveRemovePixelPerCell = 6
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.errorCorrectionRate = 1.0
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    corners, codes, _ = cv2.aruco.ArucoDetector(_dictionary(), settings).detectMarkers(small)
    if not len(corners):
        return {}
    return {
        int(code): (quad.reshape(4, 2).astype(float) + 0.5) / shrink - 0.5
        for code, quad in zip(np.ravel(codes), corners, strict=True)
    }


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    """The markers, and then their mirror images."""
    plain = [court_format.marker_bits(marker) for marker in range(_COUNT)]
    patterns = plain + [np.ascontiguousarray(bits.T) for bits in plain]
    packed = [cv2.aruco.Dictionary.getByteListFromBits(bits) for bits in patterns]
    return cv2.aruco.Dictionary(np.concatenate(packed), 4, 1)
