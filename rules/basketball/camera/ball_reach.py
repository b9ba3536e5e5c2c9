"""Everywhere the attackers could play the ball without a call, as bit sets of cells.

Which team-mate catches a pass does not matter here: whoever does can send it on along the same
line. So a cell simply *sees* every landing of its 24 passes, up to a defender's zone or a line.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import or_

from rules.basketball.court import CELLS, RANKS, Team, is_front_court, is_on_court, zone
from rules.basketball.passing import HOPS, Hop
from rules.basketball.state import State
from rules.cells import Cell

COURT = (1 << len(CELLS)) - 1
THROWING = COURT + 1  # the ball is still the thrower-in's
LOBBED = THROWING << 1  # it has been lobbed to the target


def bit(cell: Cell) -> int:
    return 1 << (cell.file * RANKS + cell.rank)


def cell_of(single: int) -> Cell:
    return CELLS[single.bit_length() - 1]


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


@cache
def zone_mask(cell: Cell) -> int:
    return union(map(bit, zone(cell)))


@cache
def _front_mask(team: Team) -> int:
    return union(bit(cell) for cell in CELLS if is_front_court(team, cell))


@cache
def _landings(origin: int) -> tuple[tuple[int, ...], ...]:
    """For each hop, its landings on an empty court."""

    def along(cell: Cell, hop: Hop) -> Iterator[int]:
        while is_on_court(cell := cell.shifted(*hop)):
            yield bit(cell)

    return tuple(tuple(along(cell_of(origin), hop)) for hop in HOPS)


class BallReach:
    """The ball's moves towards `target` while the defenders stand still.

    `zones` is always one mask for each attacker, in the order of their numbers.
    free: the cells in no defender's zone. guarded_start: the ball's cell, if it is not free.
    thrower: his place among the attackers, or -1. throws: where his throw-in could land.
    """

    def __init__(self, state: State, target: Cell) -> None:
        self.target = target
        self._options = state.options
        self._front = _front_mask(state.offence)
        self.free = COURT & ~union(map(zone_mask, state.team(state.defence).values()))
        self._rays: dict[int, list[int]] = {}
        self._sight: dict[int, int] = {}
        self._spread: dict[tuple[int, int], tuple[int, int]] = {}
        ball = bit(state.ball_cell)
        self.start = THROWING if state.thrower else ball
        self.guarded_start = ball & ~self.free
        self.thrower = list(state.team(state.offence)).index(state.thrower) if state.thrower else -1
        self.throw_spots = 0
        if state.thrower:
            own = zone_mask(state.players[state.thrower])
            self.throw_spots = ball | (own & self.free & ~self._front)
        self.throws = union(map(self.sight, bits(self.throw_spots))) & self._front
        self.lob_spots = self._lob_spots() if state.options.lob else 0

    def _lob_spots(self) -> int:
        """Where the ball may be lobbed from. A lob into a defender's zone is never assumed."""
        if not bit(self.target) & self.free:
            return 0
        spots = COURT & ~zone_mask(self.target)
        if bit(self.target) & self._front:
            return spots | (THROWING if spots & self.throw_spots else 0)
        return spots & ~self._front if self._options.backcourt else spots

    def parts_of(self, own: int) -> list[int]:
        """The parts of a zone within which the ball can be dribbled to and fro."""
        own &= self.free
        halves = (own & self._front, own & ~self._front) if self._options.backcourt else (own,)
        return [half for half in halves if half]

    def after_sub_step(self, balls: int, mover: int, zones: Sequence[int]) -> int:
        """Those of `balls` that a sub-step leaves without a call."""
        if mover == self.thrower:
            balls &= ~THROWING
        if balls & self.guarded_start and not union(zones) & self.guarded_start:
            balls &= ~self.guarded_start
        return balls

    def after_any_moves(self, balls: int, zones: Sequence[int]) -> int:
        """`balls`, and wherever dribbles, passes and a lob could take them."""
        catchable = union(zones)
        if balls & THROWING:
            balls |= self._thrown_in(zones)
        before = 0
        while balls != before:
            before = balls
            for own in zones:
                if held := balls & own:
                    dribbles, passes = self._spread.get((own, held)) or self._work_out(own, held)
                    balls |= dribbles | (passes & catchable)
        return balls | LOBBED if balls & self.lob_spots & (catchable | THROWING) else balls

    def after_one_move(self, ball: int, zones: Sequence[int]) -> int:
        lob = LOBBED if ball & self.lob_spots else 0
        if ball == THROWING:
            return self._thrown_in(zones) | lob
        if not (own := union(mask for mask in zones if mask & ball)):
            return 0
        return own & self._allowed(ball) | self.sight(ball) & union(zones) | lob

    def sight(self, ball: int) -> int:
        if ball not in self._sight:
            is_direct = self._options.direct_pass
            self._sight[ball] = union(self._clear_rays(ball)) if is_direct else self._allowed(ball)
        return self._sight[ball]

    def hop_towards(self, ball: int, landing: int) -> Hop:
        return next(h for h, ray in zip(HOPS, self._clear_rays(ball), strict=True) if ray & landing)

    def _clear_rays(self, ball: int) -> list[int]:
        if ball not in self._rays:
            allowed, rays = self._allowed(ball), []
            for landings in _landings(ball):
                ray = 0
                for landing in landings:
                    if not landing & allowed:
                        break
                    ray |= landing
                rays.append(ray)
            self._rays[ball] = rays
        return self._rays[ball]

    def _allowed(self, balls: int) -> int:
        """The cells to which at least one of `balls` may go."""
        is_one_way = self._options.backcourt and not balls & ~self._front
        return self.free & self._front if is_one_way else self.free

    def _work_out(self, own: int, held: int) -> tuple[int, int]:
        dribbles = own & self._allowed(held)
        self._spread[own, held] = dribbles, union(map(self.sight, bits(held | dribbles)))
        return self._spread[own, held]

    def _thrown_in(self, zones: Sequence[int]) -> int:
        return self.throws & union(own for i, own in enumerate(zones) if i != self.thrower)
