"""How well the half-gammon player plays, in points a game. With --fit, new weights for it.

python -m benchmarks.halfgammon_strength [--games N] [--variant mini] [--fit]
"""

import argparse
import math
import random
import statistics
import time

import numpy as np

from ai.halfgammon import estimate
from ai.halfgammon.player import Search, choose
from ai.halfgammon.table import build_table, open_table
from ai.search.problem import Budget
from ai.thinking import Brief
from rules.halfgammon.game import HALF_GAMMON, spell
from rules.halfgammon.moves import Sides, plays
from rules.halfgammon.variants import HALF, OFF, dice_of

_FITTING_ROUNDS, _EXPLORING = 3, 0.1


def at_random(state, seed):
    choices = list(plays(state.variant, state.sides, state.dice).values())
    return [spell(state.variant, step) for step in random.Random(seed).choice(choices)]


def at_level(level):
    return lambda state, seed: choose(state, Brief(level, seed, seconds=math.inf)).actions


def black_points(variant, players, seed, seconds):
    dice, state = random.Random(seed), HALF_GAMMON.start({"variant": variant}, None)
    while not state.outcome:
        if due := HALF_GAMMON.draw_due(state):
            actions = [f"draw {dice.randint(1, due.sides)}"]
        else:
            player, began = players[state.mover == "white"], time.process_time()
            actions = player(state, dice.getrandbits(31))
            seconds.setdefault(player, []).append(time.process_time() - began)
        state = HALF_GAMMON.apply_all(state, actions).state
    return state.points_won * (1 if state.outcome.winner == "black" else -1)


def compare(variant, games):
    """Each run of dice is played from both sides, which takes out much of the luck."""
    players = {"strong": at_level(2), "gentle": at_level(1), "random": at_random}
    for one, other in (("gentle", "random"), ("strong", "gentle")):
        pair, seconds = (players[one], players[other]), {}
        means = [
            black_points(variant, pair, seed, seconds) / 2
            - black_points(variant, pair[::-1], seed, seconds) / 2
            for seed in range(games // 2)
        ]
        error, own = 1.96 * statistics.stdev(means) / len(means) ** 0.5, seconds[pair[0]]
        print(
            f"{one} against {other}: {statistics.fmean(means):+.2f} ± {error:.2f} points a game;"
            f" {statistics.fmean(own):.3f} s of CPU a turn, at most {max(own):.2f}",
            flush=True,
        )


def fit(games):
    """A race is taught the table's value, and contact a blend of the values that followed it."""
    luck, search = random.Random(0), Search(HALF, open_table(HALF), Budget())
    for _ in range(_FITTING_ROUNDS):
        lessons = {False: [], True: []}
        for _ in range(games):
            _play_lessons(search, luck, lessons)
        estimate.WEIGHTS.update({kind: _fitted(kind, lessons[kind]) for kind in lessons})
    print("WEIGHTS =", estimate.WEIGHTS)


def _play_lessons(search, luck, lessons):
    sides, met = Sides(HALF.start, HALF.start), []
    while sides.other[0] != OFF:
        dice = dice_of(luck.randint(1, HALF.faces), luck.randint(1, HALF.faces))
        values = search.ranked(plays(HALF, sides, dice), 0)
        met.append((sides, max(values.values())))
        played = luck.choice(list(values)) if luck.random() < _EXPLORING else next(iter(values))
        sides = Sides(played.other, played.mover)
    later = None
    for sides, best in reversed(met):
        if is_race := HALF.is_race(*sides):
            later = -search.value(Sides(sides.other, sides.mover), 0)
        else:
            later = best if later is None else 0.4 * best - 0.6 * later
        lessons[is_race].append((estimate.features(HALF, *sides), later))


def _fitted(is_race, lessons):
    """Least squares through the tanh, by Gauss-Newton."""
    rows, wanted = (np.array(column, float) for column in zip(*lessons, strict=True))
    weights = np.zeros(rows.shape[1])
    for _ in range(20):
        squashed = np.tanh(rows @ weights)
        slopes = rows * (estimate.MOST_EQUITY * (1 - squashed**2))[:, None]
        errors = wanted - estimate.MOST_EQUITY * squashed
        weights += np.linalg.lstsq(slopes, errors)[0]
    print("race" if is_race else "contact", len(rows), f"positions, error {errors.std():.3f}")
    return tuple(round(float(weight), 3) + 0.0 for weight in weights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--variant", default="half")
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    build_table(HALF, lambda solved: None)
    if args.fit:
        fit(args.games)
    else:
        compare(args.variant, args.games)
