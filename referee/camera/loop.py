"""A table's camera: one thread that reads frames and hands on what the eye makes of them."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from referee.boards import RealBoard
from referee.camera.resting import Rest
from rules.errors import BoardsideError
from rules.game import Json
from rules.text import Text
from vision.cards import CardWatch
from vision.sighting import Eye, Frame, Sighting
from vision.sources.clips import Recorder
from vision.sources.source import Source
from vision.stones import let_go_of_finder

_log = logging.getLogger(__name__)

_PHOTO_SECONDS = 1.5
_REOPEN_SECONDS, _LINGER_SECONDS = 1.0, 0.1
_RECOGNISE_SECONDS = 2.0  # between looks for another board, while ours is lost
_BADLY_EXPOSED_SECONDS = 20.0
_HUNG_SECONDS = 45.0  # a source gives a frame or a fault well within this


@dataclass(frozen=True)
class Look:
    """One frame's result. `eye` tells the table whether it still wants it."""

    eye: Eye | None
    taken_at: float
    sighting: Sighting
    calibration: Json | None = None  # given when the position has changed
    other_board: str | None = None
    cards: tuple[str, ...] = ()  # the people who have just shown theirs
    frame: Frame | None = None


class Camera:
    def __init__(
        self, source: Source, boards: Mapping[str, RealBoard], report: Callable[[Look], None]
    ) -> None:
        self.source, self._boards = source, boards
        self._reported_at = time.monotonic()
        self.is_mirrored = self.has_ended = False
        self.frame: Frame | None = None
        self.recorder, self.cards, self.rest = Recorder(), CardWatch(), Rest()
        self._listener = report
        self._aim: tuple[str, Eye] | None = None
        self._looked_with: object = None
        self._last = Sighting("lost")
        self._calibrated: tuple[object, ...] = ()
        self._other_board: str | None = None
        self._recognised_at = -_RECOGNISE_SECONDS
        self._stop, self._reopen = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    @property
    def is_hung(self) -> bool:
        """Whether the thread is stuck in a call, which only a new process can mend."""
        is_running = self.source.is_live and self._thread.is_alive()
        return is_running and time.monotonic() - self._reported_at > _HUNG_SECONDS

    def aim(self, board: str, eye: Eye) -> None:
        """Look with `eye` from the next frame on. The first call starts the camera."""
        is_first, self._aim = self._aim is None, (board, eye)
        self.rest.rouse()
        if is_first:
            self._reported_at = time.monotonic()
            self._thread.start()

    def readjust(self) -> None:
        """Let a live camera settle on the light afresh, and lock again."""
        self._reopen.set()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(2)

    def _report(self, look: Look) -> None:
        self._reported_at = time.monotonic()
        if not self._stop.is_set():  # another camera may have taken its place
            self._listener(look)

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                self._follow()
                if self.source.is_live:
                    continue
                return
            except BoardsideError as fault:
                reason = fault.text
            except Exception:
                _log.exception("The camera loop failed")
                reason = Text("The camera failed; the log says why.")
            self.frame = None
            self._report(Look(None, time.monotonic(), Sighting("lost", reason=reason)))
            if not self.source.is_live:
                return
            self._stop.wait(_REOPEN_SECONDS)

    def _follow(self) -> None:
        self._reopen.clear()
        usable_at, frame = time.monotonic(), None
        with closing(self.source.frames()) as frames:
            for frame in (self.rest.paced if self.source.is_live else self._paced)(frames):
                if self._stop.is_set() or (self.source.is_live and self._reopen.is_set()):
                    return
                look = self._take(frame)
                self.rest.note(look.sighting)
                if look.sighting.view == "still":
                    let_go_of_finder()
                # Settings are locked, so when the hall's lights change they must settle again.
                if look.sighting.view != "lost" or 40 < frame.image[::16, ::16].mean() < 215:
                    usable_at = time.monotonic()
                elif time.monotonic() - usable_at > _BADLY_EXPOSED_SECONDS:
                    self.readjust()
        if frame and not self.source.is_live:
            self._linger(replace(frame, is_photo=True))

    def _linger(self, last: Frame) -> None:
        """A recording's last picture is read again whenever the camera is aimed afresh."""
        self.has_ended = True
        while not self._stop.wait(_LINGER_SECONDS):
            if self._aim is not self._looked_with:
                self._take(last)

    def _take(self, frame: Frame) -> Look:
        assert self._aim is not None
        self._looked_with = aim = self._aim
        board, eye = aim
        look = self._screened(self._look(frame, board, eye))
        self._report(replace(look, frame=self.frame))
        outline = self._boards[board].outline(look.sighting)
        self.recorder.keep(self.frame or frame, look.sighting, outline)
        return look

    def _paced(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """A recording at the speed of life."""
        started = time.monotonic()
        for frame in frames:
            due = started + frame.time * (_PHOTO_SECONDS if frame.is_photo else 1)
            self._stop.wait(due - time.monotonic())
            yield frame

    def _screened(self, look: Look) -> Look:
        assert self.frame is not None
        sighting, cards = self.cards.screen(self.frame, look.sighting)
        if sighting is look.sighting:
            return replace(look, cards=cards)
        self._calibrated = ()  # so that it is given again with the next sighting that counts
        return Look(look.eye, look.taken_at, sighting, cards=cards)

    def _look(self, frame: Frame, board: str, eye: Eye) -> Look:
        taken_at = frame.time if self.source.is_live else time.monotonic()
        if self.is_mirrored:
            frame = replace(frame, image=np.ascontiguousarray(frame.image[:, ::-1]))
        self.frame = frame
        sighting = eye.look(frame)
        is_lost, was_lost = sighting.view == "lost", self._last.view == "lost"
        is_due = frame.is_photo or taken_at - self._recognised_at >= _RECOGNISE_SECONDS
        if (was_lost and not is_lost) or (is_due and (is_lost or self._other_board)):
            others = (other for other in self._boards.values() if other.name != board)
            self._other_board = next((it.name for it in others if it.is_in_view(frame.image)), None)
            self._recognised_at = taken_at
        self._last = sighting
        if self._other_board not in (None, board):
            return Look(eye, taken_at, Sighting("lost"), other_board=self._other_board)
        position = (eye, sighting.things, np.round(np.divide(sighting.corners or 0, 20)).tolist())
        if sighting.view != "still" or position == self._calibrated:
            return Look(eye, taken_at, sighting)
        self._calibrated = position
        return Look(eye, taken_at, sighting, eye.calibration())
