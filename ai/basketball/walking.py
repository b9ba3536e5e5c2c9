"""Compiled: clean walks, one piece after another, and the ball's way between them."""

from ai.basketball.ball import distance, forget_passes, put, spread
from ai.basketball.court_tables import NOWHERE, STRIDE, WITHIN_TWO, ZONE
from ai.basketball.model import ATTACK, DEFENCE, Model, compiled, inner


@inner
def _is_open(model: Model, side: int, piece: int, spot: int, minds_mates: bool) -> bool:
    if not model.standable[spot] or (side == DEFENCE and spot == model.ball):
        return False
    for other in range(model.count[1 - side]):
        if model.stands[1 - side, other] == spot:
            return False
    for mate in range(model.count[side] if minds_mates else 0):
        stand = model.stands[side, mate] if mate < piece else model.starts[side, mate]
        if mate != piece and stand == spot:
            return False
    return True


@inner
def _bumps(model: Model, side: int, spot: int) -> int:
    count = 0
    for other in range(model.count[1 - side] if model.collisions else 0):
        gap = abs(model.stands[1 - side, other] - spot)
        count += (gap == 1) | (gap == STRIDE)
    return count


@inner
def _way_to(model: Model, side: int, piece: int, end: int, minds_mates: bool) -> int:
    """The first sub-step of a clean walk to `end`: `end` itself, if one or none will do."""
    if not _is_open(model, side, piece, end, minds_mates):
        return NOWHERE
    if model.is_free:
        return end
    start, sub_steps = model.starts[side, piece], model.sub_steps[side, piece]
    apart, bumps = distance(start, end), _bumps(model, side, end)
    needs_way_out = model.must_leave_key[side, piece] and model.key[end]
    if apart <= min(1, sub_steps) and not needs_way_out:
        is_second = apart == 1 and sub_steps == 1
        return NOWHERE if is_second and model.bumps[side, piece] + bumps >= 2 else end
    if sub_steps == 2:
        for offset in ZONE:
            way = start + offset
            if (
                offset
                and distance(way, end) == 1
                and not (needs_way_out and model.key[way])
                and _is_open(model, side, piece, way, minds_mates)
                and _bumps(model, side, way) + bumps < 2
            ):
                return int(way)
    return NOWHERE


@compiled
def list_ends(model: Model, side: int) -> None:
    """Where each piece could walk to, were his team-mates out of the way."""
    for piece in range(0 if model.is_free else model.count[side]):
        count = 0
        for offset in WITHIN_TWO:
            end = model.starts[side, piece] + offset
            if 0 <= end < len(model.standable) and _way_to(model, side, piece, end, False):
                model.ends[side, piece, count] = end
                count += 1
        model.end_count[side, piece] = count


@compiled
def can_walk(model: Model, side: int) -> bool:
    """Whether the side can go from its starts to where it stands. It notes each one's way."""
    for piece in range(model.count[side]):
        model.by_way_of[side, piece] = _way_to(model, side, piece, model.stands[side, piece], True)
        if model.by_way_of[side, piece] == NOWHERE:
            return False
    return True


@compiled
def carry(model: Model) -> None:
    """Find every spot that the ball can be played to while the attackers walk to their stands."""
    stands = model.stands[ATTACK]
    ends = (stands[0], stands[1], stands[2], stands[3], stands[4])
    for piece in range(model.count[ATTACK]):
        put(model, ATTACK, piece, model.starts[ATTACK, piece])
    forget_passes(model)
    spread(model, 0, 0)
    first = 0
    for piece in range(model.count[ATTACK]):
        way = model.by_way_of[ATTACK, piece]
        if way == ends[piece] == stands[piece]:
            continue
        for spot in way, ends[piece]:
            put(model, ATTACK, piece, spot)
            if model.reach[DEFENCE, model.ball] and not model.reach[ATTACK, model.ball]:
                first = 1  # it would have been stolen here, so it must have left by now
        spread(model, first, piece + 1)
