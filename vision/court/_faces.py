"""Finds the faces of players and balls in the flat view.

A face lies where it is seen, which is not where it stands if it is on something tall.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from rules.basketball.court import BALL, PLAYERS
from vision.court._arrays import Flags, Numbers, Points, lengths
from vision.court._locate import FlatCourt
from vision.court._matching import Canvas, stencils
from vision.kit import BACK, court_format

PIECE_RADIUS, BALL_RADIUS = court_format.PIECE / 2, court_format.BALL / 2
TALLEST = 24.0  # mm

_PIECES = (*PLAYERS, BACK)
_MOST_POINTS = 7000  # bounds the time that a patterned sleeve can cost
_HINT, _WHOLE = 0.5, 0.84  # correlations: worth a closer look, and plainly a whole face
_PIECE_SEEN, _BALL_SEEN, _RIM_SEEN = 0.8, 0.77, 0.88

Capsule = tuple[Points, Points, float]  # what a cylinder hides: both ends, and its radius


@dataclass(frozen=True, eq=False)
class Face:
    name: str
    point: Points
    score: float
    lead: float  # how many times worse the next best name fits
    is_overlaid: bool = False  # a ball hides part of it
    is_rim: bool = False  # a ball hides its number

    @property
    def radius(self) -> float:
        return BALL_RADIUS if self.name == BALL else PIECE_RADIUS

    @property
    def outline(self) -> Capsule:
        return self.point, self.point, self.radius + 0.8

    def gap_to(self, other: "Face") -> float:
        return float(lengths(self.point - other.point))


class FaceFinder:
    """Searches a coarse view for hints, and judges each hint in the finest."""

    def __init__(self, court: FlatCourt) -> None:
        self._court = court
        self._coarse, self._medium, self._fine = (Canvas(court, s) for s in (1 / 2, 2 / 3, 1))
        dots = court.dots
        self._plain_dots = dots.spots[dots.is_found & (dots.whole > 0.75)]
        self._weak_dots = dots.spots[~dots.is_found | (dots.whole <= 0.75)]

    def faces(self) -> list[Face]:
        pieces = _apart([self._judge(hint, _PIECES) for hint in self._piece_hints()], 12)
        whole = [piece for piece in pieces if piece.score > _WHOLE]
        balls = self._balls(whole)
        rest = [self._despite(balls, piece) for piece in pieces if piece not in whole]
        rest = [piece for piece in rest if piece.score > _PIECE_SEEN and self._is_solid(piece)]
        rims = [self._under(ball, whole) for ball in balls]
        rims = [rim for rim in rims if rim.score > _RIM_SEEN and self._is_solid(rim)]
        return _apart(whole + rest + rims, 17) + balls

    def _piece_hints(self) -> Points:
        canvas = self._coarse
        points = canvas.points(self._busy(canvas, self._beyond_weak_dots(canvas, 13), 12))
        scores = canvas.scores(points, stencils(_PIECES, canvas.scale, 20, 0.9)).max(axis=1)
        return _best_apart(points, scores, _HINT, 10, most=26)

    def _balls(self, pieces: list[Face]) -> list[Face]:
        """Pieces that show whole are left out of the match: a ball may be half behind one."""
        canvas = self._medium
        region = self._beyond_weak_dots(canvas, 12)
        region &= ~canvas.region([(piece.point, piece.point, PIECE_RADIUS - 1) for piece in pieces])
        points = canvas.points(self._busy(canvas, region, 9))
        faces = stencils((BALL,), canvas.scale, 12, 0.7)
        scores = canvas.scores(points, faces)[:, 0]
        balls = [
            self._judge(hint, (BALL,))
            for hint in _best_apart(points, scores, _HINT - 0.1, 4, most=12)
        ]
        balls = [ball for ball in balls if all(ball.gap_to(piece) > 12 for piece in pieces)]
        return _apart([b for b in balls if b.score > _BALL_SEEN and self._is_solid(b)], 11)

    def _beyond_weak_dots(self, canvas: Canvas, radius: float) -> Flags:
        """A thing spoils a dot, and its face is seen from there to farther from the camera."""
        ends = self._weak_dots + TALLEST * self._court.lens.lean(self._weak_dots)
        return canvas.region([(*pair, radius) for pair in zip(self._weak_dots, ends, strict=True)])

    def _busy(self, canvas: Canvas, region: Flags, width: float) -> Flags:
        """The part of `region` with as much fine pattern, over `width` mm, as a face has."""
        detail = cv2.absdiff(canvas.levels, cv2.blur(canvas.levels, (5, 5)))
        busyness = cv2.blur(detail, (round(width * canvas.scale) | 1,) * 2)
        busy = region & (busyness > 0.07 * self._court.dots.contrast)
        if np.count_nonzero(busy) > _MOST_POINTS:
            busy &= busyness > np.partition(busyness[busy], -_MOST_POINTS)[-_MOST_POINTS]
        return np.asarray(busy)

    def _is_solid(self, face: Face) -> bool:
        """No dot shows through a real face, though a pip or a bit of one may look like a dot."""
        shows_dot = (lengths(self._plain_dots - face.point) < face.radius - 1).any()
        return face.score > _WHOLE + 0.06 * face.is_rim or not shows_dot

    def _judge(self, hint: Points, names: tuple[str, ...], ignored: Flags | None = None) -> Face:
        points = self._fine.around(hint, 1.6)
        faces = stencils(names, self._fine.scale, 36, 0.6)
        return _best_face(points, self._fine.scores(points, faces, ignored), names)

    def _despite(self, balls: list[Face], piece: Face) -> Face:
        """The piece, read again without what these balls hide of it."""
        over = [ball for ball in balls if piece.gap_to(ball) < PIECE_RADIUS + BALL_RADIUS]
        if not over:
            return piece
        if min(map(piece.gap_to, over)) < 7:
            return replace(piece, score=0)  # the ball itself, or a rim for `_under` to read
        ignored = self._fine.region([ball.outline for ball in over])
        return replace(self._judge(piece.point, _PIECES, ignored), is_overlaid=True)

    def _under(self, ball: Face, pieces: list[Face]) -> Face:
        """The best match for a rim around the ball's foot, whatever the ball's thickness."""
        canvas, lean = self._medium, self._court.lens.lean(ball.point)
        faces = stencils(_PIECES, canvas.scale, 30, 0.7)
        beside = [piece.outline for piece in pieces if piece.gap_to(ball) < 50]
        tries = []
        for thickness in np.linspace(1, 15, 1 + int(4 * lengths(lean))):
            foot = ball.point - thickness * lean
            points = canvas.around(foot, 5.5)
            ignored = [*beside, (ball.point, foot, BALL_RADIUS + 0.8)]
            scores = canvas.scores(points, faces, canvas.region(ignored))
            tries.append((_best_face(points, scores, _PIECES), ignored))
        hint, ignored = max(tries, key=lambda attempt: attempt[0].score)
        rim = self._judge(hint.point, _PIECES, self._fine.region(ignored))
        return replace(rim, is_overlaid=True, is_rim=True)


def _score(face: Face) -> float:
    return face.score


def _best_face(points: Points, scores: Numbers, names: tuple[str, ...]) -> Face:
    by_name = scores.max(axis=0)
    best = int(by_name.argmax())
    runner_up = np.delete(by_name, best).max(initial=0)
    lead = (1 - runner_up**2) / max(1 - by_name[best] ** 2, 0.02)
    return Face(names[best], points[scores[:, best].argmax()], float(by_name[best]), float(lead))


def _best_apart(points: Points, scores: Numbers, least: float, gap: float, most: int) -> Points:
    """The best-scoring points, no two of them within `gap` mm."""
    order = np.argsort(-scores)[: np.count_nonzero(scores > least)]
    left, chosen = points[order], list[Points]()
    while len(left) and len(chosen) < most:
        chosen.append(left[0])
        left = left[lengths(left - left[0]) > gap]
    return np.array(chosen).reshape(-1, 2)


def _apart(faces: list[Face], gap: float) -> list[Face]:
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: (face.is_rim, -face.score)):
        if all(face.gap_to(other) > gap for other in kept):
            kept.append(face)
    return kept
