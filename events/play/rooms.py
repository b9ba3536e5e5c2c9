"""Every game that is played on screens. They share one journal, one lock and one thread."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from events.play.devices import Devices
from events.play.room import Place, Room, StoredRooms, Way
from events.play.screen_table import ScreenTable, open_match
from events.play.sitting import Sitting
from referee.commands import Close, Command
from referee.computer import Computer
from referee.news import News
from referee.plug import Plugs
from referee.snapshot import Position
from rules.errors import BoardsideError, Refused
from storage.details import Details
from storage.journal import Journal
from storage.match import Match
from storage.remembered import Remembered

_log = logging.getLogger(__name__)

MOST_ROOMS, MOST_FROM_ONE_ADDRESS = 120, 40
# Seconds with no device heard from, or with nothing played, after which a room is cleared.
SILENT_SECONDS, UNUSED_SILENT_SECONDS, IDLE_SECONDS = 1800.0, 300.0, 7200.0
_TICK_SECONDS, _SWEEP_SECONDS = 0.1, 1.0
_STORED = Remembered("rooms", StoredRooms)


class Rooms:
    """Any thread may call it. news: of anything that the teacher's page shows."""

    def __init__(
        self,
        journal: Journal,
        plugs: Plugs,
        new_computer: Callable[[], Computer],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.journal, self.lock, self.news = journal, threading.RLock(), News()
        self.devices = Devices(journal, self.lock, clock)
        self._plugs, self._new_computer, self._clock = plugs, new_computer, clock
        self._closing, self._swept_at = threading.Event(), clock()
        self._thread = threading.Thread(target=self._keep_time, name="rooms", daemon=True)
        self._left_filed: set[int | None] = set()
        stored = _STORED.read(journal)
        self.is_open, self._sittings = stored.is_open, dict[str, Sitting]()
        for room in stored.rooms:
            sitting = Sitting(room, self.devices, clock())
            with suppress(BoardsideError):  # its match was erased, or cannot be replayed
                if room.match is not None:
                    rules = plugs.named(room.game).rules
                    self._seat(sitting, Match(journal, rules, journal.match(room.match)))
                self._sittings[room.code] = sitting
                sitting.publish()

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        with self.lock:
            for sitting in self.sittings:
                sitting.close()
                sitting.news.tell()

    @property
    def sittings(self) -> list[Sitting]:
        return list(self._sittings.values())

    def with_code(self, code: str) -> Sitting:
        if sitting := self._sittings.get(code):
            return sitting
        raise Refused("There is no game with that number.")

    def place_of(self, device: str) -> tuple[Sitting, Place] | None:
        """A place that the teacher gave comes before one that the child took."""
        person = self.devices.person_of(device)
        return (self._newest_place(person) if person else None) or self._newest_place(device)

    def take_filed(self) -> set[int]:
        """Tournaments' matches that are in a room, or have been in one since the last asking."""
        with self.lock:
            seated = {one.room.match for one in self.sittings if one.room.filing}
            filed, self._left_filed = seated | self._left_filed, set()
            return {number for number in filed if number}

    def amend_details(self, match_id: int, change: Callable[[Details], Details]) -> None:
        """Of any match on screens. The old details leave no trace in the file."""
        with self.lock:
            own = next((one for one in self.sittings if one.room.match == match_id), None)
            if own and own.table:
                with self._changing(own):
                    own.table.match.set_details(change(own.table.match.details))
            else:
                self.journal.set_details(match_id, change(self.journal.match(match_id).details))
            self.journal.flush_history()

    def erase_match(self, match_id: int) -> None:
        with self.lock:
            for sitting in self.sittings:
                if sitting.room.match == match_id:
                    self.end(sitting.room.code)
            self.journal.erase(match_id)
            self.journal.flush_history()

    def arrange(self, asked: Room) -> None:
        """A teacher's pairing, unless its children have it already."""
        with self.lock:
            given = (one.room for one in self.sittings if not one.is_over)
            if all((room.game, room.places) != (asked.game, asked.places) for room in given):
                self.add(replace(asked, is_arranged=True))

    def open(self, device: str, address: str, asked: Room) -> None:
        """asked: with no code or places."""
        with self.lock:
            self._check_open()
            self.leave(device)
            if sum(one.address == address for one in self.sittings) >= MOST_FROM_ONE_ADDRESS:
                raise Refused("Too many games are being played. Try again in a few minutes.")
            sides = self._sides(asked)
            seats = sides if asked.way == Way.SAME_DEVICE else sides[:1]
            self.devices.hear(device)
            places = tuple(Place(device, seat) for seat in seats)
            self.add(replace(asked, places=places, size=len(sides)), address)

    def add(self, asked: Room, address: str = "") -> None:
        with self.lock:
            if len(self._sittings) >= MOST_ROOMS:
                raise Refused("Too many games are being played. Try again in a few minutes.")
            while (code := str(1000 + secrets.randbelow(9000))) in self._sittings:
                pass
            sitting = Sitting(replace(asked, code=code), self.devices, self._clock(), address)
            with self._changing(sitting):
                self._put(sitting, sitting.room)
                self._begin_if_full(sitting)
            self._leave_finished({place.holder for place in asked.places})

    def join(self, device: str, code: str, seat: str | None = None) -> None:
        """In a room of teams, a child who is there already may change to `seat`."""
        with self.lock:
            self._check_open()
            sitting, own = self.with_code(code), self.place_of(device)
            room, is_there = sitting.room, own is not None and own[0] is sitting
            if is_there and not (seat and room.match is None and room.way == Way.TEAMS):
                return
            joined = room.joined_by(device, self._sides(room), seat)
            if not is_there:
                self.leave(device)
            self.devices.hear(device)
            with self._changing(sitting):
                self._put(sitting, joined)
                self._begin_if_full(sitting)

    def begin(self, device: str) -> None:
        """Teams begin when one of them says so."""
        with self._own(device) as (sitting, _):
            if sitting.room.way != Way.TEAMS or not sitting.room.has_every_side:
                raise Refused("Each team needs a player.")
            if sitting.room.match is None:
                self._begin(sitting, sitting.room)

    def do(self, device: str, command: Command, at: Position | None) -> None:
        with self._own(device) as (sitting, place):
            sitting.do(place, command, at)

    def again(self, device: str, is_harder: bool = False) -> None:
        """Friends change sides for it, and it begins when all who are here want it."""
        with self._own(device) as (sitting, place):
            if not sitting.is_over:
                return  # a second tap, or the other's was the last
            if sitting.room.filing or not sitting.room.has_every_side:
                raise Refused("The other player has left.")
            sitting.eager.add(place.holder)
            self._begin_if_agreed(sitting, is_harder)

    def leave(self, device: str) -> None:
        with self.lock:
            if (own := self.place_of(device)) is None:
                return
            sitting, place = own
            if sitting.room.filing and not sitting.is_over:
                raise Refused("This is a tournament's game. Play it, or ask your teacher.")
            self._vacate(sitting, place)

    def pause(self, codes: Sequence[str], is_paused: bool) -> None:
        with self.lock:
            for sitting in map(self.with_code, codes):
                with self._changing(sitting):
                    self._put(sitting, replace(sitting.room, is_paused=is_paused))
                    sitting.pause(is_paused or not self.is_open)

    def set_open(self, is_open: bool) -> None:
        """While it is closed, every game is paused and none begins."""
        with self.lock:
            rooms = [sitting.room for sitting in self.sittings]
            _STORED.write(self.journal, StoredRooms(is_open, rooms))
            self.is_open = is_open
            for sitting in self.sittings:
                with self._changing(sitting):
                    sitting.pause(sitting.room.is_paused or not is_open)
                sitting.news.tell()
            self.news.tell()

    def end(self, code: str) -> None:
        """Clear the room. An unfinished match is kept only if it has somebody's name on it."""
        with self.lock:
            sitting = self.with_code(code)
            if (table := sitting.table) and not sitting.is_over:
                match, people = table.match, self.journal.people
                is_named = any(people[person].name for person in match.details.people)
                if is_named and not match.is_untouched:
                    table.do(Close())
                else:
                    self.journal.erase(match.id)
            self._store({key: one for key, one in self._sittings.items() if key != code})
            self._left_filed |= {sitting.room.match} if sitting.room.filing else set()
            sitting.close()
            for place in sitting.room.places:
                self._forget_if_unseated(place.holder)
            sitting.news.tell()
            self.news.tell()

    def tick(self) -> None:
        """The computer's moves, the clocks, who has gone quiet, and rooms that nobody uses."""
        if is_sweep := self._clock() >= self._swept_at + _SWEEP_SECONDS:
            self._swept_at = self._clock()
        for sitting in self.sittings:
            if is_sweep or sitting.needs_tick(self._clock()):
                try:
                    self._attend(sitting, is_sweep)
                except BoardsideError as error:
                    _log.warning("A game on screens must wait: %s", error)
                except Exception:
                    _log.exception("A game on screens could not go on")

    def _attend(self, sitting: Sitting, is_sweep: bool) -> None:
        with self.lock, self._changing(sitting):
            if self._sittings.get(sitting.room.code) is not sitting:
                return
            if is_sweep and self._is_abandoned(sitting):
                self.end(sitting.room.code)
            elif sitting.eager:  # the one who was awaited may have gone, or the disk have room
                self._begin_if_agreed(sitting)
            elif sitting.table:
                sitting.table.tick()
                if is_sweep:
                    sitting.table.play_unasked()
            elif is_sweep:
                self._begin_if_full(sitting)

    def _is_abandoned(self, sitting: Sitting) -> bool:
        room, idle = sitting.room, self._clock() - sitting.stirred_at
        if room.filing and not sitting.is_over:
            return False
        is_in_play = sitting.table is not None and not sitting.is_over
        patience = SILENT_SECONDS if is_in_play or room.is_arranged else UNUSED_SILENT_SECONDS
        silence = min(idle, *(self.devices.silence(place.holder) for place in room.places))
        return idle > IDLE_SECONDS or (silence > patience and not room.is_paused)

    def _leave_finished(self, holders: set[str]) -> None:
        """Or each round's room would stay, and come back when a later one is left."""
        for sitting in self.sittings:
            for place in sitting.room.present if sitting.is_over else ():
                if place.holder in holders and sitting.room.code in self._sittings:
                    self._vacate(sitting, place)

    def _vacate(self, sitting: Sitting, place: Place) -> None:
        room = sitting.room.left_by(place.holder)
        if not room.present or (room.is_arranged and room.match is None):
            self.end(room.code)
            return
        with self._changing(sitting):
            if not room.has_every_side:
                sitting.give_up(place.seat)
            self._put(sitting, room)
        self._forget_if_unseated(place.holder)

    def _forget_if_unseated(self, holder: str) -> None:
        if self._newest_place(holder) is None:
            self.devices.forget(holder)

    def _newest_place(self, holder: str) -> tuple[Sitting, Place] | None:
        people = self.journal.people
        holder = people[holder].id  # a place may have been given before a merge
        for sitting in reversed(self.sittings):
            for place in sitting.room.present:
                is_given = sitting.room.is_arranged
                if holder == (people[place.holder].id if is_given else place.holder):
                    return sitting, place
        return None

    def _has_come(self, sitting: Sitting, place: Place) -> bool:
        is_here = self.devices.is_here(place.holder)
        return is_here and self._newest_place(place.holder) == (sitting, place)

    def _sides(self, room: Room) -> tuple[str, ...]:
        return self._plugs[room.game].rules.sides_under(room.options)

    def _keep_time(self) -> None:
        while not self._closing.wait(_TICK_SECONDS):
            self.tick()

    def _check_open(self) -> None:
        if not self.is_open:
            raise Refused("Playing is closed just now. Ask your teacher.")

    @contextmanager
    def _own(self, device: str) -> Iterator[tuple[Sitting, Place]]:
        with self.lock:
            self._check_open()
            if (own := self.place_of(device)) is None:
                raise Refused("You are not in a game.")
            self.devices.hear(own[1].holder)
            with self._changing(own[0]):
                yield own

    @contextmanager
    def _changing(self, sitting: Sitting) -> Iterator[None]:
        version = sitting.news.version
        try:
            yield
        finally:
            if sitting.publish():
                sitting.stirred_at = self._clock()
            if sitting.news.version != version:
                self.news.tell()

    def _begin_if_full(self, sitting: Sitting) -> None:
        room = sitting.room
        is_full = room.way != Way.TEAMS and room.has_every_side
        is_here = not room.is_arranged or all(self._has_come(sitting, p) for p in room.places)
        if is_full and is_here and self.is_open:
            self._begin(sitting, room)

    def _begin_if_agreed(self, sitting: Sitting, is_harder: bool = False) -> None:
        room, plug = sitting.room, self._plugs[sitting.room.game]
        excused = sitting.shown.absent if room.way == Way.TEAMS else frozenset()
        wanting = {place.holder for place in room.present} & sitting.eager
        is_agreed = all(place.holder in wanting | excused for place in room.present)
        if not (wanting and is_agreed and room.has_every_side and self.is_open):
            return
        if room.way == Way.COMPUTER:
            room = replace(room, level=min(room.level + is_harder, len(plug.levels)))
        else:
            room = room.with_sides_changed(self._sides(room))
        self._begin(sitting, room)

    def _begin(self, sitting: Sitting, room: Room) -> None:
        match = open_match(room, self._plugs[room.game], self.journal, self.devices.person_of)
        self._put(sitting, replace(room, match=match.id))
        self._seat(sitting, match)

    def _seat(self, sitting: Sitting, match: Match) -> None:
        room, opponent = sitting.room, self._plugs[match.game.name].opponent
        computer = self._new_computer() if opponent else None
        match.renew_secret()
        sitting.seat(
            ScreenTable(match, self.journal, self._plugs, computer, self._clock, room.is_quick)
        )
        sitting.pause(room.is_paused or not self.is_open)

    def _put(self, sitting: Sitting, room: Room) -> None:
        """Nothing changes unless it is stored."""
        was, sitting.room = sitting.room, room
        try:
            self._store(self._sittings | {room.code: sitting})
        except BoardsideError:
            sitting.room = was
            raise
        self.news.tell()

    def _store(self, sittings: dict[str, Sitting]) -> None:
        rooms = [sitting.room for sitting in sittings.values()]
        _STORED.write(self.journal, StoredRooms(self.is_open, rooms))
        self._sittings = sittings
