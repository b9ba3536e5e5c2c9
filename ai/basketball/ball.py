"""Compiled: where the ball can be played, and how good the attackers' position is."""

import numpy as np

from ai.basketball.court_tables import STRIDE, ZONE
from ai.basketball.model import ATTACK, DEFENCE, Model, compiled, inner
from ai.basketball.worth import TENTHS
from rules.basketball.court import FILES, RANKS
from rules.basketball.passing import HOPS

STOLEN = -1.0
_BITS = np.array([mask.bit_count() for mask in range(32)])

# The longest hop that lands at each distance from the ball, or 0.
LONGEST_HOP = np.zeros((2 * FILES, 2 * RANKS), np.int64)
for _hops in range(FILES, 0, -1):
    for _files, _ranks in HOPS:
        if abs(_hops * _files) < FILES and abs(_hops * _ranks) < RANKS:
            LONGEST_HOP[_hops * _files + FILES, _hops * _ranks + RANKS] = _files * STRIDE + _ranks

# A score is the best shot's value, plus these, which look beyond it.
_EACH_FED = 0.03  # each attacker's best shot among those that the ball can reach
_EACH_OPEN = 0.03  # the square of each one's best shot, if the ball could reach him
_EACH_STEP_OUT = 0.004  # from the basket, for either side
_EACH_STEP_CLEAR = 0.004  # from an attacker to the nearest defender
_EACH_STEP_TO_LOOSE_BALL = 0.05
_EACH_PIECE_MOVED = 0.003  # a person has to move it
_TEMPTING = 1.5  # marking is no use if it leaves a shot so good that it is taken at once
_DANGER = (np.arange(31) / 20) ** 3  # by a duel's points from ten shots


