"""The combined remainder (組合餘數), and the numbers that a committed secret gives."""

import hashlib
import hmac
from collections.abc import Sequence
from itertools import count

from rules.errors import Refused

MOST_DICE = 10


def combined_remainder(numbers: Sequence[int], sides: int) -> int:
    """One of 1..`sides`. It is uniform if any one number is uniform and independent of the rest.

    A number that stands alone, such as a card, is used as it is.
    """
    return numbers[0] if len(numbers) == 1 else sum(numbers) % sides + 1


def commitment(secret: bytes) -> str:
    """What is shown before the first draw, so that the secret cannot be changed afterwards."""
    return hashlib.sha256(secret).hexdigest()


def machine_number(secret: bytes, index: int, sides: int) -> int:
    """The generator's number, from 1 to `sides`, for its draw `index` (counted from 0)."""
    # Values past the last whole multiple of `sides` would favour the low numbers.
    limit = 2**256 - 2**256 % sides
    digests = (hmac.digest(secret, f"{index}:{attempt}".encode(), "sha256") for attempt in count())
    return next(value for value in map(int.from_bytes, digests) if value < limit) % sides + 1


def check_numbers(method: str, numbers: Sequence[int], sides: int) -> None:
    """Refuse the people's numbers if a draw from 1..`sides` by `method` cannot use them."""
    if method == "generator" and numbers:
        raise Refused("The generator alone takes no numbers.")
    if method == "teams" and (len(numbers) != 2 or not _all_within(numbers, sides)):
        raise Refused("Each team gives one number from 1 to {sides}.", sides=sides)
    if method == "card" and (len(numbers) != 1 or not _all_within(numbers, 10)):
        raise Refused("Draw one card, from the ace (1) to the ten.")
    if method == "dice":
        if not 1 <= len(numbers) <= MOST_DICE or not _all_within(numbers, 6):
            raise Refused("Give one to {most} dice, each from 1 to 6.", most=MOST_DICE)
        if len(numbers) == 1 and sides > 6:
            raise Refused("One die cannot choose among {sides}: throw three to five.", sides=sides)
    if len(numbers) == 1 and numbers[0] > sides:
        raise Refused("That is more than {sides}: draw or throw again.", sides=sides)


def _all_within(numbers: Sequence[int], most: int) -> bool:
    return all(1 <= number <= most for number in numbers)
