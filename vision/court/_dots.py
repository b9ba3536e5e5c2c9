"""The dots at the cells' centres. They pin down each sheet, and prove their cells empty."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import FILES, RANKS
from vision.court._arrays import Flags, Levels, Numbers, Pixels, Points, lengths
from vision.court._changes import Box
from vision.court._flat import FlatView
from vision.court._lens import FLAT_CELL, FLAT_ORIGIN, FLAT_SCALE
from vision.kit import court_format

CELLS = court_format.DOTTED_CELLS
PRINTED = np.array([court_format.centre_of(cell) for cell in CELLS])

_MIDDLE = np.array([court_format.WIDTH, court_format.HEIGHT]) / 2
_SHEET = (PRINTED > _MIDDLE) @ (1, 2)
_ON_SHEET = np.arange(4)[:, None] == _SHEET
_RING = np.array([(5, 0), (4, 4), (0, 5), (-4, 4), (-5, 0), (-4, -4), (0, -5), (4, -4)])  # pixels
_SEARCH = 14  # pixels each way, which keeps clear of the crossings of the grid
_PIXELS = np.round((PRINTED - FLAT_ORIGIN) * FLAT_SCALE).astype(int)
_NUDGES = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
_TILE = 24  # pixels each way: the search, the ring and the blur, and a little more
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
    shifts: Points  # from where it is printed to the likeliest dot nearby
    heights: Numbers  # that one's contrast
    depths: Numbers  # two rows: `whole` and `half`, as differences of log brightness


def find_dots(levels: Levels, trusted: Flags) -> Dots:
    """The dots in a flat view of log brightness. Only `trusted` ones are looked for."""
    smooth = _smooth(levels)
    shifts, heights = _peaks(smooth, _PIXELS)
    fit = _fit(shifts, heights, trusted)
    last = np.array(smooth.shape[::-1]) - FLAT_CELL // 2
    depths = _depths(smooth, _pixels(fit.spots).clip(FLAT_CELL // 2, last))
    return _dots(fit, shifts, heights, depths)


def find_dots_again(view: FlatView, earlier: Dots, boxes: list[Box]) -> Dots:
    """As `find_dots`, measuring only those in the boxes: the others have not changed."""
    chosen = np.flatnonzero(np.any([box.holds(_PIXELS) for box in boxes], axis=0))
    if not len(chosen):
        return earlier
    shifts, heights, depths = earlier.shifts.copy(), earlier.heights.copy(), earlier.depths.copy()
    side = 2 * _TILE + 1
    smooth = _smooth(view.tiles(_PIXELS[chosen] - _TILE, side))
    middles = _TILE + np.outer(np.arange(len(chosen)), (0, side))
    shifts[chosen], heights[chosen] = _peaks(smooth, middles)
    fit = _fit(shifts, heights, np.ones(len(PRINTED), bool))
    aside = (_pixels(fit.spots) - _PIXELS)[chosen].clip(-_SEARCH, _SEARCH)
    depths[:, chosen] = _depths(smooth, middles + aside)
    return _dots(fit, shifts, heights, depths)


class _Fit(NamedTuple):
    spots: Points
    is_found: Flags
    contrast: float


def _fit(shifts: Points, heights: Numbers, trusted: Flags) -> _Fit:
    contrast = max(_FAINTEST, float(np.percentile(heights[trusted], 70))) if trusted.any() else 1.0
    spots, is_found = _fit_sheets(shifts, trusted & (heights > 0.5 * contrast))
    return _Fit(
        spots, is_found, float(np.median(heights[is_found])) if is_found.any() else contrast
    )


def _dots(fit: _Fit, shifts: Points, heights: Numbers, depths: Numbers) -> Dots:
    whole, half = depths / _usual_nearby(depths[0]).clip(0.4 * fit.contrast, fit.contrast)
    return Dots(*fit, whole, half, shifts, heights, depths)


def _pixels(spots: Points) -> Pixels:
    return np.asarray(np.round((spots - FLAT_ORIGIN) * FLAT_SCALE), int)


def _smooth(levels: Levels) -> Levels:
    return np.asarray(cv2.GaussianBlur(levels, (5, 5), 0.9), np.float32)


def _usual_nearby(strengths: Numbers) -> Numbers:
    """What the better dots around each one reach, since glare pales a whole patch of them."""
    return np.asarray(np.sort(strengths[_neighbours()])[:, -8])


@cache
def _neighbours() -> NDArray[np.int_]:
    """For each dot, the five by five around it."""
    grid = np.pad(np.arange(len(CELLS)).reshape(FILES + 2, RANKS + 2), 2, mode="reflect")
    return np.lib.stride_tricks.sliding_window_view(grid, (5, 5)).reshape(len(CELLS), -1)


def _dot_response(smooth: Levels) -> NDArray[np.int16]:
    """How much darker each pixel is than both its sides, every way: no line or shadow's edge is.

    It means nothing within the ring's reach of an edge, since the rows are taken as one long one.
    """
    levels = (smooth * _FIXED_POINT).astype(np.int16).ravel()
    steps = _RING[:4] @ (1, smooth.shape[1])
    reach, response = steps.max(), np.zeros_like(levels)

    def aside(step: int) -> NDArray[np.int16]:
        return levels[reach + step : len(levels) - reach + step]

    darkest = np.add(aside(steps[0]), aside(-steps[0]), out=response[reach:-reach])
    for step in steps[1:]:
        np.minimum(darkest, aside(step) + aside(-step), out=darkest)
    darkest -= 2 * aside(0)
    return response.reshape(smooth.shape)


def _peaks(smooth: Levels, middles: Pixels) -> tuple[Points, Numbers]:
    """How far from each middle the likeliest dot is, in mm, and its contrast."""
    margin, side = _SEARCH + _RING.max(), 2 * _SEARCH + 1
    low, high = middles.min(axis=0) - margin, middles.max(axis=0) + margin + 1
    response = _dot_response(smooth[low[1] : high[1], low[0] : high[0]])
    xs, ys = (middles - low - _SEARCH).T
    windows = np.lib.stride_tricks.sliding_window_view(response, (side, side))[ys, xs]
    down, across = np.divmod(windows.reshape(len(xs), -1).argmax(axis=1), side)
    shifts = (np.column_stack([across, down]) - _SEARCH) / FLAT_SCALE
    return shifts, response[ys + down, xs + across] / (2 * _FIXED_POINT)


def _fit_sheets(shifts: Points, is_strong: Flags) -> tuple[Points, Flags]:
    """A smooth shift for each quarter of the court, which may be a sheet of its own."""
    stiffness, terms = np.diag([0.01, 0.05, 0.05, 0.5, 0.5, 0.5]), _sheet_terms()
    fitted = np.zeros_like(PRINTED)
    for on_sheet in _ON_SHEET:
        if (strong := is_strong & on_sheet).any():
            fitted[on_sheet] = np.median(shifts[strong], axis=0)
    for tolerance in (6, 3, 1.5):
        used = terms.transpose(0, 2, 1) * (is_strong & (lengths(shifts - fitted) < tolerance))
        fitted = (terms @ np.linalg.solve(used @ terms + stiffness, used @ shifts)).sum(axis=0)
    return PRINTED + fitted, is_strong & (lengths(shifts - fitted) < 1.5)


@cache
def _sheet_terms() -> Numbers:
    """Of a quadratic over each sheet: sheets x dots x 6, and 0 for the dots of another sheet."""
    middles = np.array([PRINTED[on_sheet].mean(axis=0) for on_sheet in _ON_SHEET])
    x, y = ((PRINTED - middles[_SHEET]) / 100).T
    terms = np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])
    return np.asarray(terms * _ON_SHEET[..., None])


def _depths(smooth: Levels, centres: Pixels) -> Numbers:
    along = 1, smooth.shape[1]
    tried = centres @ along + (_NUDGES @ along)[:, None]
    rise = smooth.take(tried + (_RING @ along)[:, None, None]) - smooth.take(tried)
    whole = ((rise[:4] + rise[4:]) / 2).min(axis=0).max(axis=0)
    wrapped = np.concatenate([rise, rise[:4]])
    half = np.min([wrapped[way : way + len(rise)] for way in range(5)], axis=0).max(axis=(0, 1))
    return np.array([whole, np.maximum(whole, half)], float)
