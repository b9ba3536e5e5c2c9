"""A position as its *windows*: every six points in a line, with the count of each side's stones.

A window's *code* is black's count plus eight times white's. A *point* is `file * size + rank`.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.cells import Cell
from rules.connect6.position import IN_A_ROW, Position
from rules.gomoku.lines import COLOURS, DIRECTIONS, along, is_on_board

Numbers = NDArray[np.intp]

STEPS = (1, 8)  # what a stone of each side adds to a code
CODES = 64
UNSTOPPABLE = 3
_MOST_THROUGH_A_POINT = len(DIRECTIONS) * IN_A_ROW


class Grid(NamedTuple):
    names: list[str]
    points: dict[str, int]
    windows: list[list[int]]  # each one's points
    through: list[Numbers]  # each point's windows
    through_padded: Numbers  # the same as one table, filled up with a window past the last


@cache
def grid_of(size: int) -> Grid:
    cells = [Cell(file, rank) for file in range(size) for rank in range(size)]
    lines = (
        [along(cell, direction, steps) for steps in range(IN_A_ROW)]
        for cell in cells
        for direction in DIRECTIONS
    )
    windows = [
        [file * size + rank for file, rank in line] for line in lines if is_on_board(line[-1], size)
    ]
    through: list[list[int]] = [[] for _ in cells]
    for window, points in enumerate(windows):
        for point in points:
            through[point].append(window)
    padded = [own + [len(windows)] * (_MOST_THROUGH_A_POINT - len(own)) for own in through]
    names = [str(cell) for cell in cells]
    numbers = {name: point for point, name in enumerate(names)}
    return Grid(names, numbers, windows, [np.array(own) for own in through], np.array(padded))


class Board(NamedTuple):
    """side: 0 for black. stones: a bit for each point, black's and white's. tally: by code."""

    grid: Grid
    codes: Numbers
    tally: list[int]
    stones: tuple[int, int]
    side: int
    stones_left: int

    def after(self, point: int) -> "Board":
        codes, (black, white) = self.codes.copy(), self.stones
        codes[self.grid.through[point]] += STEPS[self.side]
        stones = (black, white | 1 << point) if self.side else (black | 1 << point, white)
        side = self.side ^ (self.stones_left == 1)
        return Board(self.grid, codes, _tally(codes), stones, side, 3 - self.stones_left)

    def is_empty(self, point: int) -> bool:
        return not (self.stones[0] | self.stones[1]) >> point & 1

    def gaps(self, side: int, most: int) -> list[list[int]]:
        """The empty points of each window that `most` more stones would fill, fewest first."""
        return [
            [point for point in self.grid.windows[window] if self.is_empty(point)]
            for missing in range(1, most + 1)
            if self.tally[code := (IN_A_ROW - missing) * STEPS[side]]
            for window in np.flatnonzero(self.codes == code)
        ]


def board_of(position: Position) -> Board:
    grid = grid_of(position.options.size)
    codes, stones = np.zeros(len(grid.windows) + 1, np.intp), [0, 0]
    codes[-1] = CODES - 1  # the padding is of no use to either side
    for cell, colour in position.stones.items():
        side, point = COLOURS.index(colour), grid.points[str(cell)]
        codes[grid.through[point]] += STEPS[side]
        stones[side] |= 1 << point
    mover = COLOURS.index(position.to_move)
    return Board(grid, codes, _tally(codes), (stones[0], stones[1]), mover, position.stones_left)


def _tally(codes: Numbers) -> list[int]:
    tally: list[int] = np.bincount(codes).tolist()
    return tally


def blocks(gaps: list[list[int]]) -> tuple[int, list[int]]:
    """How few stones spoil all these windows, up to UNSTOPPABLE, and the points that can serve."""
    points = sorted({point for gap in gaps for point in gap})
    for count in range(UNSTOPPABLE):
        ways = [
            way
            for way in combinations(points, count)
            if all(any(point in gap for point in way) for gap in gaps)
        ]
        if ways:
            return count, sorted({point for way in ways for point in way})
    return UNSTOPPABLE, points
