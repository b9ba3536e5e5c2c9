"""Which column holds what: by the headings, or with none, by the look of the cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from events.rosters.headings import LOOKS_LIKE_A_TEAM, NAMES, NUMBERS, SEX, TEAMS, Kind, headings_in
from events.rosters.names import has_left
from events.rosters.questions import Ambiguous, Answer, Choices, settled
from events.rosters.roster import MOST_COLUMNS, Row
from events.rosters.spelling import HAN
from rules.text import Text

_NONE = "none"
_EVERY = "all"
_JOINED = "joined"
_GIVEN_FIRST = "given-first"
_A_NUMBER = re.compile(r"[A-Za-z]{0,3}[\d-]+(\.0)?")
_HALF_A_NAME = re.compile(f"[{HAN}]{{1,2}}|[^\\d {HAN}]{{2,}}")


@dataclass(frozen=True)
class Block:
    """The columns of one list. A sheet may have several lists side by side."""

    name: tuple[int, ...]  # one column, or the family name's and the given name's
    end: int  # where the next list's names are
    number: int | None = None
    team: int | None = None
    grade: int | None = None
    nickname: int | None = None
    other_name: int | None = None  # for a row that has none in `name`


class Columns:
    """heading: None if the list has none. `notes` tells of each choice that was made unasked."""

    def __init__(self, heading: Row | None, rows: Sequence[Row], choices: Choices) -> None:
        self._choices = choices
        self._titles = heading.shown if heading else {}
        self._cells: dict[int, list[str]] = {column: [] for column in self._titles}
        for row in rows:
            for column, cell in row.shown.items():
                self._cells.setdefault(column, []).append(cell)
        self._kinds = headings_in(heading) if heading else self._kinds_by_look()
        self.notes: list[Text] = []

    def blocks(self) -> list[Block]:
        names = self._names()
        taken = {column for name in names for column in name}
        free = [column for column in sorted(self._cells) if column not in taken]
        number = self._number(free)
        team = self._team([column for column in free if column != number])
        grade = self._first("grade") if team in self._of("class") else None
        spare = [column for column in self._of("name", "other name") if column in free]
        other_name = spare[0] if spare and self._titles else None
        shared = (number, team, grade, self._first("nickname"), other_name)
        ends = [*(name[0] for name in names[1:]), MOST_COLUMNS]
        blocks = [
            Block(name, end, *(self._beside(column, index, len(names)) for column in shared))
            for index, (name, end) in enumerate(zip(names, ends, strict=False))
        ]
        if blocks:
            self._note_unread(free, [number, team, grade, self._first("nickname")])
        return blocks

    def _note_unread(self, free: list[int], read: list[int | None]) -> None:
        """Of rival numbers and teams, a note already says which was taken."""
        told = self._of(*NUMBERS, *TEAMS) if self._titles else []
        for column in self._distinct([column for column in free if self._cells[column]]):
            if column not in read and column not in told:
                self.notes.append(Text("Not read: {column}.", column=self._label(column)))

    def _kinds_by_look(self) -> dict[int, Kind]:
        kinds: dict[int, Kind] = {}
        for column, cells in sorted(self._cells.items()):
            if _mostly(_A_NUMBER.fullmatch, cells):
                kinds[column] = "student"
            elif len(self._cells) == 1:
                kinds[column] = "name"
            elif _mostly(LOOKS_LIKE_A_TEAM.search, cells):
                kinds[column] = "team"
            elif not all(SEX.fullmatch(cell) or has_left("", [cell]) for cell in cells):
                kinds[column] = "team" if 2 * len(set(cells)) <= len(cells) else "name"
        # Surnames and forenames repeat as teams do.
        halves = [column for column in kinds if self._may_be_half_a_name(column)]
        if len(halves) == 2 and all(kinds[it] != "name" or it in halves for it in kinds):
            kinds |= dict.fromkeys(halves, "name")
        return kinds

    def _may_be_half_a_name(self, column: int) -> bool:
        cells = self._cells[column]
        return _mostly(_HALF_A_NAME.fullmatch, cells) and not (
            _mostly(LOOKS_LIKE_A_TEAM.search, cells) or _mostly(SEX.fullmatch, cells)
        )

    def _of(self, *kinds: Kind) -> list[int]:
        """The columns of these kinds that hold anything."""
        return [
            column for column, kind in self._kinds.items() if kind in kinds and self._cells[column]
        ]

    def _first(self, kind: Kind) -> int | None:
        return next(iter(self._of(kind)), None)

    def _twins(self, column: int) -> list[int]:
        title = self._titles.get(column)
        return [twin for twin, its in self._titles.items() if its == title] or [column]

    def _beside(self, column: int | None, index: int, blocks: int) -> int | None:
        twins = [] if column is None else self._twins(column)
        return twins[index] if len(twins) == blocks else column

    def _distinct(self, columns: list[int]) -> list[int]:
        return list(dict.fromkeys(self._twins(column)[0] for column in columns))

    def _names(self) -> list[tuple[int, ...]]:
        whole, family, given = self._of("name"), self._of("family"), self._of("given")
        if family and not given and not self._holds(whole, family[0]):
            whole, given = [], whole  # "Name" beside "Surname"
        halves = list(zip(family, given, strict=False))
        if halves and not whole and not self._choices.get("name"):
            return [*halves]
        likely = self._distinct(whole or given or family or self._of("other name"))
        is_headed = any(kind in NAMES for kind in self._kinds.values())
        if not any(self._cells.values()) or (is_headed and not likely):
            return []
        answers = [self._answer(column) for column in sorted(self._cells)]
        if not self._titles and len(likely) > 1:
            answers.append(Answer(_EVERY, Text("Each of these is a player")))
        pair = self._unknown_halves(likely) if self._titles else likely
        if len(pair) == 2:
            answers.append(Answer(_JOINED, Text("A family name, then a given name")))
            answers.append(Answer(_GIVEN_FIRST, Text("A given name, then a family name")))
        doubt = Ambiguous("it is not clear which column holds the names.").asking("name", answers)
        is_plain = len(likely) == 1 and (len(pair) != 2 or likely == self._distinct(whole))
        chosen = settled(doubt, self._choices, _letter(likely[0]) if is_plain else None)
        if chosen == _EVERY:
            return [(column,) for column in likely]
        if chosen in (_JOINED, _GIVEN_FIRST):
            return [tuple(pair if chosen == _JOINED else reversed(pair))]
        return [(twin,) for twin in self._twins(self._by_letter[chosen])]

    def _unknown_halves(self, likely: list[int]) -> list[int]:
        """The columns that may each hold half of a name, whatever their headings say."""
        unknown = [column for column in self._cells if column not in self._kinds]
        return [column for column in sorted(likely + unknown) if self._may_be_half_a_name(column)]

    def _holds(self, whole: list[int], family: int) -> bool:
        """Whether the first of `whole` already has the family name in it."""
        return bool(whole) and self._cells[family][0] in self._cells[whole[0]][0]

    def _number(self, free: list[int]) -> int | None:
        surest = next((columns for kind in NUMBERS if (columns := self._of(kind))), [])
        likely = [column for column in self._distinct(surest) if column in free]
        doubt = Ambiguous("it is not clear which column holds the players' numbers.")
        number = self._pick(doubt, "number", likely, free)
        if number is not None and len(self._distinct(self._of(*NUMBERS))) > 1:
            self.notes.append(Text("Numbers are from {column}.", column=self._label(number)))
        return number

    def _team(self, free: list[int]) -> int | None:
        likely = self._of("team") or self._of("school", "class") or self._of("grade")
        if not self._titles:
            likely = likely or [column for column in self._of("name") if column in free]
        likely = [column for column in self._distinct(likely) if column in free]
        # One school with many classes, or one class from each of many schools.
        likely = [column for column in likely if len(set(self._cells[column])) > 1] or likely[-1:]
        doubt = Ambiguous("it is not clear which column holds the teams.")
        team = self._pick(doubt, "team", likely, free)
        is_a_guess = team in self._of("name") or len(self._distinct(self._of(*TEAMS))) > 1
        if team is not None and is_a_guess:
            self.notes.append(Text("Teams are from {column}.", column=self._label(team)))
        return team

    def _pick(
        self, doubt: Ambiguous, question: str, likely: list[int], free: list[int]
    ) -> int | None:
        """Asks among the `likely`, but takes any `free` column that is chosen."""
        offered = free if self._choices.get(question) else likely
        answers = [*map(self._answer, offered), Answer(_NONE, Text("None of them"))]
        usual = None if len(likely) > 1 else _letter(likely[0]) if likely else _NONE
        return self._by_letter.get(settled(doubt.asking(question, answers), self._choices, usual))

    @property
    def _by_letter(self) -> Mapping[str, int]:
        return {_letter(column): column for column in self._cells}

    def _label(self, column: int) -> Text:
        if title := self._titles.get(column):
            return Text("column {letter} ({title})", letter=_letter(column), title=title)
        return Text("column {letter}", letter=_letter(column))

    def _answer(self, column: int) -> Answer:
        sample = ", ".join(list(dict.fromkeys(self._cells[column]))[:2])[:40]
        label = Text("{what}: {sample}", what=self._label(column), sample=sample)
        return Answer(_letter(column), label, (self._titles.get(column, ""),))


def _mostly(fits: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)


def _letter(column: int) -> str:
    from openpyxl.utils import get_column_letter  # large, and the server seldom needs it

    return get_column_letter(column + 1)
