"""Follows somebody's own court and counters through frames."""

import threading
from typing import Any

import numpy as np

from rules.basketball.court import PLAYERS
from rules.cells import parse_cell
from rules.errors import BadInput, BoardsideError, Refused
from rules.text import Text
from vision.court._calibration import VERSION, checked_corners, checked_taps
from vision.court._findings import Findings
from vision.court._flat import FlatView
from vision.court._follower import Follower, lens_at
from vision.court._lens import CORNER_SPOTS, Lens
from vision.court._network import Survey, survey, survey_again
from vision.court._own_set import LEAST_CHANCE, Faces, OwnSet, hidden_cells
from vision.court._palette import KINDS
from vision.court._picture import Picture
from vision.court._watch import Watcher
from vision.sighting import Corners, Frame, Pixel, Sighting

_NO_GRID = Text("No grid fits these corners. Put them on the middles of a11, r11, r1 and a1.")
_GONE = Text("The court is not where it was. Put it back, or set it up again.")


class OwnSetEye(Watcher):
    """An `Eye` for any court of 18 by 11 cells, with round counters in three colours.

    All pixels are of the first still frame. `corners` are the centres of a11, r11, r1 and a1,
    `samples` has a tap for each of "red", "blue" and "ball", and `numbers` one for each player.
    Raises `BadInput` if they are ill-formed. Taps that miss give a lost sighting that says so.
    """

    def __init__(
        self, corners: Corners, samples: dict[str, Pixel], numbers: dict[str, Pixel]
    ) -> None:
        super().__init__()
        self._corners = checked_corners(corners)
        self._samples, self._numbers = checked_taps(samples, KINDS), checked_taps(numbers, PLAYERS)
        if len(self._samples) < len(KINDS):
            raise BadInput("Tap one red piece, one blue piece and the ball.")
        self._lock = threading.Lock()
        self._saved: dict[str, Any] | None = None  # what an earlier eye had learnt
        self._follower: Follower | None = None
        self._set: OwnSet | None = None
        self._sure: Survey | None = None  # of the last reading with no doubt on the court

    @classmethod
    def from_calibration(cls, calibration: dict[str, Any]) -> "OwnSetEye":
        """An eye that goes on from another. Raises `BadInput` if this is not such a calibration."""
        try:
            if (calibration["version"], calibration["set"]) != (VERSION, "own"):
                raise ValueError("another kind or version")
            eye = cls(calibration["corners"], calibration["samples"], calibration["numbers"])
            eye._saved = calibration["learnt"]
            if eye._saved is not None:
                OwnSet.restored(np.zeros((9, 9, 3), np.uint8), eye._saved)
        except (AttributeError, BoardsideError, KeyError, TypeError, ValueError) as error:
            raise BadInput(
                "The saved set-up of your own set cannot be used: do it again."
            ) from error
        return eye

    def calibration(self) -> dict[str, Any]:
        """It holds where the court and each number are now, so save it again after moves."""
        with self._lock:
            return {
                "version": VERSION,
                "set": "own",
                "corners": [list(corner) for corner in self._corners],
                "samples": {kind: list(tap) for kind, tap in self._samples.items()},
                "numbers": {name: list(tap) for name, tap in self._numbers.items()},
                "learnt": self._set.saved() if self._set else self._saved,
            }

    def look(self, frame: Frame) -> Sighting:
        with self._lock:
            return super().look(frame)

    def renumber(self, name: str, cell: str) -> None:
        """Call the piece on that cell `name`, and be sure of it; the one so called swaps with it.

        Raises `BadInput` unless a piece of that team was last seen there.
        """
        if name not in PLAYERS:
            raise BadInput("{name} is not a player: write R1 to R5 or B1 to B5.", name=name)
        try:
            place = parse_cell(cell)
        except Refused as refusal:
            raise BadInput(refusal.text.template, **refusal.text.values) from refusal
        with self._lock:
            if self._set is None or not self._set.renumber(name, place):
                raise BadInput("No piece of {name}'s team is on {cell}.", name=name, cell=place)
            if self._reading.view == "still":
                self._reading = self._set.findings().sighting(self._corners)

    def _read(self, frame: Frame, picture: Picture, is_afresh: bool) -> Sighting:
        if self._follower is None or self._set is None:
            return self._start(picture)
        is_found = self._follower.follow(picture)
        self._lens = lens = self._follower.lens
        view = FlatView(picture, lens)
        if not is_found:
            covered = Findings(hidden=hidden_cells(survey(view, LEAST_CHANCE), lens))
            if covered.is_covered:
                return covered.sighting(self._corners)
            self._lens = None
            return Sighting("lost", reason=_GONE)
        self._corners = picture.frame_corners(lens.pixels(CORNER_SPOTS))
        if self._sure and not is_afresh:
            # The changes alone must explain everything, since a wrong number would last.
            part = survey_again(view, LEAST_CHANCE, self._sure)
            if part and self._set.is_complete(view, faces := self._set.faces(view, part)):
                return self._take_in(self._set, view, part, faces)
        found = survey(view, LEAST_CHANCE)
        return self._take_in(self._set, view, found, self._set.faces(view, found))

    def _take_in(self, known: OwnSet, view: FlatView, found: Survey, faces: Faces) -> Sighting:
        known.update(view, found, faces)
        findings = known.findings()
        if findings.is_court_sure:
            self._sure = found
        elif found.is_partial:  # the earlier answers may be the cause
            self._sure = None
        return findings.sighting(self._corners)

    def _start(self, picture: Picture) -> Sighting:
        lens = lens_at(picture, picture.from_frame(self._corners))
        if lens is None:
            return Sighting("lost", reason=_NO_GRID)
        view = FlatView(picture, lens)
        found = survey(view, LEAST_CHANCE)
        try:
            if self._saved is None:
                self._set = OwnSet.from_taps(view, found, self._taps(picture, lens))
            else:
                self._set = OwnSet.restored(view.rough, self._saved)
        except BadInput as error:
            return Sighting("lost", reason=error.text)
        self._follower, self._lens = Follower(picture, lens), lens
        return self._take_in(self._set, view, found, self._set.faces(view, found))

    def _taps(self, picture: Picture, lens: Lens) -> dict[str, Any]:
        taps = self._samples | self._numbers
        return {name: lens.points(picture.from_frame(tap)) for name, tap in taps.items()}
