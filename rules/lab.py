"""The combined remainder (組合餘數) in exact fractions. Public: docs/dice-lab.md describes it.

Contributors are taken to be independent of each other. Bad arguments raise a `ValueError`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from rules.errors import BadInput

__all__ = ["Distribution", "bound", "combine", "equally", "weighted"]

_MOST_SIDES, _MOST_CONTRIBUTORS = 100, 100


@dataclass(frozen=True)
class Distribution:
    """The chances of 1, 2, ... N. They are whole numbers or fractions, and add up to 1."""

    chances: tuple[Fraction, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "chances", tuple(map(_exact, self.chances)))
        _check_sides(self.sides)
        if (total := sum(self.chances)) != 1:
            raise BadInput("The chances add up to {total}, not to 1.", total=total)

    @property
    def sides(self) -> int:
        """N."""
        return len(self.chances)

    @property
    def unevenness(self) -> Fraction:
        """D: 0 if every number is as likely, up to 1 - 1/N if one is certain."""
        fair = Fraction(1, self.sides)
        return sum(((chance - fair) ** 2 for chance in self.chances), Fraction())


def weighted(weights: Mapping[int, int | Fraction], sides: int) -> Distribution:
    """A contributor who gives each number in proportion to its weight.

    A number above `sides` counts as its remainder does: of 1 to 4, a die's 5 is a 1.
    """
    _check_sides(sides)
    shares = [Fraction()] * sides
    for number, weight in weights.items():
        if not isinstance(number, int) or number < 1:
            raise BadInput("A contributor gives whole numbers from 1, not {given!r}.", given=number)
        shares[(number - 1) % sides] += _exact(weight)
    if not (total := sum(shares)):
        raise BadInput("A contributor must give at least one number.")
    return Distribution(tuple(share / total for share in shares))


def equally(numbers: Iterable[int], sides: int) -> Distribution:
    """A contributor who gives any one of `numbers`. One that is listed twice is twice as likely."""
    return weighted(Counter(numbers), sides)


def combine(*contributors: Distribution) -> Distribution:
    """The remainder of their sum, plus 1. One that stands alone is used as it is."""
    sides = _shared_sides(contributors)
    if len(contributors) == 1:
        return contributors[0]
    ways = [1] + [0] * (sides - 1)  # by remainder; whole numbers are far quicker than fractions
    for contributor in contributors:
        scale = lcm(*(chance.denominator for chance in contributor.chances))
        weights = [int(chance * scale) for chance in contributor.chances]
        ways = [
            sum(weight * ways[(total - number) % sides] for number, weight in enumerate(weights, 1))
            for total in range(sides)
        ]
    return weighted(dict(enumerate(ways, 1)), sides)


def bound(first: Distribution, second: Distribution) -> Fraction:
    """N * D1 * D2, which the D of their combination never exceeds."""
    return _shared_sides((first, second)) * first.unevenness * second.unevenness


def _exact(value: object) -> Fraction:
    if not isinstance(value, int | Fraction) or value < 0:
        raise BadInput("Give a whole number or a Fraction from 0, not {given!r}.", given=value)
    return Fraction(value)


def _check_sides(sides: object) -> None:
    if not isinstance(sides, int) or not 2 <= sides <= _MOST_SIDES:
        raise BadInput("N must be from 2 to {most}, not {given!r}.", most=_MOST_SIDES, given=sides)


def _shared_sides(contributors: tuple[Distribution, ...]) -> int:
    if not 0 < len(contributors) <= _MOST_CONTRIBUTORS:
        raise BadInput("There must be 1 to {most} contributors.", most=_MOST_CONTRIBUTORS)
    if len({contributor.sides for contributor in contributors}) > 1:
        raise BadInput("Every contributor must have the same N.")
    return contributors[0].sides
