"""Seeded games of the engine against itself, on openings that it makes up."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from ai.gomoku.engine import Engine
from ai.gomoku.forcing import plain_win
from ai.gomoku.margins import Margins
from ai.gomoku.position import Limits, point_of
from ai.gomoku.shapes import FIVE
from ai.gomoku.weights import Weights
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, other

SIZE = 15
# One row for each stone: what was played, what the search chose, and the mover's prospects.
MOVE = np.dtype([("height", "i2"), ("played", "i2"), ("best", "i2"), ("value", "f4")])
UNSEARCHED = -1

_LONGEST = 120  # stones, after which a game is a draw
_EXPLORING = 0.12  # the share of moves that are plausible rather than best
_HINDSIGHT = 0.7  # how much of a position's value comes from later in the game
_OPENING_NODES = 600


def engine_for(rule: str, weights: Weights, nodes: int, margins: Margins | None = None) -> Engine:
    engine = Engine(rule, SIZE, SIZE, weights)
    engine.limit_table(32 * nodes)
    engine.set_margins(margins or Margins())
    return engine


def openings(engine: Engine, chance: random.Random, most_uneven: float) -> Iterator[list[Cell]]:
    """A few stones together, anywhere on the board, that leave both sides a game."""
    while True:
        centre = [chance.triangular(-1, SIZE) for _ in range(2)]
        spread = chance.uniform(1.2, 3)
        spots = (
            Cell(*(round(chance.gauss(middle, spread)) for middle in centre))
            for _ in range(chance.randint(2, 8))
        )
        cells = list(dict.fromkeys(cell for cell in spots if 0 <= min(cell) <= max(cell) < SIZE))
        engine.set_up([(cell, COLOURS[index % 2]) for index, cell in enumerate(cells)])
        thought = engine.think(COLOURS[len(cells) % 2], Limits(nodes=_OPENING_NODES))
        if len(cells) > 1 and abs(thought.chance - 0.5) < most_uneven:
            yield cells


def play(
    players: Sequence[Engine],
    opening: list[Cell],
    nodes: Sequence[int],
    exploring: random.Random | None = None,
) -> tuple[float, np.ndarray]:
    """Black's result, and the moves. `players` and `nodes` are black's, then white's."""
    rows = [(height, point_of(cell), UNSEARCHED, 0.5) for height, cell in enumerate(opening)]
    engines, result = set(players), 0.5
    for engine in engines:
        engine.forget()
        engine.set_up([(cell, COLOURS[index % 2]) for index, cell in enumerate(opening)])
    while len(rows) < _LONGEST:
        side = len(rows) % 2
        engine, colour = players[side], COLOURS[side]
        theirs = engine.threats(other(colour))
        if plain_win(engine.threats(colour), theirs):
            result = 1 - side
            break
        thought = engine.think(colour, Limits(nodes=nodes[side] // (8 if theirs & FIVE else 1)))
        move = thought.move
        if engine.is_forbidden(move, colour):
            result = side
            break
        if exploring and exploring.random() < _EXPLORING:
            likely = engine.likely_moves(colour)
            move = likely[int(exploring.expovariate(0.25)) % len(likely)]
        rows.append((len(rows), point_of(move), point_of(thought.move), thought.chance))
        for engine in engines:
            engine.place(move, colour)
    return result, np.array(rows, MOVE)


def practise(engine: Engine, games: int, nodes: int, seed: int) -> np.ndarray:
    """Games to learn from, with uneven openings and some weak moves, as a search meets them."""
    chance = random.Random(seed)
    starts = openings(engine, chance, most_uneven=0.38)
    played = (play([engine] * 2, next(starts), [nodes] * 2, chance) for _ in range(games))
    return np.concatenate([moves for _, moves in played])


def with_hindsight(moves: np.ndarray) -> np.ndarray:
    """Each value leans towards the next, where the move that was played is the one it rests on."""
    follows = (moves["played"] == moves["best"])[:-1] & (moves["height"][1:] > 0)
    values = moves["value"].tolist()
    for index in reversed(np.flatnonzero(follows).tolist()):
        if 0 < values[index] < 1:
            values[index] += _HINDSIGHT * (1 - values[index + 1] - values[index])
    seen = moves.copy()
    seen["value"] = values
    return seen
