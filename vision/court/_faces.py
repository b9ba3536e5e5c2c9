"""Puts names to the round things that the network has found on the printed court."""

from dataclasses import replace

import numpy as np

from rules.basketball.court import BALL, PLAYERS
from vision.court._arrays import Numbers, lengths
from vision.court._footing import BALL_RADIUS, UNKNOWN, Face
from vision.court._locate import FlatCourt
from vision.court._matching import Capsule, correlations, plain_correlations
from vision.court._network import Disc, Survey
from vision.kit import BACK

_NAMES = (*PLAYERS, BACK)
_WHOLE, _LEGIBLE = 0.84, 0.6  # correlations: plainly a whole face, and the least worth a guess
_FAINT = 0.35  # worth a guess when only one name is left
_PLAIN_BALL = 1.6  # its chance plus its correlation, which no part of a face comes near
_ON = 7  # mm between the middles of a ball and a face that it lies on
_HALO = 0.8  # mm of blur around a thing that hides another


def find_faces(court: FlatCourt, survey: Survey) -> list[Face]:
    seams = plain_correlations(court, [disc.point for disc in survey.balls], (BALL,))[:, 0]
    balls = [ball for ball in map(_ball, survey.balls, seams.tolist()) if ball]
    fits = plain_correlations(court, [disc.point for disc in survey.counters], _NAMES)
    read = [_read(court, *pair, balls) for pair in zip(survey.counters, fits, strict=True)]
    faces: list[Face] = []
    for face, scores in sorted(read, key=lambda pair: _rank(*pair)):
        is_real = face.disc.chance > 0.6 or (scores.max() > 0.75 and not face.is_under_ball)
        if is_real and not any(_is_same(face, other) for other in faces):
            faces.append(_named(face, scores, {other.name for other in faces if other.is_sure}))
    balls = [ball for ball in balls if not _is_part_of_a_face(ball, faces)]
    # A face that the ball half covers may still read as whole.
    return [
        replace(face, is_overlaid=True) if any(face.gap_to(b) < _ON for b in balls) else face
        for face in faces
    ] + balls


def _rank(face: Face, scores: Numbers) -> tuple[bool, float]:
    """The plainest faces take their names first."""
    return (True, face.disc.spread) if face.is_under_ball else (False, -scores.max())


def _is_same(face: Face, other: Face) -> bool:
    """A ball lies on one piece only, and its own cap can pass for a second."""
    return face.gap_to(other) < (26 if face.is_under_ball and other.is_under_ball else 14)


def _ball(disc: Disc, score: float) -> Face | None:
    """The network and the printed seams are two opinions, and either may make up for the other."""
    belief = disc.chance + score
    return Face(BALL, disc, is_sure=belief > 1.35, score=belief) if belief > 1.05 else None


def _is_part_of_a_face(ball: Face, faces: list[Face]) -> bool:
    whole = (face for face in faces if face.is_sure and not face.is_overlaid)
    return ball.score < _PLAIN_BALL and any(face.gap_to(ball) < _ON for face in whole)


def _read(court: FlatCourt, disc: Disc, scores: Numbers, balls: list[Face]) -> tuple[Face, Numbers]:
    """A counter's score for each name, leaving out what any ball hides of it."""
    face = Face(UNKNOWN, disc)
    if scores.max() > _WHOLE:
        return face, scores
    over = [_hidden_by(court, ball, disc) for ball in balls if face.gap_to(ball) < 30]
    over = [capsule for capsule in over if lengths(capsule[1] - disc.point) < 18]
    closer_look = correlations(court, disc.point, _NAMES, is_hard=True)
    if not over or closer_look.max() > _WHOLE:
        return face, closer_look
    is_under_ball = any(lengths(foot - disc.point) < 8 for _, foot, _ in over)
    thin = [(top, top, radius) for top, _, radius in over]
    bodies, tops = (
        correlations(court, disc.point, _NAMES, hidden, is_hard=not is_under_ball)
        for hidden in (over, thin)
    )
    face = replace(face, is_overlaid=True, is_under_ball=is_under_ball)
    if tops.max() > max(bodies.max(), 0.75):  # the ball is beside it, or thin
        is_centred = any(lengths(top - disc.point) < 8 for top, _, _ in over)
        return replace(face, is_under_ball=is_centred), tops
    return face, bodies


def _hidden_by(court: FlatCourt, ball: Face, counter: Disc) -> Capsule:
    """The most that the ball's body can hide: all the way down, or down to this counter's top."""
    lean = court.lens.lean(ball.point)
    deepest = min(16.0, (ball.disc.shift + 2) / (float(lengths(lean)) + 1e-6))
    depth = np.clip((ball.point - counter.point) @ lean / (lean @ lean + 1e-6), 0, max(deepest, 0))
    return ball.point, ball.point - depth * lean, BALL_RADIUS + _HALO


def _named(face: Face, scores: Numbers, taken: set[str]) -> Face:
    """Names already found count against a face that is hard to read, but a plain twin is a twin."""
    if scores.max() <= _WHOLE or face.is_under_ball:
        scores = np.where([name in taken - {BACK} for name in _NAMES], 0, scores)
    runner_up, best = np.argsort(scores)[-2:]
    name, score = _NAMES[best], float(scores[best])
    lead = (1 - max(scores[runner_up], 0) ** 2) / max(1 - score**2, 0.02)
    is_last = set(PLAYERS) - taken == {name}
    if face.is_under_ball:  # told for certain, or not at all
        is_sure = face.disc.chance > 0.8 and (score > 0.7 if is_last else score > 0.85 and lead > 2)
        return replace(face, name=name if is_sure else UNKNOWN, is_sure=is_sure, score=score)
    is_sure = (score > 0.74 and lead > 1.4) or (is_last and score > _LEGIBLE)
    is_worth_a_guess = score > (_FAINT if is_last else _LEGIBLE)
    return replace(face, name=name if is_worth_a_guess else UNKNOWN, is_sure=is_sure, score=score)
