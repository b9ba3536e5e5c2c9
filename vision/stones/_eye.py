"""The eye that follows a board of stones through a video or a run of photos."""

import math
from typing import Any

import cv2
import numpy as np

from rules.text import Text
from vision.sighting import Corners, Frame, Image, Sighting, View
from vision.stones._memory import Memory
from vision.stones._networks import Array
from vision.stones._position import Position, around
from vision.stones._search import NoBoard, check_hints, find, find_at, settle
from vision.stones._survey import Survey
from vision.stones._tracker import Tracker

# All in seconds.
_SETTLING = 0.15  # without movement, before the board is still
_FIDGETING = 2.0  # of unbroken movement, before the rest of the board is read around it
_FIDGET_SETTLING = 0.6  # for a point that such movement has left
_HOLDING = 3.0  # a new stone beside a cover is hidden this long, and then asked about
_SWEEP = 0.3  # between second looks at a still board
_FIRST_WAIT, _LONGEST_WAIT = 0.2, 2.0  # between searches, doubling while they fail
_IDLE_WAIT = 10.0  # between searches of a picture that has not changed

_LEAST_CLEAR = 0.4  # of the points, or the view is covered
_COVERED = Text("Something covers most of the board.")


class _Searches:
    """Rations searches, which cost as much as fifty tracked frames."""

    def __init__(self) -> None:
        self.reason = Text("No board is in view.")
        self._last, self._wait = -math.inf, 0.0
        self._scene: Array = np.zeros(())

    def is_due(self, frame: Frame) -> bool:
        waited = frame.time - self._last
        if waited < self._wait:
            return False
        return waited >= _IDLE_WAIT or bool(
            (abs(_thumbnail(frame.image) - self._scene) > 16).sum() > 8
        )

    def failed(self, frame: Frame, reason: Text) -> None:
        self.reason, self._last, self._scene = reason, frame.time, _thumbnail(frame.image)
        self._wait = min(max(2 * self._wait, _FIRST_WAIT), _LONGEST_WAIT)


def _thumbnail(image: Image) -> Array:
    sparse = cv2.resize(image, (256, 192), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sparse, (64, 48), interpolation=cv2.INTER_AREA).mean(-1)


