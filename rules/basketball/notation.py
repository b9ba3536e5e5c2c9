"""The words of an action. Letter case and spacing do not matter."""

import re
from collections.abc import Sequence

from rules.basketball.court import BALL, PLAYERS, TEAMS, Team
from rules.basketball.passing import Hop
from rules.basketball.state import Layout
from rules.cells import Cell, parse_cell
from rules.errors import Refused
from rules.text import plain

OUT_OF_SIGHT = "?"
_PIECE_FIRST = ("step", "shoot", "block", "foul", "run", "technical", "substitute")


def words_of(action: str) -> list[str]:
    """The action's words as they are recorded: pieces in capitals, the rest in lower case."""
    tidy = re.sub(r" ?([=,]) ?", r"\1", plain(action))
    words = tidy.split() or [""]
    # `r3` and `b5` name cells as well as pieces, so only a word's place tells which it is.
    words = [word.capitalize() if re.match(r"[rb][1-5]=", word) else word for word in words]
    is_direct_pass = words[0] == "pass" and len(words) == 3
    if words[0] in _PIECE_FIRST or is_direct_pass:
        words[1:2] = [word.upper() for word in words[1:2]]
    if words[0] == "mend":
        words = ["mend", *(word.upper() for word in words[1:])]
    if words[0] == "call":
        words[2:3] = [word if "=" in word else word.upper() for word in words[2:3]]
    return words


def parse_player(word: str) -> str:
    if word not in PLAYERS:
        raise Refused("{word!r} is not a player: they are R1 to R5 and B1 to B5.", word=word)
    return word


def parse_team(word: str) -> Team:
    for team in TEAMS:
        if word == team:
            return team
    raise Refused("{word!r} is not a team: they are red and blue.", word=word)


def parse_number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", word):
        raise Refused("{word!r} is not a whole number from 0 to 9999.", word=word)
    return int(word)


def parse_change(word: str) -> int:
    if not re.fullmatch(r"[+-]?[0-3]", word):
        raise Refused("{word!r} is not a change of up to three points, such as -1.", word=word)
    return int(word)


def parse_people(word: str) -> tuple[int, ...]:
    return tuple(sorted({parse_number(person) for person in word.split("+")}))


def parse_hop(word: str) -> Hop:
    found = re.fullmatch(r"([+-]?[0-9]{1,2}),([+-]?[0-9]{1,2})", word)
    if not found:
        raise Refused("{word!r} is not a hop: write files and ranks, as in +2,-1.", word=word)
    return int(found[1]), int(found[2])


def parse_sighting(words: Sequence[str]) -> dict[str, Cell | None]:
    """Words such as `R3=n6`, or `R3=?` for a piece that is out of sight."""
    pieces: dict[str, Cell | None] = {}
    for word in words:
        name, _, cell = word.partition("=")
        if (name if name == BALL else parse_player(name)) in pieces:
            raise Refused("{piece} is given twice.", piece=name)
        pieces[name] = None if cell == OUT_OF_SIGHT else parse_cell(cell)
    return pieces


def parse_layout(words: Sequence[str]) -> Layout:
    layout = {}
    for name, cell in parse_sighting(words).items():
        if cell is None:
            raise Refused("{piece} needs a cell.", piece=name)
        layout[name] = cell
    return layout


def spell(verb: str, layout: Layout) -> str:
    named = (name for name in (*PLAYERS, BALL) if name in layout)
    return " ".join([verb, *(f"{name}={layout[name]}" for name in named)])


def spell_pass(passer: str, hop: Hop) -> str:
    return f"pass {passer} {hop[0]:+},{hop[1]:+}"
