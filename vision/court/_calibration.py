"""Checks the corners and calibrations that come from outside."""

from typing import Any

import cv2
import numpy as np

from rules.errors import BadInput
from vision.sighting import Corners, Pixel

VERSION = 1
_SMALLEST_COURT = 100 * 60  # square pixels


def checked_corners(corners: Any) -> Corners:
    """Raises `BadInput` unless these are four points that go round a court, either way."""
    try:
        points = np.array(corners, np.float32)
    except (TypeError, ValueError):
        points = np.empty(0, np.float32)
    if points.shape != (4, 2) or not (np.abs(points) < 1e6).all():
        raise BadInput("The court needs four corners, each with an x and a y.")
    if not cv2.isContourConvex(points) or cv2.contourArea(points) < _SMALLEST_COURT:
        raise BadInput("Put the corners on the middles of a11, r11, r1 and a1, in that order.")
    a, b, c, d = ((float(x), float(y)) for x, y in corners)
    return a, b, c, d


def checked_taps(taps: Any, allowed: tuple[str, ...]) -> dict[str, Pixel]:
    """Raises `BadInput` unless this maps some of the allowed names to an x and a y each."""
    try:
        checked = {name: (float(x), float(y)) for name, (x, y) in taps.items()}
    except (AttributeError, TypeError, ValueError) as error:
        raise BadInput("Each tap needs a name, an x and a y.") from error
    for name, tap in checked.items():
        if name not in allowed:
            raise BadInput("{name} is not one of {names}.", name=name, names=", ".join(allowed))
        if not (np.abs(tap) < 1e6).all():
            raise BadInput("The tap for {name} is not in the picture.", name=name)
    return checked


def corners_in(calibration: Any) -> Corners | None:
    """The corners in a calibration of the printed court, if it is one and has any."""
    if not isinstance(calibration, dict) or calibration.get("set") != "printed":
        return None
    try:
        return checked_corners(calibration.get("corners"))
    except BadInput:
        return None