class StoneEye:
    """Finds the board by itself, unless `corners` say where it is and which corner is which.

    With `lines`, boards of other sizes are not accepted. A `calibration` that does not fit is
    ignored. Raises `BadInput` for lines or corners that no board has.
    """

    def __init__(
        self,
        lines: int | None = None,
        corners: Corners | None = None,
        calibration: dict[str, Any] | None = None,
    ) -> None:
        check_hints(lines, corners)
        self._lines, self._corners = lines, corners
        self._memory = Memory.from_json(calibration)
        self._tracker: Tracker | None = None
        self._searches = _Searches()
        self._borders: list[bool | None] = []  # False where play stops short of the board's edge
        self._is_astray = False
        self._moved_at: Array = np.zeros((0, 0))
        self._held_since: Array = np.zeros((0, 0))
        self._still_at = self._swept_at = -math.inf
        self._was_still = False

    def calibration(self) -> dict[str, Any]:
        return Memory.to_json(self._memory)

    def look(self, frame: Frame) -> Sighting:
        if frame.is_photo:
            return self._look_at_photo(frame)
        if self._tracker and self._tracker.shape != frame.image.shape:
            self._tracker = None
        sighting = self._follow(self._tracker, frame) if self._tracker else self._search(frame)
        self._was_still = sighting.view == "still"
        return sighting

    def _look_at_photo(self, frame: Frame) -> Sighting:
        self._tracker = None
        try:
            survey = self._locate(frame.image)
        except NoBoard as complaint:
            return Sighting("lost", reason=complaint.text)
        self._held_since = np.full((survey.lines,) * 2, math.inf)
        return self._report(survey, Position.of(survey), frame)

    def _search(self, frame: Frame) -> Sighting:
        if self._searches.is_due(frame):
            try:
                survey = self._locate(frame.image)
            except NoBoard as complaint:
                self._searches.failed(frame, complaint.text)
            else:
                self._tracker, self._searches = Tracker(frame.image, survey), _Searches()
                self._is_astray, self._still_at = False, frame.time
                self._moved_at = np.full((survey.lines,) * 2, frame.time, float)
                self._held_since = np.full((survey.lines,) * 2, math.inf)
                return self._unsettled("moving", survey)
        return Sighting("lost", reason=self._searches.reason)

    def _locate(self, image: Image) -> Survey:
        """Find the board, and give it the names it had."""
        survey = self._find(image)
        self._borders = survey.borders()
        if self._memory is None or self._memory.lines != survey.lines:
            self._memory = Memory.blank(survey, image.shape)
        elif turn := self._memory.turn_of(survey, image.shape):
            return settle(image, survey.grid.turned(survey.lines, turn), survey.lines)
        return survey

    def _find(self, image: Image) -> Survey:
        if self._corners is not None:
            try:
                survey = find_at(image, self._corners, self._lines)
                if self._memory is None or False not in survey.borders() or False in self._borders:
                    return survey
            except NoBoard:
                pass  # the board has moved since its corners were dragged
        try:
            return find(image, self._lines)
        except NoBoard:
            if self._memory and self._lines in (None, self._memory.lines):
                survey = settle(image, self._memory.grid(image.shape), self._memory.lines)
                if self._holds(survey):
                    return survey
            raise

    def _holds(self, survey: Survey) -> bool:
        """Whether the grid still lies on the board, and has not slipped by a whole cell."""
        if False in self._borders:
            return survey.shows_grid()
        left, top, right, bottom = borders = survey.borders()
        return (
            survey.shows_grid()
            and False not in borders
            and bool((left or right) and (top or bottom))
        )

    def _follow(self, tracker: Tracker, frame: Frame) -> Sighting:
        self._moved_at[tracker.follow(frame.image)] = frame.time
        quiet = frame.time - self._moved_at
        restless = np.zeros_like(quiet, bool)
        if quiet.min() >= _SETTLING:
            self._still_at = frame.time
        elif frame.time - self._still_at < _FIDGETING:
            return self._unsettled("moving", tracker.survey())
        else:
            restless = around(quiet < _FIDGET_SETTLING)

        if not tracker.read_changes() and frame.time - self._swept_at >= _SWEEP:
            self._swept_at = frame.time
            tracker.read_next_rows()
        survey = tracker.survey()
        if (
            not self._holds(survey)
            or survey.drift(survey.fitted()) > 0.2
            or self._is_turned(survey)
        ):
            sighting = self._search(frame)
            if (
                sighting.view == "lost"
                and 0.15 < survey.clear.mean() < 0.6
                and survey.on_board[survey.clear].mean() > 0.85
            ):
                return self._unsettled("covered", survey)
            return sighting
        return self._report(survey, Position.of(survey).hiding(restless), frame)

    def _is_turned(self, survey: Survey) -> bool:
        assert self._memory and self._tracker
        return self._memory.turn_of(survey, self._tracker.shape) != 0

    def _report(self, survey: Survey, position: Position, frame: Frame) -> Sighting:
        assert self._memory
        if 1 - position.hidden.mean() < _LEAST_CLEAR:
            return self._unsettled("covered", survey)
        changed = (position.classes != self._memory.classes) & ~position.hidden
        held = changed & around(position.hidden & survey.in_picture)
        self._held_since = np.where(held, np.minimum(self._held_since, frame.time), math.inf)
        position = position.doubting(held).hiding(held & (frame.time - self._held_since < _HOLDING))
        self._memory = self._memory.after(position, survey.grid, frame.image.shape)
        return position.sighting(survey.grid)

    @staticmethod
    def _unsettled(view: View, survey: Survey) -> Sighting:
        corners, reason = survey.grid.corners(survey.lines), _COVERED if view == "covered" else None
        return Sighting(view, corners=corners, lines=survey.lines, reason=reason)
