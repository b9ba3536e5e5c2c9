"""Compiled: the attackers' team step that leaves the best shot after the defenders' best reply.

Nearly every walk can be answered, so values alone give a search nothing to climb. It climbs the
work that an answer takes to find: walks that are hard to answer lie near those that cannot be.
"""

from ai.basketball.ball import put
from ai.basketball.court_tables import ZONE
from ai.basketball.model import ATTACK, DEFENCE, Model, compiled, inner
from ai.basketball.planning import below, can_lob_to, can_stay_on
from ai.basketball.replies import ROUNDING, WORK_TO_PROVE, best_reply, can_hold, frame, set_bar
from ai.basketball.walking import can_walk, carry, list_ends

_WORTH_FINDING = 0.03  # a smaller gain in value is not looked for
_TRIAL_WORK, _CARRY_WORK = 3, 25  # in the time of one position of the search for a reply
_WORK_TO_ANSWER = 1000  # at a first look
_MOST_EFFORT = 80  # climbing higher would only make each trial dearer
_FADING = 0.995  # with each trial, so that the climb does not stick
_IN_RANGE = 5  # steps from the basket


@inner
def _untidiness(model: Model) -> int:
    """Among equal walks, it brings players into range and leaves people fewest pieces to move."""
    total = 0
    for piece in range(model.count[ATTACK]):
        stand = model.stands[ATTACK, piece]
        total += 2 * max(_IN_RANGE, model.from_basket[stand])
        total += stand != model.starts[ATTACK, piece]
    return total


@inner
def _change(model: Model, ball: int, is_tidying: bool) -> int:
    """Send a player or two elsewhere. Gives a cell for the ball that suits, or 0."""
    for _ in range((1, 1, 1, 1, 2, 2, 0)[below(model, 7)]):
        piece = below(model, model.count[ATTACK])
        if not model.end_count[ATTACK, piece]:
            return 0
        end = model.ends[ATTACK, piece, below(model, model.end_count[ATTACK, piece])]
        if model.from_basket[end] > _IN_RANGE:
            end = model.ends[ATTACK, piece, below(model, model.end_count[ATTACK, piece])]
        if is_tidying and below(model, 3) == 0:
            end = model.starts[ATTACK, piece]
        put(model, ATTACK, piece, end)
    if model.is_lobbed:
        return ball if model.reach[ATTACK, ball] else 0
    for attempt in range(6):
        if attempt or not below(model, 4):
            ball = model.stands[ATTACK, below(model, model.count[ATTACK])] + ZONE[below(model, 9)]
        if model.reach[ATTACK, ball] and not model.reach[DEFENCE, ball]:
            return ball
    return 0


@compiled
def outplay(model: Model, work: int, is_tidying: bool) -> None:
    """Improve the plan for so much work, in value or else in tidiness.

    A plan's value is -inf until it has been answered. The position is left as it was found.
    """
    ball, is_lobbed, is_throw_in = model.ball, model.is_lobbed, model.is_throw_in
    may_lob = model.lobs and model.reach[ATTACK, ball] > 0
    list_ends(model, ATTACK)
    frame(model)
    set_bar(model, model.plan_value + (-ROUNDING if is_tidying else _WORTH_FINDING))
    for piece in range(model.count[ATTACK]):
        put(model, ATTACK, piece, model.walk[piece])
    untidiness = _untidiness(model)
    end = model.work + work
    while model.work < end:
        for piece in range(model.count[ATTACK]):
            if model.stands[ATTACK, piece] != model.walk[piece]:
                put(model, ATTACK, piece, model.walk[piece])
        model.work += _TRIAL_WORK
        model.ball, model.is_lobbed, model.is_throw_in = ball, is_lobbed, is_throw_in
        spot = _change(model, model.walk_ball, is_tidying)
        if not spot or (is_tidying and _untidiness(model) >= untidiness):
            continue
        model.ball, began = spot, model.work
        is_held = can_hold(model, False, _WORK_TO_ANSWER)
        its_effort = min(model.work - began, _MOST_EFFORT)
        model.effort *= _FADING
        if is_held and (is_tidying or its_effort < model.effort):
            continue
        model.ball = ball
        if not can_walk(model, ATTACK):
            continue
        if not is_lobbed:
            model.work += _CARRY_WORK * (1 + 2 * model.direct)
            carry(model)
            model.is_lobbed = not can_stay_on(model, spot)
            if model.is_lobbed and not (may_lob and can_lob_to(model, spot)):
                continue
        model.ball, model.is_throw_in = spot, False
        if (model.direct or model.is_lobbed) and not is_held:
            is_held = can_hold(model, model.direct, WORK_TO_PROVE)
        if not is_held:
            bar, value = model.bar, best_reply(model, WORK_TO_PROVE)
            is_held = value <= bar
            if not is_held:
                model.plan_value, model.plan_points = value, model.shot_points
                model.plan_ball, model.plan_is_lob = spot, model.is_lobbed and not is_lobbed
                for piece in range(model.count[ATTACK]):
                    model.plan[ATTACK, piece] = model.stands[ATTACK, piece]
                bar = value + (-ROUNDING if is_tidying else _WORTH_FINDING)
                its_effort, untidiness = 0, _untidiness(model)
            set_bar(model, bar)
        if not (is_tidying and is_held):
            model.walk_ball, model.effort = spot, its_effort
            for piece in range(model.count[ATTACK]):
                model.walk[piece] = model.stands[ATTACK, piece]
    model.ball, model.is_lobbed, model.is_throw_in = ball, is_lobbed, is_throw_in
    for piece in range(model.count[ATTACK]):
        put(model, ATTACK, piece, model.starts[ATTACK, piece])
