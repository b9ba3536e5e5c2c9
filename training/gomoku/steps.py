"""The steps that fit the gomoku engine, one at a time. `training.gomoku_tune` runs them in order.

python -m training.gomoku.steps {play,fit,tune,test} --help
"""

import argparse
import json
import random
from itertools import islice
from pathlib import Path

import numpy as np

from ai.gomoku import weights
from ai.gomoku.margins import Margins
from rules.gomoku.position import RULES
from training.gomoku import games, margins, matches


def _margins(path: Path | None) -> Margins:
    return Margins(**json.loads(path.read_text())) if path else Margins()


def play(args: argparse.Namespace) -> None:
    """Play games to learn from."""
    engine = games.engine_for(
        args.rule, weights.read(args.weights), args.nodes, _margins(args.margins)
    )
    played = games.practise(engine, args.games, args.nodes, args.seed)
    np.save(args.out, played)


def fit(args: argparse.Namespace) -> None:
    """Fit weights to games, from nothing or from other weights."""
    from training.gomoku import policy, value

    chance = np.random.default_rng(args.seed)
    start = {**value.untrained(chance), **policy.untrained(chance)}
    if args.weights:
        start = dict(weights.read(args.weights))
    if args.rule == "renju":
        start = {name: table[[0, -1]] for name, table in start.items()}
    moves = games.with_hindsight(np.concatenate([np.load(path) for path in args.games]))
    memory = games.engine_for(args.rule, start, 0).memory
    values, value_loss = value.fit(memory, start, moves, args.epochs, args.haste, args.seed)
    epochs = max(args.epochs // 3, 1)
    choices, policy_loss = policy.fit(memory, start, moves, epochs, args.haste, args.seed)
    np.savez_compressed(args.out, **values, **choices)
    print(f"{len(moves)} moves; held-out losses {value_loss:.4f} and {policy_loss:.3f}")


def tune(args: argparse.Namespace) -> None:
    """Tune the margins. The games are kept beside them, to learn from."""
    tuned, start = weights.read(args.weights), _margins(args.margins)
    found, moves = margins.tune(args.rule, tuned, start, args.games // 2, args.nodes, args.seed)
    np.save(args.out.with_suffix(".npy"), moves)
    rounded = {name: round(value, 2) for name, value in found._asdict().items()}
    args.out.write_text(json.dumps(rounded, indent=2))


def test(args: argparse.Namespace) -> None:
    """Play new weights or margins against old, for equal time, until the result is clear."""
    versions = (args.weights, args.margins), (args.old_weights or args.weights, args.old_margins)
    engines = [
        games.engine_for(args.rule, weights.read(path), args.nodes, _margins(margins_path))
        for path, margins_path in versions
    ]
    nodes = matches.nodes_for_equal_time(engines, args.nodes, args.seed)
    starts = games.openings(engines[1], random.Random(args.seed), matches.MOST_UNEVEN)
    pairs = (matches.pair(engines, start, nodes)[0] for start in islice(starts, args.games // 2))
    gains, score, odds = matches.sequential_test(pairs, args.gain)
    verdict = {True: "Passed", False: "Failed", None: "Undecided"}[gains]
    print(f"{verdict} at log-odds {odds:.1f}, with {nodes[0]} nodes against {nodes[1]}: {score}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.gomoku.steps", description=__doc__)
    steps = parser.add_subparsers(required=True)
    for step in (play, fit, tune, test):
        options = steps.add_parser(step.__name__, help=step.__doc__)
        options.set_defaults(step=step)
        options.add_argument("--rule", choices=RULES, default="freestyle")
        options.add_argument("--seed", type=int, required=True)
        options.add_argument("--weights", type=Path, required=step is not fit)
        if step is fit:
            options.add_argument("games", type=Path, nargs="+")
            options.add_argument("--epochs", type=int, default=9)
            options.add_argument("--haste", type=float, default=1, help="scales every rate")
        else:
            options.add_argument("--games", type=int, required=True)
            options.add_argument("--nodes", type=int, required=True, help="for a move")
            options.add_argument("--margins", type=Path, help="JSON; the engine's own if not given")
        if step is test:
            options.add_argument("--old-weights", type=Path)
            options.add_argument("--old-margins", type=Path)
            options.add_argument("--gain", type=float, default=20, help="the Elo to test for")
        else:
            options.add_argument("--out", type=Path, required=True)
    args = parser.parse_args(arguments)
    args.step(args)


if __name__ == "__main__":
    main()
