"""Works out which cell each face stands on.

A face on a bottle cap is seen up to a cell beyond its foot. Its height is unknown, so every height
is given a cost: feet like the middles of cells, a body hides the dots behind it and no others,
its side shows, and the pieces of a set are mostly alike. A cost is roughly minus a log likelihood.
"""

import math
from collections.abc import Sized
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import BALL, PLAYERS
from rules.cells import Cell
from vision.court._arrays import Numbers, Points, distance_to_segment, lengths, ramp
from vision.court._dots import PRINTED
from vision.court._lens import Lens
from vision.court._network import Disc
from vision.kit import court_format

PIECE_RADIUS, BALL_RADIUS = court_format.PIECE / 2, court_format.BALL / 2
UNKNOWN = "unknown"

_HEIGHTS = np.arange(0, 25.0)  # mm
_FAR = 99.0  # a clearance, in mm, that explains nothing
_DOUBT = 1.5  # another cell that costs less than this much more is a rival
_ODD_HEIGHT = 4.0  # the cost of a piece that is not as tall as the rest
_IMPOSSIBLE = 8.0
_ODD = 10.0  # more than any one piece of evidence can cost


@dataclass(frozen=True, eq=False)
class Face:
    """The top of a piece or a ball, where it is seen."""

    name: str
    disc: Disc
    is_sure: bool = False  # of its name
    score: float = 0.0
    is_overlaid: bool = False  # a ball hides part of it
    is_under_ball: bool = False

    @property
    def point(self) -> Points:
        return self.disc.point

    @property
    def radius(self) -> float:
        return BALL_RADIUS if self.name == BALL else PIECE_RADIUS

    def gap_to(self, other: "Face") -> float:
        return math.dist(self.point.tolist(), other.point.tolist())


@dataclass(frozen=True, eq=False)
class Footing:
    face: Face
    cell: Cell  # may be far off the court
    foot: Points
    height: float
    rivals: frozenset[Cell]  # other cells that fit nearly as well
    is_odd: bool  # even the best cell fits badly

    @property
    def doubts(self) -> set[Cell]:
        is_sure = self.face.is_sure and not self.rivals and not self.is_odd
        return set() if is_sure else {self.cell, *self.rivals}


@dataclass(frozen=True)
class _Options:
    """Ways that one face might stand. Every array's first axis runs along them."""

    face: Face
    heights: Numbers
    feet: Points
    cells: NDArray[np.int_]  # file and rank
    costs: Numbers  # all but that of dots left unexplained, which others may explain
    clearances: Numbers  # from each dot to the body's outline; negative behind it


