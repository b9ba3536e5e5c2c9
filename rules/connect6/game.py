"""Connect6 as a `Game`. An action is one stone, so a side acts twice running."""

from dataclasses import replace
from typing import cast

from rules.cells import Cell
from rules.connect6.position import IN_A_ROW, OPTIONS, Position, start
from rules.game import Call, Game, Json, Outcome, Played
from rules.gomoku.game import GOMOKU
from rules.gomoku.lines import COLOURS, DIRECTIONS, Stones, run_through
from rules.text import Text


def apply(position: Position, action: str) -> Played[Position]:
    """Gomoku reads the action and lays the stone. The turn and the ending are decided here."""
    played = cast(Played[Position], GOMOKU.apply(position, action))
    after = played.state
    if len(after.moves) == len(position.moves):
        return played
    mover, call = position.to_move, None
    if line := winning_line(after.stones, after.moves[-1]):
        call = {"call": "six", "winner": mover, "line": [str(stone) for stone in line]}
    elif len(after.stones) == after.options.size**2:
        call = {"call": "full", "winner": "draw"}
    after = replace(
        after,
        to_move=mover if position.stones_left == 2 else after.to_move,
        stones_left=3 - position.stones_left,
        outcome=Outcome(str(call["winner"]), str(call["call"])) if call else None,
    )
    return Played(after, played.actions, (call,) if call else ())


def winning_line(stones: Stones, point: Cell) -> list[Cell]:
    """The run by which the stone on `point` wins, or nothing."""
    runs = (run_through(stones, point, direction) for direction in DIRECTIONS)
    return next((run for run in runs if len(run) >= IN_A_ROW), [])


def _summary(position: Position) -> Json:
    summary = GOMOKU.summary(position)
    shared = {name: summary[name] for name in ("winner", "end", "to_move", "moves")}
    return shared | {"stones_left": None if position.outcome else position.stones_left}


def _explain(call: Call) -> Text:
    # Gomoku's sentence for a winning line counts its stones.
    return GOMOKU.explain(call | {"call": "five"} if call["call"] == "six" else call)


CONNECT6: Game[Position] = Game(
    name=Position.game,
    version=1,
    sides=COLOURS,
    start=start,
    options=lambda position: {name: getattr(position.options, name) for name in OPTIONS},
    apply=apply,
    legal_actions=GOMOKU.legal_actions,
    to_move=GOMOKU.to_move,
    draw_due=GOMOKU.draw_due,
    outcome=GOMOKU.outcome,
    summary=_summary,
    explain=_explain,
    describe=GOMOKU.describe,
)
