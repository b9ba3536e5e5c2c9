"""The formation paper's way to score a point: the sum of its four shapes, from a table."""

from ai.gomoku.position import Board
from rules.cells import Cell
from rules.gomoku.lines import Colour

# By shape, from dead to five; a foul scores nothing.
_POINTS = (0, 1, 2, 10, 40, 50, 60, 100, 120, 800, 1000, 1200, 10_000, 100_000, 0)


def attack_score(board: Board, cell: Cell, colour: Colour) -> int:
    """The point's defence score is the other colour's attack score."""
    if board.is_forbidden(cell, colour):
        return 0
    return sum(_POINTS[shape] for shape in board.line_shapes(cell, colour))
