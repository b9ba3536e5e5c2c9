"""The tuned tables. `training/gomoku_tune.py` fits them to the engine's own games."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ai.gomoku.layout import LANES, Memory
from ai.gomoku.shapes import CODES, PROMISE

Weights = Mapping[str, NDArray[np.int16]]  # by the name of their field in the memory

SHIPPED = Path(__file__).with_name("weights.npz")


@cache
def shipped() -> Weights:
    return read(SHIPPED)


def read(path: Path) -> Weights:
    with np.load(path) as stored:
        return dict(stored)


def install(memory: Memory, weights: Weights) -> None:
    for name, values in weights.items():
        memory[name] = values.reshape(memory[name].shape)
    memory["code_weights"][:, LANES - 1] = PROMISE[CODES].sum(1)
