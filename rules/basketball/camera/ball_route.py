"""Turning a found order of sub-steps into typed actions, with the ball's moves between them."""

from collections.abc import Sequence

from rules.basketball.actions import play
from rules.basketball.camera.ball_reach import (
    LOBBED,
    BallReach,
    bit,
    bits,
    cell_of,
    union,
    zone_mask,
)
from rules.basketball.camera.search import SubStep
from rules.basketball.court import zone
from rules.basketball.notation import spell_pass
from rules.basketball.state import State


def spell_team_step(
    state: State, order: Sequence[SubStep], reach: BallReach, goal: int
) -> list[str]:
    """The actions, each tried on the real rules as it is written down."""
    writer = _Writer(state.copy(), reach)
    for index, stops in enumerate(_ball_stops(state, order, reach, goal)):
        for stop in stops:
            writer.send_ball(stop)
        if index < len(order):
            writer.write("step {} {}".format(*order[index]))
    return writer.actions


def _ball_stops(
    state: State, order: Sequence[SubStep], reach: BallReach, goal: int
) -> list[list[int]]:
    """Where the ball goes before each sub-step and after the last, in the fewest moves."""
    stands = state.team(state.offence)
    movers = [list(stands).index(name) for name, _ in order]
    zones = [[zone_mask(cell) for cell in stands.values()]]
    for mover, (_, cell) in zip(movers, order, strict=True):
        zones.append([*zones[-1][:mover], zone_mask(cell), *zones[-1][mover + 1 :]])
    reached = _spread(reach, zones, movers, goal)
    stops: list[list[int]] = [[] for _ in zones]
    i = len(order)
    for earlier in reversed(reached[:-1]):
        while not (
            origins := [b for b in bits(earlier[i]) if reach.after_one_move(b, zones[i]) & goal]
        ):
            i -= 1
        stops[i].insert(0, goal)
        goal = origins[0]
    return stops


def _spread(
    reach: BallReach, zones: Sequence[Sequence[int]], movers: Sequence[int], goal: int
) -> list[list[int]]:
    """Row n, column i: where the ball can be after n moves and no fewer, and i sub-steps."""
    reached: list[list[int]] = []
    known = [0] * len(zones)
    while not known[-1] & goal:
        row: list[int] = []
        for i, own in enumerate(zones):
            balls = reach.after_sub_step(row[-1], movers[i - 1], own) if i else reach.start
            if reached:
                balls |= union(reach.after_one_move(ball, own) for ball in bits(reached[-1][i]))
            row.append(balls & ~known[i])
            known[i] |= balls
        assert any(row), "the search found a way that the ball cannot take"
        reached.append(row)
    return reached


class _Writer:
    def __init__(self, state: State, reach: BallReach) -> None:
        self._state, self._reach = state, reach
        self.actions: list[str] = []

    def write(self, action: str) -> None:
        play(self._state, action)
        self.actions.append(action)

    def send_ball(self, stop: int) -> None:
        state, reach = self._state, self._reach
        if state.thrower:
            self._take_throw_spot(stop)
        if stop == LOBBED:
            self.write(f"lob {reach.target}")
            return
        cell = cell_of(stop)
        while state.ball != cell:
            if not state.thrower and any(
                cell in zone(state.players[n]) for n in state.controllers()
            ):
                self.write(f"dribble {cell}")
            elif state.options.direct_pass:
                passer = state.thrower or state.controllers()[0]
                self.write(spell_pass(passer, reach.hop_towards(bit(state.ball_cell), stop)))
            else:
                self.write(f"pass {cell}")

    def _take_throw_spot(self, stop: int) -> None:
        reach, ball = self._reach, bit(self._state.ball_cell)
        for spot in (ball, *bits(reach.throw_spots)):
            if spot & reach.lob_spots if stop == LOBBED else reach.sight(spot) & stop:
                if spot != ball:
                    self.write(f"dribble {cell_of(spot)}")
                return
