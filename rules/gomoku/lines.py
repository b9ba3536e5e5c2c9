"""Runs of stones."""

from collections.abc import Mapping
from typing import Literal

from rules.cells import Cell

Colour = Literal["black", "white"]
Stones = Mapping[Cell, Colour]
Direction = tuple[int, int]

COLOURS: tuple[Colour, Colour] = ("black", "white")
DIRECTIONS: tuple[Direction, ...] = ((1, 0), (0, 1), (1, 1), (1, -1))


def other(colour: Colour) -> Colour:
    return "white" if colour == "black" else "black"


def is_on_board(point: Cell, size: int) -> bool:
    return 0 <= point.file < size and 0 <= point.rank < size


def along(point: Cell, direction: Direction, steps: int) -> Cell:
    return point.shifted(direction[0] * steps, direction[1] * steps)


def run_through(stones: Stones, point: Cell, direction: Direction) -> list[Cell]:
    """The unbroken run of one colour that holds the stone on `point`, in order."""
    colour = stones[point]
    first = last = 0
    while stones.get(along(point, direction, first - 1)) == colour:
        first -= 1
    while stones.get(along(point, direction, last + 1)) == colour:
        last += 1
    return [along(point, direction, steps) for steps in range(first, last + 1)]
