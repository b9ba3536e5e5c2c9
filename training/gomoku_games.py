"""Seeded games of the engine against itself, and the training examples in them."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit

from ai.gomoku.board import lift, place, threats_of
from ai.gomoku.engine import Engine
from ai.gomoku.forcing import plain_win
from ai.gomoku.layout import POINTS, POLICY_SIZE
from ai.gomoku.moves import POINT_MASK, list_moves, mark_moves, policy_features
from ai.gomoku.position import Limits, point_of
from ai.gomoku.shapes import CODE_MASK, CODES, FIVE
from ai.gomoku.weights import Weights
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, other

SIZE = 15
# One row for each stone: what was played, what the search chose, and the mover's prospects.
MOVE = np.dtype([("height", "i2"), ("played", "i2"), ("best", "i2"), ("value", "f4")])
UNSEARCHED = -1
CODE_COUNT = len(CODES)

_EXPLORING = 0.12  # the share of moves that are plausible rather than best
_HINDSIGHT = 0.7  # how much of a position's value comes from later in the game
LONGEST = 110


def openings(
    engine: Engine, chance: random.Random, nodes: int, most_uneven: float
) -> Iterator[list[Cell]]:
    """A few stones together, anywhere on the board, that leave both sides a game."""
    while True:
        centre = [chance.triangular(-1, SIZE) for _ in range(2)]
        spread = chance.uniform(1.2, 3)
        spots = (
            Cell(*(round(chance.gauss(middle, spread)) for middle in centre))
            for _ in range(chance.randint(2, 9))
        )
        cells = list(dict.fromkeys(cell for cell in spots if 0 <= min(cell) <= max(cell) < SIZE))
        engine.set_up([(cell, COLOURS[index % 2]) for index, cell in enumerate(cells)])
        thought = engine.think(COLOURS[len(cells) % 2], Limits(nodes=nodes))
        if len(cells) > 1 and abs(thought.chance - 0.5) < most_uneven:
            yield cells


def play(weights: Weights, games: int, nodes: int, seed: int) -> np.ndarray:
    engine, chance = Engine("freestyle", SIZE, SIZE, weights), random.Random(seed)
    engine.limit_table(1 << 20)
    starts = openings(engine, chance, nodes // 4, most_uneven=0.38)
    return np.concatenate([_game(engine, next(starts), nodes, chance) for _ in range(games)])


def _game(engine: Engine, opening: list[Cell], nodes: int, chance: random.Random) -> np.ndarray:
    rows = [(height, point_of(cell), UNSEARCHED, 0.5) for height, cell in enumerate(opening)]
    while len(rows) < LONGEST:
        colour = COLOURS[len(rows) % 2]
        theirs = engine.threats(other(colour))
        if plain_win(engine.threats(colour), theirs):
            break
        thought = engine.think(colour, Limits(nodes=nodes // 4 if theirs & FIVE else nodes))
        move = thought.move
        if chance.random() < _EXPLORING:
            likely = engine.likely_moves(colour)
            move = likely[int(chance.expovariate(0.25)) % len(likely)]
        rows.append((len(rows), point_of(move), point_of(thought.move), thought.chance))
        engine.place(move, colour)
    game = np.array(rows, MOVE)
    value = game["value"]
    for index in range(len(game) - 2, len(opening) - 1, -1):
        if game["played"][index] == game["best"][index] and 0 < value[index] < 1:
            value[index] += _HINDSIGHT * (1 - value[index + 1] - value[index])
    return game


class Examples(NamedTuple):
    """Sparse rows, one for each position: row i runs from starts[i] to starts[i + 1]."""

    values: np.ndarray
    value_starts: np.ndarray
    inputs: np.ndarray  # our codes, their codes, our threats, their threats
    amounts: np.ndarray  # how many more of each than on the empty board
    choice_starts: np.ndarray
    choices: np.ndarray  # the policy's features of each move, the best first; none if lost


def examples(weights: Weights, moves: np.ndarray) -> Examples:
    return Examples(*_examples(Engine("freestyle", SIZE, SIZE, weights).memory, moves))


@njit
def _count_codes(memory, side, counts):
    for point in range(POINTS):
        for whose in range(2):
            shapes = memory.shapes[point] >> 16 * (side ^ whose) & 0xFFFF
            counts[whose * CODE_COUNT + (memory.code_table[0, shapes] & CODE_MASK)] += 1


@njit
def _examples(memory, moves):
    values = np.empty(len(moves), np.float32)
    value_starts = np.zeros(len(moves) + 1, np.int64)
    choice_starts = np.zeros(len(moves) + 1, np.int64)
    inputs, amounts = np.empty(250 * len(moves), np.uint16), np.empty(250 * len(moves), np.int16)
    choices = np.empty((150 * len(moves), 5), np.uint16)
    on_empty = np.zeros(2 * CODE_COUNT + 512, np.int16)
    _count_codes(memory, 0, on_empty)
    rows = entries = listed = 0
    for move in moves:
        while memory.height > move.height:
            lift(memory)
        side = move.height % 2
        ours, theirs = threats_of(memory, side), threats_of(memory, 1 - side)
        if move.best != UNSEARCHED and not theirs & FIVE:
            counts = -on_empty
            _count_codes(memory, side, counts)
            counts[2 * CODE_COUNT + ours] = counts[2 * CODE_COUNT + 256 + theirs] = 1
            for feature in range(len(counts)):
                if counts[feature]:
                    inputs[entries], amounts[entries] = feature, counts[feature]
                    entries += 1
            danger = mark_moves(memory, side, theirs)
            count, first = list_moves(memory, side, danger, 0), listed
            our_last, their_last = memory.played[move.height - 2], memory.played[move.height - 1]
            for index in range(count):
                point = memory.moves[0, index] & POINT_MASK
                slot = first if point == move.best else listed + 1
                features = policy_features(memory, side, point, our_last, their_last)
                for column, feature in enumerate(features):
                    choices[slot, column] = danger * POLICY_SIZE + feature
                listed += point != move.best
            is_lesson = listed - first == count - 1 and move.value > 0
            listed = first + count if is_lesson else first
            values[rows] = move.value
            rows += 1
            value_starts[rows], choice_starts[rows] = entries, listed
        place(memory, side, move.played)
    return (
        values[:rows],
        value_starts[: rows + 1],
        inputs[:entries],
        amounts[:entries],
        choice_starts[: rows + 1],
        choices[:listed],
    )
