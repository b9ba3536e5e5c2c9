"""A table with a camera, lamps and buttons. They and the panel queue work for its one thread."""

import itertools
import logging
import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from firmware_bridge.signals import Signals
from referee.boards import RealBoard
from referee.camera.loop import Look
from referee.camera.setup import CameraSetup
from referee.camera.witness import Seen, Witness
from referee.commands import BUTTON, PANEL, Accept, Command, Dismiss, Press, SetCameraAside, Start
from referee.computer import Computer
from referee.gate import NeedsReferee
from referee.inbox import Inbox, Job, closing_refusal
from referee.plug import Plugs
from referee.requests import Request
from referee.snapshot import Position, Snapshot
from referee.table import Table
from rules.cells import parse_cell
from rules.errors import BoardsideError, Refused
from rules.text import Text
from storage.database import NotSaved
from storage.details import Details, Privacy
from storage.journal import Journal
from vision.sighting import Corners, Sighting
from vision.sources.phone import PHONE
from vision.sources.reports import Aim

_log = logging.getLogger(__name__)

_THINKING_SECONDS = 0.05
_FRESH_SECONDS = 0.25
_RETRY_SECONDS = 5.0  # between tries at saving what the camera saw
_HUNG = Text("{name} has stopped sending pictures.", name=Text("Camera"))
# Shared, so that a page never takes a table that was opened afresh for the one before.
_versions = itertools.count()


class Host(Protocol):
    """Runs one match after another at a table, as a stand does. Asked on the table's thread."""

    @property
    def shown(self) -> object:
        """What pages show of it. It never changes afterwards."""

    @property
    def privacy(self) -> Privacy | None:
        """What it asks of every name at its table."""

    def takes_press(self, button: str) -> bool:
        """Whether it has dealt with a press of Done or Shoot, so that the match need not."""

    def attend(self) -> None:
        """Asked about ten times a second."""


class Usher(Protocol):
    """Seats those who show a card to the camera. Asked on the table's thread."""

    def attend(self) -> bool:
        """Asked after every change. Gives whether a card could take a seat now."""

    def seat(self, person_id: str) -> None:
        """Raises `Refused`."""


