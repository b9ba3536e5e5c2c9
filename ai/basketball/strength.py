"""How hard each level thinks, and the two searches under a clock."""

import math
from dataclasses import dataclass

from ai.basketball import planning
from ai.basketball.model import DEFENCE, Model
from ai.search.problem import Budget

_TRIALS_AT_A_TIME, _ROUNDS_AT_A_TIME = 25, 4


@dataclass(frozen=True)
class Strength:
    """trials: changes that the attackers try.

    reply_rounds: of search for the defenders' reply to each; with none, they are thought to stand.
    defence_rounds: of search for its own defence, in which only `markers` players take part.
    patience: how many team steps it will spend looking for a better shot.
    slip: the chance, as it sees it, that the defenders leave an open shot in each of them.
    """

    trials: int
    reply_rounds: int
    defence_rounds: int
    markers: int
    patience: int
    slip: float = 0.0


STRENGTHS = (
    Strength(trials=25, reply_rounds=0, defence_rounds=1, markers=1, patience=1),
    Strength(trials=200, reply_rounds=0, defence_rounds=1, markers=3, patience=2),
    Strength(trials=500, reply_rounds=2, defence_rounds=12, markers=5, patience=4, slip=0.15),
)


def plan_attack(model: Model, strength: Strength, budget: Budget) -> bool:
    """Say whether a clean team step was found."""
    for _ in range(0, strength.trials, _TRIALS_AT_A_TIME):
        planning.attack(model, _TRIALS_AT_A_TIME, strength.reply_rounds)
        if budget.is_spent():
            break
    return bool(model.plan_score > -math.inf)


def plan_defence(model: Model, strength: Strength, budget: Budget) -> None:
    for done in range(0, strength.defence_rounds, _ROUNDS_AT_A_TIME):
        planning.defend(model, min(_ROUNDS_AT_A_TIME, strength.defence_rounds - done), -math.inf)
        model.plan[DEFENCE] = model.stands[DEFENCE]
        if budget.is_spent():
            break
