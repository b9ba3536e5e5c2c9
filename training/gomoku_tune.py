"""Tunes the gomoku engine on its own games, from nothing.

    python -m training.gomoku_tune FOLDER

Each round's games and weights are kept in FOLDER, and a round that is there is not done again.
The last round's weights are copied into the package.
"""

import argparse
import random
import shutil
from pathlib import Path

import numpy as np

from ai.gomoku import weights
from ai.gomoku.engine import Engine
from ai.gomoku.forcing import plain_win
from ai.gomoku.position import Limits
from ai.gomoku.weights import Weights
from ai.search.elo import Score
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, other
from training import gomoku_fit, gomoku_games
from training.gomoku_games import LONGEST, SIZE

# Games, nodes a move, the first round whose games are learnt from, and epochs.
ROUNDS = (
    (1500, 1000, 0, 20),
    (3000, 1500, 0, 16),
    (5000, 2500, 1, 16),
)
_TRIAL_PAIRS, _TRIAL_NODES = 100, 3000


def _engine(tuned: Weights) -> Engine:
    engine = Engine("freestyle", SIZE, SIZE, tuned)
    engine.limit_table(1 << 19)
    return engine


def _game(black: Engine, white: Engine, opening: list[Cell], nodes: int) -> float:
    """Black's result."""
    stones = [(cell, COLOURS[index % 2]) for index, cell in enumerate(opening)]
    black.forget()
    white.forget()
    while len(stones) < LONGEST:
        engine, colour = (black, white)[len(stones) % 2], COLOURS[len(stones) % 2]
        engine.set_up(stones)
        if plain_win(engine.threats(colour), engine.threats(other(colour))):
            return float(colour == "black")
        thought = engine.think(colour, Limits(nodes=nodes))
        if thought.chance == 1:
            return float(colour == "black")
        stones.append((thought.move, colour))
    return 0.5


def _pair(one: Engine, another: Engine, opening: list[Cell], nodes: int) -> list[float]:
    return [_game(one, another, opening, nodes), 1 - _game(another, one, opening, nodes)]


def trial(new: Weights, old: Weights, pairs: int, nodes: int) -> Score:
    engines = _engine(new), _engine(old)
    starts = gomoku_games.openings(_engine(old), random.Random("trial"), 2000, most_uneven=0.15)
    results = [one for _ in range(pairs) for one in _pair(*engines, next(starts), nodes)]
    return Score(*map(results.count, (1, 0.5, 0)))


def _round(folder: Path, number: int, last: Weights) -> Weights:
    games, nodes, first, epochs = ROUNDS[number]
    np.save(folder / f"games{number}.npy", gomoku_games.play(last, games, nodes, number))
    moves = np.concatenate([np.load(folder / f"games{n}.npy") for n in range(first, number + 1)])
    data = gomoku_games.examples(last, moves)
    value, value_loss = gomoku_fit.fit_value(data, epochs, number)
    policy, policy_loss = gomoku_fit.fit_policy(data, epochs // 3, number)
    print(f"{len(data.values)} positions, losses {value_loss:.4f} and {policy_loss:.3f}")
    return {**value, **policy}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    last = gomoku_fit.untuned()
    for number in range(len(ROUNDS)):
        path = folder / f"weights{number}.npz"
        if not path.exists():
            new = _round(folder, number, last)
            np.savez_compressed(path, **new)
            print(f"Round {number} against the last:", trial(new, last, _TRIAL_PAIRS, _TRIAL_NODES))
        last = weights.read(path)
    shutil.copy(path, weights.SHIPPED)


if __name__ == "__main__":
    main()
