"""The numbers that make each variant, and one side's checkers.

A side counts the points from its own home, and moves down them. A `Side` is the point of each of
its checkers, rearmost first: 0 is borne off, and one past the last point is the bar.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import comb

from rules.errors import BadInput
from rules.options import listed, whole_number
from rules.text import Text, plain

Side = tuple[int, ...]
OFF = 0


@dataclass(frozen=True)
class Variant:
    """is_last_stage: the end of a larger game, where the sides have passed and borne some off."""

    name: str
    points: int
    checkers: int
    home: int
    faces: int
    start: Side = ()
    is_last_stage: bool = False

    @property
    def bar(self) -> int:
        return self.points + 1

    def facing(self, point: int) -> int:
        """What the other side calls this point."""
        return self.points + 1 - point

    def furthest_rear(self, rear: int) -> int:
        """How far back a side may be in a race against one whose rearmost checker is on `rear`."""
        return self.points if self.is_last_stage else self.points - rear

    def is_race(self, one: Side, other: Side) -> bool:
        return other[0] <= self.furthest_rear(one[0])

    def sides_within(self, rear: int) -> int:
        """How many ways there are to have no checker behind `rear`."""
        return placings(self.checkers, rear + 1)

    @property
    def races(self) -> int:
        """How many unfinished races there are."""
        within = self.sides_within
        return sum(
            (within(rear) - within(rear - 1)) * (within(self.furthest_rear(rear)) - 1)
            for rear in range(1, self.points + 1)
        )

    def points_lost(self, loser: Side) -> int:
        """1, or 2 for a gammon, or 3 for a backgammon."""
        if self.is_last_stage or loser[-1] == OFF:
            return 1
        return 3 if loser[0] > self.points - self.home else 2

    @cached_property
    def throws(self) -> Mapping[tuple[int, ...], float]:
        """The dice that each throw gives to play, and its chance."""
        faces, chance = range(1, self.faces + 1), 1 / self.faces**2
        return {
            dice_of(high, low): chance if high == low else 2 * chance
            for high in faces
            for low in faces[:high]
        }

    def read_side(self, name: str, counts: object, on_bar: object = 0) -> Side:
        """From the checkers on points 1, 2, ... as a list or as typed. The rest are borne off."""
        if isinstance(counts, str):
            typed = plain(counts).strip("[]() ,")
            counts = re.split(r" ?[,、] ?| ", typed) if typed else []
        given = listed(name, counts)
        each = Text("{name}: each count", name=name)
        numbers = [whole_number(each, count, 0, self.checkers) for count in given]
        if any(numbers[self.points :]):
            raise BadInput("{name}: there are only {points} points.", name=name, points=self.points)
        points = [point for point, count in enumerate(numbers, 1) for _ in range(count)]
        points += [self.bar] * whole_number("bar", on_bar, 0, self.checkers)
        if not 0 < len(points) <= self.checkers:
            raise BadInput(
                "{name} must have 1 to {most} checkers in play, not {count}.",
                name=name,
                most=self.checkers,
                count=len(points),
            )
        return (*reversed(points), *[OFF] * (self.checkers - len(points)))


def placings(checkers: int, places: int) -> int:
    return comb(places + checkers - 1, checkers)


def dice_of(first: int, second: int) -> tuple[int, ...]:
    """Highest first. Doubles play four times."""
    return (first,) * 4 if first == second else (max(first, second), min(first, second))


HALF = Variant("half", 12, 8, 3, 3, start=(12, 12, 7, 7, 7, 3, 3, 3))
MINI = Variant("mini", 16, 10, 4, 4, start=(16, 16, 9, 9, 9, 6, 6, 4, 4, 4))
BEAROFF = Variant("bearoff", 6, 6, 6, 6, is_last_stage=True)
VARIANTS = {variant.name: variant for variant in (HALF, MINI, BEAROFF)}
