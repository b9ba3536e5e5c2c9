"""Where a board's points are in a picture.

A *place* is (column, row) in cells from the top left point. A grid takes places to pixels through
a homography and a cubic *bend*, which absorbs a wide-angle lens and paper that does not lie flat.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.sighting import Corners
from vision.stones._networks import Array

_TERMS = 10
_STIFFNESS = 0.05 * np.eye(_TERMS)
_NEVER_SINGULAR = 1e-9 * np.eye(8)
_WORTH_BENDING = 0.6  # the share of the squared misses that a bend may leave
_LEAST_TO_BEND = 45  # points


def project(homography: Array, points: Array) -> Array:
    flat = np.asarray(points, float).reshape(-1, 1, 2)
    projected: Array = cv2.perspectiveTransform(flat, homography).reshape(np.shape(points))
    return projected


def similarity(scale: float, x: float = 0, y: float = 0) -> Array:
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]], float)


def places(columns: int, rows: int, first: int = 0) -> Array:
    """Every place of a block, indexed [row, column]."""
    block = np.empty((rows, columns, 2))
    block[..., 0] = np.arange(first, first + columns)
    block[..., 1] = np.arange(first, first + rows)[:, None]
    return block


def bounds(points: Array) -> tuple[Array, Array]:
    """The least and the greatest of each coordinate. NumPy is slow to reduce across pairs."""
    coordinates = points.reshape(-1, 2).T.copy()
    return coordinates.min(1), coordinates.max(1)


def corner_places(lines: int) -> Array:
    last = lines - 1
    return np.array([(0, 0), (last, 0), (last, last), (0, last)], float)


def is_mirrored(corners: Array) -> bool:
    """Whether they run anticlockwise in the picture."""
    return cv2.contourArea(corners.astype(np.float32), oriented=True) < 0


def _monomials(units: Array) -> Array:
    """A row each for 1, x, y, xx, xy, yy, xxx, xxy, xyy and yyy."""
    terms = np.empty((_TERMS, units.size // 2))
    # Far outside the points that it was fitted to, a cubic would run wild.
    terms[0], terms[1:3] = 1, np.minimum(np.maximum(units, -1.5), 1.5).reshape(-1, 2).T
    x, y = terms[1:3]
    terms[3:5], terms[5] = terms[1:3] * x, y * y
    terms[6:9], terms[9] = terms[3:6] * x, terms[5] * y
    return terms


def _bending(units: Array, bend: Array) -> Array:
    return np.reshape(_monomials(units).T @ bend, units.shape)


def _to_unit(low: Array, high: Array) -> Array:
    (left, top), (right, bottom) = low.tolist(), high.tolist()
    scale = 2 / max(right - left, bottom - top, 1e-6)
    return similarity(scale, -(left + right) / 2 * scale, -(top + bottom) / 2 * scale)


def _homography(units: Array, pixels: Array, weights: Array, perspective: bool = True) -> Array:
    to_unit = _to_unit(*bounds(pixels))
    terms = np.zeros((9, 2, len(units)))  # of the eight unknowns, and then what they must add up to
    terms[:2, 0] = terms[3:5, 1] = units.T
    terms[2, 0] = terms[5, 1] = 1
    terms[8] = project(to_unit, pixels).T
    if perspective:
        terms[6:8] = -terms[8] * terms[:2, :1]
    sums = (terms[:8] * weights).reshape(8, -1) @ terms.reshape(9, -1).T
    solved = np.ones(9)
    solved[:8] = np.linalg.solve(sums[:, :8] + _NEVER_SINGULAR, sums[:, 8])
    homography: Array = _inverse(to_unit) @ solved.reshape(3, 3)
    return homography


def _bend(units: Array, misses: Array, weights: Array) -> Array:
    """None unless it explains much: else a crowd of stones, seen aslant, would bend the grid."""
    flat = np.zeros((_TERMS, 2))
    if len(units) < _LEAST_TO_BEND:
        return flat
    terms = _monomials(units)
    weighted = terms * weights
    bend: Array = np.linalg.solve(weighted @ terms.T + _STIFFNESS, weighted @ misses)
    before, after = (float((weights @ left**2).sum()) for left in (misses, misses - terms.T @ bend))
    return bend if after < _WORTH_BENDING * before else flat


def _inverse(matrix: Array) -> Array:
    return cv2.invert(matrix)[1]  # zeros for a collapsed grid, where NumPy would raise


@dataclass(frozen=True)
class Grid:
    to_unit: Array  # places to the square from -1 to 1, in which the bend is written
    bend: Array
    homography: Array

    @staticmethod
    def through(at: Array, pixels: Array, weights: Array | None = None) -> "Grid":
        """The grid that puts the places `at` nearest to `pixels`: the stiffer, the fewer."""
        weights = np.ones(len(at)) if weights is None else weights
        low, high = bounds(at)
        to_unit = _to_unit(low, high)
        units = project(to_unit, at)
        homography = _homography(units, pixels, weights, perspective=min(high - low) > 3)
        misses = project(_inverse(homography), pixels) - units
        return Grid(to_unit, _bend(units, misses, weights), homography)

    def pixels(self, at: Array) -> Array:
        return project(self.homography, self._bent(at))

    def places(self, pixels: Array) -> Array:
        bent = project(_inverse(self.homography), pixels)
        if not self.bend.any():
            return project(_inverse(self.to_unit), bent)
        units = bent - _bending(bent, self.bend)
        return project(_inverse(self.to_unit), bent - _bending(units, self.bend))

    def moved(self, at: Array, pixels: Array) -> "Grid":
        """The same bend under a new homography, which a part of the board is enough to fix."""
        return replace(self, homography=_homography(self._bent(at), pixels, np.ones(len(at))))

    def renamed(self, new_to_old: Array) -> "Grid":
        return replace(self, to_unit=self.to_unit @ new_to_old)

    def shifted(self, column: float, row: float) -> "Grid":
        """With this place as its first."""
        return self.renamed(similarity(1, column, row))

    def turned(self, lines: int, quarters: int) -> "Grid":
        """Renamed as `np.rot90` turns a table of its points."""
        quarter = np.array([[0, -1, lines - 1], [1, 0, 0], [0, 0, 1]], float)
        return self.renamed(np.linalg.matrix_power(quarter, quarters % 4))

    def flipped(self, lines: int) -> "Grid":
        """Mirrored in the diagonal from the bottom left to the top right."""
        return self.renamed(np.array([[0, -1, lines - 1], [-1, 0, lines - 1], [0, 0, 1]], float))

    def seen_through(self, warp: Array) -> "Grid":
        """In a picture that was scaled or cropped by `warp`."""
        return replace(self, homography=warp @ self.homography)

    def steps(self, at: Array) -> Array:
        """The pixels from a place to the next column, and to the next row."""
        here, *onward = self.pixels(at + np.array([(0, 0), (1, 0), (0, 1)]))
        steps: Array = np.array(onward) - here
        return steps

    def bowing(self, lines: int) -> float:
        """The most cells by which the bend moves a point of the board."""
        at = places(lines, lines)
        return float(abs(project(_inverse(self.to_unit), self._bent(at)) - at).max())

    def corners(self, lines: int) -> Corners:
        if lines not in self._corners:
            a, b, c, d = ((float(x), float(y)) for x, y in self.pixels(corner_places(lines)))
            self._corners[lines] = a, b, c, d
        return self._corners[lines]

    @cached_property
    def _corners(self) -> dict[int, Corners]:
        """Every frame of a video asks for them."""
        return {}

    def _bent(self, at: Array) -> Array:
        units = project(self.to_unit, at)
        bent: Array = units + _bending(units, self.bend) if self.bend.any() else units
        return bent
