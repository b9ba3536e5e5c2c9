"""When the top level shoots: now, after a walk, later still, or not at all before time runs out."""

import math
from collections.abc import Sequence
from statistics import fmean

from ai.basketball import coaching, spelling
from ai.basketball.ball import weigh
from ai.basketball.lookahead import plan_walk
from ai.basketball.model import Model
from ai.basketball.stakes import MOST_WALKS, most_walks, stakes_of, steps_to_end, walks_left
from ai.search.problem import Budget
from ai.thinking import Advice
from rules.basketball.state import State

# Expected points, roughly: from two, three or four more walks, and from a shot so good that a
# better is not worth looking for. Rebounds add to both.
_HOPES = {2: 1.5, 3: 1.56, 4: 1.61}
_GOOD_SHOT = 1.8
_WITH_REBOUNDS = 0.35
_ROUNDING = 1e-9
_NOTICED = 0.005  # points; a smaller difference does not show in a reason


def shoot_or_walk(
    state: State, model: Model, attackers: Sequence[str], budget: Budget
) -> Advice | None:
    """None if it has no shot and cannot be sure of holding the ball."""
    shot, points_now, by_shooting = _shot_now(state, model, attackers)
    walks, after_walk = walks_left(state, patience=MOST_WALKS), stakes_of(state, 2)
    extra = _WITH_REBOUNDS * state.options.rebound
    hopes = {count: hope + extra for count, hope in _HOPES.items() if count <= walks}
    by_keeping, by_waiting = _by_keeping(state), _by_waiting(state, hopes)

    def is_shot_best(value_after_walk: float) -> bool:
        by_walking = after_walk.chance(value_after_walk) if walks > 0 else -math.inf
        return by_shooting + _ROUNDING >= max(by_walking, by_waiting, by_keeping)

    if shot and is_shot_best(_GOOD_SHOT + extra):
        return _for_the_win(shot) if walks > 0 and points_now < _HOPES[2] else shot
    model.favour = after_walk.favour
    if not plan_walk(model, budget):
        return shot
    if shot and is_shot_best(model.plan_value):
        is_walk_richer = walks > 0 and model.plan_points > points_now + _NOTICED
        return _for_the_win(shot) if is_walk_richer else shot
    reasons = [coaching.for_move(model.plan_points, expects_reply=True)]
    if shot and by_keeping > max(after_walk.chance(model.plan_value) * (walks > 0), by_waiting):
        reasons = [coaching.RUNS_OUT_THE_CLOCK]
    elif shot and model.plan_points < points_now + _NOTICED:
        is_hopeful = points_now < max(hopes.values(), default=0)
        reasons.append(coaching.for_waiting(points_now) if is_hopeful else coaching.LIKELIER_TO_WIN)
    return Advice(tuple(spelling.attack_step(state, model, attackers)), tuple(reasons))


def _for_the_win(shot: Advice) -> Advice:
    """With the reason why it passes up more expected points."""
    return Advice(shot.actions, tuple(dict.fromkeys((*shot.reasons, coaching.LIKELIER_TO_WIN))))


def _by_waiting(state: State, hopes: dict[int, float]) -> float:
    """The chance of winning by more walks than one, for a shot that may be a two or a three."""
    stakes = {count: stakes_of(state, 2 * count) for count in hopes}
    chances = (one.chance(hopes[count] * fmean(one.favour)) for count, one in stakes.items())
    return max(chances, default=-math.inf)


def _shot_now(
    state: State, model: Model, attackers: Sequence[str]
) -> tuple[Advice | None, float, float]:
    """The shot likeliest to win the match, if there is one, its points and that chance."""
    model.favour = 1
    weigh(model)
    if model.shooter < 0 or state.walks or state.is_lobbed:
        return None, 0, -math.inf
    most_points, stakes = model.shot_points, stakes_of(state, 0)
    model.favour = stakes.favour
    weigh(model)
    actions = spelling.shot(state, model, attackers)
    reasons = coaching.for_shot(state, actions, model.shot_points)
    if model.shot_points < most_points - _NOTICED:
        reasons += (coaching.LIKELIER_TO_WIN,)
    return Advice(tuple(actions), reasons), model.shot_points, stakes.chance(model.shot_value)


def _by_keeping(state: State) -> float:
    """The chance of winning with no shot, if the match can end before the shot clock does."""
    left, walks = steps_to_end(state), most_walks(state.options) - state.attacks_ended
    return stakes_of(state, int(left)).miss if left <= 2 * walks else -math.inf
