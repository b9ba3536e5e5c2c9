"""Decides what is on each point, and how sure that is."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import median

import cv2
import numpy as np

from rules.cells import Cell
from vision.sighting import Sighting
from vision.stones._classes import BLACK, COVERED, EMPTY, WHITE
from vision.stones._grid import Grid
from vision.stones._networks import Array
from vision.stones._survey import Survey

_SURE = 0.9
_NO_STONE, _SURELY_A_STONE = 0.05, 0.93
_PLAIN_COLOUR, _SURE_COLOUR = 4, 2  # as logits
_USUAL_BLACK, _USUAL_WHITE, _USUAL_GAP = -0.7, 0.1, 0.6  # shades
_BLACK_BEGINS = 1.8  # a logit, for the first stone on a board
_COLOURS = {BLACK: "black", WHITE: "white"}


def around(points: Array, reach: int = 1) -> Array:
    """These points and their neighbours."""
    if not np.count_nonzero(points):
        return np.zeros(points.shape, bool)
    return cv2.dilate(points.astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8)) > 0


def _real_covers(covered: Array) -> Array:
    """A cover is large, or comes in over the edge. A speck amid the board is a misreading."""
    patches: Array = cv2.connectedComponents(around(covered).astype(np.uint8))[1]
    weights = np.pad(np.ones(np.subtract(covered.shape, 2)), 1, constant_values=3)
    sizes = np.bincount(patches[covered], weights[covered], patches.max() + 1)
    real: Array = covered & (sizes[patches] >= 3)
    return real


def _lean(shades: Array, blacks: Array, whites: Array) -> Array:
    """How far each shade speaks for white, as a logit, beside those of the sure stones."""
    black = median(blacks.tolist()) if len(blacks) else _USUAL_BLACK
    white = median(whites.tolist()) if len(whites) else max(_USUAL_WHITE, black + _USUAL_GAP)
    black = black if len(blacks) else min(black, white - _USUAL_GAP)
    lean = 1.8 * (2 * shades - black - white) / max(white - black, 0.3)
    weighed: Array = (_PLAIN_COLOUR if len(blacks) and len(whites) else 3) * lean.clip(-1.1, 1.1)
    return weighed


@dataclass(frozen=True)
class Position:
    """Tables indexed [row, column], from the top left."""

    classes: Array
    unsure: Array
    shades: Array  # as in a sighting, and NaN for every other point
    doubts: int = 0  # in a photo, the points that stayed in doubt when it was read again

    @staticmethod
    def of(survey: Survey) -> "Position":
        classes = survey.likeliest
        if (covered := classes == COVERED).any():
            bared = survey.chances[..., :COVERED].argmax(-1)
            classes = np.where(_real_covers(covered), COVERED, bared)
        unsure = covered | (survey.sureness < _SURE) | ~survey.on_board
        return Position(classes, unsure, np.full(classes.shape, np.nan))

    @staticmethod
    def in_play(survey: Survey, known: Array, shades: Array) -> "Position":
        """With a doubtful colour settled by what it was, and by the set's other stones."""
        position, chances = Position.of(survey), survey.chances
        stones = (survey.stone_chances > _SURELY_A_STONE) & survey.on_board
        is_speck = (survey.stone_chances < _NO_STONE) & position.stones & (known == EMPTY)
        classes = np.where(is_speck, EMPTY, position.classes)
        position = Position(classes, position.unsure, np.where(stones, shades, np.nan))
        whiteness = np.log((chances[..., WHITE] + 1e-9) / (chances[..., BLACK] + 1e-9))
        # A shadow that falls across a stone is far likelier than a swap.
        is_recoloured = (known != EMPTY) & (known != position.classes)
        doubtful = stones & ((abs(whiteness) < _PLAIN_COLOUR) | is_recoloured)
        if not doubtful.any():
            return position
        blacks, whites = (stones & ~position.unsure & (position.classes == c) for c in _COLOURS)
        lean = _lean(shades, shades[blacks], shades[whites])
        if not blacks.any():  # this set's black stones may shine, so a shade can only confirm one
            lean = np.where(whiteness < 0, np.minimum(lean, 0), 0)
        whiteness += lean - _BLACK_BEGINS * (known == EMPTY).all() * (stones.sum() == 1)
        whiteness += ((known == WHITE) * 2 - (known == BLACK) * 2) * _PLAIN_COLOUR
        classes = np.where(doubtful, np.where(whiteness > 0, WHITE, BLACK), position.classes)
        unsure = np.where(doubtful, abs(whiteness) < _SURE_COLOUR, position.unsure)
        return replace(position, classes=classes, unsure=unsure)

    @cached_property
    def hidden(self) -> Array:
        hidden: Array = self.classes == COVERED
        return hidden

    @property
    def stones(self) -> Array:
        stones: Array = (self.classes != EMPTY) & ~self.hidden
        return stones

    def doubting(self, points: Array) -> "Position":
        if not np.count_nonzero(points):
            return self
        return Position(self.classes, self.unsure | points, np.where(points, np.nan, self.shades))

    def hiding(self, points: Array) -> "Position":
        if not np.count_nonzero(points):
            return self
        return replace(self.doubting(points), classes=np.where(points, COVERED, self.classes))

    def sighting(self, grid: Grid) -> Sighting:
        lines = len(self.classes)

        def names(points: Array) -> list[str]:
            return list(_names(lines)[points])

        things = frozenset(
            (colour, name)
            for kind, colour in _COLOURS.items()
            for name in names(self.classes == kind)
        )
        unsure, hidden = frozenset(names(self.unsure)), frozenset(names(self.hidden))
        shaded = ~np.isnan(self.shades)
        shades = dict(zip(names(shaded), self.shades[shaded].tolist(), strict=True))
        corners = grid.corners(lines)
        return Sighting(
            "still", things, unsure, hidden, corners, lines, shades=shades, to_pixels=grid.pixels
        )


@cache
def _names(lines: int) -> Array:
    ranks = reversed(range(lines))
    return np.array([[str(Cell(file, rank)) for file in range(lines)] for rank in ranks], object)
