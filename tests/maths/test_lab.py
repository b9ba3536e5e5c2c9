"""The inventor's theorems about the combined remainder, on seeded random contributors."""

import doctest
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest

from rules.chance import combined_remainder
from rules.lab import Distribution, bound, combine, equally, weighted
from tests.support import ROOT


def groups(size):
    """Lopsided, certain, even and nearly even contributors, for N from 2 to 12."""
    luck = random.Random(size)

    def one(sides):
        weight = luck.choice([range(1, 100), range(95, 100), [0, 0, 0, 1, 9], [0], [1]])
        weights = {number: luck.choice(weight) for number in range(1, sides + 1)}
        return weighted(weights if any(weights.values()) else {luck.randint(1, 20): 1}, sides)

    return [[one(sides) for _ in range(size)] for sides in list(range(2, 13)) * 12]


def even(sides):
    return equally(range(1, sides + 1), sides)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_combining_is_what_the_referee_does_with_every_possible_throw(size):
    for group in groups(size)[:9]:
        sides, found = group[0].sides, Counter()
        for numbers in product(range(1, sides + 1), repeat=size):
            chance = prod(one.chances[n - 1] for one, n in zip(group, numbers, strict=True))
            found[combined_remainder(numbers, sides)] += chance
        assert combine(*group).chances == tuple(found[n] for n in range(1, sides + 1))


def test_combining_is_commutative():
    assert all(combine(a, b) == combine(b, a) for a, b in groups(2))


def test_combining_is_associative():
    assert all(combine(combine(a, b), c) == combine(a, combine(b, c)) for a, b, c in groups(3))


def test_one_random_contributor_makes_the_result_random():
    for group in groups(3):
        assert (1 in combine(*group).chances) == all(1 in one.chances for one in group)


def test_one_even_contributor_makes_the_result_even():
    assert all(combine(a, even(a.sides), b) == even(a.sides) for a, b in groups(2))


def test_unevenness_lies_between_that_of_the_even_and_of_the_certain():
    for (one,) in groups(1):
        most = 1 - Fraction(1, one.sides)
        assert 0 <= one.unevenness <= most
        assert (one.unevenness == 0) == (one == even(one.sides))
        assert (one.unevenness == most) == (1 in one.chances)


def test_the_bound_holds_and_is_reached():
    for a, b in groups(2):
        assert combine(a, b).unevenness <= bound(a, b) == a.sides * a.unevenness * b.unevenness
        assert a.sides > 2 or combine(a, b).unevenness == bound(a, b)


def test_a_nearly_even_contributor_evens_out_another():
    for a, b in groups(2):
        nearness = max(abs(a.sides * chance - 1) for chance in a.chances)
        assert a.unevenness <= nearness**2 / a.sides
        assert combine(a, b).unevenness <= nearness**2 * b.unevenness


def test_a_group_is_at_least_as_even_as_any_part_of_it():
    for group in groups(4)[:44]:
        parts = (part for size in (1, 2, 3) for part in combinations(group, size))
        assert combine(*group).unevenness <= min(combine(*part).unevenness for part in parts)


def test_each_level_of_nesting_adds_its_own_one():
    for a, b, c in groups(3):
        flat = combine(a, b, c).chances
        assert combine(combine(a, b), c).chances == flat[-1:] + flat[:-1]


@pytest.mark.parametrize(
    ("dice", "made", "unevenness"),
    [(3, "5/8", "71/19440"), (4, "5/8", "671/699840"), (5, "281/486", "19063/75582720")],
)
def test_three_to_five_dice_are_not_quite_fair_to_a_sixty_per_cent_shot(dice, made, unevenness):
    result = combine(*[equally(range(1, 7), 10)] * dice)
    assert (sum(result.chances[:6]), result.unevenness) == (Fraction(made), Fraction(unevenness))


@pytest.mark.parametrize(
    ("numbers", "sides", "result"), [([5, 8], 10, 4), ([3, 2, 6], 7, 5), ([2, 5, 6, 3], 3, 2)]
)
def test_the_inventors_examples(numbers, sides, result):
    assert combine(*(equally([number], sides) for number in numbers)) == equally([result], sides)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Distribution((0.5, 0.5)),
        lambda: Distribution((1, 1)),
        lambda: Distribution((2, -1)),
        lambda: Distribution((1,)),
        lambda: equally([], 6),
        lambda: equally([0], 6),
        lambda: equally([1], 10**9),
        lambda: combine(),
        lambda: combine(*[even(2)] * 101),
        lambda: bound(even(2), even(3)),
    ],
)
def test_impossible_contributors_are_refused(mistake):
    with pytest.raises(ValueError, match=r"\.$"):
        mistake()


def test_the_manuals_example():
    result = doctest.testfile(str(ROOT / "docs" / "dice-lab.md"), module_relative=False)
    assert result.attempted and not result.failed
