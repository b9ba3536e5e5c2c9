"""The formation paper's scores: a point is worth the sum of its four shapes, from a table."""

import numpy as np

from ai.gomoku.position import Board
from ai.gomoku.shapes import CODE_MASK, CODES
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, Colour

# By shape, from dead to five.
_POINTS = np.array([0, 0, 0, 4, 15, 18, 20, 50, 60, 300, 400, 450, 2500, 10_000])
_BY_CODE = _POINTS[CODES].sum(1)


def attack_score(board: Board, cell: Cell, colour: Colour) -> int:
    """The point's defence score is the other colour's attack score."""
    if board.is_forbidden(cell, colour):
        return 0
    shapes = board.line_shapes(cell, colour)
    return sum(int(_POINTS[shape]) for shape in shapes if shape < len(_POINTS))


def position_score(board: Board, aggression: float) -> int:
    """K1 times all black's attack scores, less K2 times white's. K1 + K2 is 2."""
    black, white = (
        _BY_CODE[
            board.memory["code_table"][side][board.memory["shapes"] >> 16 * side & 0xFFFF]
            & CODE_MASK
        ].sum()
        for side in range(len(COLOURS))
    )
    return round(float(2 * (aggression * black - white) / (aggression + 1)))
