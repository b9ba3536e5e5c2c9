"""The court for the compiled code: tables by *spot*, a cell's number with a margin of two."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import CELLS, FILES, Court, Team
from rules.cells import Cell

STRIDE = 16
SPOTS = (FILES + 4) * STRIDE
NOWHERE = 0  # a corner of the margin
ZONE = np.array([file * STRIDE + rank for file in (-1, 0, 1) for rank in (-1, 0, 1)])
WITHIN_TWO = np.array([file * STRIDE + rank for file in range(-2, 3) for rank in range(-2, 3)])
ANY_RANGE = 2 * FILES  # a range that takes in even the cells behind the backboard

Table = NDArray[Any]


def spot_of(cell: Cell) -> int:
    return (cell.file + 2) * STRIDE + cell.rank + 2


def cell_at(spot: int) -> Cell:
    return Cell(int(spot) // STRIDE - 2, int(spot) % STRIDE - 2)


def court_tables(court: Court, offence: Team, has_apron: bool) -> dict[str, Table]:
    """By the names of the model's fields."""
    files, ranks = np.indices((FILES + 4, STRIDE)) - 2
    last, basket = CELLS[-1], court.red_basket
    outside = np.maximum.reduce([-files, -ranks, files - last.file, ranks - last.rank])
    if offence != "red":
        files = last.file - files
    tables = {
        "on_court": outside <= 0,
        "standable": outside <= has_apron,
        "front": files >= FILES // 2,
        "behind_backboard": files > basket.file,
        "from_basket": np.maximum(abs(files - basket.file), abs(ranks - basket.rank)),
    }
    for name, cells in ("key", court.red_key), ("three", set(CELLS) - court.red_two_point):
        area = np.zeros(files.shape, np.bool_)
        area.flat[[spot_of(cell) for cell in cells]] = True
        tables[name] = area if offence == "red" else area[::-1]
    tables = {name: table.ravel() for name, table in tables.items()}
    return tables | {"in_range": _in_range(tables), "duel": _duels(tables)}


def _in_range(tables: dict[str, Table]) -> Table:
    """By stand and range, a bit for each cell of the zone that is so near the basket."""
    away = np.where(tables["behind_backboard"], ANY_RANGE, tables["from_basket"])
    is_near = (away[:, None] <= np.arange(ANY_RANGE + 1)) & tables["on_court"][:, None]
    zones = sum(np.roll(is_near, -offset, 0) << bit for bit, offset in enumerate(ZONE))
    return np.asarray(zones * tables["on_court"][:, None])


def _duels(tables: dict[str, Table]) -> Table:
    """By attacker's and defender's spot: his points from ten shots, once each has walked."""
    on_court = tables["on_court"]
    guards, is_same = np.zeros((SPOTS, SPOTS), np.int8), np.eye(SPOTS, dtype=np.bool_)
    for offset in ZONE:
        guards |= np.roll(is_same, offset, 1)
    tenths = (10 - tables["from_basket"]) * (on_court & ~tables["behind_backboard"])
    unguarded = tenths.astype(np.int8)[:, None] * (1 - guards)
    value = (2 + tables["three"]).astype(np.int8)[:, None]
    shot = np.maximum(0, _best_within(unguarded, 1, 0) - guards) * value
    held = -_best_within(np.where(is_same | ~on_court, np.int8(-30), -shot), 2, 1)
    return _best_within(held * (~is_same & on_court[:, None]), 2, 0)


def _best_within(table: Table, steps: int, axis: int) -> Table:
    for stride, _ in product((1, STRIDE), range(steps)):
        either_way = np.maximum(np.roll(table, stride, axis), np.roll(table, -stride, axis))
        table = np.maximum(table, either_way)
    return table
