"""A quick guess at a position's equity, from a few things that players count.

The weights are fitted to the computer's own games by `benchmarks/halfgammon_strength.py --fit`.
"""

import math
from operator import mul

from rules.halfgammon.variants import OFF, Side, Variant

MOST_EQUITY = 2.0
# By whether it is a race: a constant, then the mover's features, then the other side's.
WEIGHTS: dict[bool, tuple[float, ...]] = {
    False: (
        0.145,
        *(-0.205, -0.285, -0.729, 0.001, 0.02, -0.001, -0.029, 0.119, -0.045, 0.143),
        *(0.141, 0.277, 0.912, -0.019, -0.039, 0.009, 0.25, -0.036, 0.055, -0.191),
    ),
    True: (
        0.471,
        *(-0.349, -0.359, -0.502, -0.003, 0.0, 0.0, 0.0, 0.0, -0.085, 0.0),
        *(0.171, 0.41, 0.338, 0.107, 0.0, 0.0, 0.0, 0.0, 0.422, 0.0),
    ),
}


def estimate(variant: Variant, mover: Side, other: Side) -> float:
    """To the mover, before the throw."""
    weights = WEIGHTS[variant.is_race(mover, other)]
    return MOST_EQUITY * math.tanh(sum(map(mul, weights, features(variant, mover, other))))


def features(variant: Variant, mover: Side, other: Side) -> tuple[float, ...]:
    # A lead counts for less in a long game, as luck's spread grows with the root of its length.
    spread = math.sqrt(variant.faces * (sum(mover) + sum(other)))
    return 1.0, *_of_side(variant, mover, other, spread), *_of_side(variant, other, mover, spread)


def _of_side(variant: Variant, side: Side, against: Side, spread: float) -> tuple[float, ...]:
    home, bar, faces = variant.home, variant.bar, variant.faces
    hitters = {bar - point for point in against if point != OFF}
    last_hitter = bar - against[0]
    pips_outside = home_points = blocks = furthest_back = 0
    exposure = 0.0
    for point in set(side):
        count = side.count(point)
        if point > home:
            pips_outside += count * (point - home)
            furthest_back += count * (point >= bar - home)
        if not last_hitter < point < bar:
            continue
        if count == 1:
            is_direct = not hitters.isdisjoint(range(point - faces, point))
            exposure += (1 if is_direct else 0.3) * (bar - point + faces) / bar
        elif point <= home:
            home_points += 1
        else:
            blocks += 1
    return (
        sum(side) / spread,
        pips_outside / spread,
        (len(side) - side.count(OFF)) / spread,
        side[-1] != OFF,
        home_points,
        blocks,
        exposure,
        side.count(bar),
        furthest_back,
        home_points * against.count(bar),
    )
