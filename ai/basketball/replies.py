"""Compiled: whether the defenders have a walk that holds every shot's value down to a *bar*.

Take any shot above the bar. Some defender must guard its cell or its shooter, cut a pass on the way
to it, or go for the rebound. So the search takes the shot that fewest walks can harm, tries each of
those walks, and goes on with the other defenders. It supposes that they never block each other.

A *window* has a bit for each cell within two steps of a defender's start, eight to a file.
`covered` has nine bits for each attacker, for the guarded cells of his zone, and `guards` has four,
which count the defenders next to him. `theirs` counts the defenders placed for the rebound.
"""

from collections.abc import Callable
from itertools import product
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

from ai.basketball.ball import LONGEST_HOP, STOLEN, put, rebounders, weigh
from ai.basketball.court_tables import ANY_RANGE, NOWHERE, SPOTS, STRIDE, WITHIN_TWO, ZONE, Table
from ai.basketball.model import ATTACK, DEFENCE, Model, compiled, inner
from ai.basketball.worth import TENTHS
from rules.basketball.court import FILES, RANKS

ROUNDING = 1e-6
WORK_TO_PROVE = 6000  # a reply that takes more to find is thought not to exist
_WEIGHING_WORK = 20
_PAST_FALSE_REPLY = 0.05
_CENTRE = 4  # the bit of a zone for the cell that its player stands on
_WINDOW_BITS = np.array([8 * file + rank for file in range(5) for rank in range(5)])
_START = 1 << 18
_EVERYONE, _WHOLE_ZONE = 0b11111, 0b111111111
_CUT = 0b11111  # a cut pass counts as about half of a zone, for there may be another way
_HELD = 45  # the first bit after five zones
_OFFSET_OF_BIT = np.zeros(40, np.int64)
_OFFSET_OF_BIT[_WINDOW_BITS] = WITHIN_TWO


def _by_gap(bits: Table, offsets: Table, shape: Table) -> Table:
    """By SPOTS plus the gap to a spot: the `bits` whose `offsets` fall in `shape` around it."""
    table = np.zeros(2 * SPOTS, np.int64)
    for (bit, offset), within in product(zip(bits, offsets, strict=True), shape):
        table[SPOTS + offset - within] |= 1 << bit
    return table


_ONTO = _by_gap(_WINDOW_BITS, WITHIN_TWO, np.array([0]))
_GUARDING = _by_gap(_WINDOW_BITS, WITHIN_TWO, ZONE)
_COLLIDING = _by_gap(_WINDOW_BITS, WITHIN_TWO, np.array([-STRIDE, -1, 1, STRIDE]))
_COVERS = _by_gap(np.arange(9), ZONE, ZONE)
_ZONE_BIT = _by_gap(np.arange(9), ZONE, np.array([0]))

# Indexed as LONGEST_HOP is: the cells of a zone that lie on the ball or in line for a pass.
_is_in_line = LONGEST_HOP != 0
_is_in_line[FILES, RANKS] = True
_IN_LINE = np.sum(
    [
        np.roll(_is_in_line, (-files, -ranks), (0, 1)) << bit
        for bit, (files, ranks) in enumerate(product((-1, 0, 1), repeat=2))
    ],
    axis=0,
)


