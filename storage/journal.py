"""The SQLite file that holds every match, and the table's settings."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

import msgspec

from rules.errors import BadInput
from rules.game import Json
from storage.calendar import Calendar
from storage.checkpoint import FILE_NAME as CHECKPOINT
from storage.database import NotSaved, open_database
from storage.details import Details
from storage.entries import Entry, follows, read_chain
from storage.finding import Sought, listed_facts, opening_facts, query_for
from storage.journal_steps import journal_steps
from storage.naming import Audience, Names, mends_in, names_in
from storage.people import FILE_NAME as PEOPLE
from storage.people import People

FILE_NAME, SCREENS = "journal.sqlite3", "screens"
MOST_TABLES = 4
_BESIDE_THE_FIRST = (SCREENS, *(f"table-{number}" for number in range(2, MOST_TABLES + 1)))
LAST_AT_A_TABLE = 1_000_000  # matches on screens are numbered from here on
_DETAILS = msgspec.json.Decoder(Details)
_UNREADABLE = (sqlite3.DatabaseError, msgspec.MsgspecError, ValueError, TypeError, LookupError)
_sound_ends: set[int] = set()  # lists are read over and over, and hashing would double their cost
_REFERENCES = "SELECT * FROM appearances UNION ALL SELECT * FROM mentions"


@dataclass(frozen=True)
class StoredMatch:
    """details: what may be mended or erased, and so stays outside the chain.

    names, mends: for its scorecard. That may be handed out, so a stand's or tournament's choice
    holds.
    """

    id: int
    entries: list[Entry]
    secret: bytes
    details: Details
    names: Names
    mends: Sequence[Json] = ()


@dataclass(frozen=True)
class Headline:
    """began: when the first thing happened in it. It may have been opened days before."""

    id: int
    details: Details
    first: Entry
    last: Entry
    began: str


def _as_text(details: Details) -> str:
    return json.dumps(msgspec.to_builtins(details))


def _headline(match_id: int, details: bytes, *texts: bytes) -> Headline:
    """texts: its first two entries, and its last two. Raises one of `_UNREADABLE`."""
    first, second, last = (json.loads(texts[place]) for place in (0, 1, -1))
    if (key := hash(texts)) not in _sound_ends:
        links = (first, None), (second, first), (last, json.loads(texts[-2]))
        if not all(follows(*link) for link in links):
            raise ValueError
        _sound_ends.add(key)
    return Headline(match_id, _DETAILS.decode(details), first, last, second["time"])


def table_folder(data: Path, number: int) -> Path:
    """Tables count from 1."""
    return data if number == 1 else data / f"table-{number}"


def table_folders(data: Path) -> dict[int, Path]:
    """Those that have a journal, by the table's number, whether or not it is in use."""
    folders = {number: table_folder(data, number) for number in range(1, MOST_TABLES + 1)}
    return {number: folder for number, folder in folders.items() if (folder / FILE_NAME).exists()}


def _people_by(folder: Path | None, read_only: bool) -> People:
    home = (
        folder.resolve().parent if folder and folder.resolve().name in _BESIDE_THE_FIRST else folder
    )
    if home is None or (read_only and not (home / PEOPLE).exists()):
        return People(None)
    return People(home, read_only=read_only)


