"""Looks for the board that an eye is following, and never takes a neighbour's for it."""

from contextlib import suppress

import numpy as np

from vision.sighting import Corners, Image
from vision.stones._finding import Finding, is_warped
from vision.stones._grid import Grid, corner_places, is_mirrored
from vision.stones._memory import Memory
from vision.stones._networks import Array
from vision.stones._search import NoBoard, choose, find_at, findings, settle
from vision.stones._survey import Survey

_MOST_NEIGHBOURS = 8


class Seeker:
    """memory: of the board, once it has been found. last_seen: the last picture that showed it."""

    def __init__(self, lines: int | None, corners: Corners | None, memory: Memory | None) -> None:
        self._lines, self._corners = lines, corners
        self._hint = [round(value) for corner in corners or () for value in corner]
        # Corners dragged afresh name the board afresh.
        self.memory = None if corners and memory and memory.hint != self._hint else memory
        self.last_seen: Image | None = None

    def locate(self, image: Image) -> Survey:
        """The board, with the names that it had. Raises `NoBoard`."""
        survey, neighbours = self._find(image)
        if self.memory is None or self.memory.lines != survey.lines:
            self.memory = Memory.blank(survey, self._hint)
        else:
            survey = _named_as_before(survey, self.memory, image)
        self.memory = self.memory.at(survey.grid, image.shape).beside(neighbours)
        self.last_seen = image
        return survey

    def holds(self, survey: Survey) -> bool:
        """Whether the grid still lies on the board, and has not slipped by a whole cell."""
        if self._is_inset():
            return survey.shows_grid()
        left, top, right, bottom = borders = survey.borders()
        is_anchored = bool((left or right) and (top or bottom))
        return survey.shows_grid() and is_anchored and False not in borders

    def _is_inset(self) -> bool:
        return bool(self._corners and self.memory and self.memory.is_inset)

    def _find(self, image: Image) -> tuple[Survey, list[Array]]:
        """By the corners if the board is still at them, else anywhere, else where it last was.

        With it come the middles of its neighbours, in shares of the picture.
        """
        memory, size = self.memory, np.array(image.shape[1::-1])
        if memory is None:
            if self._corners:
                return find_at(image, self._corners, self._lines), []
            found = findings(image)
            return _apart(choose(found, image, self._lines)[0], found, size, [])
        if self._corners:
            with suppress(NoBoard):
                survey = find_at(image, self._corners, self._lines)
                if self._is_inset() or False not in survey.borders():
                    return survey, memory.neighbours
        found = findings(image)
        whole = [one for one in found if not one.fault and self._lines in (None, one.survey.lines)]
        middle = memory.corners.mean(0) * size
        claims = [(memory.recognises(one.survey), one.holds(middle)) for one in whole]
        if any(best := max(claims, default=(False, False))):
            is_in_place, ours = best[1], whole[claims.index(best)]
            return _apart(ours, found, size, memory.neighbours if is_in_place else [])
        if self._lines in (None, memory.lines):
            grid = Grid.through(corner_places(memory.lines), memory.corners * size)
            if self.holds(survey := settle(image, grid, memory.lines)) and not is_warped(survey):
                return survey, memory.neighbours
        for one in choose(found, image, self._lines):
            if not self._is_neighbour(one, memory, size):
                return _apart(one, found, size, [])
        raise NoBoard(
            "Only another table's board is in view. Uncover this table's, "
            "or drag the corners onto the board to follow."
        )

    def _is_neighbour(self, finding: Finding, memory: Memory, size: Array) -> bool:
        """Whether a board was there already while ours was in its own place."""
        if any(finding.holds(middle * size) for middle in memory.neighbours):
            return True
        if self.last_seen is None or self.last_seen.shape[1::-1] != tuple(size):
            return False
        lines = finding.survey.lines
        then = Survey.of(self.last_seen, finding.survey.grid, lines, lines)
        if was_there := then.shows_grid() and then.borders().count(True) >= 2:
            self.memory = memory.beside([*memory.neighbours, finding.middle / size])
        return was_there


def _apart(
    ours: Finding, found: list[Finding], size: Array, known: list[Array]
) -> tuple[Survey, list[Array]]:
    """Our board, and the middles of the others that are in view or were `known`."""
    unseen = [middle for middle in known if not any(one.holds(middle * size) for one in found)]
    others = [one.middle / size for one in found if one is not ours]
    return ours.survey, (others + unseen)[:_MOST_NEIGHBOURS]


def _named_as_before(survey: Survey, memory: Memory, image: Image) -> Survey:
    lines = survey.lines
    if is_mirrored(np.array(survey.grid.corners(lines))) != is_mirrored(memory.corners):
        survey = settle(image, survey.grid.flipped(lines), lines)
    if turn := memory.turn_of(survey, image.shape):
        survey = settle(image, survey.grid.turned(lines, turn), lines)
    return survey
