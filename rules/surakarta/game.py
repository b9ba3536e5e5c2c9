"""Surakarta as a `Game`. An action is a step, as `b2-b3`, or a capture, as `b3xc5`."""

from rules.errors import Refused
from rules.game import Call, Game, Outcome, Played
from rules.surakarta.board import CELLS, NAMES, NEIGHBOURS, after_move, captures_from
from rules.surakarta.position import LETTERS, SIDE_NAMES, SIDES, Position, other, start
from rules.taking_turns import summary, to_move
from rules.text import Text, joined, plain
from rules.written import EMPTY, cells_in

_MOVES = {
    f"{first}{sign}{last}": (start, end)
    for start, first in enumerate(NAMES)
    for end, last in enumerate(NAMES)
    for sign in "-x"
}


def apply(position: Position, action: str) -> Played[Position]:
    if position.outcome:
        raise Refused("The game is over.")
    if action not in _MOVES:
        match (words := plain(action)).split():
            case ["resign", "white" | "black" as loser]:
                ended = position._replace(outcome=Outcome(other(loser), "resign"))
                return Played(ended, (words,), ({"call": "resign", "winner": other(loser)},))
    way, board, mover = way_of(position, action), position.board, position.mover
    first, last = way[0], way[-1]
    is_capture = board[last] != EMPTY
    quiet = 0 if is_capture else position.quiet + 1
    after = Position(after_move(board, first, last), other(mover), quiet, position.limit, way)
    after = after.settled()
    calls: list[Call] = [{"call": "capture", "side": mover, "point": NAMES[last]}] * is_capture
    if outcome := after.outcome:
        facts = {"winner": outcome.winner, "score": after.score, "moves": quiet}
        calls.append({"call": outcome.end, "side": after.mover, **facts})
    return Played(after, (spell(board, first, last),), tuple(calls))


def spell(board: str, first: int, last: int) -> str:
    return f"{NAMES[first]}{'-' if board[last] == EMPTY else 'x'}{NAMES[last]}"


def way_of(position: Position, action: str) -> tuple[int, ...]:
    """Every point that a move passes, from its start to its end. Raises `Refused`."""
    (first, last), board = _MOVES.get(action) or _read_move(position, action), position.board
    if board[first] != LETTERS[position.mover]:
        raise Refused(
            "{side} has no piece on {place}.", side=SIDE_NAMES[position.mover], place=NAMES[first]
        )
    if board[last] == board[first]:
        raise Refused("Your own piece is on {place}.", place=NAMES[last])
    if board[last] == EMPTY:
        if last not in NEIGHBOURS[first]:
            raise Refused("A piece moves only one step, unless it captures.")
        return first, last
    if not (way := captures_from(board, first).get(last)):
        raise Refused(
            "To capture, a piece needs a clear way along the lines and round a loop. "
            "There is none from {first} to {last}.",
            first=NAMES[first],
            last=NAMES[last],
        )
    return tuple(way)


def _read_move(position: Position, action: str) -> tuple[int, int]:
    if len(cells := cells_in(plain(action))) != 2:
        raise Refused(
            "{action!r} is not a move here. Try: {example}.",
            action=action,
            example=_legal_actions(position)[0],
        )
    if outside := [cell for cell in cells if cell not in CELLS]:
        raise Refused("{place} is not on this board.", place=outside[0])
    return CELLS.index(cells[0]), CELLS.index(cells[1])


def _legal_actions(position: Position) -> list[str]:
    """Captures come first."""
    moves = () if position.outcome else (*position.captures(), *position.steps())
    return [spell(position.board, *move) for move in moves]


def _explain(call: Call) -> Text:
    side, winner = (SIDE_NAMES.get(call.get(key, "")) for key in ("side", "winner"))
    match call["call"]:
        case "capture":
            return Text("{side} takes the piece on {place}.", side=side, place=call["point"])
        case "resign":
            return Text("{winner} wins by resignation.", winner=winner)
        case "captured":
            return Text("{winner} has taken every piece, and wins.", winner=winner)
        case "quiet":
            why = Text("Nothing has been taken for {moves} moves.", moves=call["moves"])
        case _:
            why = Text("{side} cannot move.", side=side)
    fewer, more = sorted(call["score"].values())
    result = Text(
        "{winner} has taken more, {more} to {fewer}, and wins.",
        winner=winner,
        more=more,
        fewer=fewer,
    )
    return joined([why, result if winner else Text("Both have taken as many: a tie.")])


def _describe(action: str) -> Text | None:
    if action not in _MOVES:
        return None
    if "x" in action:
        return Text("From {first}, round a loop to {last}.", first=action[:2], last=action[3:])
    return Text("From {first} to {last}.", first=action[:2], last=action[3:])


SURAKARTA: Game[Position] = Game(
    name="surakarta",
    version=1,
    sides=SIDES,
    start=start,
    options=lambda position: {"limit": position.limit},
    apply=apply,
    legal_actions=_legal_actions,
    to_move=to_move,
    draw_due=lambda position: None,
    outcome=lambda position: position.outcome,
    summary=lambda position: summary(position, score=position.score),
    explain=_explain,
    describe=_describe,
)