class Journal:
    """One connection, for one thread at a time. With no folder it lives in memory.

    people: the station's. Without them it opens those that lie with its folder.
    is_shared: by the games on screens, so that many matches are open at once.
    watchers: each is told the id of a match whose change has been stored, and must not wait.
    damaged: the matches that `headlines` has had to leave out.
    checkpoint: where the latest match may keep one.
    """

    def __init__(
        self,
        folder: Path | None,
        *,
        read_only: bool = False,
        calendar: Calendar | None = None,
        people: People | None = None,
        is_shared: bool = False,
    ) -> None:
        self._is_shared = is_shared
        self.folder, self.calendar = folder, calendar or Calendar()
        is_a_tables = not (read_only or is_shared)
        self.checkpoint = folder / CHECKPOINT if folder and is_a_tables else None
        self.damaged: set[int] = set()
        self.watchers: list[Callable[[int], None]] = []
        with ExitStack() as stack:
            self.people = people or stack.enter_context(closing(_people_by(folder, read_only)))
            path, steps = folder and folder / FILE_NAME, journal_steps(self.people)
            self._db = stack.enter_context(closing(open_database(path, steps, read_only)))
            self._opened = stack.pop_all()

    def close(self) -> None:
        self._opened.close()

    def add_match(self, opening: Entry, secret: bytes, details: Details) -> int:
        """Store a new match. At a table, it takes the place of one in which nothing was played."""
        latest = None if self._is_shared else self.latest_id()
        replaced = latest if latest is not None and self._entry_count(latest) == 1 else None
        with self._reseating(replaced):
            self._delete(replaced)
            if self._is_shared and not self._db.execute("SELECT 1 FROM sqlite_sequence").fetchall():
                seed = "INSERT INTO sqlite_sequence VALUES ('matches', ?)"
                self._db.execute(seed, (LAST_AT_A_TABLE,))
            row = (replaced, secret, _as_text(details))
            match_id = self._db.execute("INSERT INTO matches VALUES (?, ?, ?)", row).lastrowid
            assert match_id is not None
            self._insert(match_id, [opening])
            listing = (match_id, *opening_facts(opening))
            self._db.execute("INSERT INTO listings (match, game, opened) VALUES (?, ?, ?)", listing)
            self._index(match_id, details)
        return match_id

    def reader(self) -> closing["Journal"]:
        """A connection of the calling thread's own, so that reading never holds up the table."""
        return closing(
            Journal(self.folder, read_only=True, calendar=self.calendar, people=self.people)
        )

    def append(self, match_id: int, entries: Sequence[Entry], secret: bytes) -> None:
        """Store all the entries or none, with the secret that holds from now on."""
        with self._db.writing():
            self._insert(match_id, entries)
            self._db.execute("UPDATE matches SET secret = ? WHERE id = ?", (secret, match_id))
        self._tell_watchers(match_id)

    def replace_opening(self, match_id: int, opening: Entry, secret: bytes) -> None:
        """Of a match in which nothing has been played."""
        with self._db.writing():
            self._db.execute("DELETE FROM entries WHERE match = ? AND seq = 0", (match_id,))
            self._insert(match_id, [opening])
            update = "UPDATE listings SET game = ?, opened = ? WHERE match = ?"
            self._db.execute(update, (*opening_facts(opening), match_id))
            self._db.execute("UPDATE matches SET secret = ? WHERE id = ?", (secret, match_id))

    def set_details(self, match_id: int, details: Details) -> None:
        with self._reseating(match_id):
            row = (_as_text(details), match_id)
            self._db.execute("UPDATE matches SET details = ? WHERE id = ?", row)
            self._index(match_id, details)

    def erase(self, match_id: int) -> None:
        with self._reseating(match_id):
            self._delete(match_id)

    def matches_with(self, person_id: str) -> list[int]:
        """Oldest first, with those of everybody who was merged into them."""
        records = json.dumps([person.id for person in self.people.records_of(person_id)])
        query = """
            SELECT DISTINCT match FROM appearances
            WHERE person IN (SELECT value FROM json_each(?)) ORDER BY match
        """
        return [match_id for (match_id,) in self._db.execute(query, (records,))]

    def find(self, sought: Sought, most: int = -1) -> list[int]:
        """The ids of matches in which anything happened, newest first."""
        return [match_id for (match_id,) in self._db.execute(*query_for(sought, most))]

    def results(self, among: Collection[int], game: str) -> list[Json]:
        """Those of the matches of one game that are closed."""
        query = """
            SELECT (
                SELECT CASE WHEN json_valid(entry) THEN entry -> 'result' END FROM entries
                WHERE match = listings.match ORDER BY seq DESC LIMIT 1
            ) FROM listings WHERE game = ? AND match IN (SELECT value FROM json_each(?))
        """
        rows = self._db.execute(query, (game, json.dumps([*among]))).fetchall()
        return [msgspec.json.decode(result) for (result,) in rows if result]

    def days_with_visits(self) -> set[date]:
        # Every time zone is a whole number of quarter hours from UTC.
        query = "SELECT DISTINCT opened / 900 * 900 FROM listings WHERE is_visit"
        zone = self.calendar.zone
        return {datetime.fromtimestamp(at, zone).date() for (at,) in self._db.execute(query)}

    def flush_history(self) -> None:
        self._db.flush_history()

    def latest_id(self) -> int | None:
        latest: int | None = self._db.execute("SELECT max(id) FROM matches").fetchone()[0]
        return latest

    def last_played_id(self) -> int:
        """The latest match in which anything happened."""
        for headline in self.headlines():
            return headline.id
        raise BadInput("No match has been played yet.")

    def headlines(self, among: Collection[int] | None = None) -> Iterator[Headline]:
        """Every match in which anything happened, newest first, but for any that is damaged."""
        ids = () if among is None else (json.dumps([*among]),)
        ending = (
            "SELECT CAST(entry AS BLOB) FROM entries WHERE match = id ORDER BY seq DESC LIMIT 1"
        )
        query = f"""
            SELECT id, CAST(details AS BLOB), CAST(first.entry AS BLOB), CAST(second.entry AS BLOB),
                ({ending} OFFSET 1), ({ending})
            FROM matches JOIN entries AS first ON first.match = id AND first.seq = 0
                JOIN entries AS second ON second.match = id AND second.seq = 1
            {"WHERE id IN (SELECT value FROM json_each(?))" if ids else ""}
            ORDER BY id DESC
        """
        for row in self._db.execute(query, ids):
            try:
                line = _headline(*row)
            except _UNREADABLE:
                self.damaged.add(row[0])
                self._db.doubt(row[0])
            else:
                yield line

    def all_details(self) -> Iterator[tuple[int, Details]]:
        """Of every match, begun or not, as far as they can be read."""
        for match_id, details in self._db.execute("SELECT id, CAST(details AS BLOB) FROM matches"):
            with suppress(msgspec.MsgspecError, UnicodeError):
                yield match_id, _DETAILS.decode(details)

    def match(self, match_id: int) -> StoredMatch:
        """Raises `BadInput` if there is none, or if it is damaged."""
        try:
            query = "SELECT secret, details FROM matches WHERE id = ?"
            row = self._db.execute(query, (match_id,)).fetchone() if 0 < match_id < 2**63 else None
            if row is not None:
                entries, details = self._chain(match_id), _DETAILS.decode(row[1])
        except _UNREADABLE:
            self._db.doubt(match_id)
            raise BadInput("Match {number} is damaged.", number=match_id) from None
        if row is None:
            raise BadInput("There is no match {number}.", number=match_id)
        audience = Audience.ROOM if details.privacy else Audience.STAFF
        names = names_in(details, self.people, audience)
        mends = mends_in(details, self.people, audience)
        return StoredMatch(match_id, entries, row[0], details, names, mends)

    def _chain(self, match_id: int) -> list[Entry]:
        query = "SELECT entry FROM entries WHERE match = ? ORDER BY seq"
        return read_chain([text for (text,) in self._db.execute(query, (match_id,))])

    def full_names(self, details: Details) -> Names:
        return names_in(details, self.people, Audience.STAFF)

    def setting(self, name: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        try:
            return json.loads(row[0]) if row else default
        except ValueError:
            self._db.doubt(name)
            return default

    def set_setting(self, name: str, value: Any) -> None:
        with self._db.writing():
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def _entry_count(self, match_id: int) -> int:
        query = "SELECT count(*) FROM entries WHERE match = ?"
        return int(self._db.execute(query, (match_id,)).fetchone()[0])

    @contextmanager
    def _reseating(self, match_id: int | None) -> Iterator[None]:
        """One transaction. A guest whom it leaves in no match at all is then forgotten."""
        query = f"SELECT person FROM ({_REFERENCES}) WHERE match = ?"
        before = [person for (person,) in self._db.execute(query, (match_id,))]
        with self._db.writing():
            yield
        if match_id is not None:
            self._tell_watchers(match_id)
        query = f"SELECT 1 FROM ({_REFERENCES}) WHERE person = ?"
        left = [person for person in before if not self._db.execute(query, (person,)).fetchall()]
        with suppress(NotSaved):  # the match is saved, and must not seem to have failed
            self.people.drop_guests(left)

    def _tell_watchers(self, match_id: int) -> None:
        for watcher in self.watchers:
            watcher(match_id)

    def _index(self, match_id: int, details: Details) -> None:
        self._db.execute("DELETE FROM appearances WHERE match = ?", (match_id,))
        rows = [(person, match_id) for person in set(details.people)]
        self._db.executemany("INSERT INTO appearances VALUES (?, ?)", rows)
        self._db.execute("DELETE FROM mentions WHERE match = ?", (match_id,))
        rows = [(person, match_id) for person in set(details.mentioned)]
        self._db.executemany("INSERT INTO mentions VALUES (?, ?)", rows)
        update = "UPDATE listings SET is_visit = ?, words = ? WHERE match = ?"
        self._db.execute(update, (*listed_facts(details), match_id))

    def _delete(self, match_id: int | None) -> None:
        for table in ("appearances", "mentions", "listings", "entries"):
            self._db.execute(f"DELETE FROM {table} WHERE match = ?", (match_id,))
        self._db.execute("DELETE FROM matches WHERE id = ?", (match_id,))

    def _insert(self, match_id: int, entries: Sequence[Entry]) -> None:
        rows = [(match_id, entry["seq"], json.dumps(entry)) for entry in entries]
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
