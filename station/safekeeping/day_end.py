"""What "Finish the day" saves: a backup, and the day's results in forms that anyone can open."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from events.stand.visits import day_of, visits_in
from events.tournaments import printing as tournaments
from games.cards import render, scorecard
from games.challenge.sheets.certificate import Award, certificates
from games.registry import PLUGS
from printing import common
from printing.languages import translate
from printing.spreadsheets import as_xlsx
from printing.tables import Column, Row, Table
from rules.errors import BoardsideError
from rules.game import Json
from rules.text import Text
from station.safekeeping import archives
from station.safekeeping.archives import Extra
from station.safekeeping.names import journal_folders
from storage.calendar import Calendar
from storage.journal import Headline, Journal, table_folders
from storage.look import look_in
from storage.naming import Audience
from storage.people import People

_log = logging.getLogger(__name__)

_MOST_DAYS = 14
_NIGHT_ENDS = 5  # until this hour, yesterday's play and today's are one evening's
_COLUMNS = (
    Column(Text("Table"), 7),
    Column(Text("Match"), 8),
    Column(Text("Started"), 20),
    Column(Text("Game"), 28, "left"),
    Column(Text("Players"), 40, "left"),
    Column(Text("Score"), 10),
    Column(Text("Result"), 30, "left"),
    Column(Text("Seal"), 68, "left"),
)


@dataclass(frozen=True)
class Choice:
    """days: one, or the two of an evening that ran past midnight."""

    days: tuple[date, ...]
    matches: int


def choices(data: Path, calendar: Calendar, people: People) -> list[Choice]:
    """The latest days with play, the likeliest first. A match counts on its last entry's day."""
    counts = Counter[date]()
    for folder in journal_folders(data):
        with closing(Journal(folder, read_only=True, people=people)) as journal:
            seen = set[date]()
            for line in journal.headlines():
                seen.add(day := calendar.day_of(line.last["time"]))
                if len(seen) > _MOST_DAYS:
                    break
                counts[day] += 1
    now = calendar.now()
    today, yesterday = now.date(), now.date() - timedelta(days=1)
    days = sorted(counts, key=lambda day: (day <= today, day), reverse=True)[:_MOST_DAYS]
    found = [Choice((day,), counts[day]) for day in days]
    if now.hour < _NIGHT_ENDS and counts[today] and counts[yesterday]:
        found.insert(0, Choice((yesterday, today), counts[today] + counts[yesterday]))
    return found


@dataclass(frozen=True)
class DayEnd:
    """events: every tournament, since a result that was typed in has no date."""

    calendar: Calendar
    days: Collection[date]
    events: Sequence[tournaments.PrintJob]
    language: str


def save(data: Path, room: Path, target: Path, order: DayEnd) -> None:
    """What cannot be made is listed in `problems.txt`, and never costs the rest."""
    archives.copy_all(data, room)
    made = order.calendar.now().isoformat(timespec="seconds")
    archives.zip_up(room, target, made, _Papers(order).all_of(room))


class _Papers:
    def __init__(self, order: DayEnd) -> None:
        self._order, self._language = order, order.language
        self._rows: list[Row] = []
        self._awards: list[Award] = []
        self._problems: list[Text] = []

    def all_of(self, data: Path) -> Iterator[Extra]:
        with ExitStack() as stack:
            people = stack.enter_context(closing(People(data, read_only=True)))
            numbers = {folder: number for number, folder in table_folders(data).items()}
            for folder in sorted(journal_folders(data)):
                journal = Journal(
                    folder, read_only=True, calendar=self._order.calendar, people=people
                )
                stack.callback(journal.close)
                yield from self._scorecards(numbers.get(folder, folder.name), journal)
        listed = [Table(Text("Matches"), _COLUMNS, self._rows)]
        yield "matches.xlsx", as_xlsx(listed, self._language)
        if self._awards:
            order = self._awards, self._language, look_in(data)
            yield from self._try("certificates.pdf", certificates, *order)
        for number, job in enumerate(self._order.events, 1):
            name = "-".join([f"tournaments/{number}", *re.findall(r"\w+", job.event.title)])
            yield from self._try(f"{name}.xlsx", tournaments.workbook, job)
            yield from self._try(f"{name}.pdf", tournaments.standings_pdf, job)
        if self._problems:
            lines = (translate(problem, self._language) for problem in self._problems)
            yield "problems.txt", "\n".join(lines).encode()

    def _scorecards(self, table: object, journal: Journal) -> Iterator[Extra]:
        def is_wanted(line: Headline) -> bool:
            return journal.calendar.day_of(line.last["time"]) in self._order.days

        # Years of other matches would take 100 MB. A visit's place depends on the other visits.
        lines = [it for it in journal.headlines() if it.details.stand or is_wanted(it)][::-1]
        for match_id in sorted(journal.damaged):
            self._note(f"{table}-{match_id}", Text("Match {number} is damaged.", number=match_id))
        awards = _awards(journal, lines)
        for line in filter(is_wanted, lines):
            name = f"scorecards/{table}-{line.id}"
            try:
                card = scorecard(journal.match(line.id))
                self._rows.append(_row(table, card))
                if line.id in awards:
                    self._awards.append(awards[line.id](card=card))
            except Exception as error:
                self._fail(name, error)
                continue
            for form in ("csv", "json"):
                yield from self._try(f"{name}.{form}", render, card, form, self._language)

    def _try(self, name: str, make: Callable[..., bytes], *arguments: object) -> list[Extra]:
        try:
            return [(name, make(*arguments))]
        except Exception as error:
            self._fail(name, error)
            return []

    def _fail(self, name: str, error: Exception) -> None:
        if isinstance(error, BoardsideError):
            self._note(name, error.text)
        else:
            _log.error("%s could not be made", name, exc_info=error)
            self._note(name, Text("That failed inside Boardside; the log says why."))

    def _note(self, name: str, cause: Text) -> None:
        self._problems.append(Text("{where}: {cause}", where=name, cause=cause))


def _awards(journal: Journal, lines: Sequence[Headline]) -> dict[int, Callable[..., Award]]:
    """By match, each waiting for its scorecard."""
    visits, found = list(visits_in(PLUGS, lines, journal, None)), dict[int, Callable[..., Award]]()
    for on in {visit.began.date() for visit in visits}:
        day = day_of(visits, on, journal)
        places = {visit.match: place for place, visit in day.leaderboard}
        for visit in day.visits:
            if visit.seal and (visit.is_ranked or visit.winning_seat):
                name = visit.names[Audience.STAFF].get(visit.winning_seat or visit.seats[0], "")
                award = partial(Award, name, visit.title, on, among=len(places))
                found[visit.match] = partial(award, place=places.get(visit.match))
    return found


def _row(table: object, card: Json) -> Row:
    plug, names = PLUGS[card["game"]], common.as_ended(card, "names")
    return Row(
        (
            table if isinstance(table, int) else str(table),
            card["match"],
            common.local_time(card["entries"][0]),
            plug.title,
            " / ".join(name or "-" for name in names.values()) if any(names.values()) else None,
            " : ".join(map(str, card["result"].get("score", {}).values())),
            common.outcome(card, dict(plug.side_names)),
            card["seal"],
        )
    )
