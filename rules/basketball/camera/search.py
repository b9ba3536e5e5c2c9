"""An order of sub-steps that takes a team where it was seen, and lets the ball get there too.

Opponents stand still. Of all the orders that work, the answer is the first: the cheapest sub-step
at each point, and then the lowest number. Simply taking those nearly always works. Where it does
not, the arrangements from which the step can be finished are worked out backwards, all at once.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rules.basketball.camera.arrangements import Arrangements, Route, Stage, stages_of
from rules.basketball.camera.ball_reach import LOBBED, THROWING, BallReach, bits, union, zone_mask
from rules.cells import Cell

Plan = Mapping[str, Sequence[Route]]
SubStep = tuple[str, Cell]
_Team = Sequence[Sequence[Stage]]

_NO_BALL = 1  # stands for a ball that is at its goal from the start


def find_order(
    starts: Mapping[str, Cell],
    plan: Plan,
    ball: tuple[BallReach, int] | None = None,
    cost_of: Callable[[str, Route], int] | None = None,
) -> list[SubStep] | None:
    """The sub-steps in playing order, or None if there is no such order.

    ball: its moves, and the bit that it must reach.
    cost_of: above 0 for a route that is to be taken only where no cheaper one will do.
    """
    team = [
        stages_of(cell, plan[name], partial(cost_of, name) if cost_of else lambda route: 0)
        for name, cell in starts.items()
    ]
    reach, goal = ball or (None, _NO_BALL)
    if reach:
        everywhere = [union(zone_mask(stage.cell) for stage in own) for own in team]
        if not reach.after_any_moves(reach.start, everywhere) & goal:
            return None  # not even if everyone stood on all his cells at once
    order = _first_order(team, reach, goal, lambda stages, balls: True)
    if order is None:
        order = _first_order(team, reach, goal, _foresight(team, reach, goal))
    names = list(starts)
    return None if order is None else [(names[mover], cell) for mover, cell in order]


def _first_order(
    team: _Team, reach: BallReach | None, goal: int, can_finish: Callable[[list[Stage], int], bool]
) -> list[tuple[int, Cell]] | None:
    """It never goes back. `balls` is every place where the ball could be."""
    stages, order = [own[0] for own in team], list[tuple[int, Cell]]()
    balls = reach.start if reach else goal
    while True:
        if reach and not balls & goal:
            balls = reach.after_any_moves(balls, _zones(stages))
        if balls & goal and all(stage.is_final for stage in stages):
            return order
        for mover, to in _sub_steps(stages):
            after, left = [*stages[:mover], to, *stages[mover + 1 :]], balls
            if reach and not balls & goal:
                left = reach.after_sub_step(balls, mover, _zones(after))
            if can_finish(after, left):
                stages, balls = after, left
                order.append((mover, to.cell))
                break
        else:
            return None


def _zones(stages: Sequence[Stage]) -> list[int]:
    return [zone_mask(stage.cell) for stage in stages]


def _sub_steps(stages: Sequence[Stage]) -> list[tuple[int, Stage]]:
    taken = {stage.cell for stage in stages}
    moves = [(mover, to) for mover, stage in enumerate(stages) for to in stage.onward]
    return sorted((move for move in moves if move[1].cell not in taken), key=lambda m: m[1].cost)


def _foresight(
    team: _Team, reach: BallReach | None, goal: int
) -> Callable[[list[Stage], int], bool]:
    """Whether the team can finish from those stages, with the ball in one of those places."""
    arrangements = Arrangements(team)
    ways = [(goal, arrangements.finishing)]
    if reach:
        holds = list(_holds(team, reach, arrangements))
        _work_backwards(holds, reach.lob_spots if goal == LOBBED else goal, arrangements)
        ways += [(hold.places, hold.later) for hold in holds]

    def can_finish(stages: list[Stage], balls: int) -> bool:
        here = arrangements.only(stages)
        return any(balls & places and here & good for places, good in ways)

    return can_finish


@dataclass(eq=False)
class _Hold:
    """Places for the ball that are all alike, since whoever has it there can dribble among them.

    when: the arrangements in which he can play it. sight: where he could send it.
    now: those of `when` from which the step can be finished, if he has the ball.
    later: those from which it can be, if the ball lies there and waits for him.
    """

    places: int
    when: int
    sight: int
    can_catch_throw: bool = False
    can_be_left: bool = True
    now: int = 0
    later: int = 0


def _holds(team: _Team, reach: BallReach, arrangements: Arrangements) -> Iterator[_Hold]:
    guarding = 0
    for player, own in enumerate(team):
        for stage in own:
            zone, when = zone_mask(stage.cell), arrangements.having[stage]
            guarding |= when if zone & reach.guarded_start else 0
            for part in reach.parts_of(zone):
                sight = union(map(reach.sight, bits(part)))
                yield _Hold(part, when, sight, can_catch_throw=player != reach.thrower)
    if reach.start == THROWING:
        unmoved = arrangements.having[team[reach.thrower][0]]
        yield _Hold(THROWING, unmoved, reach.throws, can_be_left=False)
    elif guarded := reach.guarded_start:
        yield _Hold(guarded, guarding, reach.sight(guarded), can_be_left=False)


def _work_backwards(holds: Sequence[_Hold], last_places: int, arrangements: Arrangements) -> None:
    """Fill in every `now` and `later`. last_places: from which the ball is as good as there."""
    grown = deque(hold for hold in holds if hold.places & last_places)
    for hold in grown:
        hold.now = hold.when & arrangements.finishing
    while grown:
        taker = grown.popleft()
        if (found := taker.now | taker.later) != taker.later:
            taker.later = arrangements.leading_to(found, None if taker.can_be_left else taker.when)
        for giver in holds:
            if giver.places & taker.places:
                now = giver.now | giver.when & taker.later
            elif giver.sight & taker.places and (giver.places != THROWING or taker.can_catch_throw):
                now = giver.now | giver.when & taker.now
            else:
                continue
            if now != giver.now:
                giver.now = now
                if giver not in grown:
                    grown.append(giver)
