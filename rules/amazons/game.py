"""Amazons as a `Game`. An action is a whole move: `d1-d7/g7` goes to d7, and shoots at g7."""

from rules.amazons.position import SIDE_NAMES, SIDES, Position, other, start
from rules.errors import Refused
from rules.game import Call, Game, Outcome, Played
from rules.taking_turns import summary, to_move
from rules.text import Text, plain
from rules.written import cells_in


def apply(position: Position, action: str) -> Played[Position]:
    if position.outcome:
        raise Refused("The game is over.")
    match (words := plain(action)).split():
        case ["resign", "white" | "black" as loser]:
            ended = position._replace(outcome=Outcome(other(loser), "resign"))
            return Played(ended, (words,), ({"call": "resign", "winner": other(loser)},))
    first, last, arrow = read_move(position, words)
    if not first & position.own:
        raise Refused(
            "{side} has no piece on {place}.",
            side=SIDE_NAMES[position.mover],
            place=position.squares.names[first],
        )
    _check_way(position, first, last, position.taken)
    _check_way(position, last, arrow, position.taken ^ first)
    after = position.after(first, last, arrow)
    calls = ({"call": "blocked", "winner": position.mover},) if after.outcome else ()
    return Played(after, (position.squares.spell(first, last, arrow),), calls)


def read_move(position: Position, action: str) -> list[int]:
    """The squares of its start, its end and its arrow."""
    cells, at = cells_in(action), position.squares.at
    if len(cells) == 4 and cells[1] == cells[2]:  # as engines write it: d1d7,d7g7
        del cells[1]
    if len(cells) == 2:
        raise Refused("After it moves, the amazon must shoot an arrow: write d1-d7/g7.")
    if len(cells) != 3:
        raise Refused(
            "{action!r} is not a move here. Try: {example}.",
            action=action,
            example=_legal_actions(position)[0],
        )
    if outside := [cell for cell in cells if cell not in at]:
        raise Refused("{place} is not on this board.", place=outside[0])
    return [at[cell] for cell in cells]


def _check_way(position: Position, first: int, last: int, taken: int) -> None:
    names = position.squares.names
    ray = next((ray for ray in position.squares.rays[first] if last in ray), None)
    if ray is None:
        raise Refused(
            "From {first} to {last} is no straight line: go across, up and down, or slanting.",
            first=names[first],
            last=names[last],
        )
    for square in ray[: ray.index(last) + 1]:
        if square & taken:
            raise Refused(
                "The way from {first} to {last} is blocked at {place}.",
                first=names[first],
                last=names[last],
                place=names[square],
            )


def _legal_actions(position: Position) -> list[str]:
    squares, taken, actions = position.squares, position.taken, []
    names = squares.names
    for first, last in () if position.outcome else position.steps():
        step = f"{names[first]}-{names[last]}/"
        actions += [step + names[arrow] for arrow in squares.reach(last, taken ^ first)]
    return actions


def _explain(call: Call) -> Text:
    winner, loser = SIDE_NAMES[call["winner"]], SIDE_NAMES[other(call["winner"])]
    if call["call"] == "resign":
        return Text("{winner} wins by resignation.", winner=winner)
    return Text("{loser} cannot move, so {winner} wins.", loser=loser, winner=winner)


def _describe(action: str) -> Text | None:
    if len(cells := cells_in(action)) != 3:
        return None
    first, last, arrow = map(str, cells)
    return Text(
        "From {first} to {last}, and an arrow to {arrow}.", first=first, last=last, arrow=arrow
    )


AMAZONS: Game[Position] = Game(
    name="amazons",
    version=1,
    sides=SIDES,
    start=start,
    options=lambda position: {"size": position.size},
    apply=apply,
    legal_actions=_legal_actions,
    to_move=to_move,
    draw_due=lambda position: None,
    outcome=lambda position: position.outcome,
    summary=summary,
    explain=_explain,
    describe=_describe,
)
