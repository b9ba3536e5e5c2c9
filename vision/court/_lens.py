"""How the court's plane, in mm, maps to a picture's pixels."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import FILES, RANKS
from rules.cells import Cell
from vision.court._arrays import Flags, Levels, Numbers, Points
from vision.kit import court_format

CORNER_CELLS = Cell(0, RANKS - 1), Cell(FILES - 1, RANKS - 1), Cell(FILES - 1, 0), Cell(0, 0)
CORNER_SPOTS = np.array([court_format.centre_of(cell) for cell in CORNER_CELLS])

# The flat view shows the court from straight above, with a cell to spare around the apron.
FLAT_CELL = 36
FLAT_SCALE = FLAT_CELL / court_format.CELL  # pixels per mm
FLAT_SIZE = (FILES + 4) * FLAT_CELL, (RANKS + 4) * FLAT_CELL
FLAT_ORIGIN = np.array([court_format.LEFT, court_format.TOP]) - 2 * court_format.CELL

_MESH = 12  # flat pixels between the points at which the mapping is worked out exactly
_BENDS = np.linspace(-0.48, 0.12, 11)


@dataclass(frozen=True)
class Lens:
    """A homography, then a radial bend: negative for the barrel of a wide-angle lens.

    Between the two, points are measured from the picture's centre, in half diagonals.
    """

    homography: Numbers
    bend: float
    size: tuple[int, int]

    def pixels(self, points: Points) -> Points:
        straight = cv2.perspectiveTransform(points.reshape(1, -1, 2), self.homography)[0]
        reach = (straight**2).sum(axis=1, keepdims=True)
        bent = 2 * straight / (1 + np.sqrt(np.maximum(1 - 4 * self.bend * reach, 0)))
        middle, unit = _frame(self.size)
        return np.asarray(bent * unit + middle).reshape(points.shape)

    def points(self, pixels: Points) -> Points:
        straight = _straighten(pixels.reshape(-1, 2), self.bend, self.size)
        found = cv2.perspectiveTransform(straight[None], np.linalg.inv(self.homography))
        return np.asarray(found, float).reshape(pixels.shape)

    def flatten(self, picture: NDArray[np.uint8], shrink: int = 1) -> NDArray[np.uint8]:
        """The flat view, `shrink` times smaller than `FLAT_SIZE`. What is out of view is black."""
        xs, ys = self.sources(picture.shape[1], shrink)
        return np.asarray(cv2.remap(picture, xs, ys, cv2.INTER_LINEAR))

    def sources(self, width: int, shrink: int = 1) -> list[Levels]:
        """The x and the y of each pixel of that view, in the picture scaled to this width."""
        if (width, shrink) not in self._sources:
            mesh = (self._mesh + 0.5) * np.float32(width / self.size[0]) - 0.5
            size = FLAT_SIZE[0] // shrink, FLAT_SIZE[1] // shrink
            self._sources[width, shrink] = [
                np.asarray(cv2.resize(mesh[..., axis], size), np.float32) for axis in (0, 1)
            ]
        return self._sources[width, shrink]

    def shows(self, points: Points) -> Flags:
        pixels = self.pixels(points)
        return np.asarray(((pixels > 4) & (pixels < np.array(self.size) - 5)).all(axis=1))

    def lean(self, points: Points) -> Points:
        """How far a thing seen at these points seems shifted, for each mm of its height."""
        foot, height = self._stand
        return (points - foot) / height

    @cached_property
    def _sources(self) -> dict[tuple[int, int], list[Levels]]:
        return {}

    @cached_property
    def _mesh(self) -> NDArray[np.float32]:
        xs, ys = (np.arange(0, side, _MESH) + (_MESH - 1) / 2 for side in FLAT_SIZE)
        points = np.dstack(np.meshgrid(xs, ys)) / FLAT_SCALE + FLAT_ORIGIN
        return self.pixels(points).astype(np.float32)

    @cached_property
    def _stand(self) -> tuple[Points, float]:
        """The point under the camera, and the camera's height.

        The focal length is the one that makes the court's axes square and equal. From straight
        above any would do, and then a usual one is taken: only the heights' scale depends on it.
        """
        focals = np.geomspace(0.6, 5, 60)
        poses = self.homography / np.stack([focals, focals, np.ones(60)], axis=1)[..., None]
        stretch = np.linalg.svd(poses[..., :2], compute_uv=False)
        misfit = (np.log(stretch[:, 0] / stretch[:, 1]) / 0.01) ** 2 + np.log(
            focals / 1.35
        ) ** 2 * 6
        best = int(misfit.argmin())
        x, y, shift = poses[best].T / stretch[best].mean()
        camera = -np.linalg.solve(np.column_stack([x, y, np.cross(x, y)]), shift)
        return camera[:2], max(100.0, abs(float(camera[2])))


def fit_lens(points: Points, pixels: Points, size: tuple[int, int], bends: bool) -> Lens:
    """The lens that best takes these points to these pixels."""
    bend = 0.0
    if bends:
        misfits = [_fit_homography(points, pixels, size, bend)[1] for bend in _BENDS]
        best = min(max(int(np.argmin(misfits)), 1), len(_BENDS) - 2)
        before, at, after = misfits[best - 1 : best + 2]
        step = np.clip((before - after) / max(2 * (before + after - 2 * at), 1e-15), -1, 1)
        bend = float(_BENDS[best] + step * (_BENDS[1] - _BENDS[0]))
    return bent_lens(points, pixels, size, bend)


def bent_lens(points: Points, pixels: Points, size: tuple[int, int], bend: float) -> Lens:
    """The lens with this bend that best takes these points to these pixels."""
    return _fit_homography(points, pixels, size, bend)[0]


def _fit_homography(
    points: Points, pixels: Points, size: tuple[int, int], bend: float
) -> tuple[Lens, float]:
    """By linear least squares, which is many times quicker than OpenCV's and as good here."""
    to_unit = np.array([[0.004, 0, -1], [0, 0.004, -0.75], [0, 0, 1]])
    plane = np.column_stack([points, np.ones(len(points))]) @ to_unit.T
    straight = _straighten(pixels, bend, size)
    terms = np.zeros((len(points), 2, 8))
    terms[:, 0, :3] = terms[:, 1, 3:6] = plane
    terms[:, :, 6:] = -straight[:, :, None] * plane[:, None, :2]
    rows = terms.reshape(-1, 8)
    solution = np.linalg.solve(rows.T @ rows + 1e-12 * np.eye(8), rows.T @ straight.ravel())
    lens = Lens(np.append(solution, 1).reshape(3, 3) @ to_unit, bend, size)
    misses = (lens.pixels(points) - pixels) / _frame(size)[1]
    # Sheets that are askew must not pass for a bent lens.
    return lens, float((misses**2).sum(axis=1).mean() + 2e-5 * bend**2)


def _frame(size: tuple[int, int]) -> tuple[Points, float]:
    return (np.array(size) - 1) / 2, float(np.hypot(*size)) / 2


def _straighten(pixels: Points, bend: float, size: tuple[int, int]) -> Points:
    middle, unit = _frame(size)
    bent = (pixels - middle) / unit
    return np.asarray(bent / (1 + bend * (bent**2).sum(axis=1, keepdims=True)))
