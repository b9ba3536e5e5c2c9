"""Works out which cell each face stands on.

A face on a bottle cap is seen up to a cell beyond its foot. Its height is unknown, so every height
is given a cost: feet like the middles of cells, a body hides the dots behind it and no others,
and the pieces of a set are mostly alike. Costs are roughly minus log likelihoods.
"""

from dataclasses import dataclass

import numpy as np

from rules.basketball.court import BALL, PLAYERS
from rules.cells import Cell
from vision.court._arrays import Numbers, Points, distance_to_segment, lengths, ramp
from vision.court._dots import PRINTED
from vision.court._faces import BALL_RADIUS, PIECE_RADIUS, TALLEST, Face
from vision.court._locate import FlatCourt
from vision.kit import court_format

_HEIGHTS = np.arange(0, TALLEST + 1)
_FAR = 99.0  # a clearance, in mm, that explains nothing
_DOUBT = 1.5  # another cell that costs less than this much more is a rival
_ODD_HEIGHT = 4.0  # the cost of a piece that is not as tall as the rest
_IMPOSSIBLE = 8.0


@dataclass(frozen=True)
class Footing:
    face: Face
    cell: Cell  # may be far off the court
    foot: Points
    height: float
    rivals: frozenset[Cell]  # other cells that fit nearly as well
    is_odd: bool  # even the best cell fits badly


@dataclass(frozen=True)
class _Options:
    """Ways that one face might stand. Every array's first axis runs along them."""

    face: Face
    heights: Numbers
    feet: Points
    cells: list[Cell]
    costs: Numbers  # all but that of dots left unexplained, which others may explain
    clearances: Numbers  # from each dot to the body's outline; negative behind it


