"""Reads a single photo again in other ways, when its first reading leaves doubts.

A reading with many doubts has a confident mistake far more often than one with none. So the more
doubts there are, the surer every other point must be.
"""

from dataclasses import replace

import numpy as np

from vision.sighting import Image
from vision.stones import _networks as networks
from vision.stones._bands import levelled
from vision.stones._classes import COVERED
from vision.stones._grid import Grid
from vision.stones._networks import Array
from vision.stones._position import Position, around
from vision.stones._survey import Survey

SEVERAL, _MANY = 3, 8  # points in doubt
_ASLANT, _LOW = 40, 55  # degrees off vertical
_LEAST_LIFT, _MOST_LIFT = 0.22, 0.3  # cells: beyond that, the reader loses the lines


def position_of(image: Image, survey: Survey) -> Position:
    """What is on the points of a board in a photo."""
    survey = survey.checked(image)
    opinions = _opinions(image, survey)
    if not opinions:
        return Position.of(survey)
    answers = survey.answers.copy()
    answers[..., networks.CLASSES] = np.mean(opinions, axis=0)
    survey = replace(survey, answers=answers)
    count = doubts(survey, 0.9)
    needed = 0.999 if count >= _MANY else 0.99 if count >= SEVERAL else 0.9
    is_disputed = np.ptp(np.argmax(opinions, axis=-1), axis=0) > 0
    position = Position.of(survey).doubting(is_disputed | (survey.sureness < needed))
    return replace(position, doubts=count)


def doubts(survey: Survey, sureness: float) -> int:
    """How many points are less sure than this, with no hand or bowl beside them to explain it."""
    is_explained = around(survey.chances[..., COVERED] > 0.9)
    return int(((survey.sureness < sureness) & ~is_explained).sum())


def _opinions(image: Image, survey: Survey) -> list[Array]:
    """The logits to be averaged, or none if the survey can stand."""
    count = doubts(survey, 0.9)
    if not count and doubts(survey, 0.98) < SEVERAL:
        return []
    even, lift = levelled(image), _lift(survey)
    if even is None and not lift.any() and count < SEVERAL:
        return []
    grid = survey.fitted().shifted(*lift)
    again = [_reread(image if even is None else even, grid, survey.lines, way) for way in (0, 1)]
    return again if lift.any() else [survey.answers[..., networks.CLASSES], *again]


def _reread(image: Image, grid: Grid, lines: int, way: int) -> Array:
    """With the board upside down or on its side, since the reader's slips depend on that."""
    logits = Survey.of(image, grid.turned(lines, 2 + way), lines, lines).answers
    return np.rot90(logits[..., networks.CLASSES], -2 - way)


def _lift(survey: Survey) -> Array:
    """How far, in cells, a low camera sees the stones beyond their points, if that is far."""
    tilt, middle = survey.slant()[0], np.full(2, (survey.lines - 1) / 2)
    offsets = survey.offsets[survey.stone_chances > 0.5]
    if tilt < _ASLANT or not len(offsets):
        return np.zeros(2)
    away: Array = np.linalg.svd(survey.grid.steps(middle))[0][:, 1]  # the way that is shortened
    far, near = (abs(np.linalg.det(survey.grid.steps(middle + k * away))) for k in (3, -3))
    away = away if far < near else -away
    # A stone that is seen over half a cell away seems to fall short of the next point.
    lift = float(np.percentile(abs(offsets @ away) if tilt > _LOW else offsets @ away, 75))
    return away * (min(lift, _MOST_LIFT) if lift > _LEAST_LIFT else 0)
