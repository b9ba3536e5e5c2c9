"""Races solved exactly, backwards from their ends: one position, or all of a variant's.

In a race neither side can hinder the other, so a side's moves are worked out once and serve
against every opponent. Sides with the same pip count cannot reach each other, and so are solved
together, on all cores.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from ai.halfgammon.kernels import Numbers, Values, solve_batch, whole_plays
from ai.halfgammon.ranking import racing_sides
from rules.errors import BadInput
from rules.halfgammon.moves import moved, steps
from rules.halfgammon.variants import OFF, Side, Variant

MOST_SIDES, MOST_PAIRS = 80_000, 80_000_000
_BATCH = 64
_PLAYS_A_SIDE = 128  # a first guess at the room that they need


@dataclass(frozen=True)
class RaceValue:
    """To the mover. win: its chance, if both play for the win alone. equity: expected points."""

    win: float
    equity: float


class _Graph:
    """Sides in order of rank, with all that they can reach among them."""

    def __init__(self, variant: Variant, sides: Sequence[Side]) -> None:
        self.sides, numbers = sides, {side: number for number, side in enumerate(sides)}
        table = np.full((len(sides), variant.faces, variant.checkers), -1, np.int32)
        table[0, :, 0] = 0
        for number, side in enumerate(sides):
            for die in range(variant.faces):
                reached = [numbers[after] for after in _after_die(variant, side, die + 1)]
                table[number, die, : len(reached)] = reached
        orders = np.zeros((len(variant.throws), 2, 4), np.int64)
        for throw, dice in enumerate(variant.throws):
            for index, order in enumerate({dice, dice[::-1]}):
                orders[throw, index, : len(dice)] = order
        room = _PLAYS_A_SIDE * len(sides)
        while not len((plays := whole_plays(table, orders, room))[0]):
            room *= 2
        self.plays = plays


def solve_race(variant: Variant, mover: Side, opponent: Side) -> RaceValue:
    """Raises `BadInput` if it is no race, or too long a one."""
    if not variant.is_race(mover, opponent):
        raise BadInput(
            "This is not a race: the rearmost checkers, on {one} and {other}, add up to more "
            "than {points}, so they have yet to pass each other.",
            one=mover[0],
            other=opponent[0],
            points=variant.points,
        )
    counts = [count_reachable(variant, side) for side in (mover, opponent)]
    if max(counts) > MOST_SIDES or counts[0] * counts[1] > MOST_PAIRS:
        raise BadInput(
            "This race is too long to solve: the sides can reach {one:,} and {other:,} "
            "arrangements. The limits are {each:,} each and {pairs:,} pairs.",
            one=counts[0],
            other=counts[1],
            each=MOST_SIDES,
            pairs=MOST_PAIRS,
        )
    own, theirs = (_Graph(variant, reachable(variant, side)) for side in (mover, opponent))

    def value(stake: Callable[[Side], int]) -> float:
        widths = [len(theirs.sides)] * len(own.sides)
        for _, values in _solved(variant, own, theirs, widths, stake, np.float64):
            last = values[-1, -1]
        return float(last)

    plain = value(lambda loser: 1)
    has_gammons = any(variant.points_lost(side) > 1 for side in (mover, opponent))
    win = min(1.0, max(0.0, (plain + 1) / 2))  # the throws' chances add up to 1 only nearly
    return RaceValue(win, value(variant.points_lost) if has_gammons else plain)


def all_races(variant: Variant) -> Iterator[tuple[Side, Values]]:
    """Each mover, and its equity against each opponent that it can race, in order of rank."""
    graph = _Graph(variant, racing_sides(variant))
    widths = [variant.sides_within(variant.furthest_rear(max(1, side[0]))) for side in graph.sides]
    for batch, values in _solved(variant, graph, graph, widths, variant.points_lost, np.float32):
        for index, number in enumerate(batch):
            yield graph.sides[number], values[1:, index]


def reachable(variant: Variant, side: Side) -> list[Side]:
    """In order of rank. Steps of one pip go wherever longer ones do."""
    found, fresh = {side}, {side}
    while fresh:
        fresh = {after for one in fresh for after in _after_die(variant, one, 1)} - found
        found |= fresh
    return sorted(found)


def count_reachable(variant: Variant, side: Side) -> int:
    """Without listing them: those with none more borne off, and those with all at home."""
    in_play = [point for point in side if point != OFF]
    at_home = [min(point, variant.home) for point in in_play]
    return _count_below(in_play, 1) + _count_below(at_home, OFF) - _count_below(at_home, 1)


def _count_below(points: Sequence[int], lowest: int) -> int:
    """The arrangements with each checker from `lowest` up to its point."""
    ways = [0] * (points[0] - lowest) + [1]  # by where the checker before stands
    for point in points:
        ways = list(accumulate(reversed(ways)))[::-1][: point - lowest + 1]
    return sum(ways)


def _after_die(variant: Variant, side: Side, die: int) -> list[Side]:
    return [moved(side, start, end) for start, end, _ in steps(variant, side, (), die)]


def _solved(
    variant: Variant,
    own: _Graph,
    theirs: _Graph,
    widths: Sequence[int],
    stake: Callable[[Side], int],
    precision: type[np.floating[Any]],
) -> Iterator[tuple[Numbers, Values]]:
    """Batches of own sides, nearest home first, and their values as `solve_batch` gives them.

    widths: how many of the opponents each own side is solved against.
    """
    rows = np.array([0, *accumulate(widths)])
    waiting = np.zeros(rows[-1], precision)
    waiting[: widths[0]] = [stake(loser) for loser in theirs.sides]
    chances = np.array(list(variant.throws.values()), precision)

    def solve(batch: Numbers) -> tuple[Numbers, Values]:
        losses = np.array([stake(own.sides[number]) for number in batch], precision)
        width, plays = widths[batch[0]], (own.plays, theirs.plays)
        return batch, solve_batch(batch, width, *plays, chances, losses, waiting, rows)

    levels: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number in range(1, len(widths)):
        levels[sum(own.sides[number])][widths[number]].append(number)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for pips in sorted(levels):
            batches = [
                np.array(alike[first : first + _BATCH])
                for alike in levels[pips].values()
                for first in range(0, len(alike), _BATCH)
            ]
            yield from pool.map(solve, batches)