class Footings:
    """`placed` has every face's footing, and `clearance` each dot's distance from any body."""

    def __init__(self, court: FlatCourt, faces: list[Face]) -> None:
        self._court, dots = court, court.dots
        to_faces = [lengths(dots.spots - face.point) - face.radius for face in faces]
        gap = np.min([np.full(len(PRINTED), _FAR), *to_faces], axis=0)
        self._near = np.flatnonzero(gap < 45)
        self._spots = dots.spots[self._near]
        # Under a face, what looks like a dot is part of the face.
        self._shows = (ramp(dots.half, 0.35, 0.7) * (gap > 0))[self._near]
        self._is_missed = ramp(dots.half, 0.55, 0.25)[self._near]
        pieces = [self._options(face, _HEIGHTS) for face in faces if face.name != BALL]
        balls = [self._options(face, _HEIGHTS) for face in faces if face.name == BALL]
        self._discount_hands(pieces + balls)
        self._clearance = np.full(len(self._near), _FAR)
        self.placed: list[Footing] = []
        self._usual_height = self._place_pieces(pieces, balls)
        for ball in balls:
            self._place_ball(ball.face)
        self.clearance = np.full(len(PRINTED), _FAR)
        self.clearance[self._near] = self._clearance

    def _options(self, face: Face, heights: Numbers, slack: float = 0) -> _Options:
        """The face on the court at each height. `slack` widens where its foot may be."""
        feet = face.point - heights[:, None] * self._court.lens.lean(face.point)
        nearest = lengths(feet[:, None] - self._spots).argmin(axis=1)
        offsets = feet - self._spots[nearest]
        cells = [court_format.cell_at(*at) for at in PRINTED[self._near[nearest]] + offsets]
        miss = lengths(offsets)
        costs = (miss / (6.5 + slack)) ** 2 + (np.maximum(miss - 8 - slack, 0) / 2.5) ** 2
        costs[np.abs(offsets).max(axis=1) > court_format.CELL / 2 + 2] = 2.5  # beside the court
        clearances = distance_to_segment(self._spots, face.point, feet[:, None]) - face.radius
        costs += 6 * ramp(clearances, 0, -2.5) @ self._shows
        return _Options(face, heights, feet, cells, costs, clearances)

    def _unexplained(self, clearances: Numbers) -> Numbers:
        return np.asarray(4 * ramp(clearances, 1.5, 6.5) @ self._is_missed)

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
        together = np.minimum(np.min([piece.clearances for piece in pieces], axis=0), by_balls)
        shared = np.sum([np.minimum(piece.costs, _IMPOSSIBLE) for piece in pieces], axis=0)
        shared += self._unexplained(together) + ramp(_HEIGHTS, 3, 6) / 2 + ramp(_HEIGHTS, 16, 24)
        usual = int(shared.argmin())
        for piece in pieces:
            others = [other for other in pieces if other is not piece]
            by_others = _nearest([by_balls, *(o.clearances[usual] for o in others)], self._near)
            taken = {other.cells[usual] for other in others}
            alone = piece.costs + self._unexplained(np.minimum(piece.clearances, by_others))
            alone += _IMPOSSIBLE * np.array([cell in taken for cell in piece.cells])
            alone += _ODD_HEIGHT * ramp(np.abs(_HEIGHTS - usual), 0, 4) - alone[usual]
            self._choose(piece, np.minimum(alone, shared - shared[usual]))
        return float(_HEIGHTS[usual])

    def _place_ball(self, face: Face) -> None:
        """It lies on the court, on a piece that was found, or on one that it hides too well."""
        usual = self._usual_height
        pieces = [footing for footing in self.placed if footing.face.name != BALL]
        thickness_costs = 1.5 * np.minimum(ramp(_HEIGHTS, 3, 6), ramp(abs(_HEIGHTS - usual), 1, 4))
        thickness_costs += 2 * ramp(_HEIGHTS, max(usual, 12), 24)
        ways = [self._options(face, _HEIGHTS)]
        if len(pieces) < len(PLAYERS):
            ways.append(self._on_unseen_piece(face))
        for way in ways:
            for piece in pieces:
                room = lengths(way.feet - piece.foot) - PIECE_RADIUS - BALL_RADIUS
                way.costs[:] += _IMPOSSIBLE * ramp(room, -2, -7)
        ways += [self._on_piece(face, piece) for piece in pieces if face.gap_to(piece.face) < 40]
        options = _Options(
            face,
            np.concatenate([way.heights for way in ways]),
            np.concatenate([way.feet for way in ways]),
            [cell for way in ways for cell in way.cells],
            np.concatenate([way.costs + thickness_costs for way in ways]),
            np.concatenate([way.clearances for way in ways]),
        )
        left_over = self._unexplained(np.minimum(options.clearances, self._clearance))
        self._choose(options, options.costs + left_over)

    def _on_unseen_piece(self, face: Face) -> _Options:
        way = self._options(face, _HEIGHTS + self._usual_height, slack=2.5)
        tops = face.point - _HEIGHTS[:, None] * self._court.lens.lean(face.point)
        body = distance_to_segment(self._spots, tops[:, None], way.feet[:, None]) - PIECE_RADIUS
        way.clearances[:] = np.minimum(way.clearances, body)
        way.costs[:] += 1
        return way

    def _on_piece(self, face: Face, piece: Footing) -> _Options:
        rests = face.point - _HEIGHTS[:, None] * self._court.lens.lean(face.point)
        costs = (lengths(rests - piece.face.point) / 5) ** 2
        costs += 0 if piece.face.is_overlaid else 4
        clearances = distance_to_segment(self._spots, face.point, rests[:, None]) - BALL_RADIUS
        feet = np.tile(piece.foot, (len(rests), 1))
        cells = [piece.cell] * len(rests)
        return _Options(face, piece.height + _HEIGHTS, feet, cells, costs, clearances)

    def _choose(self, options: _Options, costs: Numbers) -> None:
        best = int(costs.argmin())
        cell, foot, height = options.cells[best], options.feet[best], float(options.heights[best])
        close = np.flatnonzero(costs < costs[best] + _DOUBT)
        rivals = frozenset(options.cells[index] for index in close) - {cell}
        is_odd = bool(options.costs[best] > _IMPOSSIBLE - 1)
        self.placed.append(Footing(options.face, cell, foot, height, rivals, is_odd))
        self._clearance = np.minimum(self._clearance, options.clearances[best])


def _nearest(clearances: list[Numbers], dots: np.ndarray) -> Numbers:
    return np.asarray(np.min([np.full(len(dots), _FAR), *clearances], axis=0))
