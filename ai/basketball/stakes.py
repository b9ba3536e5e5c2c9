"""What a shot means for the match, given the score and the time left.

The chance of winning is worked out backwards from the end, for two even teams who each get a usual
shot from every attack, and choose a two or a three and, against a clock, how long to take.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rules.basketball.clock import mark_of
from rules.basketball.options import Options
from rules.basketball.state import Phase, State

MOST_WALKS = 4  # that any level takes in an attack, so that nobody is kept waiting
_USUAL_SHOT, _SHOT_AT_ONCE, _SHOT_FROM_THROW_IN = 1.5, 0.9, 0.3  # expected points
_HORIZON = 24  # points or team steps from the end. Before that, only points count.
_WIDEST_LEAD = 30
_EACH_POINT = 1e-5  # so that it still plays for points in a match that is decided


@dataclass(frozen=True)
class Stakes:
    """The attackers' chance of winning after a miss, and what a two and a three add to it."""

    miss: float = 0.5
    two: float = 2 * _EACH_POINT
    three: float = 3 * _EACH_POINT

    @property
    def _unit(self) -> float:
        return max(self.two / 2, self.three / 3)

    @property
    def favour(self) -> tuple[float, float]:
        return self.two / 2 / self._unit, self.three / 3 / self._unit

    def chance(self, value: float) -> float:
        """Of winning, with a shot whose expected points times their favour come to `value`."""
        return self.miss + self._unit * value


def stakes_of(state: State, delay: int) -> Stakes:
    """For a shot taken after `delay` more team steps."""
    options, ours, theirs = state.options, state.score[state.offence], state.score[state.defence]
    if options.clock == "steps":
        left = steps_to_end(state)
        if left > _HORIZON:
            return Stakes()
        wins = _by_steps(most_walks(options), options.throw_in)[max(0, int(left) - delay - 1)]
        lead = max(3 - _WIDEST_LEAD, min(_WIDEST_LEAD - 3, ours - theirs))
        miss, two, three = (1 - wins[_WIDEST_LEAD - lead - points] for points in (0, 2, 3))
    else:
        need, their_need = (max(1, _winning_score(state) - score) for score in (ours, theirs))
        if max(need, their_need) > _HORIZON:
            return Stakes()
        wins = _by_points()[their_need]
        miss, two, three = (1 - wins[max(0, need - points)] for points in (0, 2, 3))
    return Stakes(miss, two - miss + 2 * _EACH_POINT, three - miss + 3 * _EACH_POINT)


def most_walks(options: Options) -> int:
    return min(options.shot_clock - 1, MOST_WALKS) if options.shot_clock else MOST_WALKS


def walks_left(state: State, delay: int = 0, patience: float = np.inf) -> float:
    """How many team steps the attackers can end and still get a shot, after `delay` more."""
    options, ended = state.options, 0 if state.phase == Phase.SETUP else state.attacks_ended
    limits = [patience - ended]
    if options.shot_clock:
        limits.append(options.shot_clock - 1 - ended)
    if options.clock == "steps":
        limits.append((mark_of(options, state.period) - 1 - state.team_steps_ended - delay) // 2)
    return min(limits)


def steps_to_end(state: State) -> float:
    """The team steps left in the match, this one included, if its last period counts them."""
    options = state.options
    if options.clock != "steps" or state.period < options.periods:
        return np.inf
    return mark_of(options, state.period) - state.team_steps_ended


def plain_favour(state: State) -> tuple[float, float]:
    """What anybody sees: near the end a third point may be wasted, or two may be too few."""
    options, ours, theirs = state.options, state.score[state.offence], state.score[state.defence]
    if options.clock == "steps":
        mark = mark_of(options, max(state.period, options.periods))
        is_last_shot = mark - state.team_steps_ended <= 3
        is_two_enough = is_last_shot and theirs - ours < 2
        if is_last_shot and theirs - ours == 3:
            return 0.1, 1
    else:
        is_two_enough = _winning_score(state) - ours <= 2
    return 1, 2 / 3 if is_two_enough else 1


def _winning_score(state: State) -> int:
    options = state.options
    if not options.periods:
        return options.target
    return mark_of(options, max(state.period, options.periods)) + 1


@cache
def _by_points() -> NDArray[np.float64]:
    """The chance of the team that sets up, by the points that it needs and that the other needs."""
    needs = np.arange(_HORIZON + 1)
    wins = np.full((len(needs), len(needs)), 0.5)
    for _ in range(3 * _HORIZON):
        wins[0], wins[:, 0] = 1, 0
        miss = 1 - wins.T
        gains = [(miss[np.maximum(0, needs - points)] - miss) / points for points in (2, 3)]
        wins = miss + _USUAL_SHOT * np.maximum(*gains)
    wins[0], wins[:, 0] = 1, 0
    return wins


@cache
def _by_steps(walks_allowed: int, has_throw_in: bool) -> NDArray[np.float64]:
    """The chance of the team that sets up, by the team steps left and its lead."""
    leads = np.arange(2 * _WIDEST_LEAD + 1)
    wins = np.zeros((_HORIZON + 1, len(leads)))
    wins[0] = (np.sign(leads - _WIDEST_LEAD) + 1) / 2
    at_once = _SHOT_FROM_THROW_IN if has_throw_in else _SHOT_AT_ONCE
    for left in range(1, _HORIZON + 1):
        for walks in range(walks_allowed + 1):
            shot = 0 if 2 * walks >= left else _USUAL_SHOT if walks else at_once
            miss = 1 - wins[max(0, left - 2 * walks - 1), ::-1]
            for points in 2, 3:
                gain = miss[np.minimum(leads[-1], leads + points)] - miss
                wins[left] = np.maximum(wins[left], miss + shot / points * gain)
    return wins
