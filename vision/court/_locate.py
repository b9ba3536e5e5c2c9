"""Finds the printed court in a picture, and lays it flat."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.court._arrays import Flags, Points, lengths
from vision.court._dots import CELLS, PRINTED, Dots, find_dots
from vision.court._flat import FlatView
from vision.court._lens import (
    CORNER_CELLS,
    CORNER_SPOTS,
    FLAT_ORIGIN,
    FLAT_SCALE,
    FLAT_SIZE,
    Lens,
    fit_lens,
)
from vision.court._markers import Markers
from vision.court._picture import Picture, greyed, log_levels
from vision.kit import court_format
from vision.sighting import Corners

_FEWEST_DOTS = 30
_CORNER_DOTS = [CELLS.index(cell) for cell in CORNER_CELLS]


@dataclass(frozen=True)
class FlatCourt:
    view: FlatView
    dots: Dots

    @property
    def lens(self) -> Lens:
        return self.view.lens

    @property
    def corners(self) -> Points:
        return self.lens.pixels(self.dots.spots[_CORNER_DOTS])


def find_court(
    picture: Picture, markers: Markers | None, corners: Corners | None = None
) -> FlatCourt | None:
    """The court by its markers or, where too few show, from the centres of its corner cells."""
    court = None
    if markers:
        court = _grow(picture, markers.printed.reshape(-1, 2), markers.seen.reshape(-1, 2))
    if court is None and corners is not None:
        court = _grow(picture, CORNER_SPOTS, picture.from_frame(corners))
    return court


def find_court_again(picture: Picture, lens: Lens) -> FlatCourt | None:
    """The court, if it still lies where this lens has it. That is quicker than `find_court`."""
    court = _lay_flat(picture, lens)
    return court if is_in_place(court) else None


def is_in_place(court: FlatCourt) -> bool:
    """Whether it lies where its lens has it."""
    is_there = court.dots.is_found.sum() >= _FEWEST_DOTS and _has_a_marker_in_place(court)
    return bool(is_there and np.median(lengths(court.dots.spots - PRINTED)) < 3.5)


def _grow(picture: Picture, points: Points, pixels: Points) -> FlatCourt | None:
    """Fit a lens to a few known points, then to the dots, working outwards from those points."""
    is_surrounded = cv2.contourArea(cv2.convexHull(points.astype(np.float32))) > 90_000
    distance = lengths(PRINTED[:, None] - points).min(axis=1)
    lens = fit_lens(points, pixels, picture.size, bends=is_surrounded and len(points) >= 24)
    reaches = [45, 80, 130, 200, 300, np.inf]
    if is_surrounded:
        reaches = [np.inf] if len(points) > 4 else [80, 160, np.inf]
    for reach in reaches:
        dots = find_dots(log_levels(lens.flatten(picture.grey)), distance < reach)
        known = np.vstack([points, PRINTED[dots.is_found]])
        seen = np.vstack([pixels, lens.pixels(dots.spots)[dots.is_found]])
        lens = fit_lens(known, seen, picture.size, bends=reach > 100 and len(known) > 40)
    court = _lay_flat(picture, lens)
    return court if court.dots.is_found.sum() >= _FEWEST_DOTS else None


def _lay_flat(picture: Picture, lens: Lens) -> FlatCourt:
    dots = find_dots(log_levels(lens.flatten(picture.grey)), np.ones(len(PRINTED), bool))
    return FlatCourt(FlatView(picture, lens), dots)


def _has_a_marker_in_place(court: FlatCourt) -> bool:
    """Dots alone look the same when the court has slid by a cell, or been turned round."""
    for nearest, printed, is_white in _marker_bits():
        bits = printed + court.dots.spots[nearest] - PRINTED[nearest]
        pixels = np.round((bits - FLAT_ORIGIN) * FLAT_SCALE).astype(int)
        xs, ys = pixels.clip(0, np.array(FLAT_SIZE) - 1).T
        seen = greyed(court.view.part(ys[None], xs[None]))[0]
        if seen[is_white].min() > np.sort(seen[~is_white])[-2]:
            return True
    return False


@cache
def _marker_bits() -> list[tuple[int, Points, Flags]]:
    """For each marker: the nearest dot, where its bits are printed, and which are white."""
    steps = (np.arange(6) - 2.5) * court_format.MARKER / 6
    offsets = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
    return [
        (
            int(lengths(PRINTED - centre).argmin()),
            offsets + centre,
            np.pad(court_format.marker_bits(marker), 1).ravel() == 1,
        )
        for marker, centre in enumerate(court_format.MARKER_CENTRES)
    ]
