"""Follows the printed court through frames."""

from typing import Any, NamedTuple

from rules.basketball.court import is_on_court
from rules.cells import Cell
from rules.text import Text
from vision.court._calibration import VERSION, checked_corners, corners_in
from vision.court._dots import Dots, find_dots_again
from vision.court._findings import Findings
from vision.court._flat import FlatView
from vision.court._locate import FlatCourt, find_court_again, is_in_place
from vision.court._network import Survey, survey, survey_again
from vision.court._picture import Picture
from vision.court._reader import LEAST_CHANCE, read_flat
from vision.court._search import Earlier, search
from vision.court._watch import Watcher
from vision.sighting import Corners, Frame, Sighting


class _Reading(NamedTuple):
    survey: Survey
    dots: Dots
    findings: Findings


class CourtEye(Watcher):
    """An `Eye` for the printed court, whose markers name its cells wherever it lies.

    `corners` count only while too few markers show. Raises `BadInput` for corners that make no
    court; a calibration that is not one of ours is ignored, since the markers are enough.
    """

    def __init__(
        self, corners: Corners | None = None, calibration: dict[str, Any] | None = None
    ) -> None:
        super().__init__()
        self._corners = corners_in(calibration) if corners is None else checked_corners(corners)
        self._spare_balls: frozenset[Cell] = frozenset()
        self._sure: _Reading | None = None  # the last with no doubt on the court
        self._was_sure = False  # that was the very last
        self._earlier: Earlier | None = None

    def calibration(self) -> dict[str, Any]:
        corners = self._corners and [list(corner) for corner in self._corners]
        return {"version": VERSION, "set": "printed", "corners": corners}

    def _read(self, frame: Frame, picture: Picture, is_afresh: bool) -> Sighting:
        """The changes alone, if they raise no new doubt. Otherwise the whole court."""
        lens = self._lens if self._lens and self._lens.size == picture.size else None
        part, was_sure, self._was_sure = None, self._was_sure, False
        if lens and self._sure and not is_afresh:
            view = FlatView(picture, lens)
            if part := survey_again(view, LEAST_CHANCE, self._sure.survey):
                known = FlatCourt(view, find_dots_again(view, self._sure.dots, part.boxes))
                if is_in_place(known):
                    findings = read_flat(known, part, self._spare_balls)
                    if findings.doubts == self._sure.findings.doubts:
                        return self._take_in(frame, known, part, findings)
        again = find_court_again(picture, lens) if lens else None
        court, self._lens = again or search(frame.image, self._corners, self._earlier), None
        if isinstance(court, Text):
            return Sighting("lost", reason=court)
        if court.view.picture.size == picture.size:  # a lens for a part is no use in the next frame
            self._lens = court.lens
        # A first doubt is most likely a hand. One that lasts may come of the earlier answers.
        found = part if part and again and was_sure else survey(court.view, LEAST_CHANCE)
        return self._take_in(frame, court, found, read_flat(court, found, self._spare_balls))

    def _take_in(
        self, frame: Frame, court: FlatCourt, found: Survey, findings: Findings
    ) -> Sighting:
        picture, corners = court.view.picture, court.corners
        self._earlier = Earlier(frame.image, picture.in_frame(corners).mean(axis=0))
        self._spare_balls, self._was_sure = findings.spares, findings.is_court_sure
        if findings.is_court_sure:
            self._sure = _Reading(found, court.dots, findings)
        elif not found.is_partial and not any(map(is_on_court, findings.hidden)):
            self._sure = None  # no hand is to blame, so trying the changes first would be wasted
        return findings.sighting(picture.frame_corners(corners))
