"""All that one Pi runs: its tables, and what they share."""

import logging
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from events.club.club import Club
from events.club.meeting import Meeting
from events.club.played import screens_shelf, shelf_of
from events.club.ushering import Usher
from events.hall.office import HallOffice
from events.lessons.lessons import Lessons
from events.lessons.report import Reports
from events.play.rooms import Rooms
from events.play.screen_desk import ScreenDesk
from events.stand.hosting import Stand
from events.stand.prize_store import PrizeStore
from firmware_bridge.bridge import Bridge
from games.registry import PLUGS
from referee.camera.setup import PICKED_OR_PHONE
from referee.commands import Pause
from referee.computer import Computer
from referee.corrections import Corrections
from referee.live_table import LiveTable
from referee.workers import Workers
from rules.errors import BadInput, Refused
from rules.options import whole_number
from rules.text import Text
from station import preparing
from station.engines import engines_by_game
from station.health.monitor import Health
from station.network.certificates import Certificates
from station.phones import Phones
from station.safekeeping import mending
from station.safekeeping.alarms import Alarms
from station.safekeeping.databases import check_room
from station.safekeeping.keeper import Keeper
from station.watchdog import Watchdog
from storage.calendar import Calendar
from storage.journal import MOST_TABLES, SCREENS, Journal, table_folder
from storage.look import Looks
from storage.people import People
from storage.remembered import Remembered
from storage.settings import Settings

_log = logging.getLogger(__name__)

_POWER_OFF_SECONDS = 20.0
_NEW_TABLE_BYTES = 1_000_000
_THINKING_LANES = 2  # each is a copy of the engine, and a Pi has room for no more


class _Zone(Struct):
    zone: int | None = None  # in minutes east


class _Tables(Struct):
    """count: as people last set it on the panel. most: that there have ever been."""

    count: int = 1
    most: int = 1


_STORED_ZONE = Remembered("calendar", _Zone)
_STORED_TABLES = Remembered("tables", _Tables)


