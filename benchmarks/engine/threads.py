"""Several threads against one, with the same time for a move. Each thread needs an idle core.

python -m benchmarks.engine.threads OPENINGS.txt
"""

import argparse
from pathlib import Path

from ai.gomoku.engine import Engine
from ai.gomoku.position import Limits
from ai.gomoku.stones import stones_of
from ai.search.arena import Arena
from ai.search.problem import Problem
from benchmarks.engine.peers import read_openings
from rules.gomoku.game import GOMOKU


def player(threads: int, seconds: float):
    engine = Engine("freestyle", 15, 15, threads=threads)

    def choose(state, seed):
        engine.set_up(stones_of(state))
        return [str(engine.think(state.to_move, Limits(seconds)).move)]

    return choose


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=6, help="of every opening, with each colour")
    parser.add_argument("--seconds", type=float, default=0.025)
    args = parser.parse_args()

    players = {"several": player(args.threads, args.seconds), "one": player(1, args.seconds)}
    starts = [
        GOMOKU.apply_all(GOMOKU.start({}, None), opening.split()).state
        for opening in read_openings(args.openings)
    ]
    score = Arena(Problem(GOMOKU), players).match("several", "one", starts * args.rounds)
    print(f"{args.threads} threads against one: {score}")


if __name__ == "__main__":
    main()
