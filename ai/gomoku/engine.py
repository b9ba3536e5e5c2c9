"""Choosing a move: iterative deepening round the compiled search.

Further threads search the same position, and help only through the table that all share.
"""

import math
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import product

from ai.gomoku import moves
from ai.gomoku.layout import CALM, DECIDED, MOST_TABLE_ENTRIES, SCORE_UNIT, WIN
from ai.gomoku.margins import Margins
from ai.gomoku.position import Board, Limits, cell_of
from ai.gomoku.search import search
from ai.gomoku.second_look import look_again
from ai.gomoku.shapes import FIVE
from ai.gomoku.weights import Weights
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, Colour, other

_WINDOW = 30
_FORCED_DEPTH = 6
_ENTRY_BYTES = 8
_FEW_STONES = 8  # until then, points in line with no stone are tried too
_SURE_AFTER = 3  # depths for which a win or a loss must stand
_SHARED_WITH_HELPERS = (
    *("table_address", "table_mask", "age"),
    *("lean", "noise", "salt", "stop", "nodes", "node_limit"),
)


@dataclass(frozen=True)
class Thought:
    line: tuple[Cell, ...]  # the move, then the play expected
    score: int
    depth: int = 0
    nodes: int = 0

    @property
    def move(self) -> Cell:
        return self.line[0]

    @property
    def is_decided(self) -> bool:
        return abs(self.score) > DECIDED

    @property
    def chance(self) -> float:
        """The mover's expected result against an equal player, from 0 to 1."""
        if self.is_decided:
            return float(self.score > 0)
        return 1 / (1 + math.exp(-self.score / SCORE_UNIT))


