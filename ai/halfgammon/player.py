"""The half-gammon player: races from the table, and contact by expectimax.

The search goes a whole turn at a time on bare checkers. That is many times quicker than the
general one in `ai.search`, which goes through the rules a step and a die at a time.
"""

import random
from collections.abc import Iterable

from ai.halfgammon.estimate import estimate
from ai.halfgammon.table import RaceTable, open_table
from ai.search.problem import Budget
from ai.thinking import Advice, Brief
from rules.halfgammon.game import spell
from rules.halfgammon.moves import Sides, plays
from rules.halfgammon.position import Position
from rules.halfgammon.variants import HALF, OFF, Variant
from rules.text import Text

GENTLE = 1
_GENTLE_ERROR = 0.35  # points; the spread of what it misjudges each play by
# For each turn further ahead, how many of the best plays are looked at again.
_KEPT = (8, 3)


class _OutOfTime(Exception):
    pass


class Search:
    def __init__(self, variant: Variant, table: RaceTable | None, budget: Budget) -> None:
        self._variant, self._table, self._budget = variant, table, budget

    def value(self, played: Sides, turns: int) -> float:
        """To the side that has just played, looking `turns` more ahead."""
        variant, (last, following) = self._variant, played
        if last[0] == OFF:
            return variant.points_lost(following)
        if turns == 0:
            if self._table and variant.is_race(following, last):
                return -self._table.equity(following, last)
            return -estimate(variant, following, last)
        if self._budget.is_spent():
            raise _OutOfTime
        return -sum(
            chance * self._best(plays(variant, Sides(following, last), dice), turns - 1)
            for dice, chance in variant.throws.items()
        )

    def ranked(self, choices: Iterable[Sides], turns: int) -> dict[Sides, float]:
        values = {choice: self.value(choice, turns) for choice in choices}
        return dict(sorted(values.items(), key=lambda pair: -pair[1]))

    def _best(self, choices: Iterable[Sides], turns: int) -> float:
        """Only the reply that looks best at a glance is followed further."""
        best, value = next(iter(self.ranked(choices, 0).items()))
        return self.value(best, turns) if turns else value


def choose(state: Position, brief: Brief) -> Advice:
    variant, table = state.variant, open_table(state.variant)
    choices = plays(variant, state.sides, state.dice)
    search = Search(variant, table, Budget(brief.seconds, should_stop=brief.should_stop))
    values = search.ranked(choices, 0)
    if brief.level == GENTLE:
        luck = random.Random(brief.seed)
        best = max(values, key=lambda choice: values[choice] + luck.gauss(0, _GENTLE_ERROR))
    else:
        # In a race too: a turn further on, the table parts plays that one byte could not.
        for turns, kept in enumerate(_KEPT, 1):
            try:
                values = search.ranked(list(values)[:kept], turns)
            except _OutOfTime:
                break
        best = next(iter(values))
    if table and variant.is_race(*best):
        reason = Text("By the table of races, that is worth {points:+.2f}.", points=values[best])
    else:
        reason = Text("That looks worth about {points:+.1f}.", points=values[best])
    return Advice(tuple(spell(variant, step) for step in choices[best]), (reason,))


def warm_up() -> None:
    open_table(HALF)
