"""Each level against the one below it, and the gentlest against a model of a beginner.

python -m benchmarks.engine.ladder OPENINGS.txt
"""

import argparse
import random
from itertools import pairwise
from pathlib import Path

from ai.gomoku import player
from ai.gomoku.threats import Threat, threats_of
from ai.search.arena import Arena
from ai.search.problem import Problem
from ai.thinking import Brief
from benchmarks.engine.peers import read_openings
from rules.cells import parse_cell
from rules.gomoku.game import GOMOKU
from rules.gomoku.lines import DIRECTIONS, other, run_through


def beginner(state, seed):
    """Lengthens its longest run, and blocks nothing but a four."""
    colour, chance = state.to_move, random.Random(seed)
    for whose in (colour, other(colour)):
        for cell, threat in threats_of(state, whose).items():
            if threat == Threat.FIVE:
                return [str(cell)]

    def length(name):
        cell = parse_cell(name)
        stones = {**state.stones, cell: colour}
        return max(len(run_through(stones, cell, line)) for line in DIRECTIONS), chance.random()

    return [max(GOMOKU.legal_actions(state), key=length)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path)
    parser.add_argument("--count", type=int, default=24)
    parser.add_argument("--seconds", type=float, default=0.05, help="level 5's, for a move")
    args = parser.parse_args()

    def at(level):
        seconds = args.seconds if level == player.LEVELS else 60
        return lambda state, seed: player.choose(state, Brief(level, seed, seconds)).actions

    levels = {f"level {level}": at(level) for level in range(1, player.LEVELS + 1)}
    arena = Arena(Problem(GOMOKU), levels | {"beginner": beginner})
    starts = [
        GOMOKU.apply_all(GOMOKU.start({}, None), opening.split()).state
        for opening in read_openings(args.openings)[: args.count]
    ]
    for lower, upper in (("level 1", "beginner"), ("beginner", "level 2"), *pairwise(levels)):
        print(f"{upper} against {lower}:", arena.match(upper, lower, starts), flush=True)


if __name__ == "__main__":
    main()
