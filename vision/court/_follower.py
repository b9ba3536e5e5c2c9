"""Keeps hold of a court that has no markers, by its own lines and what stands on it."""

import math
from functools import cache, cached_property

import cv2
import numpy as np

from rules.basketball.court import FILES, RANKS
from vision.court._arrays import Grey, Levels, Numbers, Points
from vision.court._lens import CORNER_SPOTS, FLAT_CELL, FLAT_ORIGIN, FLAT_SCALE, Lens, bent_lens
from vision.court._picture import Picture, log_levels

_MIDDLE = CORNER_SPOTS.mean(axis=0)
_WIDE = 1.5  # how much more of the table the search sees than the flat view does
_SEARCH_SCALE = FLAT_SCALE / 4 / _WIDE
_COURT = np.s_[31:104, 42:156]  # in the search's view: the court and half a cell around it
_NUDGES, _ALL_ROUND = range(-9, 10, 3), range(-90, 90, 3)  # degrees; reversing is settled apart
_FAIR_FIT = 0.6
_BENDS, _FINER = (0, -0.12, -0.24, -0.36), (-0.04, 0.04)
_WORTH_BENDING = 1.15  # how much more plainly the grid must show than with a straight lens


def lens_at(picture: Picture, corners: Points) -> Lens | None:
    """The lens through these corner cells that makes the grid straight. None if no grid fits."""

    @cache
    def tried(bend: float) -> tuple[Lens, Numbers]:
        lens = bent_lens(CORNER_SPOTS, corners, picture.size, bend)
        return lens, np.array(_depths(lens.flatten(picture.grey)))

    def plainness(bend: float) -> float:
        return float(tried(bend)[1][:, 0].sum()) / (_WORTH_BENDING if bend else 1)

    rough = max(_BENDS, key=plainness)
    lens, depths = tried(max([rough, *(rough + step for step in _FINER)], key=plainness))
    return lens if (depths[:, 0] > 1.5 * depths[:, 1:].max(axis=1)).all() else None


def _depths(grey: Grey) -> list[list[float]]:
    """Each way, how plainly lines repeat in a flat view: once a cell, and then at other pitches."""
    margin = 2 * FLAT_CELL
    detail = cv2.GaussianBlur(_detail(grey, 15).clip(-0.1, 0.1), (0, 0), 1.5)
    profiles = (detail[margin:-margin, margin:-margin].mean(axis=axis) for axis in (0, 1))
    return [
        [_repeating(profile, count + more) for more in (0, -2, -1, 1, 2)]
        for profile, count in zip(profiles, (FILES, RANKS), strict=True)
    ]


def _repeating(profile: Levels, count: int) -> float:
    """The depth of the pattern that comes `count` times, which a few bold lines do not sway."""
    places = np.linspace(0, len(profile), count * FLAT_CELL, endpoint=False)
    folded = np.interp(places, np.arange(len(profile)), profile).reshape(count, FLAT_CELL)
    return float(np.ptp(np.median(folded, axis=0)))


class _Bearings:
    """A lens, with those made from it. Each takes longer to set up than to look through."""

    def __init__(self, lens: Lens) -> None:
        self.lens, self._wide = lens, _moved(lens, _turn(0, _WIDE))

    @cached_property
    def reversed(self) -> "_Bearings":
        return _Bearings(_moved(self.lens, _turn(180)))

    def view(self, small: Grey) -> Levels:
        """The search's view."""
        detail = _detail(self._wide.flatten(small, 4), 9)
        return np.asarray(cv2.GaussianBlur(detail.clip(-0.4, 0.4), (3, 3), 0), np.float32)