def _count_bits(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


_count = cast(Callable[[int], int], intrinsic(_count_bits))


@inner
def _lowest(bits: int) -> int:
    return _count((bits & -bits) - 1)


@compiled
def frame(model: Model) -> None:
    """Note what the court puts in each defender's window."""
    for piece in range(model.count[DEFENCE]):
        floor = inside = ring = 0
        for offset in WITHIN_TWO:
            spot, bit = model.starts[DEFENCE, piece] + offset, _ONTO[SPOTS + offset]
            if 0 <= spot < SPOTS:
                floor |= bit * model.standable[spot]
                inside |= bit * model.on_court[spot]
                ring |= bit * (model.rebounds and 1 <= model.from_basket[spot] <= 2)
        model.floor[piece], model.inside[piece], model.ring[piece] = floor, inside, ring


@inner
def set_bar(model: Model, bar: float) -> None:
    model.bar = bar
    for case in range(2 * 2 * 6 * 6):
        three, guarded, ours, theirs = case // 72, case // 36 % 2, case // 6 % 6, case % 6
        tenths = 0
        while (
            tenths < TENTHS
            and model.worth[three, tenths, 0, guarded, ours, theirs] * model.favour[three] <= bar
        ):
            tenths += 1
        model.least_tenths[three, guarded, ours, theirs] = tenths


@inner
def _around(window: int) -> int:
    window |= window << 1 | window >> 1
    return window | window << 8 | window >> 8


@inner
def _walks(model: Model, piece: int) -> int:
    """The window of the cells on the court where a defender can end."""
    to_start = SPOTS - model.starts[DEFENCE, piece]
    free, once, twice = model.floor[piece] & ~_ONTO[to_start + model.ball], 0, 0
    for attacker in range(model.count[ATTACK]):
        gap = to_start + model.stands[ATTACK, attacker]
        bumps = _COLLIDING[gap] * model.collisions
        free, once, twice = free & ~_ONTO[gap], once | bumps, twice | once & bumps
    first = _around(_START) & free & ~_START
    second = _around(first & ~once) & ~twice | _around(first & ~twice) & ~once
    return int((_START | first | second & free) & model.inside[piece])


@inner
def _above_bar(model: Model, attacker: int, guards: int, theirs: int) -> int:
    """The cells of his zone from which he would beat the bar, were the ball there unguarded."""
    stand = model.stands[ATTACK, attacker]
    least = model.least_tenths[model.three[stand], min(1, guards), model.ours, theirs]
    steps = 10 + model.handicap[attacker] // 10 - guards - least if least else ANY_RANGE
    if least == TENTHS or steps < 0:
        return 0
    return int(model.in_range[stand, steps] & model.usable[attacker])


@inner
def _beats_bar_as_it_lies(model: Model, attacker: int, theirs: int) -> bool:
    if not model.reach[ATTACK, model.ball] >> attacker & 1:
        return False
    stand, lost, on_ball, on_shooter = model.stands[ATTACK, attacker], 0, 0, 0
    for piece in range(model.count[DEFENCE]):
        by_ball = _COVERS[SPOTS + model.placed[piece] - model.ball] >> _CENTRE & 1
        by_shooter = _COVERS[SPOTS + model.placed[piece] - stand] >> _CENTRE & 1
        lost += 2 * by_ball + (by_shooter and not (by_ball and model.guard_once))
        on_ball, on_shooter = on_ball | by_ball, on_shooter | by_shooter
    tenths = 10 - model.from_basket[model.ball] - lost + model.handicap[attacker] // 10
    tenths = 0 if model.behind_backboard[model.ball] else max(0, min(TENTHS - 1, tenths))
    three = model.three[stand]
    points = model.worth[three, tenths, on_ball, on_shooter, model.ours, theirs]
    return bool(points * model.favour[three] > model.bar)


@inner
def _pass_to(model: Model, passer: int, origin: int, catcher: int, cells: int) -> bool:
    """Look for a direct pass to those cells of his zone, and note the walks that would cut it."""
    stand = model.stands[ATTACK, catcher]
    files, ranks = FILES - origin // STRIDE, RANKS - origin % STRIDE
    cells &= _IN_LINE[files + stand // STRIDE, ranks + stand % STRIDE]
    while cells:
        spot, cells = stand + ZONE[_lowest(cells)], cells & cells - 1
        hop = LONGEST_HOP[files + spot // STRIDE, ranks + spot % STRIDE]
        landing, is_stopped = origin + hop, False
        while landing != spot and not is_stopped:
            stopped = model.reach[ATTACK, landing] & ~(1 << passer)
            for piece in range(model.count[DEFENCE]):
                stopped |= _COVERS[SPOTS + model.placed[piece] - landing] & 1 << _CENTRE
            landing, is_stopped = landing + hop, stopped != 0
        if not is_stopped:
            for piece in range(model.count[DEFENCE]):
                to_start, landing = SPOTS - model.starts[DEFENCE, piece], origin
                cuts = _GUARDING[to_start + origin] * (origin != model.ball)
                while landing != spot:
                    landing += hop
                    cuts |= _GUARDING[to_start + landing]
                model.cuts[catcher, piece] = model.cuts[passer, piece] | cuts
            return True
    return False


@inner
def _fed(model: Model, covered: int) -> int:
    """A bit for each attacker whom direct passes can reach."""
    fed = waiting = model.reach[ATTACK, model.ball] & _EVERYONE
    while waiting:
        passer, waiting = _lowest(waiting), waiting & waiting - 1
        stand = model.stands[ATTACK, passer]
        ball = _ZONE_BIT[SPOTS + model.ball - stand]
        origins = model.usable[passer] & ~(covered >> 9 * passer) | ball
        while origins and fed != (1 << model.count[ATTACK]) - 1:
            bit = _lowest(origins & ball or origins)  # a pass from where it lies is hardest to cut
            origins ^= 1 << bit
            for catcher in range(model.count[ATTACK]):
                cells = 0 if fed >> catcher & 1 else model.usable[catcher]
                cells &= ~(covered >> 9 * catcher)
                if cells and _pass_to(model, passer, stand + ZONE[bit], catcher, cells):
                    fed, waiting = fed | 1 << catcher, waiting | 1 << catcher
    return int(fed)


@inner
def _hardest_shot(model: Model, depth: int, covered: int, guards: int, theirs: int) -> int:
    """Who has the shot above the bar that fewest walks can harm, or -1. It notes those walks."""
    fed = _fed(model, covered) if model.minds_lanes else _EVERYONE
    shooter, fewest = -1, SPOTS
    for piece in range(model.count[DEFENCE]):  # at best, all who are not needed go for the rebound
        theirs += model.allowed[depth, piece] & model.ring[piece] != 0
    for attacker in range(model.count[ATTACK]):
        cells = _above_bar(model, attacker, guards >> 4 * attacker & 15, theirs)
        cells &= ~(covered >> 9 * attacker) * (fed >> attacker & 1)
        stand, spot, count = model.stands[ATTACK, attacker], model.ball, 0
        if cells:
            spot = stand + ZONE[_lowest(cells)]
        elif not _beats_bar_as_it_lies(model, attacker, theirs):
            continue
        for piece in range(model.count[DEFENCE]):
            to_start = SPOTS - model.starts[DEFENCE, piece]
            harms = _GUARDING[to_start + spot] | _GUARDING[to_start + stand]
            harms = (harms | model.cuts[attacker, piece]) & model.allowed[depth, piece]
            model.harms[attacker, piece], count = harms, count + _count(harms)
        if count < fewest:
            shooter, fewest = attacker, count
    return shooter


@inner
def _covers(model: Model, spot: int) -> int:
    covers = 0
    for attacker in range(model.count[ATTACK]):
        covers |= _COVERS[SPOTS + spot - model.stands[ATTACK, attacker]] << 9 * attacker
    return covers


@inner
def _list_tries(
    model: Model, depth: int, shooter: int, covered: int, guards: int, theirs: int
) -> int:
    """Note each walk that harms his shot, and its *effect*. Gives their number.

    An effect is laid out as `covered` is. It has only the cells that still matter, or all nine of
    an attacker who is left with no shot, and then a bit for a share in the rebound.
    """
    live = if_marked = matters = count = 0
    for attacker in range(model.count[ATTACK]):
        marked, shift = guards >> 4 * attacker & 15, 9 * attacker
        cells = _above_bar(model, attacker, marked, theirs) & ~(covered >> shift)
        live |= cells << shift
        if_marked |= (cells & _above_bar(model, attacker, marked + 1, theirs)) << shift
        if _beats_bar_as_it_lies(model, attacker, theirs):
            cells |= _ZONE_BIT[SPOTS + model.ball - model.stands[ATTACK, attacker]]
            live, if_marked = live | 1 << _HELD + attacker, if_marked | 1 << _HELD + attacker
        matters |= (cells | (cells > 0) << _CENTRE) << shift
    for piece in range(model.count[DEFENCE]):
        walks = model.harms[shooter, piece]
        while walks:
            bit, walks = _lowest(walks), walks & walks - 1
            covers = _covers(model, model.starts[DEFENCE, piece] + _OFFSET_OF_BIT[bit])
            effect = covers & matters
            for attacker in range(model.count[ATTACK]):
                zone = _WHOLE_ZONE << 9 * attacker
                left = (if_marked if covers >> 9 * attacker + _CENTRE & 1 else live) & ~covers
                is_stopped = effect & zone != 0 and left & (zone | 1 << _HELD + attacker) == 0
                effect |= zone * is_stopped
                if model.minds_lanes:
                    effect |= (_CUT << 9 * attacker) * (model.cuts[attacker, piece] >> bit & 1)
                    effect |= covers & zone * (model.reach[ATTACK, model.ball] >> attacker & 1)
            model.tries[depth, count] = piece << 6 | bit
            model.effects[depth, count] = effect | (model.ring[piece] >> bit & 1) << _HELD
            count += 1
    model.work += count // 4
    return count


@inner
def _holds(model: Model, depth: int, covered: int, guards: int, theirs: int) -> bool:
    model.work += 4 if model.minds_lanes else 1
    shooter = _hardest_shot(model, depth, covered, guards, theirs)
    if shooter < 0:
        for piece in range(model.count[DEFENCE]):
            model.allowed[0, piece] = model.allowed[depth, piece]
        return True
    count = _list_tries(model, depth, shooter, covered, guards, theirs)
    tries, effects = model.tries[depth], model.effects[depth]
    while count and model.work < model.work_limit:
        best = 0
        for index in range(count):
            best = index if _count(effects[index]) > _count(effects[best]) else best
        tried, effect, piece, bit = tries[best], effects[best], tries[best] >> 6, tries[best] & 63
        spot = model.placed[piece] = model.starts[DEFENCE, piece] + _OFFSET_OF_BIT[bit]
        for other in range(model.count[DEFENCE]):
            taken = _ONTO[SPOTS + spot - model.starts[DEFENCE, other]]
            model.allowed[depth + 1, other] = model.allowed[depth, other] & ~taken
        model.allowed[depth + 1, piece], covers, beside = 0, _covers(model, spot), 0
        for attacker in range(model.count[ATTACK]):
            beside |= (covers >> 9 * attacker + _CENTRE & 1) << 4 * attacker
        if _holds(model, depth + 1, covered | covers, guards + beside, theirs + (effect >> _HELD)):
            return True
        model.placed[piece] = NOWHERE
        # That walk is of no use, and nor is any of his that does no more. Lanes are not so simple.
        for index in range(count - 1, -1, -1):
            is_weaker = tries[index] >> 6 == piece and not effects[index] & ~effect
            if tries[index] == tried or (is_weaker and not model.minds_lanes):
                model.allowed[depth, piece] ^= 1 << (tries[index] & 63)
                count -= 1
                tries[index], effects[index] = tries[count], effects[count]
    return False


@inner
def _go_for_rebound(model: Model) -> None:
    for piece in range(model.count[DEFENCE]):
        start, walks = model.starts[DEFENCE, piece], model.allowed[0, piece] & model.ring[piece]
        for other in range(model.count[DEFENCE]):
            walks &= ~_ONTO[SPOTS + model.placed[other] - start]
        if walks:
            model.placed[piece] = start + _OFFSET_OF_BIT[_lowest(walks & _START or walks)]


@inner
def can_hold(model: Model, minds_lanes: bool, most_work: int) -> bool:
    """Whether a reply was found. It is left in `placed`, with NOWHERE for those not needed.

    The attackers must hold the ball. Unless it `minds_lanes`, every pass is taken to get through.
    """
    model.minds_lanes, model.work_limit = minds_lanes, model.work + most_work
    model.ours = rebounders(model, ATTACK)
    stays_in_front = model.backcourt and model.front[model.ball]
    for attacker in range(model.count[ATTACK]):
        stand = model.stands[ATTACK, attacker]
        model.usable[attacker] = model.in_range[stand, ANY_RANGE]
        for file in range(3 if stays_in_front and model.on_court[stand] else 0):
            if not model.front[stand + ZONE[3 * file]]:
                model.usable[attacker] &= ~(7 << 3 * file)
        for piece in range(5):
            model.cuts[attacker, piece] = model.placed[piece] = NOWHERE
    for piece in range(model.count[DEFENCE]):
        walks = model.allowed[0, piece] = _walks(model, piece)
        steals = walks & _GUARDING[SPOTS + model.ball - model.starts[DEFENCE, piece]]
        if steals and model.is_lobbed:
            for other in range(5):
                model.allowed[0, other] = 0
            model.placed[piece] = model.starts[DEFENCE, piece] + _OFFSET_OF_BIT[_lowest(steals)]
            return True
    return model.bar >= 0 and _holds(model, 0, 0, 0, 0)


@compiled
def best_reply(model: Model, most_work: int) -> float:
    """The least value that the best shot can be held to, or STOLEN, with the walk in `reply`.

    That shot's points are left in `shot_points`, and the defenders on their starts.
    """
    value, points, bar = np.inf, 0.0, np.inf
    while value > 0:
        set_bar(model, bar)
        model.work += _WEIGHING_WORK
        is_held = can_hold(model, False, most_work)
        if not (is_held or (model.direct and can_hold(model, True, most_work))):
            break
        _go_for_rebound(model)
        for piece in range(model.count[DEFENCE]):
            put(model, DEFENCE, piece, model.placed[piece])
        held_to = STOLEN if weigh(model) == STOLEN else model.shot_value
        if held_to >= value:  # two wanted the same cell for the rebound
            bar -= _PAST_FALSE_REPLY
            continue
        value, points, bar = held_to, model.shot_points, min(bar, held_to - ROUNDING)
        for piece in range(model.count[DEFENCE]):
            model.reply[piece] = model.placed[piece]
    for piece in range(model.count[DEFENCE]):
        put(model, DEFENCE, piece, model.starts[DEFENCE, piece])
    model.shot_points = points
    return value
