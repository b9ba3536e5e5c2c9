import hashlib
import hmac
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import chance
from rules.errors import Refused


@pytest.mark.parametrize(
    ("numbers", "sides", "result"),
    [([5, 8], 10, 4), ([3, 2, 6], 7, 5), ([2, 5, 6, 3], 3, 2), ([7], 10, 7)],
)
def test_the_inventors_examples(numbers, sides, result):
    assert chance.combined_remainder(numbers, sides) == result


def test_one_honest_number_makes_every_result_equally_likely():
    for cheats in product(range(1, 11), repeat=2):
        results = [chance.combined_remainder([honest, *cheats], 10) for honest in range(1, 11)]
        assert sorted(results) == list(range(1, 11))


def test_three_dice_make_a_sixty_percent_shot_five_times_in_eight():
    throws = list(product(range(1, 7), repeat=3))
    made = sum(chance.combined_remainder(throw, 10) <= 6 for throw in throws)
    assert Fraction(made, len(throws)) == Fraction(5, 8)


def test_the_machines_number_follows_the_published_recipe():
    secret = bytes(range(32))
    digest = hmac.new(secret, b"7:0", hashlib.sha256).hexdigest()
    assert chance.machine_number(secret, 7, 10) == int(digest, 16) % 10 + 1


def test_a_value_past_the_last_whole_multiple_is_drawn_again(monkeypatch):
    digests = {b"0:0": b"\xff" * 32, b"0:1": (23).to_bytes(32)}
    monkeypatch.setattr(hmac, "digest", lambda key, message, name: digests[message])
    assert chance.machine_number(b"", 0, 10) == 4


def test_the_machines_numbers_are_even():
    counts = Counter(chance.machine_number(b"seed", index, 10) for index in range(20_000))
    assert sum((counts[n] - 2000) ** 2 / 2000 for n in range(1, 11)) < 27.9  # p = 0.001


@pytest.mark.parametrize(
    ("method", "numbers", "sides", "why"),
    [
        ("dice", [4], 10, "One die"),
        ("dice", [5], 3, "again"),
        ("dice", [1, 7], 10, "1 to 6"),
        ("card", [3], 2, "again"),
        ("card", [], 10, "one card"),
        ("teams", [3, 11], 10, "1 to 10"),
        ("generator", [3], 10, "no numbers"),
    ],
)
def test_numbers_that_do_not_fit_the_draw_are_refused(method, numbers, sides, why):
    with pytest.raises(Refused, match=why):
        chance.check_numbers(method, numbers, sides)
