"""Nim as a `Game`.

A turn is `take 2 from 1` (a row), `take 2` (the pile) or `take a1 b1`. Under the camera,
`see a1 b1` says which stones have been lifted so far, and `end` takes them.
"""

from collections.abc import Sequence
from dataclasses import replace

from rules.cells import Cell, parse_cell
from rules.errors import BadInput, Refused
from rules.game import Call, Game, Json, Outcome, Played
from rules.nim.position import (
    SIDE_NAMES,
    SIDES,
    Position,
    Stones,
    in_order,
    names,
    other,
    row_of,
    start,
    typed_list,
)
from rules.nim.takes import closed_up, fault_in, spell, takes
from rules.options import whole_number
from rules.text import Text, plain


def apply(position: Position, action: str) -> Played[Position]:
    if position.outcome:
        raise Refused("The game is over.")
    match typed_list("action", plain(action)):
        case ["see", *stones]:
            return Played(replace(position, lifted=_named(position, stones)), ())
        case ["end"] if position.lifted:
            return _take(position, position.lifted)
        case ["end"] | ["take"]:
            raise Refused("Take at least one stone.")
        case ["resign", "red" | "blue" as loser]:
            return _won(position, f"resign {loser}", Outcome(other(loser), "resign"))
        case ["take", count, "from", row] if position.options.variant == "nim":
            rank = _number(Text("The row"), row, len(position.counts)) - 1
            return _take_count(position, row_of(position.stones, rank), count)
        case ["take", count] if position.options.variant == "pile" and count.isdecimal():
            return _take_count(position, in_order(position.stones), count)
        case ["take", *stones] if not stones[0].isdecimal():
            return _take(position, _named(position, stones))
    example = _legal_actions(position)[-1]
    raise Refused("{action!r} is not a move here. Try: {example}.", action=action, example=example)


def _number(name: Text, word: str, most: int) -> int:
    try:
        return whole_number(name, word, 1, most)
    except BadInput as error:
        raise Refused("{reason}", reason=error.text) from None


def _named(position: Position, words: Sequence[str]) -> Stones:
    stones = frozenset(map(parse_cell, words))
    if gone := stones - position.stones:
        raise Refused("There is no stone {stone}.", stone=names(gone)[0])
    return stones


def _take_count(position: Position, row: Sequence[Cell], count: str) -> Played[Position]:
    if not row:
        raise Refused("That row is empty.")
    return _take(position, frozenset(row[-_number(Text("The number"), count, len(row)) :]))


def _take(position: Position, taken: Stones) -> Played[Position]:
    if fault := fault_in(position, taken):
        raise Refused("{reason}", reason=fault.text)
    options, mover = position.options, position.to_move
    left, action = closed_up(options, position.stones - taken), spell(options, taken)
    after = Position(options, left, other(mover), last_taken=position.stones - left)
    if left:
        return Played(after, (action,))
    return _won(after, action, Outcome(other(mover) if options.misere else mover, "last_stone"))


def _won(position: Position, action: str, outcome: Outcome) -> Played[Position]:
    call = {"call": outcome.end, "winner": outcome.winner, "misere": position.options.misere}
    return Played(replace(position, outcome=outcome, lifted=frozenset()), (action,), (call,))


def _legal_actions(position: Position) -> list[str]:
    options = position.options
    return [] if position.outcome else [spell(options, t) for t in takes(options, position.stones)]


def _to_move(position: Position) -> str | None:
    return None if position.outcome else position.to_move


def _summary(position: Position) -> Json:
    outcome, pending = position.outcome, None
    if position.lifted:
        fault = fault_in(position, position.lifted)
        pending = fault.kind if fault else "clean"
    return {
        "winner": outcome and outcome.winner,
        "end": outcome and outcome.end,
        "to_move": _to_move(position),
        "rows": position.counts,
        "stones": names(position.stones),
        "pending": pending,
    }


def _explain(call: Call) -> Text:
    winner, loser = SIDE_NAMES[call["winner"]], SIDE_NAMES[other(call["winner"])]
    if call["call"] == "resign":
        return Text("{winner} wins by resignation.", winner=winner)
    if call["misere"]:
        return Text("{loser} takes the last stone, so {winner} wins.", loser=loser, winner=winner)
    return Text("{winner} takes the last stone, and wins.", winner=winner)


def _describe(action: str) -> Text | None:
    match action.split():
        case ["take", count, "from", row]:
            return Text("Take {count} from row {row}.", count=count, row=row)
        case ["take", count] if count.isdecimal():
            return Text("Take {count}.", count=count)
        case ["take", *stones]:
            return Text("Take {count}.", count=", ".join(stones))
    return None


NIM: Game[Position] = Game(
    name="nim",
    version=1,
    sides=SIDES,
    start=start,
    options=lambda position: position.options.as_json(),
    apply=apply,
    legal_actions=_legal_actions,
    to_move=_to_move,
    draw_due=lambda position: None,
    outcome=lambda position: position.outcome,
    summary=_summary,
    explain=_explain,
    describe=_describe,
)
