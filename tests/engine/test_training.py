"""What fits and tunes the engine."""

import random
from itertools import islice

import numpy as np
import pytest

from ai.gomoku import weights
from ai.gomoku.margins import Margins
from training.gomoku import games, margins, matches


def pairs_at(share, seed):
    chance = random.Random(seed)
    while True:
        yield float(chance.random() < share), float(chance.random() < share)


@pytest.mark.parametrize(("share", "gains"), [(0.5, False), (0.64, True)])
def test_the_stopping_test_errs_about_once_in_twenty(share, gains):
    verdicts = [matches.sequential_test(pairs_at(share, seed), gain=100)[0] for seed in range(100)]
    assert 90 <= verdicts.count(gains) < 100


def test_too_few_games_give_no_verdict():
    gains, score, _ = matches.sequential_test(islice(pairs_at(0.52, 0), 40), gain=10)
    assert (gains, score.games) == (None, 80)


def test_hindsight_stops_at_a_weak_move_a_proof_and_the_end_of_a_game():
    rows = [(0, 1, 1, 0.5), (1, 2, 9, 0.4), (2, 3, 3, 0.6), (3, 4, 4, 0), (4, 5, 5, 0.8)]
    moves = np.array([*rows, (0, 1, 1, 0.3)], games.MOVE)
    assert games.with_hindsight(moves)["value"] == pytest.approx([0.57, 0.4, 0.88, 0, 0.8, 0.3])


def test_a_seed_gives_the_same_games_and_the_same_margins():
    def tuned(seed):
        found, moves = margins.tune("renju", weights.shipped("renju"), Margins(), 2, 100, seed)
        return found, moves.tolist()

    assert tuned(1) == tuned(1) != tuned(2)


@pytest.mark.long
@pytest.mark.parametrize("part", ["value", "policy"])
def test_a_fit_from_nothing_learns_what_holds_in_other_games(part):
    from training.gomoku import policy, value

    engine = games.engine_for("freestyle", weights.shipped("freestyle"), 200)
    moves, module = games.practise(engine, 200, 200, 0), {"value": value, "policy": policy}[part]
    engine.set_up([])
    start = module.untrained(np.random.default_rng(0))
    before, after = (module.fit(engine.memory, start, moves, n, 1, 0)[1] for n in (0, 30))
    assert after < 0.8 * before