class Follower:
    """`lens` is where the court was last seen. It is the same object until the court moves."""

    def __init__(self, picture: Picture, lens: Lens) -> None:
        self._bearings = _Bearings(lens)
        self._first = _trackable(picture, lens)
        inside = np.zeros_like(self._first)
        inside[26:-26, 26:-26] = 1
        features = cv2.goodFeaturesToTrack(self._first, 300, 0.02, 9, mask=inside)
        self._features = np.zeros((0, 1, 2), np.float32) if features is None else features
        self._last = self._bearings.view(_small(picture))[_COURT]

    @property
    def lens(self) -> Lens:
        return self._bearings.lens

    def follow(self, picture: Picture) -> bool:
        """Move `lens` to where the court is now. False if it is not to be found."""
        small, start = _small(picture), Lens(self.lens.homography, self.lens.bend, picture.size)
        if picture.size == self.lens.size:
            view = self._bearings.view(small)
            if self._is_unmoved(picture, small, view):
                self._last = view[_COURT]
                return True
        fit, lens = self._search(small, start, _NUDGES)
        if fit < _FAIR_FIT:
            wider_fit, turned = self._search(small, start, _ALL_ROUND)
            lens = turned if wider_fit > fit + 0.1 else lens
        for _ in range(2):
            refined = self._refine(picture, lens)
            if refined is None:
                return False
            lens = refined
        self._bearings = _Bearings(lens)
        view = self._bearings.view(small)
        if self._is_reversed(small, view):
            reverse = self._bearings.reversed.lens
            self._bearings = _Bearings(self._refine(picture, reverse) or reverse)
            view = self._bearings.view(small)
        if self._likeness(view) > 0.5:  # a view full of arms is no use as a memory
            self._last = view[_COURT]
        return True

    def _is_unmoved(self, picture: Picture, small: Grey, view: Levels) -> bool:
        if self._likeness(view) <= 0.9:  # pieces have moved, or a hand, or the court by a cell
            fit, slide = self._best_slide(view)
            if fit < _FAIR_FIT or slide.any():
                return False
        refined = self._refine(picture, self.lens)
        if refined is None:
            return False
        slips = self.lens.points(refined.pixels(CORNER_SPOTS)) - CORNER_SPOTS
        is_level = bool(np.abs(slips).max() < 0.7)  # mm
        return is_level and not self._is_reversed(small, view)

    def _search(self, small: Grey, lens: Lens, angles: range) -> tuple[float, Lens]:
        """The best slide and turn of the whole court: its grid alone also fits one cell along."""
        best = -1.0, lens
        for angle in angles:
            turned, slide = _moved(lens, _turn(angle)), np.eye(3)
            fit, slide[:2, 2] = self._best_slide(_Bearings(turned).view(small))
            if fit > best[0]:
                best = fit, _moved(turned, slide)
        return best

    def _best_slide(self, view: Levels) -> tuple[float, Points]:
        """How well it fits, and how far it goes in mm."""
        _, fit, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(view, self._last, cv2.TM_CCOEFF_NORMED))
        return fit, np.array([x - _COURT[1].start, y - _COURT[0].start]) / _SEARCH_SCALE

    def _refine(self, picture: Picture, lens: Lens) -> Lens | None:
        """Against the first view, so that small errors never add up."""
        if len(self._features) < 20:
            return None
        found, is_found, _ = cv2.calcOpticalFlowPyrLK(
            self._first, _trackable(picture, lens), self._features, self._features.copy(), None,
            None, (15, 15), 1,
        )  # fmt: skip
        before, after = (
            (2 * pixels[is_found.ravel() == 1] + 0.5) / FLAT_SCALE + FLAT_ORIGIN
            for pixels in (self._features, found)
        )
        if len(before) < 20:
            return None
        move, agrees = cv2.findHomography(before, after, cv2.RANSAC, 1.5)
        if move is None or np.count_nonzero(agrees) < max(15, len(self._features) / 4):
            return None
        return _moved(lens, np.asarray(move, float))

    def _is_reversed(self, small: Grey, view: Levels) -> bool:
        """A court is the same from both ends, so only clear evidence turns it: its pieces'."""
        reverse = self._bearings.reversed.view(small)
        return 1 - self._likeness(reverse) < 0.6 * (1 - self._likeness(view))

    def _likeness(self, view: Levels) -> float:
        return float(cv2.matchTemplate(view[_COURT], self._last, cv2.TM_CCOEFF_NORMED)[0, 0])


def _moved(lens: Lens, move: Numbers) -> Lens:
    return Lens(lens.homography @ move, lens.bend, lens.size)


def _turn(degrees: float, zoom: float = 1) -> Numbers:
    """About the middle of the court."""
    cos, sin = (zoom * wave(math.radians(degrees)) for wave in (math.cos, math.sin))
    move = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    move[:2, 2] = _MIDDLE - move[:2, :2] @ _MIDDLE
    return move


def _small(picture: Picture) -> Grey:
    size = 320, max(1, round(320 * picture.size[1] / picture.size[0]))
    return np.asarray(cv2.resize(picture.grey, size, interpolation=cv2.INTER_AREA), np.uint8)


def _trackable(picture: Picture, lens: Lens) -> Grey:
    half = cv2.resize(lens.flatten(picture.grey), None, fx=0.5, fy=0.5)
    return np.asarray((128 + 250 * _detail(np.asarray(half), 11)).clip(0, 255), np.uint8)


def _detail(grey: Grey, width: int) -> Levels:
    levels = log_levels(grey)
    return np.asarray(levels - cv2.blur(levels, (width, width)), np.float32)
