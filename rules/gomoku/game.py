"""Gomoku as a `Game`. An action is the name of a point."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from rules.cells import Cell, parse_cell
from rules.errors import BadInput, Refused
from rules.game import Call, Game, Json, Outcome, Played
from rules.gomoku import renju
from rules.gomoku.lines import COLOURS, DIRECTIONS, Colour, Stones, is_on_board, other, run_through
from rules.options import listed, named_cell, named_values, one_of, whole_number
from rules.text import Text

Rule = Literal["freestyle", "standard", "renju"]

RULES: tuple[Rule, ...] = ("freestyle", "standard", "renju")
SMALLEST, LARGEST = 9, 20
COLOUR_NAMES = {"black": Text("Black"), "white": Text("White")}
_FOUL_NAMES = {
    "overline": Text("six or more in a row"),
    "double_four": Text("two fours at once"),
    "double_three": Text("two open threes at once"),
}


@dataclass(frozen=True)
class Options:
    rule: Rule
    size: int
    first: Colour


@dataclass(frozen=True)
class Position:
    options: Options
    stones: Stones
    to_move: Colour
    moves: tuple[Cell, ...] = ()
    outcome: Outcome | None = None


def start(options: Mapping[str, Any], position: Mapping[str, Any] | None) -> Position:
    given = named_values("options", options, ("rule", "size", "first"))
    chosen = Options(
        one_of("rule", given.get("rule", "freestyle"), RULES),
        whole_number("size", given.get("size", 15), SMALLEST, LARGEST),
        one_of("first", given.get("first", "black"), COLOURS),
    )
    laid = named_values("start", {} if position is None else position, (*COLOURS, "to_move"))
    stones: dict[Cell, Colour] = {}
    for colour in COLOURS:
        for name in listed(colour, laid.get(colour, [])):
            point = named_cell(colour, name)
            if not is_on_board(point, chosen.size):
                raise BadInput("The start has a stone off the board, on {point}.", point=point)
            if point in stones:
                raise BadInput("The start has two stones on {point}.", point=point)
            stones[point] = colour
    next_by_count = _next_by_count(stones, chosen.first)
    return Position(chosen, stones, one_of("to_move", laid.get("to_move", next_by_count), COLOURS))


def _next_by_count(stones: Stones, first: Colour) -> Colour:
    firsts = sum(colour == first for colour in stones.values())
    return other(first) if 2 * firsts > len(stones) else first


def apply(position: Position, action: str) -> Played[Position]:
    if position.outcome:
        raise Refused("The game is over.")
    point, size = parse_cell(action), position.options.size
    if not is_on_board(point, size):
        raise Refused("{point} is off this board of {size} lines.", point=point, size=size)
    if point in position.stones:
        raise Refused("There is already a stone on {point}.", point=point)
    after = replace(
        position,
        stones={**position.stones, point: position.to_move},
        to_move=other(position.to_move),
        moves=(*position.moves, point),
    )
    call = _ending(position, after, point)
    if call is None:
        return Played(after, (str(point),))
    ended = replace(after, outcome=Outcome(call["winner"], call["call"]))
    return Played(ended, (str(point),), (call,))


def _ending(before: Position, after: Position, point: Cell) -> Call | None:
    options, mover = before.options, before.to_move
    if line := winning_line(after.stones, options.rule, point):
        return {"call": "five", "winner": mover, "line": [str(stone) for stone in line]}
    is_restricted = options.rule == "renju" and mover == "black"
    if is_restricted and (foul := renju.foul_at(before.stones, options.size, point)):
        return {"call": "forbidden", "winner": "white", "point": str(point), "foul": foul}
    if len(after.stones) == options.size**2:
        return {"call": "full", "winner": "draw"}
    return None


def winning_line(stones: Stones, rule: Rule, point: Cell) -> list[Cell]:
    """The run by which the stone on `point` wins, or nothing."""
    overline_wins = rule == "freestyle" or (rule == "renju" and stones[point] == "white")
    for direction in DIRECTIONS:
        run = run_through(stones, point, direction)
        if len(run) == 5 or (len(run) > 5 and overline_wins):
            return run
    return []


def _legal_actions(position: Position) -> list[str]:
    lines = range(0 if position.outcome else position.options.size)
    points = (Cell(file, rank) for file in lines for rank in lines)
    return [str(point) for point in points if point not in position.stones]


def _summary(position: Position) -> Json:
    options, outcome = position.options, position.outcome
    is_renju = options.rule == "renju"
    forbidden = renju.forbidden_points(position.stones, options.size) if is_renju else []
    return {
        "winner": outcome.winner if outcome else None,
        "end": outcome.end if outcome else None,
        "to_move": None if outcome else position.to_move,
        "moves": [str(point) for point in position.moves],
        "forbidden": [str(point) for point in forbidden],
    }


def _explain(call: Call) -> Text:
    if call["call"] == "five":
        return Text(
            "{colour} wins with {count} in a row, from {first} to {last}.",
            colour=COLOUR_NAMES[call["winner"]],
            count=len(call["line"]),
            first=call["line"][0],
            last=call["line"][-1],
        )
    if call["call"] == "forbidden":
        return Text(
            "White wins: {point} makes {foul}, which renju forbids to black.",
            point=call["point"],
            foul=_FOUL_NAMES[call["foul"]],
        )
    return Text("The board is full: a draw.")


GOMOKU = Game(
    name="gomoku",
    version=1,
    sides=COLOURS,
    start=start,
    options=lambda position: asdict(position.options),
    apply=apply,
    legal_actions=_legal_actions,
    to_move=lambda position: None if position.outcome else position.to_move,
    draw_due=lambda position: None,
    outcome=lambda position: position.outcome,
    summary=_summary,
    explain=_explain,
)
