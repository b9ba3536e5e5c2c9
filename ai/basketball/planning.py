"""Compiled: a side's best team step, by local search.

There are up to 25^5 ways to walk. The defenders improve theirs one piece at a time. The attackers
try changes to theirs, and expect no reply: `outplaying` is the search that does.
"""

import math

from ai.basketball.ball import STOLEN, distance, put, weigh
from ai.basketball.court_tables import ZONE
from ai.basketball.model import ATTACK, DEFENCE, Model, compiled, inner
from ai.basketball.walking import can_walk, carry, list_ends

_GAIN = 1e-9  # less than this is rounding


@inner
def below(model: Model, limit: int) -> int:
    model.random = model.random * 48271 % 2147483647
    return int(model.random % limit)


@inner
def _put_anywhere(model: Model, side: int, piece: int) -> None:
    count = model.end_count[side, piece]
    if count:
        put(model, side, piece, model.ends[side, piece, below(model, count)])


@inner
def _descend(model: Model) -> float:
    """Move one defender at a time until none can lower the score."""
    score = weigh(model) if can_walk(model, DEFENCE) else math.inf
    piece, settled = below(model, 5), 0
    while settled < model.count[DEFENCE]:
        piece, settled = (piece + 1) % model.count[DEFENCE], settled + 1
        best = model.stands[DEFENCE, piece]
        for index in range(model.end_count[DEFENCE, piece]):
            put(model, DEFENCE, piece, model.ends[DEFENCE, piece, index])
            tried = weigh(model)
            if tried < score - _GAIN and can_walk(model, DEFENCE):
                score, best, settled = tried, model.stands[DEFENCE, piece], 1
        put(model, DEFENCE, piece, best)
    return score


@compiled
def defend(model: Model, rounds: int) -> float:
    """Leave the defenders on the best stands found from their plan, and give the score.

    Each round after the first shakes two of them up.
    """
    count = model.count[DEFENCE]
    for piece in range(count):
        put(model, DEFENCE, piece, model.plan[DEFENCE, piece])
    if not can_walk(model, DEFENCE):
        for piece in range(count):
            put(model, DEFENCE, piece, model.starts[DEFENCE, piece])
    best = weigh(model)
    if not count:
        return best
    list_ends(model, DEFENCE)
    for piece in range(count):
        model.reply[piece] = model.stands[DEFENCE, piece]
    for round_number in range(rounds):
        for _ in range(2 if round_number else 0):
            _put_anywhere(model, DEFENCE, below(model, count))
        score = _descend(model)
        for piece in range(count):
            if score < best:
                model.reply[piece] = model.stands[DEFENCE, piece]
            put(model, DEFENCE, piece, model.reply[piece])
        best = min(best, score)
    return weigh(model)


@inner
def can_stay_on(model: Model, spot: int) -> bool:
    is_thrown = model.front[spot] or not model.is_throw_in
    return bool(model.is_reached[spot] and is_thrown and not model.reach[DEFENCE, spot])


@inner
def can_lob_to(model: Model, spot: int) -> bool:
    needs_front = model.is_throw_in or (model.backcourt and model.front[model.ball])
    is_open = model.on_court[spot] and not model.reach[DEFENCE, spot]
    return bool(is_open and distance(model.ball, spot) > 1 and model.front[spot] >= needs_front)


@inner
def _try_ball(model: Model, may_lob: bool) -> bool:
    """Put the ball somewhere that it can get to, mostly where the plan has it."""
    carry(model)
    for attempt in range(12):
        spot = model.stands[ATTACK, below(model, model.count[ATTACK])] + ZONE[below(model, 9)]
        if attempt == 0 and model.reach[ATTACK, model.plan_ball] and below(model, 3):
            spot = model.plan_ball
        elif attempt == 11:
            spot = model.reached[below(model, model.reached_count)]
        is_lob = not can_stay_on(model, spot)
        if not is_lob or (may_lob and below(model, 4) == 0 and can_lob_to(model, spot)):
            model.ball, model.is_lobbed, model.is_throw_in = spot, is_lob, False
            return True
    return False


@inner
def _weigh_unanswered(model: Model) -> float:
    """Even a player who expects no reply knows that a defender will run under a lob."""
    score = weigh(model)
    for piece in range(model.count[DEFENCE] if model.is_lobbed else 0):
        if distance(model.stands[DEFENCE, piece], model.ball) <= 3:
            return score + 3 * STOLEN
    return score


@compiled
def attack(model: Model, trials: int) -> None:
    """Improve the plan against defenders who stand still. The position is left as it was found."""
    ball, is_lobbed, is_throw_in = model.ball, model.is_lobbed, model.is_throw_in
    may_lob = model.lobs and model.reach[ATTACK, ball] > 0
    list_ends(model, ATTACK)
    for _ in range(trials):
        for piece in range(model.count[ATTACK]):
            put(model, ATTACK, piece, model.plan[ATTACK, piece])
        is_lost = model.plan_score == -math.inf
        changes = below(model, 9) if is_lost else (1, 1, 1, 1, 2, 2, 0)[below(model, 7)]
        for _ in range(changes):
            _put_anywhere(model, ATTACK, below(model, model.count[ATTACK]))
        is_ball_fixed = is_lobbed or model.is_free
        if can_walk(model, ATTACK) and (is_ball_fixed or _try_ball(model, may_lob)):
            score = _weigh_unanswered(model)
            is_better = score > model.plan_score + _GAIN
            if is_better:
                model.plan_score, model.plan_points = score, model.shot_points
                model.plan_ball, model.plan_is_lob = model.ball, model.is_lobbed and not is_lobbed
                model.plan_value = model.shot_value
            for piece in range(5 if is_better else 0):
                model.plan[ATTACK, piece] = model.stands[ATTACK, piece]
        model.ball, model.is_lobbed, model.is_throw_in = ball, is_lobbed, is_throw_in
    for piece in range(model.count[ATTACK]):
        put(model, ATTACK, piece, model.starts[ATTACK, piece])
