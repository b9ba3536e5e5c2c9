"""From a file or a text to a roster, with what the preview should point out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from events.rosters.headings import headings_in
from events.rosters.players import in_team, players_in
from events.rosters.questions import Ambiguous, Answer, Choices, settled
from events.rosters.roster import MOST_BYTES, MOST_ROWS, Player, Roster, Sheet, too_many_rows
from events.rosters.spelling import HAN
from events.rosters.text_files import decoded, rows_of
from rules.errors import BadInput
from rules.text import Text, plain
from storage.files import blaming, check_size

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"  # the wrapper of both an .xls and a workbook with a password
_EVERY_SHEET = "*"  # which no sheet may be called
_MOST_NOTES = 30
_ROUNDED = re.compile(r"\d(\.\d+)?E\+\d+", re.IGNORECASE)
_MORE_THAN_A_NAME = re.compile(rf"\d ?[{HAN}]|[{HAN}] ?[\d(]|[{HAN}]{{6}}|[:@|]")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d+月\d+日|\d+-(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
)


def read_roster(data: bytes, file_name: str, choices: Choices) -> Roster:
    """Raises `Ambiguous` or `BadInput`, naming the file. The content decides its format."""
    with blaming(file_name):
        check_size(data, MOST_BYTES)
        if data.startswith(_OLE):
            raise BadInput(
                "this is an old .xls workbook, or it has a password. Save it as XLSX without one."
            )
        if data.startswith(_ZIP):
            from events.rosters.workbooks import sheets_of  # large, so only in a worker

            return _roster(sheets_of(data), choices)
        return _roster([Sheet("", rows_of(decoded(data, choices)))], choices)


def read_typed(text: str, choices: Choices) -> Roster:
    """One player a line, or cells pasted from a spreadsheet. Raises as `read_roster` does."""
    with blaming(Text("Your list")):
        check_size(text.encode(errors="replace"), MOST_BYTES)
        return _roster([Sheet("", rows_of(text))], choices)


def _roster(sheets: Sequence[Sheet], choices: Choices) -> Roster:
    sheets = [sheet for sheet in sheets if sheet.rows]
    chosen = _chosen(sheets, choices)
    players: list[Player] = []
    notes = [Text("Sheet {title} is left out.", title=s.title) for s in sheets if s not in chosen]
    for title, rows in chosen:
        listed, its_notes = players_in(rows, choices)
        if len(chosen) > 1:
            listed = in_team(listed, title)
            its_notes = [Text("{where}: {cause}", where=title, cause=note) for note in its_notes]
        players += [player for _, player in listed]
        notes += its_notes
    if len(players) > MOST_ROWS:
        raise too_many_rows()
    if not players:
        raise BadInput("no names were found. Put them in a column headed Name or 姓名.")
    players, respelt = _with_one_spelling(players)
    players, repeats = _without_repeats(players)
    notes = list(dict.fromkeys([*_warnings(players), *respelt, *repeats, *notes]))
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [Text("More notes: {count}.", count=len(notes) - _MOST_NOTES)]
    return Roster(tuple(players), tuple(notes))


def _chosen(sheets: Sequence[Sheet], choices: Choices) -> Sequence[Sheet]:
    if len(sheets) < 2:
        return sheets
    lists = [sheet for sheet in sheets if any(map(headings_in, sheet.rows))] or sheets
    answers = [
        Answer(title, Text("Sheet {title}", title=title))
        for title, _ in (sheets if choices.get("sheet") else lists)
    ]
    answers.append(Answer(_EVERY_SHEET, Text("Every sheet"), ("all",)))
    doubt = Ambiguous("the workbook has a list on several sheets.").asking("sheet", answers)
    title = settled(doubt, choices, _EVERY_SHEET if len(lists) == 1 else None)
    return [sheet for sheet in sheets if sheet.title == title] or lists


def _with_one_spelling(players: Sequence[Player]) -> tuple[list[Player], list[Text]]:
    """`OAK` and `Oak.` are the team that is most often written `Oak`."""
    usual: dict[str, str] = {}
    spelling = {
        team: usual.setdefault(plain(team).rstrip(". "), team)
        for team, _ in Counter(player.team for player in players).most_common()
    }
    notes = [
        Text("{written} is taken for the team {team}.", written=written, team=team)
        for written, team in spelling.items()
        if written != team
    ]
    return [player._replace(team=spelling[player.team]) for player in players], notes


def _without_repeats(players: Sequence[Player]) -> tuple[list[Player], list[Text]]:
    """Only a number shows that two rows are one child."""
    kept, seen, notes = [], set(), []
    for player in players:
        if player.number and player in seen:
            notes.append(Text("{name} is listed twice, and is kept once.", name=player.name))
        else:
            kept.append(player)
            seen.add(player)
    return kept, notes


def _warnings(players: Sequence[Player]) -> Iterator[Text]:
    namesakes, holders = defaultdict(list), defaultdict(list)
    for player in players:
        namesakes[plain(player.name)].append(player)
        holders[player.number, player.team].append(player.name)
        if re.search("[?\ufffd\ue000-\uf8ff]", player.name):
            yield Text("{name} may have lost a rare character.", name=player.name)
        if _MORE_THAN_A_NAME.search(player.name):
            yield Text("{name} may be more than a name.", name=player.name)
        for cell in (player.number, player.team):
            if _ROUNDED.fullmatch(cell) or _DATE.fullmatch(cell):
                yield Text(
                    "The spreadsheet may have changed a cell to {cell}. Format the column as text.",
                    cell=cell,
                )
    for group in namesakes.values():
        values = {"count": len(group), "name": group[0].name}
        if len({(player.number, player.team) for player in group}) < len(group):
            yield Text(
                "{count} players are called {name}. Give them numbers, to tell them apart.",
                **values,
            )
        elif len(group) > 1:
            yield Text("{count} players are called {name}. All are kept.", **values)
    for (number, _), names in holders.items():
        if number and len(names) > 1:
            yield Text("{count} players have the number {number}.", count=len(names), number=number)