class Footings:
    """`placed` has every face's footing, and `clearance` each cell's distance from any body.

    `spots` are the cells' centres. `shows` and `is_missed` say, from 0 to 1, how plainly each
    one's dot is there or gone; on a court with no dots both are 0.
    """

    def __init__(
        self, lens: Lens, spots: Points, shows: Numbers, is_missed: Numbers, faces: list[Face]
    ) -> None:
        self._lens = lens
        points = np.reshape([face.point for face in faces], (-1, 1, 2))
        radii = np.array([face.radius for face in faces])[:, None]
        gap = (lengths(spots - points) - radii).min(axis=0, initial=_FAR)
        self._near = np.flatnonzero(gap < 60)  # reaches a cell from anywhere in the flat view
        self._spots = spots[self._near]
        # Under a face, what looks like a dot is part of the face.
        self._shows = (shows * (gap > 0))[self._near]
        self._is_missed = is_missed[self._near]
        everything = self._options(faces) if faces else []
        pieces = [options for options in everything if options.face.name != BALL]
        balls = [options for options in everything if options.face.name == BALL]
        self._discount_hands(everything)
        self._clearance = np.full(len(self._near), _FAR)
        self.placed: list[Footing] = []
        self._usual_height = self._place_pieces(pieces, balls)
        for ball in balls:
            self._place_ball(ball)
        self.clearance = np.full(len(PRINTED), _FAR)
        self.clearance[self._near] = self._clearance

    def _options(self, faces: list[Face], below: float = 0, slack: float = 0) -> list[_Options]:
        """Each face at each thickness, raised by `below`. `slack` widens where its foot may be.

        The arrays here run along faces, then heights, then dots.
        """
        heights, points = below + _HEIGHTS, np.array([face.point for face in faces])[:, None]
        leans = self._lens.lean(points)
        feet = points - heights[:, None] * leans
        # All of a face's feet lie on one line, so each dot is measured along it and across it.
        angles, (x, y) = np.arctan2(leans[..., 1], leans[..., 0]), (points - self._spots).T
        along = (x.T * np.cos(angles) + y.T * np.sin(angles))[:, None]
        across_squared = ((x.T * np.sin(angles) - y.T * np.cos(angles)) ** 2)[:, None]
        beyond = along - (heights * lengths(leans))[..., None]
        nearest = (beyond**2 + across_squared).argmin(axis=-1)
        offsets = feet - self._spots[nearest]
        cells = _cells_at(PRINTED[self._near[nearest]] + offsets)
        miss = lengths(offsets)
        costs = (miss / (6.5 + slack)) ** 2 + (np.maximum(miss - 8 - slack, 0) / 2.5) ** 2
        costs[np.abs(offsets).max(axis=-1) > court_format.CELL / 2 + 2] = 2.5  # beside the court
        clearances = np.sqrt(np.maximum(beyond, np.maximum(-along, 0)) ** 2 + across_squared)
        clearances -= np.array([face.radius for face in faces])[:, None, None]
        covers = np.clip(clearances, -2.5, 0) @ self._shows / -2.5  # dots that show all the same
        costs += 6 * covers
        costs += self._side_costs(faces, below)
        return [
            _Options(face, heights, feet[n], cells[n], costs[n], clearances[n])
            for n, face in enumerate(faces)
        ]

    def _side_costs(self, faces: list[Face], below: float) -> Numbers:
        """How ill each thickness suits the side that the network saw, with the one below or not."""
        leans = lengths(self._lens.lean(np.array([face.point for face in faces])))[:, None]
        shifts, spreads = np.array([(f.disc.shift, f.disc.spread) for f in faces]).T[..., None]
        seen = np.clip(shifts, _HEIGHTS * leans, (_HEIGHTS + below) * leans)
        return np.asarray(np.minimum(abs(seen - shifts) / (spreads + 0.7), 5))

    def _unexplained(self, clearances: Numbers) -> Numbers:
        missed = np.flatnonzero(self._is_missed)
        return np.asarray(4 * ramp(clearances[..., missed], 1.5, 6.5) @ self._is_missed[missed])

    def _discount_hands(self, everything: list[_Options]) -> None:
        """Dots beside one that no face can have hidden are under the same hand, most likely."""
        reach = _nearest([options.clearances.min(axis=0) for options in everything], self._near)
        foreign = self._spots[(reach > 6.5) & (self._is_missed > 0.5)]
        is_beside = (lengths(self._spots[:, None] - foreign) < 40).any(axis=1)
        self._is_missed = self._is_missed * np.where(is_beside, 0.2, 1)

    def _place_pieces(self, pieces: list[_Options], balls: list[_Options]) -> float:
        """Returns the height that most of them have."""
        if not pieces:
            return 0.0
        by_balls = _nearest([ball.clearances[:16].min(axis=0) for ball in balls], self._near)
        clearances = np.array([piece.clearances for piece in pieces])
        costs = np.array([piece.costs for piece in pieces])
        cells = np.array([piece.cells for piece in pieces]) @ (1, 1j)  # one number each
        shared = np.minimum(costs, _IMPOSSIBLE).sum(axis=0)
        shared += self._unexplained(np.minimum(clearances.min(axis=0), by_balls))
        shared += ramp(_HEIGHTS, 3, 6) / 2 + ramp(_HEIGHTS, 16, 24)
        usual = int(shared.argmin())
        # Each piece alone at another height, while the others keep the usual one.
        is_other = ~np.eye(len(pieces), dtype=bool)
        by_others = np.where(is_other[..., None], clearances[:, usual], _FAR).min(axis=1)
        is_taken = ((cells[..., None] == cells[:, usual]) & is_other[:, None]).any(axis=-1)
        left_over = np.minimum(clearances, np.minimum(by_others, by_balls)[:, None])
        alone = costs + self._unexplained(left_over) + _IMPOSSIBLE * is_taken
        alone += _ODD_HEIGHT * ramp(np.abs(_HEIGHTS - usual), 0, 4) - alone[:, usual, None]
        for piece, least in zip(pieces, np.minimum(alone, shared - shared[usual]), strict=True):
            self._choose(piece, least)
        return float(_HEIGHTS[usual])

    def _place_ball(self, on_court: _Options) -> None:
        """It lies on the court, on a piece that was found, or on one that it hides too well."""
        face, usual = on_court.face, self._usual_height
        pieces = [footing for footing in self.placed if footing.face.name != BALL]
        thickness_costs = 1.5 * np.minimum(ramp(_HEIGHTS, 3, 6), ramp(abs(_HEIGHTS - usual), 1, 4))
        thickness_costs += 2 * ramp(_HEIGHTS, max(usual, 12), 24)
        ways = [on_court]
        if len(pieces) < len(PLAYERS):
            ways.append(self._on_unseen_piece(face))
        feet = np.reshape([piece.foot for piece in pieces], (-1, 1, 2))
        for way in ways:
            room = lengths(way.feet - feet) - PIECE_RADIUS - BALL_RADIUS
            way.costs[:] += _IMPOSSIBLE * ramp(room, -2, -7).sum(axis=0)
        ways += [self._on_piece(face, piece) for piece in pieces if face.gap_to(piece.face) < 40]
        options = _Options(
            face,
            np.concatenate([way.heights for way in ways]),
            np.concatenate([way.feet for way in ways]),
            np.concatenate([way.cells for way in ways]),
            np.concatenate([way.costs + thickness_costs for way in ways]),
            np.concatenate([way.clearances for way in ways]),
        )
        left_over = self._unexplained(np.minimum(options.clearances, self._clearance))
        self._choose(options, options.costs + left_over)

    def _on_unseen_piece(self, face: Face) -> _Options:
        (way,) = self._options([face], self._usual_height, slack=2.5)
        tops = face.point - _HEIGHTS[:, None] * self._lens.lean(face.point)
        body = distance_to_segment(self._spots, tops[:, None], way.feet[:, None]) - PIECE_RADIUS
        way.clearances[:] = np.minimum(way.clearances, body)
        way.costs[:] += 1
        return way

    def _on_piece(self, face: Face, piece: Footing) -> _Options:
        rests = face.point - _HEIGHTS[:, None] * self._lens.lean(face.point)
        costs = (lengths(rests - piece.face.point) / 5) ** 2
        costs += self._side_costs([face], piece.height)[0] / 2
        costs += -2 if piece.face.is_under_ball else 0 if piece.face.is_overlaid else 4
        clearances = distance_to_segment(self._spots, face.point, rests[:, None]) - BALL_RADIUS
        feet = np.tile(piece.foot, (len(rests), 1))
        cells = np.tile(piece.cell, (len(rests), 1))
        return _Options(face, piece.height + _HEIGHTS, feet, cells, costs, clearances)

    def _choose(self, options: _Options, costs: Numbers) -> None:
        best = int(costs.argmin())
        cell, foot = Cell(*options.cells[best].tolist()), options.feet[best]
        height, close = float(options.heights[best]), options.cells[costs < costs[best] + _DOUBT]
        rivals = frozenset(Cell(*rival) for rival in close.tolist()) - {cell}
        is_odd = bool(options.costs[best] > _ODD)
        self.placed.append(Footing(options.face, cell, foot, height, rivals, is_odd))
        self._clearance = np.minimum(self._clearance, options.clearances[best])


def _cells_at(points: Points) -> NDArray[np.int_]:
    """`court_format.cell_at` for many points."""
    from_a1 = (points - (court_format.LEFT, court_format.BOTTOM)) * (1, -1)
    return np.asarray(from_a1 // court_format.CELL, int)


def _nearest(clearances: list[Numbers], dots: Sized) -> Numbers:
    return np.asarray(np.min([np.full(len(dots), _FAR), *clearances], axis=0))
