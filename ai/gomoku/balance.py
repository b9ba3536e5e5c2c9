"""Even positions, for openings in which the other player will choose a colour."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ai.gomoku.engine import Engine
from ai.gomoku.position import Limits
from rules.cells import Cell
from rules.gomoku.lines import Colour, other

_TRIED = 16
_NEAR = 3


def scores(engine: Engine, colour: Colour, cells: Sequence[Cell], limits: Limits) -> list[int]:
    """What a stone on each of `cells` is worth to `colour`. They share the limits."""
    seconds = limits.seconds and limits.seconds / len(cells)
    share = replace(limits, seconds=seconds, nodes=max(limits.nodes // len(cells), 200))
    found = []
    for cell in cells:
        engine.place(cell, colour)
        found.append(-engine.think(other(colour), share).score)
        engine.lift()
    return found


def even_stone(
    engine: Engine, colour: Colour, allowed: Sequence[Cell], limits: Limits, chance: random.Random
) -> Cell:
    """Of some points near the play, the one that leaves least to choose between the colours."""
    anchors = [cell for cell, _ in engine.stones] or engine.likely_moves(colour)
    shuffled = chance.sample(allowed, len(allowed))
    cells = sorted(shuffled, key=lambda cell: min(map(cell.distance, anchors)) > _NEAR)[:_TRIED]
    if len(engine.stones) < 2:  # too early to tell
        return cells[0]
    return min(zip(map(abs, scores(engine, colour, cells, limits)), cells, strict=True))[1]
