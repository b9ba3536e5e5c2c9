"""Every way in which a team can stand partway through its step.

A *route* is the cells of one player's sub-steps, and a *stage* is how far he has got. An
*arrangement* is a stage for each player, and a team has a few thousand of them. Each has a number,
with one digit for each player. A set of them is an integer with those bits, so one shift takes a
sub-step back in all of them at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from math import prod

from rules.basketball.camera.ball_reach import union
from rules.cells import Cell

Route = tuple[Cell, ...]


@dataclass(eq=False)
class Stage:
    cell: Cell
    is_final: bool
    cost: int = 0
    onward: list["Stage"] = field(default_factory=list)


def stages_of(start: Cell, routes: Sequence[Route], cost_of: Callable[[Route], int]) -> list[Stage]:
    """One player's. Each comes before those that it leads to."""
    first, middles, finals = Stage(start, is_final=() in routes), [], dict[bool, Stage]()
    for route in sorted(filter(None, routes), key=len):
        cost = cost_of(route)
        # A costly route's last sub-step is the offence, so it is put off longest.
        stage = finals.setdefault(bool(cost), Stage(route[-1], True, cost=9 if cost else 0))
        if len(route) == 2:
            middles.append(stage := Stage(route[0], False, cost, [stage]))
        first.onward.append(stage)
    return [first, *middles, *finals.values()]


class Arrangements:
    """having: for each stage, the arrangements that have it and nobody on another's cell.

    finishing: those from which everyone can get to the end of a route.
    """

    def __init__(self, team: Sequence[Sequence[Stage]]) -> None:
        everything = (1 << prod(map(len, team))) - 1
        self._digits: dict[Stage, int] = {}
        having: dict[Stage, int] = {}
        taken: dict[Cell, int] = {}
        stride, clashes, finished = 1, 0, everything
        for own in team:
            at_start = everything & _repeated((1 << stride) - 1, stride * len(own), everything)
            for place, stage in enumerate(own):
                self._digits[stage], having[stage] = place * stride, at_start << place * stride
                clashes |= having[stage] & taken.get(stage.cell, 0)
                taken[stage.cell] = taken.get(stage.cell, 0) | having[stage]
            finished &= union(having[stage] for stage in own if stage.is_final)
            stride *= len(own)
        self.having = {stage: its & ~clashes for stage, its in having.items()}
        self._sub_steps = [[*map(self._sub_steps_from, reversed(own))] for own in team]
        self.finishing = self.leading_to(finished & ~clashes)

    def only(self, stages: Sequence[Stage]) -> int:
        """The set of that one arrangement."""
        return 1 << sum(map(self._digits.__getitem__, stages))

    def leading_to(self, found: int, within: int | None = None) -> int:
        """`found`, and those from which sub-steps lead there without leaving `within`."""
        players, settled = cycle(self._sub_steps), 0
        while settled < len(self._sub_steps):
            before = found
            for origins, shifts in next(players):
                onward = 0
                for shift in shifts:
                    onward |= found >> shift
                if onward := onward & origins:
                    found |= onward if within is None else onward & within
            settled = settled + 1 if found == before else 1
        return found

    def _sub_steps_from(self, stage: Stage) -> tuple[int, list[int]]:
        """The arrangements that have it, and what each sub-step adds to their numbers."""
        return self.having[stage], [self._digits[to] - self._digits[stage] for to in stage.onward]


def _repeated(pattern: int, width: int, everything: int) -> int:
    while width < everything.bit_length():
        pattern, width = pattern | pattern << width, 2 * width
    return pattern
