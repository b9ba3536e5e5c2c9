"""Fitting the evaluation and the move policy to examples.

Most codes are rare, so each one's weights are a part of its own, held near zero, plus parts that
it shares with codes like it.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numba import njit

from ai.gomoku import layout
from ai.gomoku.layout import LANE_UNIT, LANES, POLICY_SIZE, POLICY_UNIT, SCORE_UNIT
from ai.gomoku.shapes import CODES, PROMISE, ranks
from ai.gomoku.weights import Weights
from training.gomoku_games import CODE_COUNT, Examples

_HIDDEN = LANES - 1
_BATCH = 1024
_HELD_OUT = 0.04


def untuned() -> Weights:
    """Where tuning begins: each shape is worth its promise, and the mover's a little more."""
    promise = PROMISE[CODES].sum(1)
    codes = np.zeros((CODE_COUNT, 2 * LANES))
    codes[:, 0], codes[:, LANES] = 5 * promise, -4 * promise
    threats = np.zeros((2, 256, LANES))
    threats[0, :, 0] = 8 * LANE_UNIT
    output = np.zeros(LANES)
    output[0] = LANE_UNIT / 4
    policy = np.zeros((3, POLICY_SIZE))
    policy[:, : 2 * CODE_COUNT] = np.log1p([*promise, *promise]) * 2 * POLICY_UNIT
    return _rounded(
        code_weights=codes,
        threat_weights=threats,
        output_weights=output,
        output_bias=np.array(-2 * LANE_UNIT),
        policy=policy,
    )


def _rounded(**tables: np.ndarray) -> Weights:
    return {name: np.round(table).astype(np.int16) for name, table in tables.items()}


def _code_traits() -> np.ndarray:
    """For each code: how often it has each shape and each pair of shapes, and its rank."""
    shapes = np.eye(14)[CODES].sum(1)
    pairs = sum(np.eye(196)[14 * CODES[:, a] + CODES[:, b]] for a, b in combinations(range(4), 2))
    return np.hstack([shapes, pairs[:, pairs.any(0)] / 2, np.eye(14)[ranks(CODES)]], dtype="f4")


class _Tuned:
    """An array under Adam, with weight decay."""

    def __init__(self, value: np.ndarray, rate: float, decay: float = 0.0) -> None:
        self.value, self._rate, self._decay = value.astype("f4"), rate, decay
        self._mean, self._square = np.zeros_like(self.value), np.zeros_like(self.value)

    def step(self, gradient: np.ndarray, pace: float) -> None:
        gradient = gradient + self._decay * self.value
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        self.value -= self._rate * pace * self._mean / np.sqrt(self._square + 1e-12)


class _Shared:
    """A table whose rows are their own part plus the parts of their traits."""

    def __init__(self, traits: np.ndarray, start: np.ndarray, rate: float, decay: float) -> None:
        self._traits, self._shared = traits, _Tuned(start, rate, decay / 30)
        self._own = _Tuned(np.zeros((len(traits), start.shape[1])), rate, decay)

    def table(self) -> np.ndarray:
        return self._own.value + self._traits @ self._shared.value

    def step(self, gradient: np.ndarray, pace: float) -> None:
        self._own.step(gradient, pace)
        self._shared.step(self._traits.T @ gradient, pace)


