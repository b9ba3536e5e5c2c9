"""The table loop. Camera, buttons and panel put work on one queue, and one thread does it all."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from firmware_bridge.signals import Signals
from referee.camera import Look
from referee.camera_setup import CameraSetup
from referee.clocks import Clocks
from referee.journal import Journal
from referee.refereeing import Referee, resume
from referee.snapshot import Position, Snapshot
from referee.watching import PATIENCE_SECONDS
from rules.errors import BoardsideError, Refused
from rules.game import Json
from rules.text import Text
from vision.sighting import Sighting

_log = logging.getLogger(__name__)

_THINKING_SECONDS = 0.05
_FRESH_SECONDS = 0.25
_FLAG_GRACE_SECONDS = 1.0


class Stale(Refused):
    """The match had moved on since the action was chosen."""


@dataclass(frozen=True)
class _Job:
    work: Callable[[], Any]
    at: Position | None = None
    judges_board: bool = False
    is_from_button: bool = False
    asked_at: float = field(default_factory=time.monotonic)
    done: Future[Any] = field(default_factory=Future)


class Table:
    """`referee`, `journal` and `setup` are changed only by work that is given to `run`."""

    def __init__(self, journal: Journal, signals: Signals, camera: str) -> None:
        self.journal, self.signals = journal, signals
        self._queue: queue.Queue[_Job | Look | None] = queue.Queue()
        self._held: list[_Job] = []
        self._trouble: Text | None = None
        self._looked_at = 0.0
        self._busy_since: float | None = None
        self._summary: tuple[object, Json] = (None, {})
        self.sighting: Sighting | None = None
        self.setup = CameraSetup(journal, self._queue.put)
        self.setup.open(camera)
        self.referee = Referee(journal, resume(journal), signals.cue)
        self._clocks = Clocks(self.referee)
        self._lay_demo()
        self.shown = (0, self._take_snapshot())
        self._publish()
        signals.on_press = self._press_button
        self._thread = threading.Thread(target=self._loop, name="table", daemon=True)
        self._thread.start()

    @property
    def snapshot(self) -> Snapshot:
        return self.shown[1]

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def is_thinking(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > _THINKING_SECONDS

    def run(
        self, work: Callable[[], Any], at: Position | None = None, judges_board: bool = False
    ) -> Any:
        """Do `work` on the table's thread, and give its result or raise its error.

        at: raise `Stale` if the journal is no longer there, so that a double tap plays once.
        judges_board: first wait for a still picture that is newer than the request.
        """
        job = _Job(work, at, judges_board)
        self._queue.put(job)
        return job.done.result()

    def start_match(self, game: str, options: Json, given: Json) -> None:
        sighting = self.referee.sighting
        if self.setup.demo:
            self.referee.sighting = None  # that board is about to be swept
        try:
            self.referee.start(game, options, given)
        except BoardsideError:
            self.referee.sighting = sighting
            raise
        self._lay_demo()

    def dismiss_notice(self) -> None:
        self.setup.confirm_numbers(self.referee.sighting)
        self.referee.dismiss()

    def pick_camera(self, name: str) -> None:
        self.setup.pick(name)
        self.sighting = self.referee.sighting = None
        self.referee.set_camera_aside(False)
        self._lay_demo()

    def _lay_demo(self) -> None:
        """Put the match's board, empty, on the demo table."""
        if demo := self.setup.demo:
            match = self.referee.match
            demo.lay(match.game.name, match.entries[0]["options"].get("size", 0))
            self.sighting = self.referee.sighting = None
            self.setup.forget_board()

    def stop(self) -> None:
        """End the loop once the work already queued is done."""
        self._queue.put(None)

    def close(self) -> None:
        self.stop()
        self._thread.join()
        self.setup.close()

    def _press_button(self, button: str) -> None:
        entries = self.snapshot.position.entries

        def press() -> None:
            if not (button == "done" and self.referee.confirm_implied_done(entries)):
                self.referee.press(button, "button")

        self._queue.put(_Job(press, judges_board=True, is_from_button=True))

    def _loop(self) -> None:
        while True:
            try:
                event = self._queue.get(timeout=0.1)
            except queue.Empty:
                pass
            else:
                if event is None:
                    return
                self._busy_since = time.monotonic()
                if isinstance(event, Look):
                    self._guarded(partial(self._take_look, event), moment=event.taken_at)
                elif event.judges_board:
                    self._held.append(event)
                else:
                    self._do(event)
            while self._held and not self._must_wait(self._held[0]):
                self._do(self._held.pop(0))
            if self._clocks.needs_attention(self._last_known_moment()):
                self._guarded(partial(self._clocks.attend, self._last_known_moment()))
            self._busy_since = None

    def _last_known_moment(self) -> float:
        """A stone may be in a frame that is still being read, so a flag waits for that frame."""
        now = time.monotonic()
        return max(self._looked_at, now - _FLAG_GRACE_SECONDS) if self.setup.camera else now

    def _take_look(self, look: Look) -> None:
        if look.eye not in (None, self.setup.eye):
            return
        self.sighting, self._looked_at = look.sighting, look.taken_at
        known = self.referee.sighting
        if known is None or _content(known) != _content(look.sighting):
            if look.sighting.view == "still":
                self._trouble = None
            self.referee.sight(look.sighting)
        if self.referee.notice and self.referee.notice.any_numbers:
            self.setup.confirm_numbers(look.sighting)
        if look.calibration:
            self.setup.remember(look.calibration)
        self.referee.recognise(look.other_game)

    def _must_wait(self, job: _Job) -> bool:
        camera, sighting = self.setup.camera, self.sighting
        if not (camera and camera.source.is_live and self.referee.needs_picture):
            return False
        is_settled = sighting is not None and sighting.view in ("still", "lost")
        # The hand on the table's button has only just left a piece; the one on the panel has not.
        fresh_from = job.asked_at - (0 if job.is_from_button else _FRESH_SECONDS)
        is_ready = is_settled and self._looked_at > fresh_from and not self.referee.is_unsure
        return not is_ready and time.monotonic() < job.asked_at + PATIENCE_SECONDS

    def _do(self, job: _Job) -> None:
        self._trouble, results = None, []
        error = self._guarded(lambda: results.append(self._checked(job)), job.is_from_button)
        if error is None:
            job.done.set_result(results[0])
            return
        if job.is_from_button:
            self.signals.cue("refused")
        job.done.set_exception(error)

    def _checked(self, job: _Job) -> Any:
        if job.at not in (None, self._position()):
            raise Stale("The match has moved on. Look again, and tap again if it is still right.")
        if job.judges_board and self.setup.camera:
            self.referee.check_board(is_from_panel=not job.is_from_button)
        return job.work()

    def _guarded(
        self, work: Callable[[], None], tells_panel: bool = True, moment: float | None = None
    ) -> Exception | None:
        """Do `work` and publish what came of it. A failure is told, and the table lives on."""
        failure: Exception | None = None
        try:
            work()
        except BoardsideError as error:
            failure, why = error, error.text
        except Exception as error:
            _log.exception("The table could not do something")
            failure, why = error, Text("That failed inside Boardside; the log says why.")
        if failure and tells_panel:
            self._trouble = why
        self._clocks.follow(moment or time.monotonic())
        self._publish()
        return failure

    def _publish(self) -> None:
        referee, (version, before) = self.referee, self.shown
        match = referee.match
        self.setup.aim(referee.plug, match.details["asked"])
        turn = None if match.is_closed else referee.plug.whose_turn(match.state)
        self.signals.show_turn(match.game.sides.index(turn) if turn else None)
        if (snapshot := self._take_snapshot()) != before:
            self.shown = (version + 1, snapshot)

    def _take_snapshot(self) -> Snapshot:
        referee, match = self.referee, self.referee.match
        if self._summary[0] is not match.state:
            # This also judges a seen position, so that Done finds its answer waiting.
            self._summary = match.state, match.game.summary(match.state)
        return Snapshot(
            plug=referee.plug,
            position=self._position(),
            entries=match.entries,
            state=match.state,
            summary=self._summary[1],
            details=match.details,
            draw_due=referee.draw_due,
            numbers_given=tuple(referee.team_numbers),
            notice=referee.notice,
            trouble=self._trouble,
            clocks=self._clocks.reading,
            is_paused=referee.is_paused,
            has_camera=self.setup.camera is not None,
            is_demo=self.setup.demo is not None,
            is_camera_aside=referee.is_camera_aside,
        )

    def _position(self) -> Position:
        return Position(self.referee.match.id, len(self.referee.match.entries))


def _content(sighting: Sighting) -> tuple[object, ...]:
    return sighting.view, sighting.things, sighting.unsure, sighting.hidden, sighting.lines
