"""A round robin of the Connect6 levels, and UCT for comparison.

Run from the project's root: python -m benchmarks.connect6 [--games N] [--seconds S]
"""

import argparse
from functools import partial
from random import Random

import numpy as np

from ai.connect6.player import choose
from ai.connect6.problem import problem_of
from ai.connect6.windows import board_of
from ai.search.arena import Arena
from ai.search.elo import ratings
from ai.search.problem import Budget, Problem
from ai.search.uct import uct
from ai.thinking import Brief
from rules.connect6.game import CONNECT6
from rules.connect6.position import Position

LEVELS = {"gentle": 1, "steady": 2, "strong": 3}


def at_level(level: int, seconds: float, position: Position, seed: int) -> tuple[str, ...]:
    return choose(position, Brief(level, seed, seconds)).actions


def by_uct(seconds: float, position: Position, seed: int) -> list[str]:
    problem = problem_of(8, np.zeros(position.options.size**2))
    found = uct(problem, board_of(position), Budget(seconds / 2), Random(seed), longest_playout=12)
    return [str(found.action)]


def opening(seed: int) -> Position:
    """Black in the centre, and white's two stones at random within two points of it."""
    start = CONNECT6.start({}, None)
    near = [start.centre.shifted(x, y) for x in range(-2, 3) for y in range(-2, 3) if x or y]
    return CONNECT6.apply_all(start, map(str, [start.centre, *Random(seed).sample(near, 2)])).state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="for each pair")
    parser.add_argument("--seconds", type=float, default=0.1, help="for a turn")
    asked = parser.parse_args()
    players = {name: partial(at_level, level, asked.seconds) for name, level in LEVELS.items()}
    arena = Arena(Problem(CONNECT6), {**players, "uct": partial(by_uct, asked.seconds)})
    scores = arena.round_robin([opening(seed) for seed in range(asked.games // 2)])
    for (one, other), score in scores.items():
        print(f"{one} against {other}: {score}")
    for name, rating in ratings(scores, "gentle").items():
        print(f"{name}: Elo {rating}")


if __name__ == "__main__":
    main()