class Station:
    """`tables` and the services over them are made afresh by a restore or repair: keep none.

    cameras: one name for each table that is there from the start. People may add more.
    all_tables: `tables`, and then those that were removed, whose matches still count.
    on_reopened: called once they have been made afresh.
    alarms: what happened to the data, until the referee has read it.
    """

    def __init__(
        self, data: Path, settings: Settings, bridge: Bridge, cameras: Sequence[str]
    ) -> None:
        self.data, self.settings, self.bridge, self._cameras = data, settings, bridge, cameras
        self.engines = engines_by_game(settings)
        self.calendar, self.workers = Calendar(), Workers()
        self.certificates, self.corrections = Certificates(data), Corrections(data)
        self.watchdog, self.alarms = Watchdog(len(cameras)), Alarms(data)
        self.keeper, self.phones = Keeper(self), Phones(data)
        self.on_reopened: Callable[[], None] = lambda: None
        with self.watchdog.waiting():
            mending.prepare(data, self.alarms)
            self._open()
        bridge.on_shutdown = self._shut_down_by_button
        self.keeper.start()

    def take_date(self, unix_seconds: int, minutes_east: int) -> None:
        """The referee's browser has said what time it is."""
        zone = self.calendar.zone
        self.calendar.set_zone(minutes_east)
        has_moved = self.calendar.take(unix_seconds)
        if zone != self.calendar.zone:
            first = self.tables[0]
            with suppress(Refused):  # a newer Boardside's zone stays, and ours holds for this run
                first.run(partial(_STORED_ZONE.write, first.journal, _Zone(minutes_east)))
        for table in self.tables if has_moved or zone != self.calendar.zone else ():
            table.run(table.redate)

    @contextmanager
    def closed_meanwhile(self) -> Iterator[None]:
        """No database is open during the block."""
        with self.watchdog.waiting():
            self._opened.close()
            try:
                yield
            finally:
                self._open()
                self.on_reopened()

    @property
    def removed_tables(self) -> list[LiveTable]:
        return self.all_tables[len(self.tables) :]

    @property
    def table_counts(self) -> range:
        """How many tables there may be."""
        return range(len(self._cameras), MOST_TABLES + 1)

    def set_table_count(self, count: int) -> None:
        """Add tables, or remove the last ones. Matches go on, and so do their clocks."""
        with self.keeper.undisturbed():
            counts, first = self.table_counts, self.tables[0]
            whole_number(Text("Tables"), count, counts[0], counts[-1])
            if count == len(self.tables):
                return
            for index in (leaving := range(count, len(self.tables))):
                self._check_free(index)
            if count > len(self.all_tables):  # or the station could not be opened again
                check_room(self.data, _NEW_TABLE_BYTES)
            wanted = _Tables(count, max(count, len(self.all_tables)))
            first.run(partial(_STORED_TABLES.write, first.journal, wanted))
            for index in leaving:
                self.phones.withdraw(index)
            snapshots = enumerate(table.snapshot for table in self.tables[:count])
            timed = [index for index, now in snapshots if now.clocks and not now.is_paused]
            cameras = [table.setup.name for table in self.tables]
            self._pause(timed, True)  # which stores their times
            with self.closed_meanwhile():
                pass
            for table, camera in zip(self.tables, cameras, strict=False):
                with suppress(BadInput):  # one that people picked may since have gone
                    table.run(partial(table.open_camera, camera))
            self._pause(timed, False)

    def _pause(self, tables: Sequence[int], is_paused: bool) -> None:
        for table in map(self.tables.__getitem__, tables):
            table.run(partial(table.do, Pause(is_paused)))

    def _check_free(self, index: int) -> None:
        now, number = self.tables[index].snapshot, index + 1
        if not (now.is_closed or now.is_untouched):
            raise Refused("A match is being played at table {number}. End it first.", number=number)
        if any(line.orders.queue for line in self.office.desks[index].lines):
            raise Refused(
                "A tournament has games waiting at table {number}. Move them first.", number=number
            )
        if isinstance(stand := self.tables[index].host, Stand) and stand.plan.is_open:
            raise Refused("The stand is open at table {number}. Close it first.", number=number)
        if (session := self.lessons.current) and session.lesson.table == index:
            raise Refused("A lesson is going on. End it first.")

    def expected_today(self) -> list[str]:
        """The people whom a child's device may say that it is."""
        arranged = (one.room for one in self.rooms.sittings if one.room.is_arranged)
        present = Meeting(self.club, self.calendar.today()).present()
        seated = (self.people[place.holder] for room in arranged for place in room.present)
        return [*present, *(person.id for person in seated if person.name)]

    def prepare_players(self) -> None:
        """Compile the front games' players in the background, unless that has been done."""
        if not preparing.is_done():
            players = PLUGS.players_of(PLUGS.in_front)
            self.workers.start(preparing.prepare, *players, lane="preparing", idle_seconds=1)

    def power_off(self) -> None:
        if not self.settings.power_off:
            raise Refused("This computer is not switched off from Boardside.")
        try:
            subprocess.run(self.settings.power_off, check=True, timeout=_POWER_OFF_SECONDS)
        except (OSError, subprocess.SubprocessError) as error:
            raise Refused("It could not be switched off: {cause}", cause=error) from None

    def stop(self) -> None:
        for table in self.all_tables:
            table.stop()

    def close(self) -> None:
        self.keeper.close()
        self._opened.close()
        self.corrections.close()
        self.workers.close()

    def _open(self) -> None:
        with ExitStack() as stack:
            self.people = stack.enter_context(closing(People(self.data)))
            self.looks = stack.enter_context(closing(Looks(self.data)))
            self.prizes = stack.enter_context(closing(PrizeStore(self.data)))
            self._open_tables(stack)
            self.rooms = self._open_rooms(stack)
            self.health = stack.enter_context(closing(Health(self)))
            office = HallOffice(self.data, self.tables, self.settings.hall, self.removed_tables)
            self.office = stack.enter_context(closing(office))
            stack.enter_context(closing(ScreenDesk(self.rooms, office, PLUGS)))
            shelves = [shelf_of(table, index) for index, table in enumerate(self.all_tables)]
            shelves.append(screens_shelf(self.rooms))
            club = Club(self.data, self.people, self.calendar, PLUGS, shelves, office)
            self.club = stack.enter_context(closing(club))
            self._open_lessons(stack)
            for table in self.tables:
                table.run(partial(Usher, club, table))
            self._opened = stack.pop_all()
        if damaged := ", ".join(office.damaged):
            self.alarms.add(Text("These tournaments cannot be read: {ids}.", ids=damaged))

    def _open_lessons(self, stack: ExitStack) -> None:
        lessons = Lessons(self.data, self.rooms, PLUGS, self.expected_today)
        self.lessons, self.lesson_reports = stack.enter_context(closing(lessons)), Reports(lessons)
        self.club.sections.append(self.lesson_reports.section)

    def _open_rooms(self, stack: ExitStack) -> Rooms:
        (folder := self.data / SCREENS).mkdir(exist_ok=True)
        journal = Journal(folder, calendar=self.calendar, people=self.people, is_shared=True)
        stack.callback(journal.close)
        # A lane of their own would be a second copy of the engine, in a Pi's one gigabyte.
        computer = partial(Computer, self.workers, "thinking 0", is_one_of_many=True)
        rooms = Rooms(journal, PLUGS, computer)

        @stack.callback
        def close() -> None:
            rooms.close()
            with rooms.lock:  # a child's request may be writing just now
                journal.close()

        rooms.start()
        return rooms

    def _open_tables(self, stack: ExitStack) -> None:
        first = self._open_table(0, self._cameras[0], stack)
        stored = first.run(partial(_STORED_TABLES.read, first.journal))
        added = min(stored.count, MOST_TABLES) - len(self._cameras)
        cameras = [*self._cameras, *[PICKED_OR_PHONE] * added]
        self.watchdog.expect(len(cameras))
        tables = [first]
        for index in range(1, max(len(cameras), min(stored.most, MOST_TABLES))):
            camera = cameras[index] if index < len(cameras) else None
            tables.append(self._open_table(index, camera, stack, first.setup.name))
        self.all_tables, self.tables = tables, tables[: len(cameras)]

    def _open_table(
        self, index: int, camera: str | None, stack: ExitStack, taken_camera: str = ""
    ) -> LiveTable:
        """camera: None for a table that has been removed."""
        (folder := table_folder(self.data, index + 1)).mkdir(exist_ok=True)
        journal = Journal(folder, calendar=self.calendar, people=self.people)
        stack.callback(journal.close)
        if self.calendar.zone is None and (zone := _STORED_ZONE.read(journal).zone) is not None:
            self.calendar.set_zone(zone)
        table = LiveTable(
            journal,
            PLUGS,
            self.bridge.signals_of(index),
            camera or "none",
            Computer(self.workers, f"thinking {index % _THINKING_LANES}", self.engines),
            partial(self.watchdog.beat, index) if camera else lambda: None,
            taken_camera,
        )
        stack.callback(table.close)
        table.witness.keep = self.corrections.keep
        table.run(partial(Stand, table, self.prizes, index + 1))
        return table

    def _shut_down_by_button(self) -> None:
        try:
            self.power_off()
        except Refused as refusal:
            _log.error("%s", refusal)
            self.bridge.signals[0].cue("refused")
