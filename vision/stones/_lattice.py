"""Grows lattices from the points that the finder network marks in a picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.stones._grid import Grid, corner_places, places
from vision.stones._networks import FINDER_STRIDE, Array

_LEAST_HEAT = 0.2
_MOST_PEAKS = 1200
_LEAST_POINTS = 24
_LEAST_LINES = 4
_SEEDS = 8
_TOLERANCE = 0.3  # cells
_REACH = 22  # cells from the seed: farther than any board goes
_AROUND = places(3, 3, first=-1).reshape(-1, 2)
_SHEARS = np.array(
    [np.eye(2), *(one for k in (1, -1, 2, -2) for one in ([[1, k], [0, 1]], [[1, 0], [k, 1]]))]
)


@dataclass(frozen=True)
class Lattice:
    """Points in rows and columns, which may fall short of the board's edges or run past them."""

    grid: Grid
    columns: int
    rows: int
    strays: int  # the finder's other marks in the picture

    @cached_property
    def outline(self) -> Array:
        corners = corner_places(2) * (self.columns - 1, self.rows - 1)
        return cv2.convexHull(self.grid.pixels(corners).astype(np.float32))[:, 0]

    @property
    def middle(self) -> Array:
        return self.grid.pixels(np.array([self.columns - 1, self.rows - 1]) / 2)

    @property
    def area(self) -> float:
        return cv2.contourArea(self.outline)


def _peaks(heat: Array) -> tuple[Array, Array]:
    """The pixels of the hottest spots, and their heat."""
    is_peak = (heat >= cv2.dilate(heat, np.ones((3, 3)))) & (heat > _LEAST_HEAT)
    rows, columns = np.divmod(np.flatnonzero(is_peak), heat.shape[1])
    best = np.argsort(-heat[rows, columns])[:_MOST_PEAKS]
    rows, columns = rows[best], columns[best]
    dx, dy = _AROUND.astype(int).T + 1
    around = np.pad(heat, 1)[rows[:, None] + dy, columns[:, None] + dx] ** 1.5
    spots = np.stack([columns, rows], 1) + around @ _AROUND / around.sum(1, keepdims=True)
    return spots * FINDER_STRIDE, heat[rows, columns]


def _seeds(spots: Array, heat: Array) -> Iterator[tuple[int, Array, Array]]:
    """Spots amid regular neighbours, the most regular first; those neighbours, and their places."""
    points = (spots[:, 0] + 1j * spots[:, 1]).astype(np.complex64)
    gaps = abs(points[:, None] - points)
    nearest = np.argpartition(gaps, 15, axis=1)[:, :15]
    nearest = np.take_along_axis(nearest, np.take_along_axis(gaps, nearest, 1).argsort(1), 1)
    steps = points[nearest[:, 1:]] - points[:, None]
    across = steps[:, 0]
    apart = abs(np.sin(np.angle(steps / across[:, None]))) > 0.55
    down = steps[np.arange(len(steps)), apart.argmax(1)]
    expected = across[:, None] * _AROUND[:, 0] + down[:, None] * _AROUND[:, 1]
    misses = abs(expected[:, :, None] - (points[nearest] - points[:, None])[:, None])
    found = np.take_along_axis(nearest, misses.argmin(2), 1)
    misses = misses.min(2) / abs(across)[:, None]
    merit = (np.maximum(1 - misses / 0.45, 0) * heat[found]).sum(1) * apart.any(1)
    fits = misses < 0.35
    merit *= fits.sum(1) >= 7
    for seed in np.argsort(-merit)[: np.count_nonzero(merit)]:
        yield int(seed), found[seed][fits[seed]], _AROUND[fits[seed]]


def _grow(grid: Grid, spots: Array, heat: Array) -> tuple[Array, Array]:
    """Take in ring after ring of spots. Returns which spots were taken, and their places."""
    reached = np.zeros((2 * _REACH + 1,) * 2, np.uint8)
    reached[_REACH - 1 : _REACH + 2, _REACH - 1 : _REACH + 2] = 1
    taken, at = np.zeros(0, int), np.zeros((0, 2))
    for _ in range(_REACH):
        exact = grid.places(spots)
        whole = exact.round()
        misses = np.hypot(*(exact - whole).T)
        close = np.flatnonzero((misses < _TOLERANCE) & (np.maximum(*abs(whole).T) <= _REACH))
        x, y = whole[close].astype(int).T + _REACH
        near = cv2.dilate(reached, np.ones((5, 5) if len(taken) > 40 else (3, 3)))[y, x] > 0
        if near.sum() <= max(len(taken), 5):
            break
        taken, at = close[near], whole[close[near]]
        reached[y[near], x[near]] = 1
        grid = Grid.through(at, spots[taken], heat[taken] * (1.1 - misses[taken] / _TOLERANCE))
    return taken, at


def _unsheared(at: Array) -> Array:
    """Seen aslant, a diagonal may be a point's nearest neighbour: find the true lines."""
    for _ in range(2):
        at = at @ _SHEARS[(_SHEARS.mT @ at.T).std(-1).prod(-1).argmin()]
    return at


def _short_of_gaps(at: Array) -> Array:
    """Which places no nearly empty line parts from the seed, as one parts two boards."""
    kept = np.ones(len(at), bool)
    if np.ptp(np.ptp(at, axis=0)) < 3:  # square, as one board is
        return kept
    for along in at.astype(int).T:
        counts = np.bincount(along - along.min())
        gaps = np.flatnonzero(counts <= counts.max() / 5) + along.min()
        kept &= along > gaps[gaps < -1].max(initial=along.min() - 1)
        kept &= along < gaps[gaps > 1].min(initial=along.max() + 1)
    return kept


def _lattice(at: Array, spots: Array, heat: Array, strays: int) -> Lattice:
    if np.linalg.det(Grid.through(at, spots).steps(at.mean(0))) < 0:
        at = at[:, ::-1]
    ordered = np.sort(at, axis=0)
    low, high = ordered[2], ordered[-3]  # a stray spot or two make no line
    inside = ((at >= low) & (at <= high)).all(1)
    columns, rows = (high - low + 1).astype(int)
    grid = Grid.through(at[inside] - low, spots[inside], heat[inside])
    return Lattice(grid, columns, rows, strays)


def lattices(heat_map: Array) -> list[Lattice]:
    """The lattices in a heat map, the fullest first."""
    spots, heat = _peaks(heat_map)
    if len(spots) < _LEAST_POINTS:
        return []
    grown: list[tuple[Array, Array]] = []
    free = np.ones(len(spots), bool)
    for seed, neighbours, around in _seeds(spots, heat):
        if free[seed]:
            taken, at = _grow(Grid.through(around, spots[neighbours]), spots, heat)
            if len(taken) >= _LEAST_POINTS:
                at = _unsheared(at)
                kept = _short_of_gaps(at)
                taken, at = taken[kept], at[kept]
            grown.append((taken, at))
            free[taken] = False
            if len(grown) == _SEEDS or heat[free].sum() < _LEAST_POINTS / 2:
                break
    grown.sort(key=lambda lattice: -heat[lattice[0]].sum())
    full = [
        _lattice(at, spots[of], heat[of], len(spots) - len(of))
        for of, at in grown
        if len(of) >= _LEAST_POINTS
    ]
    return [one for one in full if min(one.columns, one.rows) >= _LEAST_LINES]
