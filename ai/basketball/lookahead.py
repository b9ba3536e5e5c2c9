"""The top level's searches: a walk against the best reply, and a defence that looks a turn on."""

import math

import numpy as np

from ai.basketball import planning
from ai.basketball.court_tables import NOWHERE
from ai.basketball.model import ATTACK, DEFENCE, Model
from ai.basketball.outplaying import outplay
from ai.basketball.replies import WORK_TO_PROVE, best_reply, frame
from ai.basketball.stakes import stakes_of, walks_left
from ai.basketball.strength import plan_defence
from ai.search.problem import Budget
from rules.basketball.state import Phase, State

_WORK_AT_A_TIME = 5000  # about half a millisecond on a PC
_BATCHES, _BATCHES_WITH_DIRECT_PASSES = 11, 22
_FIRST_TRIES, _FIRST_TRIALS = 20, 10
_DEFENCE_ROUNDS = 5
_FORESIGHT = 1.5


def plan_walk(model: Model, budget: Budget) -> bool:
    """Say whether a team step was found that keeps hold of the ball whatever the reply."""
    for _ in range(_FIRST_TRIES):  # any clean walk will do to start from
        planning.attack(model, _FIRST_TRIALS)
        if model.plan_score > -math.inf:
            break
    model.walk, model.walk_ball, model.plan_value = model.plan[ATTACK], model.plan_ball, -math.inf
    for _ in range(_BATCHES_WITH_DIRECT_PASSES if model.direct else _BATCHES):
        outplay(model, _WORK_AT_A_TIME, False)
        if budget.is_spent():
            break
    if model.plan_value < 0:
        return False
    model.walk, model.walk_ball = model.plan[ATTACK], model.plan_ball
    outplay(model, 2 * _WORK_AT_A_TIME, True)
    return True


def plan_guard(model: Model, state: State, budget: Budget) -> None:
    """From the reply that leaves the worst shot, on to one that also marks each attacker well."""
    delay = int(state.phase == Phase.TEAM_STEP)
    model.favour = stakes_of(state, delay).favour
    is_whole_step = not (model.is_free or model.is_throw_in or state.walks)
    if is_whole_step and model.reach[ATTACK, model.ball]:
        frame(model)
        best_reply(model, WORK_TO_PROVE)
        model.plan[DEFENCE] = np.where(model.reply == NOWHERE, model.starts[DEFENCE], model.reply)
    if walks_left(state, delay) > 0 and (model.count == 5).all():
        model.foresight = _FORESIGHT
    plan_defence(model, 1)
    if not budget.is_spent():
        plan_defence(model, _DEFENCE_ROUNDS)