def _batches(rows: int, epochs: int, seed: int) -> Iterator[tuple[np.ndarray, float]]:
    """Shuffled rows, each batch with a pace that warms up and then falls to nothing."""
    chance, batches = np.random.default_rng(seed), max(rows // _BATCH, 1)
    for epoch in range(epochs):
        for index, batch in enumerate(np.array_split(chance.permutation(rows), batches)):
            step = epoch * batches + index
            yield batch, min(1, (step + 1) / 100) * (1 - step / (epochs * batches))


def fit_value(data: Examples, epochs: int, seed: int) -> tuple[Weights, float]:
    """The evaluation's weights, and their cross-entropy on the last games, which are held out."""
    rate, decay = 1e-3, 3e-3
    chance, traits = np.random.default_rng(seed), _code_traits()
    bits = (np.arange(256)[:, None] >> np.arange(8) & 1).astype("f4")
    at_least = np.maximum.accumulate(bits[:, ::-1], 1)
    codes = _Shared(traits, chance.normal(0, 0.004, (traits.shape[1], 2 * _HIDDEN)), rate, decay)
    threats = _Shared(
        np.hstack([bits, at_least]), np.zeros((16, 2 * _HIDDEN)), 4 * rate, decay / 10
    )
    output = _Tuned(np.resize([0.3, -0.3], _HIDDEN), 2 * rate, decay / 30)
    bias = _Tuned(np.zeros(1), 4 * rate)
    sparse = data.value_starts, data.inputs, data.amounts

    def forward(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        table = np.vstack([*np.hsplit(codes.table(), 2), *np.hsplit(threats.table(), 2)])
        hidden = np.maximum(_gather(*sparse, rows, table), 0)
        return hidden, 1 / (1 + np.exp(-np.clip(hidden @ output.value + bias.value, -15, 15)))

    trained = int(len(data.values) * (1 - _HELD_OUT))
    for rows, pace in _batches(trained, epochs, seed):
        hidden, predicted = forward(rows)
        error = (predicted - data.values[rows]) / len(rows)
        back = _scatter(*sparse, rows, np.outer(error, output.value) * (hidden > 0))
        codes.step(np.hstack(np.vsplit(back[: 2 * CODE_COUNT], 2)), pace)
        threats.step(np.hstack(np.vsplit(back[2 * CODE_COUNT :], 2)), pace)
        output.step(error @ hidden, pace)
        bias.step(error.sum(keepdims=True), pace)

    truth, (_, predicted) = data.values[trained:], forward(np.arange(trained, len(data.values)))
    loss = -np.mean(truth * np.log(predicted) + (1 - truth) * np.log1p(-predicted))

    def lanes(table: np.ndarray) -> np.ndarray:
        return np.pad(table.reshape(-1, 2, _HIDDEN), ((0, 0), (0, 0), (0, 1))) * LANE_UNIT

    weights = _rounded(
        code_weights=lanes(codes.table()).reshape(CODE_COUNT, -1),
        threat_weights=lanes(threats.table()).swapaxes(0, 1),
        output_weights=np.append(output.value, 0) * SCORE_UNIT,
        output_bias=bias.value[0] * SCORE_UNIT,
    )
    return weights, float(loss)


def fit_policy(data: Examples, epochs: int, seed: int) -> tuple[Weights, float]:
    """The policy, and its cross-entropy on the games held out."""
    traits = _code_traits()
    codes = _Shared(traits, np.zeros((traits.shape[1], 6)), 0.02, 2e-4)
    pairs = np.hstack([np.eye(16).repeat(16, 0), np.tile(np.eye(16), (16, 1))], dtype="f4")
    others = _Shared(pairs, np.zeros((32, 9)), 0.02, 1e-4)

    def policy() -> np.ndarray:
        return np.hstack([part.table().T.reshape(3, -1) for part in (codes, others)]).ravel()

    trained = int(len(data.values) * (1 - _HELD_OUT))
    for rows, pace in _batches(trained, epochs, seed):
        gradient = _choose(data.choice_starts, data.choices, rows, policy())[1].reshape(3, -1)
        codes.step(gradient[:, : layout.RANK_PAIRS].reshape(6, -1).T, pace)
        others.step(gradient[:, layout.RANK_PAIRS :].reshape(9, -1).T, pace)
    held_out = np.arange(trained, len(data.values))
    loss, _ = _choose(data.choice_starts, data.choices, held_out, policy())
    return _rounded(policy=policy() * POLICY_UNIT), loss


@njit(fastmath=True)
def _gather(starts, inputs, amounts, rows, table):
    sums = np.zeros((len(rows), _HIDDEN), np.float32)
    for index, row in enumerate(rows):
        for entry in range(starts[row], starts[row + 1]):
            feature, amount = inputs[entry], np.float32(amounts[entry])
            for lane in range(_HIDDEN):
                sums[index, lane] += amount * table[feature, lane]
    return sums


@njit(fastmath=True)
def _scatter(starts, inputs, amounts, rows, errors):
    gradient = np.zeros((2 * CODE_COUNT + 512, _HIDDEN), np.float32)
    for index, row in enumerate(rows):
        for entry in range(starts[row], starts[row + 1]):
            feature, amount = inputs[entry], np.float32(amounts[entry])
            for lane in range(_HIDDEN):
                gradient[feature, lane] += amount * errors[index, lane]
    return gradient


@njit(fastmath=True)
def _choose(starts, choices, rows, policy):
    """The softmax loss of each row's first move, and its gradient."""
    gradient, odds = np.zeros_like(policy), np.empty(layout.MOST_STONES, np.float32)
    loss, lessons = 0.0, 0
    for row in rows:
        first, count, total = starts[row], starts[row + 1] - starts[row], 0.0
        for move in range(count):
            merit = np.float32(0)
            for column in range(5):
                merit += policy[choices[first + move, column]]
            odds[move] = np.exp(merit)
            total += odds[move]
        for move in range(count):
            error = (odds[move] / total - (move == 0)) / len(rows)
            for column in range(5):
                gradient[choices[first + move, column]] += error
        if count:
            loss -= np.log(odds[0] / total)
            lessons += 1
    return loss / max(lessons, 1), gradient
