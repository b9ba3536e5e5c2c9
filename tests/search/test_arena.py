import math
import subprocess
import sys
from random import Random

import pytest

from ai.search.alpha_beta import AlphaBeta
from ai.search.arena import Arena
from ai.search.elo import Score, ratings
from ai.search.problem import Problem
from tests.search.toys import NOUGHTS, Spot, maze


def test_a_round_robin_ranks_perfect_play_over_shallow_over_random():
    problem = Problem(NOUGHTS, key=lambda board: board)
    perfect = AlphaBeta(problem)
    players = {
        "perfect": lambda board, seed: [perfect.search(board).action],
        "shallow": lambda board, seed: [AlphaBeta(problem).search(board, 2).action],
        "random": lambda board, seed: [Random(seed).choice(NOUGHTS.legal_actions(board))],
    }
    scores = Arena(problem, players).round_robin(["." * 9] * 10)
    assert [score.games for score in scores.values()] == [20, 20, 20]
    assert scores["perfect", "shallow"].losses == scores["perfect", "random"].losses == 0
    assert list(ratings(scores, "random")) == ["perfect", "shallow", "random"]


def test_the_arena_draws_fairly_and_says_who_brought_each_call():
    spots = {
        "start": Spot("o", ("die",)),
        "die": Spot("x", ("won", "won", "won", "lost"), is_draw=True),
        "won": Spot(winner="x"),
        "lost": Spot(winner="o"),
    }
    heard = []
    players = dict.fromkeys("ab", lambda at, seed: ["1"])
    arena = Arena(maze(spots), players, on_call=lambda name, call: heard.append(name))
    score = sum((arena.play("start", "a", "b", seed) for seed in range(400)), Score())
    assert score.share == pytest.approx(0.75, abs=0.06)
    assert heard == ["b", ""] * 400


def test_an_endless_game_is_a_draw():
    players = dict.fromkeys("ab", lambda at, seed: ["1"])
    arena = Arena(maze({"start": Spot("x", ("start",))}), players, longest=9)
    assert arena.match("a", "b", ["start"]) == Score(draws=2)


def test_a_score_gives_elo_and_wilsons_interval():
    assert Score(70, 10, 20).rating.elo == pytest.approx(400 * math.log10(3))
    assert Score(50, 0, 50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    sweep = Score(wins=10).rating
    assert (round(sweep.low), sweep.elo, sweep.high) == (166, math.inf, math.inf)


def test_the_error_bars_hold_the_true_ratings_19_times_in_20():
    rng, truth, held = Random(1), {"a": 0, "b": 120, "c": 300}, 0
    for _ in range(200):
        scores = {}
        for one, other in ("ab", "ac", "bc"):
            chance = 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
            wins = sum(rng.random() < chance for _ in range(60))
            scores[one, other] = Score(wins, 0, 60 - wins)
        rating = ratings(scores, "a")["c"]
        held += rating.low < truth["c"] < rating.high
    assert 182 <= held <= 198


def test_a_clean_sweep_has_a_finite_rating():
    rating = ratings({("a", "b"): Score(wins=200)}, "b")["a"]
    assert rating.elo == pytest.approx(400 * math.log10(401))


def test_the_toolkit_loads_without_numpy():
    modules = ", ".join(f"ai.search.{name}" for name in ("alpha_beta", "arena", "perft", "uct"))
    check = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
