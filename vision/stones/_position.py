"""Decides what is on each point, and how sure that is."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from rules.cells import Cell
from vision.sighting import Sighting
from vision.stones._classes import BLACK, COVERED, EMPTY, WHITE
from vision.stones._grid import Grid
from vision.stones._networks import Array
from vision.stones._survey import Survey

_SURE = 0.9
_SURELY_A_STONE = 0.93
_PLAIN_COLOUR = 4  # as a logit
_COLOURS = {BLACK: "black", WHITE: "white"}


def around(points: Array, reach: int = 1) -> Array:
    """These points and their neighbours."""
    return cv2.dilate(points.astype(np.uint8), np.ones((2 * reach + 1,) * 2)) > 0


def _real_covers(covered: Array) -> Array:
    """A cover is large, or comes in over the edge. A speck amid the board is a misreading."""
    if not covered.any():
        return covered
    patches: Array = cv2.connectedComponents(around(covered).astype(np.uint8))[1]
    weights = np.pad(np.ones(np.subtract(covered.shape, 2)), 1, constant_values=3)
    sizes = np.bincount(patches[covered], weights[covered], patches.max() + 1)
    real: Array = covered & (sizes[patches] >= 3)
    return real


@dataclass(frozen=True)
class Position:
    """Tables indexed [row, column], from the top left."""

    classes: Array
    unsure: Array

    @staticmethod
    def of(survey: Survey) -> "Position":
        chances = survey.chances
        covered = chances.argmax(-1) == COVERED
        classes = np.where(_real_covers(covered), COVERED, chances[..., :COVERED].argmax(-1))
        return Position(classes, covered | (chances.max(-1) < _SURE) | ~survey.on_board)

    @staticmethod
    def in_play(survey: Survey, known: Array, tones: Callable[[], Array]) -> "Position":
        """With a doubtful colour settled by what it was, and by the set's other stones.

        It takes less to be sure of a colour in play: the rules question a stone of the wrong one.
        """
        position, chances = Position.of(survey), survey.chances
        stones = (chances[..., BLACK] + chances[..., WHITE] > _SURELY_A_STONE) & survey.on_board
        whiteness = np.log((chances[..., WHITE] + 1e-9) / (chances[..., BLACK] + 1e-9))
        doubtful = stones & (abs(whiteness) < _PLAIN_COLOUR)
        if not doubtful.any():
            return position
        blacks, whites = (stones & ~position.unsure & (position.classes == c) for c in _COLOURS)
        if blacks.any() and whites.any():
            tone = tones()
            black, white = np.median(tone[blacks]), np.median(tone[whites])
            lean = (2 * tone - black - white) / max(white - black, 0.3)
            whiteness += _PLAIN_COLOUR * lean.clip(-1, 1)
        whiteness += np.select([known == WHITE, known == BLACK], [1, -1]) * 2 * _PLAIN_COLOUR
        classes = np.where(doubtful, np.where(whiteness > 0, WHITE, BLACK), position.classes)
        return Position(classes, np.where(doubtful, abs(whiteness) < 1, position.unsure))

    @property
    def hidden(self) -> Array:
        hidden: Array = self.classes == COVERED
        return hidden

    @property
    def stones(self) -> Array:
        stones: Array = (self.classes != EMPTY) & ~self.hidden
        return stones

    def doubting(self, points: Array) -> "Position":
        return Position(self.classes, self.unsure | points)

    def hiding(self, points: Array) -> "Position":
        return Position(np.where(points, COVERED, self.classes), self.unsure | points)

    def sighting(self, grid: Grid) -> Sighting:
        lines = len(self.classes)

        def names(points: Array) -> frozenset[str]:
            return frozenset(str(Cell(x, lines - 1 - y)) for y, x in np.argwhere(points).tolist())

        things = frozenset(
            (colour, name)
            for kind, colour in _COLOURS.items()
            for name in names(self.classes == kind)
        )
        unsure, hidden = names(self.unsure), names(self.hidden)
        return Sighting("still", things, unsure, hidden, grid.corners(lines), lines)
