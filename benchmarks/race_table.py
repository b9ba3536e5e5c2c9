"""The table of all half-gammon races: its build, its look-ups, and a check by plain recursion.

python -m benchmarks.race_table [--check N]
"""

import argparse
import os
import random
import resource
import tempfile
import time
from itertools import accumulate

from ai.halfgammon.ranking import racing_sides
from ai.halfgammon.table import STEPS_A_POINT, build_table, open_table, table_path
from benchmarks.plain_race import PlainSolver, counts_of
from rules.halfgammon.variants import HALF


def random_races(variant, count, luck):
    """Every race is as likely."""
    sides = racing_sides(variant)[1:]
    opponents = [variant.sides_within(variant.furthest_rear(side[0])) - 1 for side in sides]
    movers = luck.choices(range(len(sides)), cum_weights=list(accumulate(opponents)), k=count)
    return [(sides[mover], sides[luck.randrange(opponents[mover])]) for mover in movers]


def worst_difference(table, races):
    plain = PlainSolver(points=12, checkers=8, home=3, faces=3).equity
    return max(
        abs(table.equity(mover, opponent) - plain[counts_of(mover)][counts_of(opponent)])
        for mover, opponent in races
    )


def main(checked):
    began = time.perf_counter()
    build_table(HALF, lambda solved: None)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"built in {time.perf_counter() - began:.1f} s, with {megabytes:.0f} MB at most")
    began = time.perf_counter()
    table = open_table(HALF)
    size = table_path(HALF).stat().st_size
    print(f"{size:,} bytes, opened and checked in {1e3 * (time.perf_counter() - began):.0f} ms")
    races = random_races(HALF, 100_000, random.Random(1))
    began = time.perf_counter()
    for race in races:
        table.equity(*race)
    print(f"a look-up takes {1e6 * (time.perf_counter() - began) / len(races):.1f} microseconds")
    if checked:
        worst = worst_difference(table, races[:checked])
        print(
            f"{checked:,} entries differ by {worst:.6f} at most; a step is {1 / STEPS_A_POINT:.6f}"
        )
        raise SystemExit(worst > 1 / STEPS_A_POINT)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", type=int, default=0, metavar="N", help="how many entries")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CACHE_DIRECTORY"] = folder
        main(args.check)