class LiveTable(Table):
    """Other threads read `snapshot`, and change it only by `run` and `request`.

    listeners: each is given every new snapshot, on the table's thread, and must not wait.
    on_beat: called on every round of the loop, unless the camera that is in use has hung.
    taken_camera: the first table's, when this is the second.
    """

    def __init__(
        self,
        journal: Journal,
        plugs: Plugs,
        signals: Signals,
        camera: str,
        computer: Computer | None = None,
        on_beat: Callable[[], None] = lambda: None,
        taken_camera: str = "",
    ) -> None:
        super().__init__(journal, plugs, signals.cue, computer)
        self.signals, self._on_beat = signals, on_beat
        self.show_draw = signals.show_draw
        self.listeners: list[Callable[[Snapshot], None]] = []
        self.host: Host | None = None
        self.usher: Usher | None = None
        self._inbox, self.witness = Inbox(), Witness(journal.calendar)
        self._trouble: BoardsideError | None = None
        self._unsaved_at: float | None = None
        self._busy_since: float | None = None
        self._demo_laid_at, self._demo_places = -math.inf, dict[str, str]()
        self.setup = CameraSetup(journal, plugs.boards, self._inbox.put)
        self.setup.open(camera, taken_camera)
        self._change_camera()
        self.shown = (next(_versions), self.take_snapshot())
        self._publish()
        signals.on_press = lambda button: self._inbox.put(Job(partial(self._press, button)))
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
        return since is not None and self.clock() - since > _THINKING_SECONDS

    def run(self, work: Callable[[], Any]) -> Any:
        """Do `work` on the table's thread, and give its result or raise its error."""
        return self._inbox.wait_for(Job(work))

    def request(
        self, chosen: Callable[[Snapshot], list[Command]], source: str, at: Position | None
    ) -> None:
        """Wait until the commands have been done and shown, or raise why one was not."""

        def ask() -> Future[None]:
            self.check_position(at)
            *first, last = chosen(self.take_snapshot())
            for command in first:
                self.do(command, source)
            # The hand on the panel, unlike the one on a table button, has not just left a piece.
            return self._request(last, source, _FRESH_SECONDS, at)

        if not (done := self.run(ask)).done():
            done.result()
            self.run(lambda: None)
        done.result()

    def do(self, command: Command, source: str = PANEL) -> None:
        if isinstance(command, Dismiss):
            self.setup.confirm_numbers(self.sighting)
        before, match, is_by_camera = self.facts, self.match, self._is_by_camera
        super().do(command, source)
        is_judged = command.judges_board and before.draw_due is None
        if is_by_camera and (is_judged or isinstance(command, Accept)):
            self.witness.note_plays(match, len(before.entries))
        if self.plug.board != before.plug.board:
            self.witness.seen = None
        self.witness.note_command(command, source, before, self.facts, self.match)

    def take_snapshot(self) -> Snapshot:
        return replace(
            super().take_snapshot(),
            is_demo=self.setup.demo is not None,
            trouble=self._trouble.text if self._trouble else None,
            hosted=self.host.shown if self.host else None,
        )

    def amend_details(self, match_id: int, change: Callable[[Details], Details]) -> None:
        """Store `change(details)` for any match. The old details leave no trace in the file."""
        if match_id == self.match.id:
            self.match.set_details(change(self.match.details))
        else:
            self.journal.set_details(match_id, change(self.journal.match(match_id).details))
        self.journal.flush_history()

    def erase_match(self, match_id: int) -> None:
        """If it is the match in hand, a new one of the same game takes its place."""
        if match_id == self.match.id:
            self.do(Start(self.match.game.name, dict(self.plug.first_options)))
        if match_id != self.match.id:  # an untouched one has been replaced already
            self.journal.erase(match_id)
        self.journal.flush_history()

    def pick_camera(self, name: str) -> None:
        if not (name == "demo" and self.setup.demo):
            self.setup.pick(name)
            self._change_camera()
        self.do(SetCameraAside(False))

    def welcome_phone(self) -> None:
        if self.setup.awaits_phone:
            self.open_camera(PHONE)

    def open_camera(self, name: str) -> None:
        """For this run only."""
        if name != self.setup.name:
            self.setup.open(name)
            self._change_camera()

    def set_mirrored(self, is_mirrored: bool) -> None:
        self.setup.set_mirrored(is_mirrored)
        self.witness.note_aim("corners", self.facts)

    def set_corners(self, corners: Corners | None) -> None:
        """With none, the board is found afresh."""
        self.setup.set_board(corners)
        self.witness.note_aim("corners", self.facts, corners)

    def renumber(self, piece: str, cell: str) -> None:
        self.setup.renumber(piece, cell)
        places = dict(self.sighting.things if self.sighting else ())
        swapped = {other: places.get(piece, at) for other, at in places.items() if at == cell}
        swapped.pop("ball", None)
        self.witness.note_aim(
            "number", self.facts, things=(places | swapped | {piece: cell}).items()
        )

    def stop(self) -> None:
        """End the loop once the work already queued is done."""
        self._inbox.close()

    def close(self) -> None:
        self.stop()
        self._thread.join()
        if self.computer:
            self.computer.close()
        self.setup.close()

    @property
    def _hosts_privacy(self) -> Privacy | None:
        return self.host.privacy if self.host else None

    def _change_camera(self) -> None:
        self.witness.seen = None
        self.use_camera(self.setup.camera is not None)
        self._moved_without_board()

    def _moved_without_board(self) -> None:
        """The demo table follows the journal by itself, and lays the computer's set-up too."""
        if not ((demo := self.setup.demo) and (board := self.plug.board)):
            return
        places = {piece: parse_cell(cell) for piece, cell in self._thoughts.places.items()}
        others = self.plug.layout(self.match.state)
        things = [(it, at) for it, at in others if it not in places and at not in places.values()]
        things += places.items()
        wanted = board.name, max(9, self.match.entries[0]["options"].get("size", 15))
        if is_new_board := demo.board != wanted:
            demo.lay(*wanted)
            self.setup.forget_board()
        if demo.arrange(things) or is_new_board or self.sighting is None:
            self._demo_laid_at = self.clock()
            self._lookout.follow_afresh(self.match)
            self._lookout.forget_pictures(is_in_step=True)

    def _request(
        self, command: Command, source: str, fresh_seconds: float, at: Position | None = None
    ) -> Future[None]:
        camera, now = self.setup.camera, self.clock()
        fresh_from = now - fresh_seconds if camera and camera.source.is_live else -math.inf
        if camera:
            camera.rest.rouse()
        request = Request(command, source, now, fresh_from, at)
        request.done.add_done_callback(lambda done: self._tell(done.exception(), source))
        button = command.button if isinstance(command, Press) else "undo"
        if button != "undo" and self.host and self.host.takes_press(button):
            request.done.set_result(None)
        else:
            self.ask(request)
        return request.done

    def _press(self, button: str) -> None:
        try:
            self._request(Press(button), BUTTON, 0)
        except BoardsideError as error:
            self._tell(error, BUTTON)

    def _loop(self) -> None:
        for event in self._inbox.rounds():
            self._busy_since = self.clock()
            if isinstance(event, Look):
                self._guarded(partial(self._take_look, event))
                for person_id in event.cards:
                    self._guarded(partial(self._take_card, person_id))
            elif event:
                self._do_job(event)
            self._attend()
            self._busy_since = None
            if not self._needs_hung_camera():
                self._on_beat()
        for request, _ in self._waiting:
            request.done.set_exception(closing_refusal())

    def _needs_hung_camera(self) -> bool:
        """People who have gone on by touch are not interrupted for it."""
        camera = self.setup.camera
        if not (camera and camera.is_hung and self.plug.board):
            return False
        camera.frame = None
        lost = Look(None, self.clock(), Sighting("lost", reason=_HUNG))
        self._guarded(partial(self._take_look, lost))
        return not self.snapshot.is_camera_aside

    def _do_job(self, job: Job) -> None:
        results: list[Any] = []
        error = self._guarded(lambda: results.append(job.work()), PANEL)
        if error is None:
            job.done.set_result(results[0])
        else:
            job.done.set_exception(error)

    def _attend(self) -> None:
        if self._unsaved_at is not None:
            if self.clock() < self._unsaved_at + _RETRY_SECONDS:
                self._guarded(self._release)
                return
            self._unsaved_at = None
            self._guarded(self.look_again)
        self._guarded(self._keep_up)

    def _keep_up(self) -> None:
        match = self.match
        is_demo_in_play = self.setup.demo and not (match.is_untouched or match.is_closed)
        if not is_demo_in_play and (name := self.setup.plugged_in()):
            self.setup.open(name)
            self._change_camera()
            self.do(SetCameraAside(False))
        if self.host:
            self.host.attend()
        self.tick()
        if self._demo_places != (places := self._thoughts.places):
            self._demo_places = places
            if places:
                self._moved_without_board()

    def _take_look(self, look: Look) -> None:
        is_stale = look.eye not in (None, self.setup.eye) or look.taken_at < self._demo_laid_at
        if is_stale or self.plug.board is None:
            return
        last, trouble = self.sighting, self._trouble
        is_news = last is None or (last.view, last.things) != (
            look.sighting.view,
            look.sighting.things,
        )
        # That nothing can be saved stays up until something has been.
        if look.sighting.view == "still" and is_news and not isinstance(trouble, NotSaved):
            self._trouble = None
        self._show_witness(look, self.plug.board)
        self._lookout.fault = look.sighting.reason if self.setup.phone and not look.eye else None
        match, known = self.match, len(self.match.entries)
        self.see(look.sighting, look.taken_at, look.other_board or "")
        self.witness.note_plays(match, known)
        if (notice := self.facts.notice) and notice.any_numbers:
            self.setup.confirm_numbers(look.sighting)
        if look.calibration and look.eye is self.setup.eye:
            self.setup.remember(look.calibration)

    def _show_witness(self, look: Look, board: RealBoard) -> None:
        """The demo table's pictures are rendered, and teach nothing."""
        sighting, kept = look.sighting, self.setup.board
        if sighting.view == "moving":
            return
        self.witness.seen = None
        is_real = sighting.view == "still" and not self.setup.demo
        if is_real and look.frame and (outline := board.outline(sighting)):
            aim = Aim(kept.get("corners"), kept.get("calibration"))
            self.witness.seen = Seen(look.frame, sighting, outline, aim)

    def _take_card(self, person_id: str) -> None:
        if self.usher and self.usher.attend():
            try:
                self.usher.seat(person_id)
            except Refused:
                self.signals.cue("refused")
                raise
            self._trouble = None
            self.signals.cue("made")

    def _guarded(self, work: Callable[[], object], source: str = "") -> Exception | None:
        """Do `work` and publish what came of it. A failure is told, and the table lives on."""
        failure: Exception | None = None
        before, trouble = self.position, self._trouble
        try:
            work()
        except Exception as error:
            self._tell(failure := error, source)
        if self.position != before and self._trouble is trouble:
            self._trouble = None
        self._publish()
        return failure

    def _tell(self, failure: BaseException | None, source: str) -> None:
        """The panel hears of its own failures in the answer to its request."""
        self._trouble = None
        if failure is None:
            return
        if not isinstance(failure, BoardsideError):
            _log.error("The table could not do something", exc_info=failure)
            failure = Refused("That failed inside Boardside; the log says why.")
        if isinstance(failure, NotSaved):
            self._unsaved_at = self.clock()
            self.signals.cue("not_saved")
        elif source == BUTTON and not isinstance(failure, NeedsReferee):
            self.signals.cue("refused")
        if source in (BUTTON, "") or isinstance(failure, NotSaved):
            self._trouble = failure

    def _publish(self) -> None:
        snapshot, sides = self.take_snapshot(), self.match.game.sides
        self.setup.aim(snapshot.plug.board, snapshot.details.asked)
        if self.usher and self.setup.camera:
            self.setup.camera.cards.is_wanted = self.usher.attend()
        turn = snapshot.awaited.turn
        self.signals.show_turn(sides.index(turn) if turn in sides else None)
        if snapshot != self.snapshot:
            self.shown = (next(_versions), snapshot)
            for listener in self.listeners:
                listener(snapshot)
