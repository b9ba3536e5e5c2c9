"""What a shot is worth in points, once the defenders have answered it as well as they can."""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import team_of
from rules.basketball.odds import Odds
from rules.basketball.options import Options
from rules.basketball.rebounds import candidates
from rules.basketball.state import State

POSSESSION = 1.5  # the points that a fair player gets from a fresh attack, roughly
TENTHS = 14  # a handicap can lift a chance past 100, which still counts once a foul takes 30 off
_BLOCKED = _HAND_FOUL = 0.3
_FOUL_TENTHS = 3

Number = float | NDArray[np.float64]


def answers(
    free_throw: tuple[int, ...], value: int, tenths: int, rebound_points: Number
) -> dict[str, Number]:
    """The attackers' expected points after each answer, whether or not it is allowed."""
    clean, fouled = (min(10, max(0, tenths - less)) / 10 for less in (0, _FOUL_TENTHS))
    throws = [free_throw[min(taken, len(free_throw) - 1)] // 10 / 10 for taken in range(value)]
    allow = clean * value + (1 - clean) * rebound_points
    foul = fouled * (value + throws[0]) + (1 - fouled) * sum(throws)
    block = _HAND_FOUL * foul + (1 - _BLOCKED - _HAND_FOUL) * allow
    return {"allow": allow, "block": block, "foul": foul}


def answers_to(state: State, shot: Odds, possession: float = POSSESSION) -> dict[str, float]:
    rebounders = [team_of(name) for name in candidates(state)] if state.options.rebound else []
    share = rebounders.count(team_of(shot.shooter)) / max(1, len(rebounders))
    tenths = sum(term.amount for term in shot.terms) // 10
    found = answers(state.options.free_throw, shot.value, tenths, share * possession)
    return {answer: float(points) for answer, points in found.items()}


def worth_table(options: Options, possession: float) -> NDArray[np.float64]:
    """By: for three, tenths, ball guarded, shooter guarded, attackers and defenders to rebound."""
    rebound = possession * options.rebound
    return _table(options.free_throw, options.block, options.deliberate_foul, rebound)


@lru_cache(maxsize=8)
def _table(
    free_throw: tuple[int, ...], may_block: bool, may_foul: bool, rebound: float
) -> NDArray[np.float64]:
    ours, theirs = np.indices((6, 6), dtype=np.float64)
    rebound_points = rebound * ours / np.maximum(1, ours + theirs)
    table = np.empty((2, TENTHS, 2, 2, 6, 6))
    for three, tenths, on_ball, on_shooter in product(*map(range, table.shape[:4])):
        points = answers(free_throw, 2 + three, tenths, rebound_points)
        least = points["allow"]
        for answer, is_open in ("block", may_block and on_ball), ("foul", may_foul and on_shooter):
            least = np.minimum(least, points[answer]) if is_open else least
        table[three, tenths, on_ball, on_shooter] = least
    return table
