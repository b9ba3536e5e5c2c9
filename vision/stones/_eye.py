"""The eye that follows a board of stones through a video or a run of photos."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from rules.text import Text
from vision.sighting import Corners, Frame, Image, Sighting, View
from vision.stones._arrivals import Arrivals, Verdicts
from vision.stones._flicker import Flicker
from vision.stones._holding import Holding
from vision.stones._memory import Memory
from vision.stones._networks import Array
from vision.stones._position import Position
from vision.stones._rationing import Rationing
from vision.stones._scrutiny import position_of
from vision.stones._search import NoBoard, check_hints
from vision.stones._seeker import Seeker
from vision.stones._shades import Shades
from vision.stones._stains import Stains
from vision.stones._stillness import Stillness
from vision.stones._survey import Survey, share
from vision.stones._tracker import Tracker

_SWEEP = 0.19  # seconds between second looks at a still board
_ASKEW = 0.2  # cells that the grid may be off the lines before the board is sought afresh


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
        self._seeker = Seeker(lines, corners, Memory.from_json(calibration))
        self._tracker: Tracker | None = None
        self._rationing = Rationing()
        self._complaint = Text("No board is in view.")
        self._is_astray = self._has_news = False
        self._stillness = Stillness(0, 0)
        self._holding, self._stains = Holding(0), Stains(0)
        self._shades = Shades(0)
        self._arrivals, self._flicker = Arrivals(), Flicker()
        self._swept_at = self._now = -math.inf
        # A sighting that left no change undecided. It stands until something moves or is read.
        self._standing: tuple[Survey, Sighting] | None = None

    def calibration(self) -> dict[str, Any]:
        return Memory.to_json(self._seeker.memory)

    @property
    def _memory(self) -> Memory:
        assert self._seeker.memory
        return self._seeker.memory

    def look(self, frame: Frame) -> Sighting:
        resized = self._tracker is not None and self._tracker.shape != frame.image.shape
        if frame.is_photo or resized or frame.time < self._now:
            self._tracker, self._rationing, self._swept_at = None, Rationing(), -math.inf
            self._arrivals, self._flicker, self._stillness = Arrivals(), Flicker(), Stillness(0, 0)
        self._now = frame.time
        if frame.is_photo:
            survey = self._locate(frame.image)
            if survey is None:
                return self._lost()
            return self._report(survey, position_of(frame.image, survey), frame)
        frame = replace(frame, image=self._flicker.evened(frame.image))
        if self._tracker:
            return self._follow(self._tracker, frame)
        return self._search(frame) or self._lost()

    def _follow(self, tracker: Tracker, frame: Frame) -> Sighting:
        restless = self._keep_up(tracker, frame)
        survey = tracker.survey()
        standing, self._standing = self._standing, None
        if restless is None or tracker.is_behind(restless):
            return _unsettled("moving", survey)
        if standing and standing[0] is survey and not restless.any():
            self._standing = standing
            return standing[1]
        if self._has_news:
            self._is_astray, self._has_news = self._has_strayed(survey, frame.image), False
        if self._is_astray or not self._seeker.holds(survey):
            is_there = survey.shows_grid() and False not in survey.borders() and not self._is_astray
            instead = _unsettled("covered", survey) if is_there else self._lost()
            # The board may have turned far since it was last still, and the grid with it.
            self._seeker.memory = self._memory.at(survey.grid, frame.image.shape)
            return self._search(frame) or instead
        self._rationing = Rationing()
        return self._decide(tracker, restless, frame)

    def _decide(self, tracker: Tracker, restless: Array, frame: Frame) -> Sighting:
        survey, known = tracker.survey(), self._memory.classes
        shades = self._shades.of(tracker.grey, survey, known, restless)
        position = Position.in_play(survey, known, shades).hiding(restless)
        changed = (position.classes != known) & ~position.hidden
        verdicts = self._arrivals.judge(changed, position.classes, known, survey.offsets)
        touched = self._stillness.touched(frame.time)
        screened = self._stains.screen(position, known, survey.chances, touched, verdicts)
        sighting = self._report(survey, screened, frame, verdicts)
        is_waiting = (position.classes != self._memory.classes) & ~position.hidden
        if not (is_waiting | restless).any():
            self._standing = survey, sighting
        return sighting

    def _keep_up(self, tracker: Tracker, frame: Frame) -> Array | None:
        """Take in a frame. Gives the points that have not settled, or None if the board has not."""
        time = frame.time
        restless = self._stillness.restless(tracker.follow(frame.image), time)
        if tracker.has_movement:
            self._arrivals.note_movement(time)
        if tracker.was_jolted:  # a shadow may now lie on another point, and no hand brought it
            self._stillness.forget_touches()
        if restless is None:
            self._swept_at = time
        if self._stillness.is_calming(time):
            self._read_share(tracker, nowhere := np.zeros((tracker.lines,) * 2, bool), time)
            is_read = not (tracker.has_movement or tracker.is_behind(nowhere))
            if is_read and self._arrivals.shows_one_more_stone(tracker.moment().classes):
                self._stillness.settle(time)
                return nowhere
        elif restless is not None:
            self._read_share(tracker, restless, time)
        return restless

    def _read_share(self, tracker: Tracker, restless: Array, time: float) -> None:
        """Do this frame's share of the reading. At rest, a change too slow to stir can wait."""
        is_due = time - self._swept_at >= _SWEEP
        if is_due or tracker.has_movement or not self._standing:
            tracker.note_changes()
        if is_due and not tracker.is_behind(restless):
            self._swept_at = time
            tracker.sweep()
        elif tracker.read_changes(restless):
            self._has_news, self._swept_at = True, time
        self._arrivals.see(tracker.moment(), time, is_quiet=not tracker.has_movement)

    def _search(self, frame: Frame) -> Sighting | None:
        survey = self._locate(frame.image) if self._rationing.allows(frame) else None
        if survey is None:
            return None
        self._tracker, self._is_astray = Tracker(frame.image, survey), False
        self._stillness = self._stillness.afresh(survey.lines, frame.time)
        self._arrivals.note_movement(frame.time)
        self._arrivals.see(self._tracker.moment(), frame.time, is_quiet=True)
        return _unsettled("moving", survey)

    def _locate(self, image: Image) -> Survey | None:
        try:
            survey = self._seeker.locate(image)
        except NoBoard as complaint:
            self._complaint = complaint.text
            return None
        if self._holding.lines != survey.lines:
            self._holding, self._stains = Holding(survey.lines), Stains(survey.lines)
            self._arrivals, self._shades = Arrivals(), Shades(survey.lines)
        return survey

    def _has_strayed(self, survey: Survey, image: Image) -> bool:
        """Whether the lines are off the grid, or back on it after a quarter turn or a slide."""
        if survey.is_off_centre() and survey.drift(survey.fitted()) > _ASKEW:
            return True
        if self._memory.has_slid(survey):
            return True
        return self._memory.at(survey.grid, image.shape).turn_of(survey, image.shape) != 0

    def _report(
        self, survey: Survey, position: Position, frame: Frame, verdicts: Verdicts | None = None
    ) -> Sighting:
        if survey.is_mostly_covered():
            return _unsettled("covered", survey)
        if share(position.hidden) > 0.6:
            return _unsettled("moving", survey)
        cover = position.hidden & survey.in_picture
        verdicts = verdicts or Verdicts.none(survey.lines)
        position = self._holding.screen(position, self._memory.classes, cover, verdicts, frame.time)
        self._seeker.memory = self._memory.at(survey.grid, frame.image.shape).after(position)
        self._seeker.last_seen = frame.image
        return position.sighting(survey.grid)

    def _lost(self) -> Sighting:
        return Sighting("lost", reason=self._complaint)


def _unsettled(view: View, survey: Survey) -> Sighting:
    reason = Text("Something covers most of the board.") if view == "covered" else None
    corners = survey.grid.corners(survey.lines)
    return Sighting(view, corners=corners, lines=survey.lines, reason=reason)
