"""Black's forbidden points in renju.

A *four* becomes exactly five with one more stone. A *straight four* is four in a row that does so
at either end. A *three* becomes a straight four with one more stone that black may play.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from rules.cells import Cell
from rules.gomoku.lines import (
    DIRECTIONS,
    Colour,
    Direction,
    Stones,
    along,
    is_on_board,
    run_through,
)

Foul = Literal["overline", "double_four", "double_three"]


def foul_at(stones: Stones, size: int, point: Cell) -> Foul | None:
    """What black would commit by playing on the empty `point`."""
    return _TrialBoard(stones, size).foul_at(point)


def forbidden_points(stones: Stones, size: int) -> list[Cell]:
    board = _TrialBoard(stones, size)
    points = (Cell(file, rank) for file in range(size) for rank in range(size))
    return [point for point in points if point not in stones and board.foul_at(point)]


class _TrialBoard:
    """A copy of the position, on which black stones are tried and taken off again."""

    def __init__(self, stones: Stones, size: int) -> None:
        self._stones: dict[Cell, Colour] = dict(stones)
        self._size = size

    def foul_at(self, point: Cell) -> Foul | None:
        # Every shape needs two more black stones within reach, which most lines lack.
        lines = [line for line in DIRECTIONS if self._black_nearby(point, line) >= 2]
        with self._trying(point):
            lengths = [len(run_through(self._stones, point, line)) for line in lines]
            if 5 in lengths:
                return None
            if any(length > 5 for length in lengths):
                return "overline"
            fours = {line: self._count_fours(point, line) for line in lines}
            if sum(fours.values()) >= 2:
                return "double_four"
            rest = [line for line in lines if not fours[line]]
            if len(rest) >= 2 and sum(self._has_three(point, line) for line in rest) >= 2:
                return "double_three"
        return None

    def _count_fours(self, point: Cell, line: Direction) -> int:
        # Both ends of a straight four complete the same four stones, so it counts once.
        fours = set()
        for gap in self._gaps(point, line):
            run = self._run_with(gap, line)
            if len(run) == 5:
                fours.add(frozenset(run) - {gap})
        return len(fours)

    def _has_three(self, point: Cell, line: Direction) -> bool:
        return any(
            self._makes_straight_four(gap, line)
            and all(len(self._run_with(gap, crossing)) != 5 for crossing in DIRECTIONS)
            and self.foul_at(gap) is None
            for gap in self._gaps(point, line)
        )

    def _makes_straight_four(self, gap: Cell, line: Direction) -> bool:
        with self._trying(gap):
            if len(run_through(self._stones, gap, line)) != 4:
                return False
            return [len(self._run_with(end, line)) for end in self._gaps(gap, line)] == [5, 5]

    def _gaps(self, point: Cell, line: Direction) -> list[Cell]:
        """The empty points at the ends of the run through `point`."""
        run = run_through(self._stones, point, line)
        ends = along(run[0], line, -1), along(run[-1], line, 1)
        return [end for end in ends if is_on_board(end, self._size) and end not in self._stones]

    def _run_with(self, gap: Cell, line: Direction) -> list[Cell]:
        with self._trying(gap):
            return run_through(self._stones, gap, line)

    def _black_nearby(self, point: Cell, line: Direction) -> int:
        return sum(self._stones.get(along(point, line, steps)) == "black" for steps in range(-4, 5))

    @contextmanager
    def _trying(self, point: Cell) -> Iterator[None]:
        self._stones[point] = "black"
        yield
        del self._stones[point]
