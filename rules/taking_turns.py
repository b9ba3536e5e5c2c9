"""What the small games of two sides share: who is to move, and how a position is summed up."""

from typing import Protocol

from rules.game import Json, Outcome


class Position(Protocol):
    @property
    def mover(self) -> str: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def fen(self) -> str: ...


def to_move(position: Position) -> str | None:
    return None if position.outcome else position.mover


def summary(position: Position, **more: object) -> Json:
    outcome = position.outcome
    return {
        "winner": outcome and outcome.winner,
        "end": outcome and outcome.end,
        **more,
        "to_move": to_move(position),
        "fen": position.fen,
    }
