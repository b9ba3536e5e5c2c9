"""An order of sub-steps that takes a team where it was seen, and lets the ball get there too.

A *route* is the cells of one player's sub-steps, and a *plan* gives each player his routes.
Opponents stand still, and a player has about six stages, so a team has a few thousand
arrangements. They are searched depth first, carrying every cell where the ball could be.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from rules.basketball.camera.ball_reach import BallReach, zone_mask
from rules.cells import Cell

Route = tuple[Cell, ...]
Plan = Mapping[str, Sequence[Route]]
SubStep = tuple[str, Cell]


@dataclass(eq=False)
class _Stage:
    """How far one player has got."""

    cell: Cell
    is_final: bool
    cost: int = 0
    onward: list["_Stage"] = field(default_factory=list)
    zone: int = 0
    zones_ahead: int = 0  # this stage's and every later one's

    def __post_init__(self) -> None:
        self.zone = self.zones_ahead = zone_mask(self.cell)


def _stages(start: Cell, routes: Sequence[Route], cost_of: Callable[[Route], int]) -> _Stage:
    first = _Stage(start, is_final=() in routes)
    finals: dict[bool, _Stage] = {}
    for route in sorted(filter(None, routes), key=len):
        cost = cost_of(route)
        # A costly route's last sub-step is the offence, so it is put off longest.
        final = finals.setdefault(bool(cost), _Stage(route[-1], True, cost=9 if cost else 0))
        stage = final
        if len(route) == 2:
            stage = _Stage(route[0], False, cost, [final])
            stage.zones_ahead |= final.zone
        first.onward.append(stage)
        first.zones_ahead |= stage.zones_ahead
    return first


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
    stages = [
        _stages(cell, plan[name], partial(cost_of, name) if cost_of else lambda route: 0)
        for name, cell in starts.items()
    ]
    search = _Search(stages, ball, is_costed=cost_of is not None)
    if not search.go_on(ball[0].start if ball else 1):
        return None
    names = list(starts)
    return [(names[mover], cell) for mover, cell in reversed(search.found)]


class _Search:
    def __init__(
        self, stages: list[_Stage], ball: tuple[BallReach, int] | None, is_costed: bool
    ) -> None:
        self._stages = stages
        self._cells = [stage.cell for stage in stages]
        self._zones = [stage.zone for stage in stages]
        self._ahead = [stage.zones_ahead for stage in stages]
        self._reach = ball[0] if ball else None
        self._goal = ball[1] if ball else 1
        self._is_costed = is_costed
        self._tried: dict[tuple[_Stage, ...], int] = {}
        self.found: list[tuple[int, Cell]] = []

    def go_on(self, balls: int) -> bool:
        """Whether the team can finish from its present arrangement with the ball delivered."""
        arrangement = tuple(self._stages)
        tried = self._tried.get(arrangement, 0)
        if not balls & ~tried:
            return False
        reach, goal = self._reach, self._goal
        if reach and not balls & goal:
            balls = reach.after_any_moves(balls, self._zones)
        self._tried[arrangement] = tried | balls
        if balls & goal:
            if tried & goal:
                return False
            if all(stage.is_final for stage in arrangement):
                return True
            balls = goal
        elif reach and not reach.after_any_moves(balls, self._ahead) & goal:
            return False  # not even if everyone stood on all his remaining cells at once
        moves = [(mover, to) for mover, stage in enumerate(arrangement) for to in stage.onward]
        if self._is_costed:
            moves.sort(key=lambda move: move[1].cost)
        return any(self._try(mover, to, balls) for mover, to in moves if to.cell not in self._cells)

    def _try(self, mover: int, to: _Stage, balls: int) -> bool:
        before = self._stages[mover]
        self._stand(mover, to)
        if self._reach:
            balls = self._reach.after_sub_step(balls, mover, self._zones)
        if self.go_on(balls):
            self.found.append((mover, to.cell))
            return True
        self._stand(mover, before)
        return False

    def _stand(self, mover: int, stage: _Stage) -> None:
        self._stages[mover], self._cells[mover] = stage, stage.cell
        self._zones[mover], self._ahead[mover] = stage.zone, stage.zones_ahead
