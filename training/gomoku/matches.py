"""Matches between two versions of the engine, and a sequential test that says when to stop."""

import math
import random
import time
from collections.abc import Iterator, Sequence
from statistics import fmean, pvariance

import numpy as np

from ai.gomoku.engine import Engine
from ai.gomoku.position import Limits
from ai.search.elo import ELO_PER_LOGIT, Score
from rules.cells import Cell
from rules.gomoku.lines import COLOURS
from training.gomoku import games

MOST_UNEVEN = 0.15  # of a match's openings

_ERROR_RATE = 0.05  # of either wrong verdict
_FEWEST_PAIRS = 30  # before that, the variance is too uncertain


def pair(
    engines: Sequence[Engine], opening: list[Cell], nodes: Sequence[int]
) -> tuple[tuple[float, float], np.ndarray]:
    """The first engine's results as black and as white, and the moves of both games."""
    as_black, first = games.play(engines, opening, nodes)
    as_white, second = games.play(engines[::-1], opening, nodes[::-1])
    return (as_black, 1 - as_white), np.concatenate([first, second])


def log_odds(shares: Sequence[float], gain: float) -> float:
    """How much likelier these pairs' shares are if one side is `gain` Elo better than if equal.

    This is the normal approximation. Taking games in pairs allows for an opening's bias.
    """
    hoped = 1 / (1 + math.exp(-gain / ELO_PER_LOGIT))
    variance = max(pvariance(shares), 1 / (16 * len(shares)))  # as if one pair had differed
    return len(shares) * (hoped - 0.5) * (fmean(shares) - (hoped + 0.5) / 2) / variance


def sequential_test(
    pairs: Iterator[tuple[float, float]], gain: float
) -> tuple[bool | None, Score, float]:
    """Wald's test: whether it gains (None if the pairs run out), the score, and the log-odds."""
    bound, results, shares, odds = math.log((1 - _ERROR_RATE) / _ERROR_RATE), [], [], 0.0
    for both in pairs:
        results += both
        shares.append(fmean(both))
        if len(shares) >= _FEWEST_PAIRS and abs(odds := log_odds(shares, gain)) > bound:
            break
    return odds > 0 if abs(odds) > bound else None, Score(*map(results.count, (1, 0.5, 0))), odds


def nodes_for_equal_time(engines: Sequence[Engine], nodes: int, seed: int) -> tuple[int, int]:
    """The nodes for each that take as long as `nodes` take the second, on the same positions."""
    starts = games.openings(engines[1], random.Random(seed), MOST_UNEVEN)
    spent, searched = [0.0, 0.0], [0, 0]
    for _ in range(8):
        _, moves = games.play([engines[1]] * 2, next(starts), [nodes // 8] * 2)
        stones = engines[1].stones[:]
        for height in moves["height"][moves["best"] != games.UNSEARCHED][:24:2]:
            for index, engine in enumerate(engines):
                engine.set_up(stones[:height])
                engine.forget()
                began = time.thread_time()
                searched[index] += engine.think(COLOURS[height % 2], Limits(nodes=nodes)).nodes
                spent[index] += time.thread_time() - began
    return round(nodes * searched[0] / spent[0] * spent[1] / searched[1]), nodes
