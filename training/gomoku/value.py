"""Fitting the evaluation to what the search, and the rest of the game, made of each position.

A game is replayed with its sums kept up to date, as the engine keeps them. The gradient is kept in
the same way: each sum has a running total of its slope, and an input is owed the part of that total
which gathered between its coming and its going.
"""

from functools import partial

import numpy as np
from numba import njit

from ai.gomoku.board import lift, place, shapes_of, threats_of
from ai.gomoku.forcing import quick_fours
from ai.gomoku.inputs import CODE_SHIFT, CROSSING_BITS, CROSSINGS, FIELD_BITS, FIELD_MASK, GRADES
from ai.gomoku.lanes import (
    NARROW,
    SQUARE_SCALE,
    WIDE,
    narrow,
    put,
    rectified,
    total,
    where_positive,
    wide,
    zeros_like,
)
from ai.gomoku.layout import BOARD_UNIT, LINE_UNIT, MOST_LINES, NOWHERE, SCORE_UNIT, Memory
from ai.gomoku.selection import QUICK_FOURS
from ai.gomoku.shapes import CODES, FIVE, ranks
from ai.gomoku.weights import Weights
from training.gomoku.descent import Table, code_traits, descend
from training.gomoku.games import UNSEARCHED

_CODES, _CROSSINGS = len(CODES), len(CROSSINGS)
_BOARD = MOST_LINES  # the whole board's row, after the lines'
_POOLED = 0.075  # brings the lines' squares near to the board's sums in size
_POOLED_UNIT = LINE_UNIT**2 / SQUARE_SCALE / _POOLED
_USED = np.tile(np.arange(WIDE // 2) < WIDE // 2 - 1, 2).astype("f4")  # but for promise's lane
_TYPICAL_BATCH = 2000  # positions


def _crossing_traits() -> np.ndarray:
    along, second, best = GRADES[CROSSINGS].T
    pairs = np.eye(49)[7 * along + best], np.eye(49)[7 * best + second]
    return np.hstack([*np.eye(14)[CROSSINGS.T], *pairs], dtype="f4")


def _threat_traits() -> np.ndarray:
    bits = np.arange(256)[:, None] >> np.arange(8) & 1
    at_least = np.maximum.accumulate(bits[:, ::-1], 1)
    return np.kron(np.eye(2), np.hstack([bits, at_least, np.ones((256, 1))])).astype("f4")


def _freedoms() -> tuple[np.ndarray, np.ndarray]:
    """Of the codes and the crossings. A hundred points share each of the dullest codes."""
    codes = np.where(ranks(CODES) < 2, 0.25, 1).astype("f4")[:, None] * _USED
    return codes, (np.arange(_CROSSINGS) > 0).astype("f4")[:, None]


def untrained(chance: np.random.Generator) -> Weights:
    codes, crossings = (
        traits @ chance.normal(0, spread, (1, traits.shape[1], WIDE)) * freedom
        for traits, spread, freedom in zip(
            (code_traits(), _crossing_traits()), (0.004, 0.04), _freedoms(), strict=True
        )
    )
    board_head, line_head = chance.normal(0, 0.125, (2, 1, WIDE, NARROW))
    return {
        "code_weights": codes * BOARD_UNIT,
        "crossing_weights": crossings * LINE_UNIT,
        "threat_weights": np.zeros((1, 512, WIDE)),
        "threat_biases": np.full((1, 512, NARROW), 0.1),
        "board_head": board_head * _USED[:, None] / BOARD_UNIT,
        "line_head": line_head / _POOLED_UNIT,
        "output_weights": np.resize([0.4, -0.4], (1, NARROW)) * SCORE_UNIT,
    }


def fit(
    memory: Memory, start: Weights, moves: np.ndarray, epochs: int, haste: float, seed: int
) -> tuple[Weights, float]:
    """The evaluation's weights, and their cross-entropy. `haste` scales every rate."""
    rate, decay, threats = 0.012 * haste, 5e-5, _threat_traits()
    codes, crossings = _freedoms()
    tables = (
        Table("code_weights", start, BOARD_UNIT, rate / 4, 10 * decay, code_traits(), codes),
        Table("crossing_weights", start, LINE_UNIT, rate, decay, _crossing_traits(), crossings),
        Table("threat_weights", start, BOARD_UNIT, rate, 4 * decay, threats, _USED),
        Table("threat_biases", start, 1, rate, 4 * decay, threats),
        Table("board_head", start, 1 / BOARD_UNIT, rate, decay / 3, freedom=_USED[:, None]),
        Table("line_head", start, 1 / _POOLED_UNIT, rate, decay / 3),
        Table("output_weights", start, SCORE_UNIT, rate / 2, decay / 3),
    )
    return descend(tables, partial(_loss, memory), moves, epochs, seed)


@njit(inline="always")
def _add(array, row, lanes):
    put(array, row, wide(array, row) + lanes)


@njit(inline="always")
def _exchange(sums, slopes, row, weights, gradient, old, new):
    _add(sums, row, wide(weights, new) - wide(weights, old))
    _add(gradient, old, wide(slopes, row))
    put(gradient, new, wide(gradient, new) - wide(slopes, row))


@njit(_nrt=False)
def _follow(memory, is_lifted, sums, slopes, tables, gradients):
    """Take in the last stone, or let it go."""
    height = memory.height - 1
    for index in range(memory.change_counts[height]):
        point = memory.changes[height, index, 0]
        for side in range(2):
            old = memory.point_inputs[shapes_of(memory.changes[height, index, 1 + is_lifted], side)]
            new = memory.point_inputs[shapes_of(memory.changes[height, index, 2 - is_lifted], side)]
            if old == new:
                continue
            going, coming = side * _CODES + (old >> CODE_SHIFT), side * _CODES + (new >> CODE_SHIFT)
            _exchange(sums, slopes, _BOARD, tables[0], gradients[0], going, coming)
            for direction in range(4 if (old ^ new) & CROSSING_BITS else 0):
                going = side * _CROSSINGS + (old >> FIELD_BITS * direction & FIELD_MASK)
                coming = side * _CROSSINGS + (new >> FIELD_BITS * direction & FIELD_MASK)
                line = memory.lines_through[point, direction]
                _exchange(sums, slopes, line, tables[1], gradients[1], going, coming)


@njit(_nrt=False)
def _learn(memory, side, ours, theirs, value, sums, slopes, tables, gradients):
    """One position's loss. Its slopes go to `slopes`, and to the later tables' gradients."""
    _, _, threat_weights, threat_biases, board_head, line_head, outputs = tables
    rows, hidden = (512 * side + ours, 512 * side + 256 + theirs), memory.hidden
    board = wide(sums, _BOARD) + wide(threat_weights, rows[0]) + wide(threat_weights, rows[1])
    lines = zeros_like(board)
    for line in range(memory.line_count):
        lines += rectified(wide(sums, line)) * wide(sums, line)
    put(hidden, 0, rectified(board))
    put(hidden, 1, lines * _POOLED)
    last = narrow(threat_biases, rows[0]) + narrow(threat_biases, rows[1])
    for lane in range(WIDE):
        row = side * WIDE + lane
        last += (
            narrow(board_head, row) * hidden[lane] + narrow(line_head, row) * hidden[WIDE + lane]
        )
    odds = min(max(total(rectified(last) * narrow(outputs, side)), -15.0), 15.0)
    predicted = 1 / (1 + np.exp(-odds))

    error = (predicted - value) / _TYPICAL_BATCH
    put(gradients[6], side, narrow(gradients[6], side) + rectified(last) * error)
    slope = where_positive(narrow(outputs, side) * error, last)
    for lane in range(WIDE):
        row = side * WIDE + lane
        put(gradients[4], row, narrow(gradients[4], row) + slope * hidden[lane])
        put(gradients[5], row, narrow(gradients[5], row) + slope * hidden[WIDE + lane])
        hidden[lane] = total(narrow(board_head, row) * slope)
        hidden[WIDE + lane] = total(narrow(line_head, row) * slope)
    board_slope, line_slope = (
        where_positive(wide(hidden, 0), board),
        wide(hidden, 1) * (2 * _POOLED),
    )
    for row in rows:
        _add(gradients[2], row, board_slope)
        put(gradients[3], row, narrow(gradients[3], row) + slope)
    _add(slopes, _BOARD, board_slope)
    for line in range(memory.line_count):
        _add(slopes, line, rectified(wide(sums, line)) * line_slope)
    return -value * np.log(predicted) - (1 - value) * np.log1p(-predicted)


@njit
def _loss(memory, moves, tables, gradients):
    sums, slopes = np.zeros((2, MOST_LINES + 1, WIDE), np.float32)
    loss, count = 0.0, 0
    for index, move in enumerate(moves):
        side = move.height % 2
        ours, theirs = threats_of(memory, side), threats_of(memory, 1 - side)
        # The search sees a four, or a quick win by fours, for itself.
        if (
            move.best != UNSEARCHED
            and not theirs & FIVE
            and not (move.value == 1 and quick_fours(memory, side, NOWHERE, NOWHERE, QUICK_FOURS))
        ):
            loss += _learn(memory, side, ours, theirs, move.value, sums, slopes, tables, gradients)
            count += 1
        place(memory, side, move.played)
        _follow(memory, False, sums, slopes, tables, gradients)
        if index + 1 == len(moves) or moves[index + 1].height == 0:
            while memory.height:
                _follow(memory, True, sums, slopes, tables, gradients)
                lift(memory)
            sums[:] = slopes[:] = 0
    return loss / count
