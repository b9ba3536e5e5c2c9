"""Takes out the straight bands that a flickering lamp or a blind lays across a whole picture."""

from functools import cache
from typing import Any

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones._networks import Array

_SIDE = 192  # pixels: lines have faded at this size, and bands have not
_SPECTRUM = 512
_FEWEST = 1.5  # bands in the picture
_LEAST_SHARE = 0.12  # of the changes in brightness, that bands must explain
_LEAST_DEPTH = 0.2  # log brightness
_LEAST_SWINGS = 4  # a pale board on a dark table makes two or three
_LOGS = np.log(np.arange(256, dtype=np.float32) + 4)
_DOWN, _ACROSS = np.fft.fftfreq(_SPECTRUM), np.fft.rfftfreq(_SPECTRUM)


@cache
def _weights() -> Array:
    """Of each wave in the spectrum. Long waves are strong in any picture."""
    waves = np.hypot(_DOWN[:, None], _ACROSS) * _SIDE
    return np.asarray(np.sqrt(waves) * (waves >= _FEWEST), np.float32)


def _direction(logs: Array) -> float:
    """Radians from the rows to the way in which the strongest wave runs."""
    padded = np.zeros((_SPECTRUM, _SPECTRUM), np.float32)
    padded[:_SIDE, :_SIDE] = (logs - logs.mean()) * cv2.createHanningWindow(logs.shape, cv2.CV_32F)
    spectrum = cv2.dft(padded, flags=cv2.DFT_COMPLEX_OUTPUT, nonzeroRows=_SIDE)
    strength = abs(spectrum.view(np.complex64)[:, : len(_ACROSS), 0]) * _weights()
    row, column = np.unravel_index(strength.argmax(), strength.shape)
    return float(np.arctan2(_DOWN[row], _ACROSS[column]))


def _profile(logs: Array, angle: float) -> tuple[float, Array]:
    """The share of the changes along a direction that the whole width has, and their sum."""
    side = _SIDE * 3 // 2
    turn = cv2.getRotationMatrix2D(((_SIDE - 1) / 2,) * 2, np.degrees(angle), 1)
    turn = turn + np.array([0, 0, (side - _SIDE) / 2])
    steps = np.diff(cv2.warpAffine(logs, turn, (side, side), borderValue=np.nan), axis=1)
    ordered = cv2.transpose(steps)
    ordered.sort()  # with the NaNs last
    is_inside = (ordered == ordered).view(np.uint8)
    counts = cv2.reduce(is_inside, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)[:, 0]
    common = np.nan_to_num(ordered[np.arange(side - 1), counts // 2])
    left, whole = (
        cv2.norm(it, cv2.NORM_L1, is_inside) for it in (ordered - common[:, None], ordered)
    )
    share = 1 - left / (whole + 1e-6)
    profile = np.append(0, common.cumsum())[None]
    return float(share), (profile - cv2.GaussianBlur(profile, (0, 0), _SIDE / 5))[0]


def _swings(profile: Array) -> int:
    """How often it passes between bright and dark."""
    return int(np.count_nonzero(np.diff(profile[abs(profile) > _LEAST_DEPTH / 2] > 0)))


def levelled(image: Image) -> Image | None:
    """None if the picture has no bands."""
    height, width = image.shape[:2]
    if min(height, width) < _SIDE:
        return None
    sparse = cv2.cvtColor(cv2.resize(image, (3 * _SIDE,) * 2), cv2.COLOR_BGR2GRAY)
    grey = cv2.medianBlur(cv2.resize(sparse, (_SIDE,) * 2, interpolation=cv2.INTER_AREA), 3)
    logs = cv2.LUT(grey, _LOGS)
    # A shutter rolls along the rows or the columns exactly.
    fits = [(*_profile(logs, angle), angle) for angle in {0, np.pi / 2, _direction(logs)}]
    share, profile, angle = max(fits, key=lambda fit: fit[0])
    if share < _LEAST_SHARE or _swings(profile) < _LEAST_SWINGS:
        return None
    rows, columns = np.indices((2 * _SIDE,) * 2) / 2 - _SIDE / 2 + 0.25
    along = columns * np.cos(angle) + rows * np.sin(angle) + (len(profile) - 1) / 2
    # Dark bands are brightened only part of the way, or white stones in them would burn out.
    gain = np.exp(np.percentile(profile, 70) - np.interp(along, np.arange(len(profile)), profile))
    gains = cv2.resize((gain * 64).clip(0, 255).astype(np.uint8), (width, height))
    even: Any = cv2.multiply(image, cv2.merge([gains] * 3), scale=1 / 64)
    return np.asarray(even, np.uint8)
