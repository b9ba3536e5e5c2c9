"""Gradient descent over the engine's tables.

Most inputs are rare, so a row's change is a part of its own, held near zero, plus parts that it
shares with rows like it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from ai.gomoku.layout import MEMORY
from ai.gomoku.shapes import CODES, ranks
from ai.gomoku.weights import Weights, for_both_sides

# From some games and the tables: their mean loss. It adds its gradient to the last argument.
Loss = Callable[[np.ndarray, tuple[np.ndarray, ...], tuple[np.ndarray, ...]], float]

_GAMES_A_STEP = 96
_HELD_OUT = 0.03
_WARMING_STEPS = 50


def code_traits() -> np.ndarray:
    """For each code: how often it has each shape and each pair of shapes, and its rank."""
    shapes = np.eye(14)[CODES].sum(1)
    pairs = sum(np.eye(196)[14 * CODES[:, a] + CODES[:, b]] for a, b in combinations(range(4), 2))
    return np.hstack([shapes, pairs[:, pairs.any(0)] / 2, np.eye(14)[ranks(CODES)]], dtype="f4")


class _Adam:
    def __init__(self, shape: tuple[int, ...], rate: float, decay: float) -> None:
        self.value, self._mean, self._square = np.zeros((3, *shape), "f4")
        self._rate, self._decay = rate, decay

    def step(self, gradient: np.ndarray, pace: float) -> None:
        gradient = gradient + self._decay * self.value
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        self.value -= self._rate * pace * self._mean / np.sqrt(self._square + 1e-12)


class Table:
    """One of the engine's tables while it is fitted, as a change to where it started."""

    def __init__(
        self,
        name: str,
        start: Weights,
        unit: float,
        rate: float,
        decay: float,
        traits: np.ndarray | None = None,
        freedom: np.ndarray | float = 1.0,
    ) -> None:
        """unit: what the engine stores for 1. freedom: how fast each entry may move, or 0."""
        self.name, self._unit, self._traits, self._freedom = name, unit, traits, freedom
        self._start = start[name].astype("f4") / unit
        self._own = _Adam(self._start.shape, rate, decay)
        if traits is not None:
            *sides, _, lanes = self._start.shape
            self._shared = _Adam((*sides, traits.shape[1], lanes), rate, decay / 30)

    def stored(self) -> np.ndarray:
        change = self._own.value
        if self._traits is not None:
            change = change + self._traits @ self._shared.value
        table, kind = (self._start + change * self._freedom) * self._unit, MEMORY[self.name].base
        return (np.rint(table) if kind == np.int16 else table).astype(kind)

    def in_use(self) -> np.ndarray:
        """Rounded as the engine will have it, so that the fit allows for that."""
        return for_both_sides(self.name, self.stored() / np.float32(self._unit))

    def step(self, gradient: np.ndarray, pace: float) -> None:
        gradient = for_both_sides(self.name, gradient)  # turning white's view twice undoes it
        if len(self._start) == 1:
            gradient = gradient.sum(0, keepdims=True)
        gradient = gradient * self._freedom
        self._own.step(gradient, pace)
        if self._traits is not None:
            self._shared.step(self._traits.T @ gradient, pace)


def _batches(games: list[np.ndarray], epochs: int, seed: int) -> Iterator[tuple[np.ndarray, float]]:
    """Shuffled games, each batch with a pace that warms up and then falls to nothing."""
    chance, count = np.random.default_rng(seed), max(len(games) // _GAMES_A_STEP, 1)
    for epoch in range(epochs):
        for index, batch in enumerate(np.array_split(chance.permutation(len(games)), count)):
            step = epoch * count + index
            pace = min(1, (step + 1) / _WARMING_STEPS) * (1 - step / (epochs * count))
            yield np.concatenate([games[game] for game in batch], dtype=games[0].dtype), pace


def descend(
    tables: Sequence[Table], loss: Loss, moves: np.ndarray, epochs: int, seed: int
) -> tuple[Mapping[str, np.ndarray], float]:
    """The fitted tables, and their loss on the last games, which are held out."""

    def tried(batch: np.ndarray) -> tuple[float, tuple[np.ndarray, ...]]:
        values = tuple(table.in_use() for table in tables)
        gradients = tuple(map(np.zeros_like, values))
        return loss(batch, values, gradients), gradients

    games = np.split(moves, np.flatnonzero(moves["height"] == 0)[1:])
    trained = int(len(games) * (1 - _HELD_OUT))
    for batch, pace in _batches(games[:trained], epochs, seed):
        for table, gradient in zip(tables, tried(batch)[1], strict=True):
            table.step(gradient, pace)
    held_out, _ = tried(np.concatenate(games[trained:]))
    return {table.name: table.stored() for table in tables}, held_out
