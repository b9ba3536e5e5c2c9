"""Turning a found order of sub-steps into typed actions, with the ball's moves between them."""

from collections.abc import Sequence

from rules.basketball.actions import play
from rules.basketball.camera.ball_reach import (
    LOBBED,
    BallReach,
    bit,
    bits,
    cell_of,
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
    """Where the ball goes before each sub-step, and after the last."""
    stands = state.team(state.offence)
    zones = [zone_mask(cell) for cell in stands.values()]
    arrangements = [(zones, reach.start)]
    for name, cell in order:
        zones, balls = arrangements[-1]
        balls, mover = reach.after_any_moves(balls, zones), list(stands).index(name)
        zones = [*zones[:mover], zone_mask(cell), *zones[mover + 1 :]]
        arrangements.append((zones, reach.after_sub_step(balls, mover, zones)))
    stops = []
    for zones, balls in reversed(arrangements):
        goal, *moves = _fewest_moves(reach, zones, balls, goal)
        stops.append(moves)
    return stops[::-1]


def _fewest_moves(reach: BallReach, zones: Sequence[int], balls: int, goal: int) -> list[int]:
    """One of `balls`, then each place where it stops on its way to `goal`."""
    paths = [[ball] for ball in bits(balls)]
    for path in paths:
        if balls & goal:
            break
        onward = reach.after_one_move(path[-1], zones) & ~balls
        paths += [[*path, stop] for stop in bits(onward)]
        balls |= onward
    return next(path for path in paths if path[-1] == goal)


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
