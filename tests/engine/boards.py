"""Positions for the engine's tests."""

import random

from ai.gomoku.engine import Engine
from ai.gomoku.stones import stones_of
from rules.cells import Cell
from rules.gomoku.game import GOMOKU


def laid(black, white, to_move="black", **options):
    start = {"black": black.split(), "white": white.split(), "to_move": to_move}
    return GOMOKU.start(options, start)


def played(moves, **options):
    return GOMOKU.apply_all(GOMOKU.start(options, None), moves.split()).state


def engine_at(position):
    engine = Engine(position.options.rule, position.options.size, position.options.size)
    engine.set_up(stones_of(position))
    return engine


def crowded(seed, rule, size=9, black=0.3, white=0.12):
    chance, stones = random.Random(seed), {"black": [], "white": []}
    for cell in (str(Cell(file, rank)) for file in range(size) for rank in range(size)):
        if (roll := chance.random()) < black + white:
            stones["black" if roll < black else "white"].append(cell)
    return GOMOKU.start({"rule": rule, "size": size}, stones | {"to_move": "black"})


def after(position, move):
    return GOMOKU.apply(position, str(move)).state


BY_THREATS = played("h8 a1 i9 a15 i7 o1")
