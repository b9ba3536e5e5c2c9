"""A game's stones as engines take them: in a row."""

from itertools import zip_longest

from rules.cells import Cell
from rules.gomoku.lines import COLOURS, Colour
from rules.gomoku.position import Position


def stones_of(position: Position) -> list[tuple[Cell, Colour]]:
    """In the order of play. Stones that were laid at the start take turns, as far as they can."""
    laid = sorted(set(position.stones) - set(position.moves))
    black, white = ([cell for cell in laid if position.stones[cell] == c] for c in COLOURS)
    in_turn = [cell for pair in zip_longest(black, white) for cell in pair if cell]
    return [(cell, position.stones[cell]) for cell in (*in_turn, *position.moves)]
