"""A team step: whether to shoot or to move, and how to defend."""

from itertools import permutations
from random import Random

from ai.basketball import coaching, spelling, timing
from ai.basketball.ball import weigh
from ai.basketball.lookahead import plan_guard
from ai.basketball.model import ATTACK, DEFENCE, Model, line_up, model_of
from ai.basketball.stakes import walks_left
from ai.basketball.strength import STRENGTHS, Strength, plan_attack, plan_defence
from ai.search.problem import Budget
from ai.thinking import Advice
from rules.basketball import choices
from rules.basketball.state import State
from rules.text import Text

_OPEN_SHOT = 1.9
_ORDERS_AT_LEAST = 10  # a violation is worse than a few milliseconds over


def attack(state: State, strength: Strength, budget: Budget, seed: int) -> Advice:
    names = [line_up(state, state.offence), line_up(state, state.defence)]
    if strength.looks_ahead:
        model = model_of(state, names, seed, strength.possession)
        if advice := timing.shoot_or_walk(state, model, names[ATTACK], budget):
            return advice
    model = model_of(state, names, seed, strength.possession)
    weigh(model)
    shot, value_now = None, model.shot_value
    if model.shooter >= 0 and not (state.walks or state.is_lobbed):
        actions = spelling.shot(state, model, names[ATTACK])
        shot = Advice(tuple(actions), coaching.for_shot(state, actions, model.shot_points))
    if shot and (walks_left(state, patience=strength.patience) <= 0 or value_now >= _OPEN_SHOT):
        return shot
    if plan_attack(model, strength.trials, budget) and (not shot or model.plan_value > value_now):
        return _moving(state, model, names[ATTACK])
    return shot or _way_out(state, budget, seed)


def defend(state: State, strength: Strength, budget: Budget, seed: int) -> Advice:
    names = [line_up(state, state.offence), line_up(state, state.defence)]
    model = model_of(state, names, seed, strength.possession)
    resting = max(0, len(names[DEFENCE]) - strength.markers)
    model.sub_steps[DEFENCE, Random(seed).sample(range(len(names[DEFENCE])), resting)] = 0
    reason = guard(model, state, strength, budget)
    return Advice(tuple(spelling.defence_step(state, model, names[DEFENCE])), (reason,))


def guard(model: Model, state: State, strength: Strength, budget: Budget) -> Text:
    """Plan where the defenders stand, and give the reason."""
    if strength.looks_ahead:
        plan_guard(model, state, budget)
    else:
        plan_defence(model)
    model.favour, model.foresight = 1, 0
    return coaching.for_defence(weigh(model), model.shot_points)


def _moving(state: State, model: Model, attackers: list[str]) -> Advice:
    reason = coaching.for_move(model.plan_points, expects_reply=False)
    return Advice(tuple(spelling.attack_step(state, model, attackers)), (reason,))


def _way_out(state: State, budget: Budget, seed: int) -> Advice:
    """No shot, and no clean step yet: try the other walking orders, then any lawful throw."""
    attackers, defenders = line_up(state, state.offence), line_up(state, state.defence)
    orders = [
        list(order) for order in permutations(attackers) if state.thrower in (None, order[-1])
    ]
    Random(seed).shuffle(orders)
    for index, order in enumerate(orders):
        model = model_of(state, [order, defenders], seed + index)
        if plan_attack(model, STRENGTHS[1].trials, Budget()):
            return _moving(state, model, order)
        if index >= _ORDERS_AT_LEAST and budget.is_spent():
            break
    for throw in (*choices.lobs(state), *choices.passes(state)):
        after = choices.trial(state, throw)
        actions = (throw,) if after and after.calls else (throw, "end")
        ended = after if after is None or after.calls else choices.trial(after, "end")
        if ended and all(call["call"] in ("steal", "period_end") for call in ended.calls):
            return Advice(actions, (coaching.NO_CLEAN_STEP,))
    return Advice(("end",), (coaching.NO_CLEAN_STEP,))
