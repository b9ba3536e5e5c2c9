"""The challenge as a `Game`. The visitor is red, and `winner` says only that she finished."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules.basketball import choices, prompts
from rules.basketball.court import TEAMS
from rules.challenge.playing import apply
from rules.challenge.positions import SETS, position
from rules.challenge.sightings import attempt, pieces_in_play
from rules.challenge.state import Challenge, Stage
from rules.challenge.steps import court_with
from rules.challenge.words import describe, explain
from rules.errors import BadInput, Refused
from rules.game import Game, Json, Outcome
from rules.options import named_values, whole_number


def _start(options: Mapping[str, Any], start: Mapping[str, Any] | None) -> Challenge:
    if start is not None:
        raise BadInput("The challenge has set positions, and takes no start.")
    number = whole_number("set", named_values("options", options, ["set"]).get("set", 1), 1, SETS)
    laid = position(number, 0)
    return Challenge(number, Stage.LAYING, laid, court_with(laid))


def _legal_actions(challenge: Challenge) -> list[str]:
    on_court = (action for action in choices.candidates(challenge.court) if action != "end")
    legal = []
    for action in ("ready", "shoot", "again", "next", *on_court):
        with suppress(Refused):
            apply(challenge, action)
            legal.append(action)
    return legal


def _outcome(challenge: Challenge) -> Outcome | None:
    return Outcome("red", "finished") if challenge.stage == Stage.OVER else None


def _pending(challenge: Challenge) -> str | None:
    seen = challenge.watched
    if seen is None or pieces_in_play(challenge.laid, seen) == challenge.laid:
        return None
    tried = attempt(challenge, seen)
    return "clean" if tried.shot else "steal" if tried.actions else "put_back"


def _to_move(challenge: Challenge) -> str | None:
    return "red" if challenge.stage == Stage.STEPPING else None


def _summary(challenge: Challenge) -> Json:
    outcome = _outcome(challenge)
    return {
        "score": {"red": challenge.points},
        "expected": challenge.expected / 100,
        "round": challenge.round_index + 1,
        "phase": str(challenge.stage),
        "to_move": _to_move(challenge),
        "pending": _pending(challenge),
        "winner": outcome and outcome.winner,
        "end": outcome and outcome.end,
        "pieces": {name: str(cell) for name, cell in challenge.court.layout.items()},
    }


CHALLENGE = Game(
    name="challenge",
    version=1,
    sides=TEAMS,
    start=_start,
    options=lambda challenge: {"set": challenge.set_number},
    apply=apply,
    legal_actions=_legal_actions,
    to_move=_to_move,
    draw_due=lambda challenge: prompts.draw_due(challenge.court),
    outcome=_outcome,
    summary=_summary,
    explain=explain,
    describe=describe,
)
