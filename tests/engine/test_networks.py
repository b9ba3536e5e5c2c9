"""The compiled networks, against the same sums done plainly and against the board's symmetry."""

import random
from itertools import chain, product

import numpy as np
import pytest

from ai.gomoku import inputs, layout
from ai.gomoku.engine import Engine
from ai.gomoku.evaluation import MOST, evaluate
from ai.gomoku.lanes import SQUARE_SCALE
from ai.gomoku.moves import POINT_BITS, POINT_MASK
from ai.gomoku.position import Limits, cell_of
from ai.gomoku.shapes import FIVE, THREE, UNSTOPPABLE
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, other
from rules.gomoku.position import RULES
from tests.engine.boards import played


def valued(engine, colour):
    threats = engine.threats(colour), engine.threats(other(colour))
    return evaluate(engine.memory, COLOURS.index(colour), *threats)


def valued_plainly(engine, empty_shapes, colour):
    """From the whole board at once, in numbers that cannot overflow."""
    memory, mover = engine.memory, COLOURS.index(colour)
    rows = [engine.threats(colour), 256 + engine.threats(other(colour))]
    board = memory["threat_weights"][mover, rows].sum(0, int)
    lines = np.zeros((layout.MOST_LINES, len(board)), int)
    for side in range(2):
        now, at_first = (
            inputs.point_inputs()[shapes >> 16 * side & 0xFFFF]
            for shapes in (memory["shapes"], empty_shapes)
        )
        board += memory["code_weights"][side, now >> inputs.CODE_SHIFT].sum(0, int)
        board -= memory["code_weights"][side, at_first >> inputs.CODE_SHIFT].sum(0, int)
        for direction in range(4):
            crossings = now >> inputs.FIELD_BITS * direction & inputs.FIELD_MASK
            weights = memory["crossing_weights"][side, crossings]
            np.add.at(lines, memory["lines_through"][:, direction], weights)
    squares = np.minimum((np.maximum(lines[:-1], 0) ** 2 // SQUARE_SCALE).sum(0), 2**15 - 1)
    last = memory["threat_biases"][mover, rows].sum(0)
    last += (
        np.maximum(board, 0) @ memory["board_head"][mover] + squares @ memory["line_head"][mover]
    )
    return np.clip(np.maximum(last, 0) @ memory["output_weights"][mover], -MOST, MOST)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [9, 15, 20])
def test_the_sums_kept_stone_by_stone_are_those_of_the_whole_board(rule, size):
    engine, chance, scores = Engine(rule, size, size), random.Random(size), set()
    empty_shapes = engine.memory["shapes"].copy()
    while len(engine.stones) < 0.8 * size**2:
        colour = COLOURS[len(engine.stones) % 2]
        threats = engine.threats("black") | engine.threats("white")
        if len(engine.stones) % 5 == 0 and not threats & FIVE:
            scores.add(score := valued(engine, colour))
            assert score == pytest.approx(valued_plainly(engine, empty_shapes, colour), abs=1.5)
            engine.think(colour, Limits(nodes=30))  # which lays and lifts stones of its own
        blocks = engine.cells_with(FIVE | UNSTOPPABLE, other(colour))
        quiet = (
            cell
            for cell in chance.sample(engine.cells, size**2)
            if engine.threat(cell, colour) < THREE
        )
        taken = dict(engine.stones)
        engine.place(next(cell for cell in chain(blocks, quiet) if cell not in taken), colour)
    assert len(scores) > 5


@pytest.mark.parametrize("rule", RULES)
def test_a_turned_board_has_the_same_value_and_the_same_moves(rule):
    engine, seen = Engine(rule, 15, 15), []
    moves = played("c4 d5 e4 d4 d6 f3 c7 e5 b5").moves
    for is_turned, across, down in product((False, True), repeat=3):

        def moved(cell, is_turned=is_turned, across=across, down=down):
            file, rank = cell[::-1] if is_turned else cell
            return Cell(14 - file if across else file, 14 - rank if down else rank)

        engine.set_up([(moved(cell), COLOURS[index % 2]) for index, cell in enumerate(moves)])
        back = {moved(cell): cell for cell in engine.cells}
        first = engine.likely_moves("white")[0]
        listed = engine.memory["moves"][0, :3].tolist()
        merits = {back[cell_of(move & POINT_MASK)]: move >> POINT_BITS for move in listed}
        seen.append((valued(engine, "white"), back[first], merits))
    assert seen == seen[:1] * 8


@pytest.mark.parametrize("rule", RULES)
def test_only_renju_values_the_colours_differently(rule):
    engine, scores = Engine(rule, 15, 15), []
    for colours in (COLOURS, COLOURS[::-1]):
        moves = played("h8 h9 i9 g7 j8 f9").moves
        engine.set_up([(cell, colours[index % 2]) for index, cell in enumerate(moves)])
        scores.append(valued(engine, colours[0]))
    assert scores[0] < scores[1] - 20 if rule == "renju" else abs(scores[0] - scores[1]) <= 1
