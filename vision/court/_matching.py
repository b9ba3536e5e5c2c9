"""Correlates the flat view with the printed faces, turned every way."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import BALL
from vision.court._arrays import Flags, Levels, Numbers, Points
from vision.court._lens import FLAT_ORIGIN, FLAT_SCALE
from vision.court._locate import FlatCourt, log_levels
from vision.kit import draw_piece, rasterise

_ART_SCALE = 3 * FLAT_SCALE
# Lines and dots can line up like a faint face. A real one is printed as boldly as the dots are.
_GAIN_PER_DOT_CONTRAST = 0.85


@dataclass(frozen=True)
class Stencils:
    """A face for each name at each turn, as rows of pixels at `scale` pixels per mm."""

    names: tuple[str, ...]
    scale: float
    disc: Flags  # which pixels of a square patch belong to the face
    rows: Levels  # each with a mean of 0, in log brightness


@cache
def stencils(names: tuple[str, ...], scale: float, turns: int, blur: float) -> Stencils:
    """`blur` is in mm: what the camera and the search's own coarseness take away."""
    radius = (draw_piece(names[0]).width / 2 - 0.7) * scale
    reach = int(radius)
    steps = np.arange(-reach, reach + 1)
    disc = np.hypot(steps, steps[:, None]) <= radius
    offsets = (steps + 1j * steps[:, None])[disc] * _ART_SCALE / scale
    period = np.pi if names == (BALL,) else 2 * np.pi  # the ball is the same upside down
    turned = offsets * np.exp(1j * period * np.arange(turns) / turns)[:, None]
    faces = []
    for name in names:
        art = log_levels(np.asarray(cv2.GaussianBlur(_art(name), (0, 0), blur * _ART_SCALE)))
        xs, ys = (
            np.float32((len(art) - 1) / 2) + p.astype("f") for p in (turned.real, turned.imag)
        )
        faces.append(cv2.remap(art, xs, ys, cv2.INTER_LINEAR))
    rows = np.vstack(faces).astype(np.float32)
    rows -= rows.mean(axis=1, keepdims=True)
    return Stencils(names, scale, disc, rows)


@cache
def _art(name: str) -> NDArray[np.uint8]:
    """The face in grey, on something darker than paper, as a shadow or a cap's edge is."""
    drawing = draw_piece(name)
    side = round(drawing.width * _ART_SCALE)
    grey = cv2.cvtColor(rasterise(drawing, side / drawing.width), cv2.COLOR_BGR2GRAY)
    steps = np.arange(side) - (side - 1) / 2
    grey[np.hypot(steps, steps[:, None]) > side / 2] = 170
    return np.pad(grey.astype(np.uint8), 6, constant_values=170)


class Canvas:
    """The flat view, `shrink` times its size."""

    def __init__(self, court: FlatCourt, shrink: float) -> None:
        scale = shrink * FLAT_SCALE
        self._least_gain = _GAIN_PER_DOT_CONTRAST * court.dots.contrast
        small = cv2.resize(court.levels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        self.levels, self.scale = np.asarray(small, np.float32), scale
        self._origin = FLAT_ORIGIN + 0.5 / scale - 0.5 / FLAT_SCALE

    def points(self, region: Flags) -> Points:
        """The mm of every pixel that is set."""
        ys, xs = np.divmod(np.flatnonzero(region), region.shape[1])
        return np.asarray(np.column_stack([xs, ys]) / self.scale + self._origin)

    def around(self, centre: Points, radius: float) -> Points:
        """The mm of every pixel within `radius` mm of the one nearest `centre`."""
        steps = np.arange(-int(radius * self.scale), int(radius * self.scale) + 1)
        offsets = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
        offsets = offsets[np.hypot(*offsets.T) <= radius * self.scale]
        return np.asarray((self._pixels(centre) + offsets) / self.scale + self._origin)

    def region(self, capsules: list[tuple[Points, Points, float]]) -> Flags:
        """The pixels within a radius of any of these segments: start, end, radius."""
        region = np.zeros(self.levels.shape, np.uint8)
        for start, end, radius in capsules:
            first, last = (tuple(self._pixels(point, 16).tolist()) for point in (start, end))
            cv2.line(region, first, last, 1, max(1, round(2 * radius * self.scale) - 1), shift=4)
        return region.astype(bool)

    def scores(self, points: Points, faces: Stencils, ignored: Flags | None = None) -> Numbers:
        """Points x names: the correlation of each face, at its best turn, centred on each point."""
        patches = self._patches(self.levels, points, faces)
        energy = (faces.rows**2).sum(axis=1)
        if ignored is None:
            patches -= patches.mean(axis=1, keepdims=True)
        else:
            weights = 1 - self._patches(ignored, points, faces)
            count = weights.sum(axis=1, keepdims=True) + 1e-3
            patches = weights * (patches - (weights * patches).sum(axis=1, keepdims=True) / count)
            shown = weights @ (faces.rows**2).T - (weights @ faces.rows.T) ** 2 / count
            # A sliver of a face matches anything, so too little of its pattern counts against it.
            energy = np.maximum(shown, 0.08 * energy)
        spread = np.einsum("ij,ij->i", patches, patches)[:, None]
        scores = patches @ faces.rows.T
        scores /= np.sqrt(energy * np.maximum(spread, self._least_gain**2 * energy))
        turns = len(faces.rows) // len(faces.names)
        return np.asarray(scores.reshape(len(points), len(faces.names), turns).max(axis=2), float)

    def _pixels(self, points: Points, fineness: int = 1) -> NDArray[np.int64]:
        return np.asarray(np.round((points - self._origin) * self.scale * fineness), np.int64)

    def _patches(self, picture: Levels | Flags, points: Points, faces: Stencils) -> Levels:
        windows = np.lib.stride_tricks.sliding_window_view(picture, faces.disc.shape)
        corners = self._pixels(points) - len(faces.disc) // 2
        xs, ys = corners.clip(0, (windows.shape[1] - 1, windows.shape[0] - 1)).T
        squares = windows[ys, xs].reshape(len(points), faces.disc.size)
        return np.asarray(squares.compress(faces.disc.ravel(), axis=1), np.float32)
