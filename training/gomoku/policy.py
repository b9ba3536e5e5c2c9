"""Fitting the policy, and its second look, to the moves that the search chose."""

from functools import partial

import numpy as np
from numba import njit

from ai.gomoku import layout
from ai.gomoku.board import lift, place, threats_of
from ai.gomoku.lanes import NARROW, narrow, put, rectified, total, where_positive, zeros_like
from ai.gomoku.layout import LOOK_SIZE, LOOK_UNIT, MOST_STONES, POLICY_SIZE, POLICY_UNIT, Memory
from ai.gomoku.moves import POINT_MASK, list_moves, mark_moves, policy_features
from ai.gomoku.second_look import MOST_DOUBT, list_inputs
from ai.gomoku.shapes import CODES, FIVE
from ai.gomoku.weights import Weights
from training.gomoku.descent import Table, code_traits, descend
from training.gomoku.games import UNSEARCHED

_LOOKS = 16
_TYPICAL_BATCH = 2000  # positions


def untrained(chance: np.random.Generator) -> Weights:
    return {
        "policy": np.zeros((1, 3, POLICY_SIZE)),
        "look_weights": chance.normal(0, 0.03, (1, LOOK_SIZE, NARROW)) * LOOK_UNIT,
        "look_outputs": np.resize([0.3, -0.3], (1, 3, NARROW)) * POLICY_UNIT / LOOK_UNIT,
    }


class _Policy(Table):
    """Its entries lie along its last axis, and each side's codes share their traits."""

    def __init__(self, start: Weights, rate: float) -> None:
        codes = code_traits()
        pairs = np.hstack([np.eye(16).repeat(16, 0), np.tile(np.eye(16), (16, 1))])
        traits = np.zeros((POLICY_SIZE, 2 * codes.shape[1] + 3 * pairs.shape[1]), "f4")
        traits[: 2 * len(CODES), : 2 * codes.shape[1]] = np.kron(np.eye(2), codes)
        traits[2 * len(CODES) :, 2 * codes.shape[1] :] = np.kron(np.eye(3), pairs)
        turned = {"policy": start["policy"].swapaxes(1, 2)}
        super().__init__("policy", turned, POLICY_UNIT, rate, 1e-4, traits)

    def stored(self) -> np.ndarray:
        return np.ascontiguousarray(super().stored().swapaxes(1, 2))

    def step(self, gradient: np.ndarray, pace: float) -> None:
        super().step(gradient.swapaxes(1, 2), pace)


def fit(
    memory: Memory, start: Weights, moves: np.ndarray, epochs: int, haste: float, seed: int
) -> tuple[Weights, float]:
    """The policy's weights, and their cross-entropy after the second look."""
    tables = (
        _Policy(start, 0.015 * haste),
        Table("look_weights", start, LOOK_UNIT, 0.012 * haste, 3e-5),
        Table("look_outputs", start, POLICY_UNIT / LOOK_UNIT, 0.006 * haste, 1e-5),
    )
    return descend(tables, partial(_loss, memory), moves, epochs, seed)


@njit(fastmath=True)
def _softmax_slopes(merits, best, slopes):
    """The loss of choosing by `merits`, whose slopes it writes."""
    highest, whole = merits.max(), np.float32(0)
    for move in range(len(merits)):
        slopes[move] = np.exp(merits[move] - highest)
        whole += slopes[move]
    for move in range(len(merits)):
        slopes[move] = (slopes[move] / whole - (move == best)) / _TYPICAL_BATCH
    return np.log(whole) + highest - merits[best]


@njit
def _first_look(memory, side, count, best, merits, slopes, policy, gradient):
    lasts = memory.played[memory.height - 2], memory.played[memory.height - 1]
    for move in range(count):
        a, b, c, d, e = policy_features(memory, side, memory.moves[0, move] & POINT_MASK, *lasts)
        merits[move] = policy[a] + policy[b] + policy[c] + policy[d] + policy[e]
    _softmax_slopes(merits[:count], best, slopes)
    for move in range(count):
        for feature in policy_features(memory, side, memory.moves[0, move] & POINT_MASK, *lasts):
            gradient[feature] += slopes[move]


@njit
def _loss(memory, moves, tables, gradients):
    (policy, weights, outputs), loss, lessons = tables, 0.0, 0
    merits, slopes = np.empty((2, MOST_STONES), np.float32)
    inputs = np.empty((_LOOKS, layout.MOST_LOOK_INPUTS), np.int64)
    looked, counts = np.empty((2, _LOOKS), np.int64)
    hidden = np.empty((_LOOKS, NARROW), np.float32)
    for move in moves:
        while memory.height > move.height:
            lift(memory)
        side, best = move.height % 2, -1
        ours, theirs = threats_of(memory, side), threats_of(memory, 1 - side)
        if move.best != UNSEARCHED and move.value > 0 and not theirs & FIVE:
            danger = mark_moves(memory, side, theirs)
            count = list_moves(memory, side, danger, 0)
            for index in range(count):
                best = index if memory.moves[0, index] & POINT_MASK == move.best else best
        if best >= 0:
            first_tables = policy[side, danger], gradients[0][side, danger]
            _first_look(memory, side, count, best, merits, slopes, *first_tables)
            least, looks = merits[:count].max() - MOST_DOUBT / POLICY_UNIT, 0
            if count > _LOOKS:
                least = max(least, np.partition(merits[:count], count - _LOOKS)[count - _LOOKS])
            output_row = 3 * side + danger
            for index in range(count):
                if merits[index] >= least and looks < _LOOKS:
                    point = memory.moves[0, index] & POINT_MASK
                    counts[looks] = list_inputs(memory, side, point, ours, theirs)
                    sums = zeros_like(narrow(weights, 0))
                    for each in range(counts[looks]):
                        inputs[looks, each] = side * LOOK_SIZE + memory.look_inputs[each]
                        sums += narrow(weights, inputs[looks, each])
                    put(hidden, looks, rectified(sums))
                    merits[index] += total(rectified(sums) * narrow(outputs, output_row))
                    looked[looks] = index
                    looks += 1
            loss += _softmax_slopes(merits[:count], best, slopes)
            lessons += 1
            for look in range(looks):
                error, sums = slopes[looked[look]], narrow(hidden, look)
                put(gradients[2], output_row, narrow(gradients[2], output_row) + sums * error)
                slope = where_positive(narrow(outputs, output_row) * error, sums)
                for each in range(counts[look]):
                    row = inputs[look, each]
                    put(gradients[1], row, narrow(gradients[1], row) + slope)
        place(memory, side, move.played)
    while memory.height:
        lift(memory)
    return loss / lessons
