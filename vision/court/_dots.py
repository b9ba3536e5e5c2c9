"""The dots at the cells' centres. They pin down each sheet, and prove their cells empty."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import FILES, RANKS
from vision.court._arrays import Flags, Levels, Numbers, Points, lengths
from vision.court._lens import FLAT_CELL, FLAT_ORIGIN, FLAT_SCALE
from vision.kit import court_format

CELLS = court_format.DOTTED_CELLS
PRINTED = np.array([court_format.centre_of(cell) for cell in CELLS])

_MIDDLE = np.array([court_format.WIDTH, court_format.HEIGHT]) / 2
_SHEET = (PRINTED > _MIDDLE) @ (1, 2)
_RING = np.array([(5, 0), (4, 4), (0, 5), (-4, 4), (-5, 0), (-4, -4), (0, -5), (4, -4)])  # pixels
_SEARCH = 14  # pixels each way, which keeps clear of the crossings of the grid
_FAINTEST = 0.06
_FIXED_POINT = 1000  # short integers make the search twice as quick


@dataclass(frozen=True)
class Dots:
    """Every array runs along `CELLS`. A dot that shows as well as most has a strength of 1."""

    spots: Points  # where each dot is, or would be seen, in the flat view's mm
    is_found: Flags
    contrast: float  # of a typical dot, as a difference of log brightness
    whole: Numbers  # its strength when paper must show all round it
    half: Numbers  # its strength when something may stand right beside it


def find_dots(levels: Levels, trusted: Flags) -> Dots:
    """The dots in a flat view of log brightness. Only `trusted` ones are looked for."""
    smooth = np.asarray(cv2.GaussianBlur(levels, (5, 5), 0.9), np.float32)
    response = _dot_response(smooth)
    peaks, heights = _peaks(response)
    contrast = max(_FAINTEST, float(np.percentile(heights[trusted], 70))) if trusted.any() else 1.0
    spots, is_found = _fit_sheets(peaks, trusted & (heights > 0.5 * contrast))
    if is_found.any():
        contrast = float(np.median(heights[is_found]))
    whole, half = _strengths(smooth, spots)
    usual = _usual_nearby(whole).clip(0.4 * contrast, contrast)
    return Dots(spots, is_found, contrast, whole / usual, half / usual)


def _usual_nearby(strengths: Numbers) -> Numbers:
    """What the better dots around each one reach, since glare pales a whole patch of them."""
    grid = np.pad(strengths.reshape(FILES + 2, RANKS + 2), 2, mode="reflect")
    blocks = np.lib.stride_tricks.sliding_window_view(grid, (5, 5)).reshape(len(strengths), -1)
    return np.asarray(np.sort(blocks)[:, -8])


def _dot_response(smooth: Levels) -> NDArray[np.int16]:
    """How much darker each pixel is than both its sides, every way: no line or shadow's edge is."""
    padded = np.pad((smooth * _FIXED_POINT).astype(np.int16), 5, mode="edge")
    height, width = smooth.shape
    around = [padded[5 + y : 5 + y + height, 5 + x : 5 + x + width] for x, y in _RING]
    darkest = around[0] + around[4]
    for way in (1, 2, 3):
        np.minimum(darkest, around[way] + around[way + 4], out=darkest)
    return np.asarray(darkest - 2 * padded[5:-5, 5:-5], np.int16)


def _peaks(response: NDArray[np.int16]) -> tuple[Points, Numbers]:
    side = 2 * _SEARCH + 1
    xs, ys = (np.round((PRINTED - FLAT_ORIGIN) * FLAT_SCALE).astype(int) - _SEARCH).T
    windows = np.lib.stride_tricks.sliding_window_view(response, (side, side))[ys, xs]
    down, across = np.divmod(windows.reshape(len(xs), -1).argmax(axis=1), side)
    peaks = PRINTED + (np.column_stack([across, down]) - _SEARCH) / FLAT_SCALE
    return peaks, windows.max(axis=(1, 2)) / (2 * _FIXED_POINT)


def _fit_sheets(peaks: Points, is_strong: Flags) -> tuple[Points, Flags]:
    """A smooth shift for each quarter of the court, which may be a sheet of its own."""
    spots, is_found = PRINTED.copy(), np.zeros(len(PRINTED), bool)
    stiffness = np.diag([0.01, 0.05, 0.05, 0.5, 0.5, 0.5])
    for sheet in range(4):
        on_sheet = sheet == _SHEET
        x, y = ((PRINTED[on_sheet] - PRINTED[on_sheet].mean(axis=0)) / 100).T
        terms = np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])
        shifts, strong = (peaks - PRINTED)[on_sheet], is_strong[on_sheet]
        fitted = np.median(shifts[strong], axis=0) if strong.any() else np.zeros(2)
        for tolerance in (6, 3, 1.5):
            used = strong & (lengths(shifts - fitted) < tolerance)
            normal = terms[used].T @ terms[used] + stiffness
            fitted = terms @ np.linalg.solve(normal, terms[used].T @ shifts[used])
        spots[on_sheet] += fitted
        is_found[on_sheet] = strong & (lengths(shifts - fitted) < 1.5)
    return spots, is_found


def _strengths(smooth: Levels, spots: Points) -> tuple[Numbers, Numbers]:
    nudges = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
    centres = np.round((spots - FLAT_ORIGIN) * FLAT_SCALE).astype(int)
    centres = centres.clip(FLAT_CELL // 2, np.array(smooth.shape[::-1]) - FLAT_CELL // 2)
    tried = centres[:, None] + nudges
    around = tried[:, :, None] + _RING
    rise = smooth[around[..., 1], around[..., 0]] - smooth[tried[..., 1], tried[..., 0]][..., None]
    whole = ((rise[..., :4] + rise[..., 4:]) / 2).min(axis=-1).max(axis=-1)
    half = np.min([np.roll(rise, way, axis=-1) for way in range(5)], axis=0).max(axis=(1, 2))
    return whole.astype(float), np.maximum(whole, half).astype(float)
