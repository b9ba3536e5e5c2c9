"""How hard each level thinks, and the two plain searches under a clock."""

import math
from dataclasses import dataclass

from ai.basketball import planning
from ai.basketball.model import DEFENCE, Model
from ai.basketball.stakes import MOST_WALKS
from ai.basketball.worth import POSSESSION
from ai.search.problem import Budget

_TRIALS_AT_A_TIME = 25


@dataclass(frozen=True)
class Strength:
    """trials: changes that the attackers try against defenders who stand still.

    markers: how many of its defenders move.
    patience: how many team steps it will spend looking for a better shot.
    looks_ahead: whether it minds the other side's reply, the score and the clock.
    possession: the points that it expects from a fresh attack.
    """

    trials: int
    markers: int
    patience: int
    looks_ahead: bool = False
    possession: float = POSSESSION


STRENGTHS = (
    Strength(trials=25, markers=1, patience=1),
    Strength(trials=200, markers=3, patience=2),
    Strength(trials=200, markers=5, patience=MOST_WALKS, looks_ahead=True, possession=1.9),
)


def plan_attack(model: Model, trials: int, budget: Budget) -> bool:
    """Say whether a clean team step was found."""
    for _ in range(0, trials, _TRIALS_AT_A_TIME):
        planning.attack(model, _TRIALS_AT_A_TIME)
        if budget.is_spent():
            break
    return bool(model.plan_score > -math.inf)


def plan_defence(model: Model, rounds: int = 1) -> float:
    """Leave the defenders on their plan, and give the attackers' score."""
    score = planning.defend(model, rounds)
    model.plan[DEFENCE] = model.stands[DEFENCE]
    return score
