"""Finds the printed court in a picture, and lays it flat."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.court._arrays import Flags, Grey, Levels, Points, lengths
from vision.court._dots import CELLS, PRINTED, Dots, find_dots
from vision.court._lens import CORNER_CELLS, CORNER_SPOTS, FLAT_ORIGIN, FLAT_SCALE, Lens, fit_lens
from vision.court._markers import find_markers
from vision.kit import court_format

_LOG = np.log(np.arange(256, dtype=np.float32) + 12)  # the offset keeps dark noise small
_FEWEST_DOTS = 30
_EVERY_DOT = np.ones(len(PRINTED), bool)
_CORNER_DOTS = [CELLS.index(cell) for cell in CORNER_CELLS]


@dataclass(frozen=True)
class FlatCourt:
    lens: Lens
    levels: Levels  # log brightness, in which a shadow only subtracts
    dots: Dots

    @property
    def corners(self) -> Points:
        return self.lens.pixels(self.dots.spots[_CORNER_DOTS])

    @property
    def is_in_view(self) -> Flags:
        pixels = self.lens.pixels(self.dots.spots)
        return np.asarray(((pixels > 4) & (pixels < np.array(self.lens.size) - 5)).all(axis=1))


def log_levels(grey: Grey) -> Levels:
    return np.asarray(cv2.LUT(grey, _LOG), np.float32)


def find_court(grey: Grey, corners: Points | None = None) -> FlatCourt | None:
    """The court by its markers or, where too few show, from the centres of its corner cells."""
    printed, seen = find_markers(grey)
    court = _grow(grey, printed.reshape(-1, 2), seen.reshape(-1, 2)) if len(printed) else None
    if court is None and corners is not None:
        court = _grow(grey, CORNER_SPOTS, corners)
    return court


def find_court_again(grey: Grey, lens: Lens) -> FlatCourt | None:
    """The court, if it still lies where this lens has it. That is quicker than `find_court`."""
    court = _lay_flat(grey, lens, _EVERY_DOT)
    is_there = court.dots.is_found.sum() >= _FEWEST_DOTS and _markers_in_place(court) > 0
    return court if is_there and np.median(lengths(court.dots.spots - PRINTED)) < 3.5 else None


def _grow(grey: Grey, points: Points, pixels: Points) -> FlatCourt | None:
    """Fit a lens to a few known points, then to the dots, working outwards from those points."""
    size = grey.shape[1], grey.shape[0]
    is_surrounded = cv2.contourArea(cv2.convexHull(points.astype(np.float32))) > 90_000
    distance = lengths(PRINTED[:, None] - points).min(axis=1)
    lens = fit_lens(points, pixels, size, bends=is_surrounded and len(points) >= 24)
    reaches = [45, 80, 130, 200, 300, np.inf]
    if is_surrounded:
        reaches = [np.inf] if len(points) > 4 else [80, 160, np.inf]
    for reach in reaches:
        if lens is None:
            return None
        dots = _lay_flat(grey, lens, distance < reach).dots
        known = np.vstack([points, PRINTED[dots.is_found]])
        seen = np.vstack([pixels, lens.pixels(dots.spots)[dots.is_found]])
        lens = fit_lens(known, seen, size, bends=reach > 100 and len(known) > 40)
    court = None if lens is None else _lay_flat(grey, lens, _EVERY_DOT)
    return court if court and court.dots.is_found.sum() >= _FEWEST_DOTS else None


def _lay_flat(grey: Grey, lens: Lens, trusted: Flags) -> FlatCourt:
    levels = log_levels(lens.flatten(grey))
    return FlatCourt(lens, levels, find_dots(levels, trusted))


def _markers_in_place(court: FlatCourt) -> int:
    """Dots alone look the same when the court has slid by a cell, or been turned round."""
    steps = (np.arange(6) - 2.5) * court_format.MARKER / 6
    bit_offsets = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
    count = 0
    for marker, centre in enumerate(court_format.MARKER_CENTRES):
        nearest = lengths(PRINTED - centre).argmin()
        bits = centre + court.dots.spots[nearest] - PRINTED[nearest] + bit_offsets
        xs, ys = np.round((bits - FLAT_ORIGIN) * FLAT_SCALE).astype(int).T
        seen = court.levels[ys.clip(0, len(court.levels) - 1), xs]
        is_white = np.pad(court_format.marker_bits(marker), 1).ravel() == 1
        count += seen[is_white].min() > np.sort(seen[~is_white])[-2]
    return int(count)
