"""The combinatorial index: a number for each side, and a place in the table for each race.

Sides are numbered as their tuples sort, so a move always leads to a lower number, and those with
no checker behind some point come first. Number 0 has borne everything off.
"""

from itertools import accumulate, combinations_with_replacement
from math import comb

from rules.halfgammon.variants import Side, Variant


def rank(side: Side) -> int:
    return sum(comb(point + ahead, ahead + 1) for ahead, point in enumerate(reversed(side)))


def racing_sides(variant: Variant) -> list[Side]:
    """Every side that can be in a race, in order of rank."""
    points = range(variant.furthest_rear(1), -1, -1)
    return list(combinations_with_replacement(points, variant.checkers))[::-1]


class RaceIndex:
    """Numbers the unfinished races from 0, with none left out: by mover, then by opponent."""

    def __init__(self, variant: Variant) -> None:
        rears, within = range(1, variant.points + 1), variant.sides_within
        self._first_ranks = [within(rear - 1) for rear in rears]
        self._opponents = [within(variant.furthest_rear(rear)) - 1 for rear in rears]
        movers = [within(rear) - within(rear - 1) for rear in rears]
        sizes = (count * each for count, each in zip(movers, self._opponents, strict=True))
        self._starts = [0, *accumulate(sizes)]

    def row(self, mover: Side) -> int:
        """The place of this mover's first race."""
        at = mover[0] - 1
        return self._starts[at] + (rank(mover) - self._first_ranks[at]) * self._opponents[at]

    def place(self, mover: Side, opponent: Side) -> int:
        return self.row(mover) + rank(opponent) - 1
