"""Threats in words. Plain Python, and quick enough to call while a page is drawn."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import cache

from rules.cells import Cell
from rules.gomoku import renju
from rules.gomoku.lines import DIRECTIONS, Colour, Direction, along, is_on_board, other
from rules.gomoku.position import COLOUR_NAMES, Position
from rules.text import Text


class Threat(IntEnum):
    """The most that one stone makes."""

    NONE = 0
    THREE = 1
    FOUR = 2
    DOUBLE_THREE = 3
    FOUR_THREE = 4
    DOUBLE_FOUR = 5
    OPEN_FOUR = 6
    FIVE = 7


_WARNINGS = {
    Threat.FIVE: Text("{colour} has a four, and makes five on {points}."),
    Threat.OPEN_FOUR: Text("{colour} has an open three, and makes an open four on {points}."),
    Threat.DOUBLE_FOUR: Text("{colour} threatens two fours at once on {points}."),
    Threat.FOUR_THREE: Text("{colour} threatens a four and an open three at once on {points}."),
    Threat.DOUBLE_THREE: Text("{colour} threatens two open threes at once on {points}."),
}
_MAKES = {
    Threat.FIVE: Text("{point} makes five in a row."),
    Threat.OPEN_FOUR: Text("{point} makes an open four, which cannot be blocked."),
    Threat.DOUBLE_FOUR: Text("{point} makes two fours at once."),
    Threat.FOUR_THREE: Text("{point} makes a four and an open three at once."),
    Threat.DOUBLE_THREE: Text("{point} makes two open threes at once."),
    Threat.FOUR: Text("{point} makes a four, which must be blocked."),
    Threat.THREE: Text("{point} makes an open three."),
}
_BLOCKS = {
    Threat.FIVE: Text("{point} blocks a four."),
    Threat.OPEN_FOUR: Text("{point} blocks an open three."),
    Threat.DOUBLE_FOUR: Text("{point} stops two fours at once."),
    Threat.FOUR_THREE: Text("{point} stops a four and an open three at once."),
    Threat.DOUBLE_THREE: Text("{point} stops two open threes at once."),
}
_REACH = 5


def warnings(state: Position) -> tuple[Text, ...]:
    """The gravest threat that the side to move faces, if there is one."""
    if state.outcome:
        return ()
    colour = other(state.to_move)
    threats = threats_of(state, colour)
    gravest = max(threats.values(), default=Threat.NONE)
    if gravest not in _WARNINGS:
        return ()
    points = named(sorted(point for point in threats if threats[point] == gravest))
    return (Text(_WARNINGS[gravest].template, colour=COLOUR_NAMES[colour], points=points),)


def purposes(before: Position, after: Position) -> list[Text]:
    """What the stone that was just laid makes, and what it blocks."""
    point, colour = after.moves[-1], before.to_move
    made = threats_of(before, colour).get(point, Threat.NONE)
    faced, left = threats_of(before, other(colour)), threats_of(after, other(colour))
    gravest = max(faced.values(), default=Threat.NONE)
    said = [_MAKES[made]] if made else []
    is_eased = list(left.values()).count(gravest) < list(faced.values()).count(gravest)
    if gravest in _BLOCKS and is_eased and made != Threat.FIVE:
        said.insert(0, _BLOCKS[gravest])
    return [Text(sentence.template, point=point) for sentence in said]


def named(points: Iterable[Cell]) -> str:
    return ", ".join(map(str, points))


def threats_of(state: Position, colour: Colour) -> dict[Cell, Threat]:
    """Each point where `colour` may play and would make at least an open three."""
    nearby = Counter(
        (file + across * steps, rank + up * steps, across, up)
        for (file, rank), owner in state.stones.items()
        if owner == colour
        for across, up in DIRECTIONS
        for steps in range(1 - _REACH, _REACH)
    )
    is_restricted = state.options.rule == "renju" and colour == "black"
    is_exact = is_restricted or state.options.rule == "standard"
    made: dict[Cell, list[Threat]] = {}
    for (file, rank, across, up), stones in nearby.items():
        point = Cell(file, rank)
        if stones < 2 or point in state.stones or not is_on_board(point, state.options.size):
            continue
        if threat := _in_line(_line(state, colour, point, (across, up)), is_exact):
            made.setdefault(point, []).append(threat)
    return {
        point: _together(lines)
        for point, lines in made.items()
        if not (is_restricted and renju.foul_at(state.stones, state.options.size, point))
        # Threes that may be played together include a false one.
        if not (is_restricted and set(lines) == {Threat.THREE} and len(lines) > 1)
    }


def _line(state: Position, colour: Colour, point: Cell, direction: Direction) -> str:
    """Eleven points, with a stone on the middle one: `x` ours, `.` empty, `o` neither."""

    def mark(cell: Cell) -> str:
        if cell == point or state.stones.get(cell) == colour:
            return "x"
        return "." if cell not in state.stones and is_on_board(cell, state.options.size) else "o"

    return "".join(mark(along(point, direction, steps)) for steps in range(-_REACH, _REACH + 1))


def _run(line: str) -> int:
    return len(line) - len(line[:_REACH].rstrip("x")) - len(line[_REACH:].lstrip("x"))


def _grown(line: str) -> list[str]:
    """The line with one more stone, at either end of the middle run."""
    ends = len(line[:_REACH].rstrip("x")) - 1, len(line) - len(line[_REACH:].lstrip("x"))
    return [f"{line[:end]}x{line[end + 1 :]}" for end in ends if line[end : end + 1] == "."]


@cache
def _in_line(line: str, is_exact: bool) -> Threat:
    if _run(line) >= 5:
        return Threat.NONE if is_exact and _run(line) > 5 else Threat.FIVE
    after = [_in_line(grown, is_exact) for grown in _grown(line)]
    if after.count(Threat.FIVE) == 2:
        return Threat.OPEN_FOUR if _run(line) == 4 else Threat.DOUBLE_FOUR
    if Threat.FIVE in after:
        return Threat.FOUR
    return Threat.THREE if Threat.OPEN_FOUR in after else Threat.NONE


def _together(lines: list[Threat]) -> Threat:
    fours, threes = lines.count(Threat.FOUR), lines.count(Threat.THREE)
    if max(lines) > Threat.FOUR or len(lines) == 1:
        return max(lines)
    if fours > 1:
        return Threat.DOUBLE_FOUR
    return Threat.FOUR_THREE if fours and threes else Threat.DOUBLE_THREE
