"""A position in the engine's memory, and the wins that can be proved from it."""

import mmap
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from ai.gomoku import board, forcing, inputs, layout, shapes, weights
from ai.gomoku.layout import BLOCKED, POINTS, ROW
from ai.gomoku.weights import Weights
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, Colour

Stone = tuple[Cell, Colour | None]  # None blocks the point for both sides

_NO_LIMIT = 1 << 62
_SHORTENING_NODES = 50_000
_POLL_SECONDS = 0.02
_SIDES = {"black": layout.BLACK, "white": layout.WHITE, None: BLOCKED}


@dataclass(frozen=True)
class Limits:
    """Thinking ends at whichever comes first. Nodes and depth give the same answer every time."""

    seconds: float | None = None
    nodes: int = _NO_LIMIT
    depth: int = 60
    should_stop: Callable[[], bool] | None = None

    @property
    def is_by_clock(self) -> bool:
        return self.seconds is not None and self.nodes == _NO_LIMIT


def point_of(cell: Cell) -> int:
    return cell.rank * ROW + cell.file


@cache
def cell_of(point: int) -> Cell:
    return Cell(int(point) % ROW, int(point) // ROW)


class Board:
    """A board of one rule and size. One thread at a time may use it."""

    def __init__(self, rule: str, files: int, ranks: int, tuned: Weights | None = None) -> None:
        # Mapped memory is aligned, and costs nothing until it is touched.
        pages = mmap.mmap(-1, layout.MEMORY.itemsize, access=mmap.ACCESS_COPY)
        self.memory = np.frombuffer(pages, layout.MEMORY)[0]
        self.cells = [Cell(*place) for place in product(range(files), range(ranks))]
        self.stones: list[Stone] = []
        self._load_rule(rule)
        self._draw_lines(ranks)
        self._lay_inputs(files, ranks)
        weights.install(self.memory, tuned or weights.shipped(rule))

    def _load_rule(self, rule: str) -> None:
        memory = self.memory
        memory["has_fouls"] = rule == "renju"
        # Freestyle need not look at the fifth neighbour.
        memory["window_mask"] = 0x3FFFC if rule == "freestyle" else 0xFFFFF
        memory["reach_mask"] = 0x055154 if rule == "freestyle" else 0x155155
        memory["line_table"] = shapes.line_table(rule)
        for side in (layout.BLACK, layout.WHITE):
            tables = shapes.point_tables(has_fouls=rule == "renju" and side == layout.BLACK)
            memory["code_table"][side], memory["threat_table"][side] = tables
        memory["stone_keys"] = np.random.default_rng(0).integers(-(2**63), 2**63, (3, POINTS))

    def _draw_lines(self, ranks: int) -> None:
        memory, lines = self.memory, self.memory["lines"]
        memory["rows"], lines[:] = ranks, -1
        places = [
            (point, direction, *board.locate(point, direction))
            for point, direction in product(map(point_of, self.cells), range(4))
        ]
        for _, direction, index, start in places:
            lines[direction, index] &= ~(3 << start + 10)
        for point, direction, index, start in places:
            window, old = int(lines[direction, index]) >> start, int(memory["shapes"][point])
            memory["shapes"][point] = board.reshaped(memory, old, direction, window)
        memory["nearness"] = 15
        for files, rows in product(range(-4, 5), repeat=2):
            near, far = sorted((abs(files), abs(rows)))
            memory["nearness"][POINTS + rows * ROW + files] = far * (far + 1) // 2 + near
            memory["is_in_line"][POINTS + rows * ROW + files] = near in (0, far)

    def _lay_inputs(self, files: int, ranks: int) -> None:
        memory = self.memory
        memory["point_inputs"], memory["runs"] = inputs.point_inputs(), inputs.runs()
        memory["links"], memory["lines_through"] = inputs.LINK_OF_CROSSING, layout.MOST_LINES - 1
        lines = defaultdict(list)
        for cell in self.cells:
            point = point_of(cell)
            steps = (min(at, end - 1 - at, 5) for at, end in zip(cell, (files, ranks), strict=True))
            near, far = sorted(steps)
            memory["edges"][point] = 6 * near + far
            for direction in range(4):
                lines[direction, board.locate(point, direction)[0]].append(point)
        for (direction, _), points in lines.items():
            if len(points) >= 5:
                memory["lines_through"][points, direction] = memory["line_count"]
                memory["line_count"] += 1

    def set_up(self, stones: Sequence[Stone]) -> None:
        """Lay exactly these stones, which must be on different points of the board."""
        while self.stones != list(stones[: len(self.stones)]):
            self.lift()
        for stone in stones[len(self.stones) :]:
            self.place(*stone)

    def place(self, cell: Cell, colour: Colour | None) -> None:
        board.place(self.memory, _SIDES[colour], point_of(cell))
        self.stones.append((cell, colour))

    def lift(self) -> None:
        board.lift(self.memory)
        self.stones.pop()

    def empty_cells(self) -> list[Cell]:
        taken = {cell for cell, _ in self.stones}
        return [cell for cell in self.cells if cell not in taken]

    def is_forbidden(self, cell: Cell, colour: Colour) -> bool:
        may_foul = bool(self.memory["has_fouls"])  # asked first, since a compiled call is dear
        return may_foul and board.is_forbidden(self.memory, _SIDES[colour], point_of(cell))

    def threat(self, cell: Cell, colour: Colour) -> int:
        """What a stone there would threaten: one of the bits in `shapes`, or 0."""
        return int(self.memory["threats"][_SIDES[colour], point_of(cell)])

    def threats(self, colour: Colour) -> int:
        return int(np.bitwise_or.reduce(self.memory["threats"][_SIDES[colour]]))

    def cells_with(self, threats: int, colour: Colour) -> list[Cell]:
        points = np.flatnonzero(self.memory["threats"][_SIDES[colour]] & threats)
        return [cell_of(point) for point in points.tolist()]

    def line_shapes(self, cell: Cell, colour: Colour) -> list[int]:
        packed = int(self.memory["shapes"][point_of(cell)]) >> 16 * _SIDES[colour]
        return [packed >> 4 * direction & 15 for direction in range(4)]

    def win_by_fours(self, colour: Colour, limits: Limits) -> list[Cell] | None:
        """A win by continuous fours, with the forced replies: the shortest that is soon found.

        It ends on the five, or on the forbidden point where black would have to block.
        """
        with self.limited(limits):
            line = self._proof(colour, forcing.BY_FOURS, layout.MOST_PLIES // 2)
            if line is None:
                return None
            self.memory["node_limit"] = min(limits.nodes, self.nodes + _SHORTENING_NODES)
            fours = len(line) // 2 - 1
            while fours > 0 and (found := self._proof(colour, forcing.BY_FOURS, fours)):
                line = min(line, found, key=len)
                fours = min(fours, len(line) // 2) - 1
        return line

    def win_by_threats(self, colour: Colour, limits: Limits) -> list[Cell] | None:
        """A win by fours and open threes against every defence. The line shows the longest."""
        with self.limited(limits):
            for threats in range(1, limits.depth + 1):
                line = self._proof(colour, forcing.BY_THREATS, threats)
                if line or self.was_stopped:
                    return line
        return None

    def _proof(self, colour: Colour, kinds: int, threats: int) -> list[Cell] | None:
        is_won = forcing.prove(self.memory, COLOURS.index(colour), kinds, threats, 0)
        return self.best_line() if is_won else None

    @property
    def was_stopped(self) -> bool:
        """Whether a limit cut the last search short."""
        return bool(self.memory["stop"])

    @property
    def nodes(self) -> int:
        """How many positions the last search visited."""
        return int(self.memory["nodes"])

    def best_line(self) -> list[Cell]:
        length = self.memory["line_lengths"][0]
        return [cell_of(point) for point in self.memory["best_lines"][0, :length].tolist()]

    @contextmanager
    def limited(self, limits: Limits) -> Iterator[None]:
        """Compiled code cannot read a clock, so a thread watches it and raises the stop flag."""
        self.memory["stop"], self.memory["nodes"], self.memory["node_limit"] = 0, 0, limits.nodes
        if limits.seconds is None and limits.should_stop is None:
            yield
            return
        end = time.monotonic() + (_NO_LIMIT if limits.seconds is None else limits.seconds)
        done = threading.Event()

        def watch() -> None:
            while not done.wait(min(_POLL_SECONDS, end - time.monotonic())):
                if time.monotonic() >= end or (limits.should_stop and limits.should_stop()):
                    self.memory["stop"] = 1
                    return

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
