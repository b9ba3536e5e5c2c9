"""A room while it is in use: its table, who is ready, and what its pages show."""

from dataclasses import dataclass

from events.play import turns
from events.play.devices import ABSENT_SECONDS, Devices
from events.play.room import Place, Room, Way
from events.play.screen_table import ScreenTable
from events.play.turns import Holding
from referee.commands import COMPUTER, Act, Close, Command, Pause
from referee.news import News
from referee.snapshot import Position, Snapshot
from rules.errors import Refused

_STIRRED_SECONDS = 1.0  # in which the computer takes up whatever a move has left it to do


@dataclass(frozen=True)
class Shown:
    """Holders who are `absent`, `ready` to end their team's turn, or `eager` for a rematch."""

    room: Room
    snapshot: Snapshot | None
    absent: frozenset[str]
    ready: frozenset[str]
    eager: frozenset[str]

    def holding(self, place: Place) -> Holding:
        room = self.room
        if room.way == Way.SAME_DEVICE:
            return Holding(frozenset(one.seat for one in room.places))
        shirts = frozenset(
            shirt
            for shirt, mate in enumerate(room.team(place.seat), 1)
            if mate == place or mate.holder in self.absent
        )
        is_shared = len(room.team(place.seat)) > 1
        return Holding(
            frozenset([place.seat]), shirts if is_shared else None, room.way != Way.COMPUTER
        )

    def awaited_mates(self, place: Place) -> list[Place]:
        """Those of its team who are here, and not ready."""
        others = (mate for mate in self.room.team(place.seat) if mate != place)
        return [mate for mate in others if mate.holder not in self.ready | self.absent]


class Sitting:
    """Changed only under its `Rooms`' lock. `shown` and `news` may be read at any time.

    address: of the device that opened it. stirred_at: when anything last happened in it.
    """

    def __init__(self, room: Room, devices: Devices, now: float, address: str = "") -> None:
        self.room, self.address, self.stirred_at = room, address, now
        self.table: ScreenTable | None = None
        self.news, self.eager = News(), set[str]()
        self._devices, self._ready, self._ready_for = devices, set[str](), object()
        self.shown = self._as_it_is()

    @property
    def is_over(self) -> bool:
        return self.table is not None and self.table.match.is_closed

    @property
    def is_begun(self) -> bool:
        return self.table is not None and not self.table.match.is_untouched

    def needs_tick(self, now: float) -> bool:
        """Not while the computer only waits for a person, as it does for most of a lesson."""
        table, snapshot = self.table, self.shown.snapshot
        if not (table and snapshot and table.goes_on_by_itself):
            return False
        is_thinking = table.computer is not None and table.computer.thoughts.is_thinking
        is_busy = is_thinking or snapshot.awaited.who == COMPUTER or snapshot.clocks is not None
        return is_busy or now < self.stirred_at + _STIRRED_SECONDS

    def seat(self, table: ScreenTable) -> None:
        self.close()
        self.table, self.eager = table, set()

    def do(self, place: Place, command: Command, at: Position | None) -> None:
        table, shown = self.table, self.shown
        if table is None or shown.snapshot is None:
            raise Refused("The game has not begun.")
        holding = shown.holding(place)
        # Team-mates move at the same time, and each one's move must not make the others' stale.
        if holding.shirts is None or at is None or at.match != table.match.id:
            table.check_position(at)
        turns.check(command, holding, shown.snapshot)
        if command == Act((table.plug.hands.ends_turn,)) and shown.awaited_mates(place):
            self._ready.add(place.holder)
        else:
            table.do(command)

    def give_up(self, seat: str) -> None:
        """Its last player has left. Before anybody has moved, nobody wins by that."""
        if (table := self.table) and not self.is_over:
            side = next(s for s, its in table.plug.seats(table.match.state).items() if its == seat)
            is_played = any(play["source"] != COMPUTER for play in table.match.plays)
            table.do(Act((f"resign {side}",)) if is_played else Close())

    def pause(self, is_paused: bool) -> None:
        if self.table and not self.is_over:
            self.table.do(Pause(is_paused))

    def publish(self) -> bool:
        """Gives whether its match has moved."""
        before = self.shown
        if (shown := self._as_it_is()) != before:
            self.shown = shown
            self.news.tell()
        positions = (each.snapshot and each.snapshot.position for each in (before, shown))
        return len(set(positions)) > 1

    def close(self) -> None:
        if self.table and self.table.computer:
            self.table.computer.close()

    def _as_it_is(self) -> Shown:
        snapshot = self.table.take_snapshot() if self.table else None
        if (
            turn := snapshot and (snapshot.position.match, snapshot.awaited.turn)
        ) != self._ready_for:
            self._ready, self._ready_for = set(), turn
        absent = frozenset(
            place.holder
            for place in self.room.places
            if place.has_left or self._devices.silence(place.holder) > ABSENT_SECONDS
        )
        return Shown(self.room, snapshot, absent, frozenset(self._ready), frozenset(self.eager))
