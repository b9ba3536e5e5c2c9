"""Dots and boxes as a `Game`. An action is one line, as `a1-b1`, so a side may act many times."""

from rules.boxes.grid import each_line
from rules.boxes.position import SIDE_NAMES, SIDES, Position, other, start
from rules.errors import Refused
from rules.game import Call, Game, Outcome, Played
from rules.taking_turns import summary, to_move
from rules.text import Text, plain
from rules.written import cells_in


def apply(position: Position, action: str) -> Played[Position]:
    if position.outcome:
        raise Refused("The game is over.")
    if (line := position.grid.named.get(action)) is None:
        match plain(action).split():
            case ["resign", "red" | "blue" as loser]:
                ended = position._replace(outcome=Outcome(other(loser), "resign"))
                call = {"call": "resign", "winner": other(loser)}
                return Played(ended, (f"resign {loser}",), (call,))
        line = _read_line(position, action)
    return _draw(position, line)


def _read_line(position: Position, action: str) -> int:
    if len(dots := sorted(cells_in(plain(action)))) != 2:
        raise Refused(
            "{action!r} is not a move here. Try: {example}.",
            action=action,
            example=_legal_actions(position)[0],
        )
    for dot in dots:
        if not (0 <= dot.file <= position.columns and 0 <= dot.rank <= position.rows):
            raise Refused("{place} is not on this board.", place=dot)
    if (line := position.grid.joining.get((dots[0], dots[1]))) is None:
        raise Refused("A line joins two dots that are side by side, across or up.")
    return line


def _draw(position: Position, line: int) -> Played[Position]:
    grid, mover, owners = position.grid, position.mover, position.owners
    if not position.undrawn & line:
        raise Refused("The line {line} is drawn already.", line=grid.names[line])
    closed = grid.closed_by(line, position.undrawn)
    for box in closed:
        owners = owners[:box] + mover[0] + owners[box + 1 :]
    drew_last, lines = position.last_turn
    after = Position(
        position.rows,
        position.columns,
        position.undrawn ^ line,
        owners,
        mover if closed else other(mover),
        (mover, lines | line if drew_last == mover else line),
    ).settled()
    calls: tuple[Call, ...] = ()
    if after.outcome:
        calls = ({"call": "full", "winner": after.outcome.winner, "score": after.score},)
    elif closed:
        calls = ({"call": "box", "side": mover, "count": len(closed)},)
    return Played(after, (grid.names[line],), calls)


def _legal_actions(position: Position) -> list[str]:
    names = position.grid.names
    return [] if position.outcome else [names[line] for line in each_line(position.undrawn)]


def _explain(call: Call) -> Text:
    if call["call"] == "box":
        side = SIDE_NAMES[call["side"]]
        if call["count"] == 2:
            return Text("{side} has closed two boxes.", side=side)
        return Text("{side} has closed a box.", side=side)
    if call["call"] == "resign":
        return Text("{winner} wins by resignation.", winner=SIDE_NAMES[call["winner"]])
    fewer, more = sorted(call["score"].values())
    if call["winner"] == "draw":
        return Text("Every box is closed, {count} each: a tie.", count=more)
    return Text(
        "Every box is closed: {winner} wins by {more} to {fewer}.",
        winner=SIDE_NAMES[call["winner"]],
        more=more,
        fewer=fewer,
    )


def _describe(action: str) -> Text | None:
    first, _, last = action.partition("-")
    return Text("A line from {first} to {last}.", first=first, last=last) if last else None


BOXES: Game[Position] = Game(
    name="boxes",
    version=1,
    sides=SIDES,
    start=start,
    options=lambda position: {"rows": position.rows, "columns": position.columns},
    apply=apply,
    legal_actions=_legal_actions,
    to_move=to_move,
    draw_due=lambda position: None,
    outcome=lambda position: position.outcome,
    summary=lambda position: summary(position, score=position.score),
    explain=_explain,
    describe=_describe,
)