class Engine(Board):
    def __init__(
        self, rule: str, files: int, ranks: int, tuned: Weights | None = None, threads: int = 1
    ) -> None:
        """threads: for a search that only the clock ends. Any other uses one, and is repeatable."""
        super().__init__(rule, files, ranks, tuned)
        self.memory["table_mask"] = MOST_TABLE_ENTRIES - 1
        self.memory["table_address"] = self.memory["table"].ctypes.data
        self._helpers = [Engine(rule, files, ranks, tuned) for _ in range(threads - 1)]
        self.set_margins(Margins())

    def set_margins(self, margins: Margins) -> None:
        for engine, name in product((self, *self._helpers), margins._fields):
            engine.memory[name] = getattr(margins, name)

    def limit_table(self, most_bytes: int) -> None:
        entries = min(max(most_bytes // _ENTRY_BYTES, 1024), MOST_TABLE_ENTRIES)
        self.memory["table_mask"] = (1 << entries.bit_length() - 1) - 1

    def forget(self) -> None:
        """Drop what earlier searches have learnt."""
        if self.memory["age"]:  # a table that was never used takes no memory yet
            self.memory["table"][: self.memory["table_mask"] + 1] = 0
        for engine in (self, *self._helpers):
            engine.memory["history"] = engine.memory["killers"] = 0

    def set_style(
        self, colour: Colour = "black", aggression: float = 1, noise: int = 0, seed: int = 0
    ) -> None:
        """`colour` weighs its own shapes `aggression` times the other's (K1/K2).

        Every evaluation errs by up to `noise`, in a way that `seed` fixes.
        """
        lean = (aggression - 1) / (aggression + 1)
        self.memory["lean"] = (lean, -lean) if colour == "black" else (-lean, lean)
        self.memory["noise"], self.memory["salt"] = noise, random.Random(seed).getrandbits(63)

    def think(self, colour: Colour, limits: Limits, among: Sequence[Cell] = ()) -> Thought:
        """The best move found, of those `among` if any are given. The board must not be full."""
        if fives := [cell for cell in self.cells_with(FIVE, colour) if not among or cell in among]:
            return Thought((fives[0],), WIN - 1)
        roots = self._rated(colour, among) if among else self._roots(colour)
        self.memory["age"] += 1
        thought = Thought((cell_of(max(roots) & moves.POINT_MASK),), 0)
        if self.is_forbidden(thought.move, colour):
            return Thought(thought.line, 1 - WIN)
        is_forced = len(roots) == 1 and limits.seconds is not None  # so spare the clock
        deepest = min(limits.depth, _FORCED_DEPTH) if is_forced else limits.depth
        task = COLOURS.index(colour), roots, deepest, thought
        with self.limited(limits):
            if self._helpers and limits.is_by_clock and not is_forced:
                return self._iterate_together(*task)
            return self._iterate(*task)

    def _iterate(self, side: int, roots: list[int], deepest: int, thought: Thought) -> Thought:
        self.memory["moves"][0, : len(roots)], self.memory["root_count"] = roots, len(roots)
        self.memory["history"] //= 2
        decided_for = 0
        for depth in range(1, deepest + 1):
            thought = self._deepen(side, depth, thought)
            decided_for = decided_for + 1 if thought.is_decided else 0
            if self.was_stopped or decided_for >= _SURE_AFTER:
                break
        return replace(thought, nodes=self.nodes)

    def _iterate_together(
        self, side: int, roots: list[int], deepest: int, guess: Thought
    ) -> Thought:
        for helper in self._helpers:
            helper.set_up(self.stones)
            for field in _SHARED_WITH_HELPERS:
                helper.memory[field] = self.memory[field]
        task = side, roots, deepest, guess
        with ThreadPoolExecutor(len(self._helpers)) as pool:
            helping = [pool.submit(helper._iterate, *task) for helper in self._helpers]
            try:
                thoughts = [self._iterate(*task)]
            finally:
                for helper in self._helpers:
                    helper.memory["stop"] = 1
        thoughts += (help_given.result() for help_given in helping)
        best = max(thoughts, key=lambda one: (max(one.score, DECIDED), one.depth))
        return replace(best, nodes=sum(one.nodes for one in thoughts))

    def _deepen(self, side: int, depth: int, last: Thought) -> Thought:
        """Search in a window round the last score, widening it until the score falls inside."""
        memory = self.memory
        margin = WIN * 2 if depth < 4 or last.is_decided else _WINDOW
        alpha, beta = max(last.score - margin, -WIN), min(last.score + margin, WIN)
        while True:
            score = search(memory, side, alpha, beta, float(depth), 0, False)
            if line := self.best_line():
                found = int(memory["root_score"])
                # Cut short, it may not have reached the move that mends a fallen score.
                found = max(found, last.score) if self.was_stopped and depth > 1 else found
                last = Thought(tuple(line), found, depth)
            if self.was_stopped or alpha < score < beta:
                return last
            margin = WIN * 2 if abs(score) > DECIDED else margin * 2
            if score <= alpha:
                alpha = max(score - margin, -WIN)
            else:
                beta = min(score + margin, WIN)

    def likely_moves(self, colour: Colour) -> list[Cell]:
        """The moves worth a search, the likeliest first. They are legal, if any move is."""
        roots = sorted(self._roots(colour), reverse=True)
        return [cell_of(move & moves.POINT_MASK) for move in roots]

    def _roots(self, colour: Colour) -> list[int]:
        side, theirs = COLOURS.index(colour), self.threats(other(colour))
        if theirs & FIVE:
            roots = self._rated(colour, self.cells_with(FIVE, other(colour)))
        else:
            danger = moves.mark_moves(self.memory, side, theirs)
            if danger == CALM and len(self.stones) < _FEW_STONES:
                self._mark(self._cells_near_play())
            roots = self._listed(side, danger)
            if not roots:  # lost or drawn, but a move must still be made
                moves.mark_moves(self.memory, side, 0)
                roots = self._listed(side, CALM)
        return self._legal(colour, roots) or self._any_moves(colour)

    def _any_moves(self, colour: Colour) -> list[int]:
        roots = self._rated(colour, self.empty_cells())
        return self._legal(colour, roots) or roots

    def _legal(self, colour: Colour, roots: list[int]) -> list[int]:
        if not self.memory["has_fouls"]:
            return roots
        return [
            move
            for move in roots
            if not self.is_forbidden(cell_of(move & moves.POINT_MASK), colour)
        ]

    def _cells_near_play(self) -> list[Cell]:
        """The empty points within two steps of a stone, or else the centre."""
        if not self.stones:
            corner = self.cells[-1]
            return [Cell((corner.file + 1) // 2, (corner.rank + 1) // 2)]
        steps = list(product(range(-2, 3), repeat=2))
        near = {cell.shifted(*step) for cell, _ in self.stones for step in steps}
        return [cell for cell in self.empty_cells() if cell in near]

    def _rated(self, colour: Colour, cells: Sequence[Cell]) -> list[int]:
        self.memory["wanted"] = 0
        self._mark(cells)
        return self._listed(COLOURS.index(colour), CALM)

    def _mark(self, cells: Sequence[Cell]) -> None:
        wanted = self.memory["wanted"][0]
        for cell in cells:
            wanted[cell.rank] |= 1 << cell.file

    def _listed(self, side: int, danger: int) -> list[int]:
        count = moves.list_moves(self.memory, side, danger, 0)
        ours, theirs = self.threats(COLOURS[side]), self.threats(COLOURS[1 - side])
        look_again(self.memory, side, danger, ours, theirs, 0, count, count)
        listed: list[int] = self.memory["moves"][0, :count].tolist()
        return listed