@inner
def distance(one: int, other: int) -> int:
    return max(abs(one // STRIDE - other // STRIDE), abs(one % STRIDE - other % STRIDE))


@compiled
def put(model: Model, side: int, piece: int, spot: int) -> None:
    for stand in model.stands[side, piece], spot:
        if model.on_court[stand]:
            for offset in ZONE:
                model.reach[side, stand + offset] ^= model.on_court[stand + offset] << piece
    model.stands[side, piece] = spot


@inner
def forget_passes(model: Model) -> None:
    for index in range(model.reached_count):
        model.is_reached[model.reached[index]] = False
    model.reached[0], model.reached_count, model.is_reached[model.ball] = model.ball, 1, True


@inner
def _can_play(model: Model, origin: int, spot: int, holders: int) -> bool:
    """Whether one clean dribble or pass takes the ball to an unguarded spot in someone's zone."""
    is_throw = model.is_throw_in and not model.front[origin]
    if is_throw and not model.front[spot]:
        return bool(model.reach[ATTACK, spot] & holders)
    if model.front[origin] > model.front[spot] and (model.backcourt or model.is_throw_in):
        return False
    if is_throw and model.reach[ATTACK, spot] == holders:
        return False
    if not model.direct or (model.reach[ATTACK, spot] & holders and not is_throw):
        return True
    hop = LONGEST_HOP[
        spot // STRIDE - origin // STRIDE + FILES, spot % STRIDE - origin % STRIDE + RANKS
    ]
    if not hop:
        return False
    flown_over, landing = 0, origin + hop
    while landing != spot:
        if model.reach[DEFENCE, landing]:
            return False
        if model.front[landing] or not is_throw:
            flown_over |= model.reach[ATTACK, landing]
        landing += hop
    # Anyone but the passer would catch it on the way.
    return bool(_BITS[flown_over] <= 1 and not flown_over & ~holders)


@inner
def spread(model: Model, first: int, walked: int) -> None:
    """Follow every dribble and pass on from the reached spots, but for those before `first`."""
    wanted = 0
    for piece in range(model.count[ATTACK]):
        stand = model.stands[ATTACK, piece]
        for offset in ZONE:
            spot = stand + offset
            is_his = model.reach[ATTACK, spot] >> piece == 1  # so that a shared spot comes once
            model.wanted[wanted] = spot
            wanted += is_his & (model.reach[DEFENCE, spot] == 0) & (model.is_reached[spot] == 0)
    index = first
    while wanted and index < model.reached_count:
        origin = model.reached[index]
        holders = model.reach[ATTACK, origin]
        if model.is_throw_in and not model.front[origin]:
            holders &= 0 if walked == model.count[ATTACK] else 1 << (model.count[ATTACK] - 1)
        for place in range(wanted - 1 if holders else -1, -1, -1):
            spot = model.wanted[place]
            if _can_play(model, origin, spot, holders):
                model.is_reached[spot], model.reached[model.reached_count] = True, spot
                model.came_from[spot], model.walked_before[spot] = origin, walked
                model.reached_count += 1
                wanted -= 1
                model.wanted[place] = model.wanted[wanted]
        index += 1


@inner
def _weigh_shots(model: Model, piece: int, ours: int, theirs: int) -> float:
    """Note the piece's best shot if it is the best so far, and give his part of the score."""
    stand = model.stands[ATTACK, piece]
    if not model.on_court[stand]:
        return 0.0
    three, on_shooter = int(model.three[stand]), model.reach[DEFENCE, stand]
    best_fed = best_open = 0.0
    for offset in ZONE:
        spot = stand + offset
        on_ball = model.reach[DEFENCE, spot]
        is_fed = model.is_reached[spot] and (model.front[spot] or not model.is_throw_in)
        if not model.on_court[spot] or (on_ball and not is_fed):
            continue
        guards = _BITS[on_shooter & ~on_ball if model.guard_once else on_shooter]
        lost = model.from_basket[spot] + guards + 2 * _BITS[on_ball]
        tenths = max(0, min(TENTHS - 1, 10 - lost + model.handicap[piece] // 10))
        if model.behind_backboard[spot]:
            tenths = 0
        points = model.worth[three, tenths, int(on_ball > 0), int(on_shooter > 0), ours, theirs]
        value = points * model.favour[three]
        best_open = max(best_open, value)
        if is_fed:
            best_fed = max(best_fed, value)
            if model.shooter < 0 or value > model.shot_value:
                model.shooter, model.shot_from = piece, spot
                model.shot_points, model.shot_value = points, value
    return _EACH_FED * best_fed + _EACH_OPEN * best_open * best_open


@inner
def rebounders(model: Model, side: int) -> int:
    count = 0
    for piece in range(model.count[side]):
        stand = model.stands[side, piece]
        count += model.on_court[stand] and 1 <= model.from_basket[stand] <= 2
    return count


@inner
def _looseness(model: Model) -> float:
    """How much the attackers stand to win in duels, with each given the best marker of his own."""
    model.matching[0] = 0.0
    for markers in range(1, 32):
        stand, least = model.stands[ATTACK, _BITS[markers] - 1], np.inf
        for piece in range(5):
            if markers >> piece & 1:
                duel = _DANGER[model.duel[stand, model.stands[DEFENCE, piece]]]
                least = min(least, model.matching[markers ^ 1 << piece] + duel)
        model.matching[markers] = least
    return float(model.matching[31])


@compiled
def weigh(model: Model) -> float:
    """The attackers' score as their team step begins. It also notes their best shot, if any."""
    model.shooter, model.shot_points, model.shot_value = -1, 0.0, 0.0
    is_held = model.reach[ATTACK, model.ball] > 0
    if model.reach[DEFENCE, model.ball] and (model.is_lobbed or not is_held):
        return STOLEN
    forget_passes(model)
    spread(model, 0, 0)
    ours, theirs = rebounders(model, ATTACK), rebounders(model, DEFENCE)
    score, to_ball = 0.0, STRIDE
    for piece in range(model.count[ATTACK]):
        stand, clear = model.stands[ATTACK, piece], STRIDE
        for other in range(model.count[DEFENCE]):
            clear = min(clear, distance(stand, model.stands[DEFENCE, other]))
        to_ball = min(to_ball, distance(stand, model.ball))
        score += _weigh_shots(model, piece, ours, theirs) + _EACH_STEP_CLEAR * clear
        score -= _EACH_STEP_OUT * model.from_basket[stand]
        score -= _EACH_PIECE_MOVED * (stand != model.starts[ATTACK, piece])
    for piece in range(model.count[DEFENCE]):
        stand = model.stands[DEFENCE, piece]
        score += _EACH_STEP_OUT / 2 * model.from_basket[stand]
        score += _EACH_PIECE_MOVED * (stand != model.starts[DEFENCE, piece])
    if model.foresight:
        tempting = max(0.0, model.shot_value - _TEMPTING)
        score += model.foresight * (_looseness(model) + 2 * tempting)
    if not is_held:
        score += STOLEN / 2 - _EACH_STEP_TO_LOOSE_BALL * to_ball
    return max(STOLEN, float(score + model.shot_value))
