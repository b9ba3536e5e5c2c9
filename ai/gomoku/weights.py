"""The fitted tables, one file for each rule. `training/gomoku` fits them to the engine's games.

Each table is by side, as that side sees the board: its own view in the first half of the lanes.
Where a rule treats the sides alike, one serves both.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.gomoku.lanes import WIDE
from ai.gomoku.layout import Memory
from ai.gomoku.shapes import CODE_MASK, CODES, PROMISE

Weights = Mapping[str, NDArray[Any]]  # by the name of their field in the memory

SHIPPED = Path(__file__).with_name("fitted")

_VIEWS_AXIS = {
    **dict.fromkeys(("code_weights", "crossing_weights", "threat_weights"), -1),
    **dict.fromkeys(("board_head", "line_head"), -2),
}


@cache
def shipped(rule: str) -> Weights:
    return read(SHIPPED / f"{rule}.npz")


def read(path: Path) -> Weights:
    with np.load(path) as stored:
        return dict(stored)


def for_both_sides(name: str, table: NDArray[Any]) -> NDArray[Any]:
    """As the memory holds it: for each side, with black's view first."""
    black, white = table[0], table[-1]
    if name in _VIEWS_AXIS:
        white = np.roll(white, WIDE // 2, _VIEWS_AXIS[name])
    return np.stack([black, white])


def install(memory: Memory, weights: Weights) -> None:
    for name, table in weights.items():
        memory[name] = for_both_sides(name, table)
    allowed = memory["code_table"][:, (CODES << 4 * np.arange(4)).sum(1)] & CODE_MASK
    memory["code_weights"][..., WIDE - 1] = PROMISE[CODES].sum(1)[allowed]
