"""Who wins. A position is *safe* to leave if whoever is to move then loses against best play."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import xor

from rules.nim.position import FIGURES, Options, Stones, in_order, in_rows
from rules.nim.takes import runs, takes


def rows_are_safe(rows: Sequence[int], misere: bool) -> bool:
    """Bouton's rule. Misère differs only once no row has more than one stone."""
    is_even = reduce(xor, rows, 0) == 0
    return not is_even if misere and max(rows, default=0) <= 1 else is_even


def winning_rows(rows: Sequence[int], misere: bool) -> list[list[int]]:
    """Each safe position that one take leaves. It needs no search, so rows may be any size."""
    total = reduce(xor, rows, 0)
    trials = (
        [*rows[:index], left, *rows[index + 1 :]]
        for index, row in enumerate(rows)
        for left in sorted({row ^ total, 0, 1})
        if left < row
    )
    return [trial for trial in trials if rows_are_safe(trial, misere)]


def pile_is_safe(pile: int, most: int, misere: bool) -> bool:
    return pile % (most + 1) == misere


def winning_piles(pile: int, most: int, misere: bool) -> list[int]:
    take = (pile - misere) % (most + 1)
    return [pile - take] if 0 < take <= pile else []


def pieces_of(stones: Stones) -> list[int]:
    """The length of each unbroken piece of a row. In line erasing each is worth a row of Nim."""
    lengths: list[int] = []
    for stone in in_order(stones):
        if stone.shifted(-1, 0) in stones:
            lengths[-1] += 1
        else:
            lengths.append(1)
    return lengths


@cache
def safe_figures(variant: str, misere: bool) -> bytes:
    """Whether each set of the square's or the triangle's stones is safe, by its bit mask.

    A set comes after all that a take can leave of it, so one that none has marked is safe.
    """
    whole = in_rows(FIGURES[variant])
    masks = {_mask(variant, run) for run in runs(variant, whole)}
    is_safe = bytearray([True]) * 2 ** len(whole)
    is_safe[0] = not misere
    for left, is_left_safe in enumerate(is_safe):
        for mask in masks if is_left_safe else ():
            if not left & mask:
                is_safe[left | mask] = False
    return bytes(is_safe)


def _mask(variant: str, stones: Stones) -> int:
    return sum(1 << sum(FIGURES[variant][: stone.rank]) + stone.file for stone in stones)


def is_safe(options: Options, stones: Stones) -> bool:
    variant, misere = options.variant, options.misere
    if variant == "pile":
        return pile_is_safe(len(stones), options.most, misere)
    if variant in FIGURES:
        return bool(safe_figures(variant, misere)[_mask(variant, stones)])
    return rows_are_safe(pieces_of(stones), misere)


def winning_takes(options: Options, stones: Stones) -> list[Stones]:
    return [take for take in takes(options, stones) if is_safe(options, stones - take)]
