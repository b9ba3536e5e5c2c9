"""What the networks see of a point, as tables. They are the same under every rule.

A *crossing* is a point as one of its lines sees it: its shape along that line, and its best two
shapes across it. Two points that can each threaten across one line are how most attacks go on.
A *link* is a coarser crossing. A *run* is what lies on one side of a point, as far as the first
stone of the other colour or the edge, and four points at most.
"""

from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from ai.gomoku.shapes import FIVE_IN_LINE, point_tables

# Along, second best across, best across. The first stands for any point without an open two.
CROSSINGS = np.array(
    [(0, 0, 0)]
    + [
        (along, *across)
        for along in range(FIVE_IN_LINE + 1)
        for across in combinations_with_replacement(range(FIVE_IN_LINE + 1), 2)
    ]
)
FIELD_BITS = 12
FIELD_MASK = (1 << FIELD_BITS) - 1
CODE_SHIFT = 4 * FIELD_BITS
CROSSING_BITS = (1 << CODE_SHIFT) - 1

# By shape: nothing, a closed two, an open two, a closed three, an open three, a four, and more.
GRADES = np.array([0, 0, 0, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 6])
_LINKS, LINK_OF_CROSSING = np.unique(GRADES[CROSSINGS], axis=0, return_inverse=True)
LINKS = len(_LINKS)
RUNS = 31
RUN_PAIRS = RUNS * (RUNS + 1) // 2

_OPEN_TWO_RANK = 2


@cache
def point_inputs() -> NDArray[np.int64]:
    """For four shapes of four bits each: their four crossings, and above them their code.

    No position with a five is ever valued, so a five stands in for a foul in one line.
    """
    places = 4 * np.arange(4, dtype=np.int32)
    shapes = np.minimum(np.arange(1 << 16, dtype=np.int32)[:, None] >> places & 15, FIVE_IN_LINE)
    ranked = point_tables(has_fouls=False)[0][(shapes << places).sum(1)].astype(np.int64)
    numbered = np.zeros((FIVE_IN_LINE + 1,) * 3, np.int64)
    numbered[*CROSSINGS.T] = np.arange(len(CROSSINGS))
    packed = np.zeros(1 << 16, np.int64)
    for direction in range(4):
        _, second, best = np.sort(np.delete(shapes, direction, 1)).T
        packed |= numbered[shapes[:, direction], second, best] << FIELD_BITS * direction
    counts = ranked >> FIELD_BITS >= _OPEN_TWO_RANK
    inputs: NDArray[np.int64] = packed * counts | (ranked & FIELD_MASK) << CODE_SHIFT
    return inputs


@cache
def runs() -> NDArray[np.uint16]:
    """By side, way and four points of a line: the run, and eight bits up, its empty points."""
    table = np.zeros((2, 2, 256), np.uint16)
    for side, way, points in product(range(2), range(2), range(256)):
        run, empty = 1, 0
        for bit in (0, 2, 4, 6) if way else (6, 4, 2, 0):
            held = points >> bit & 3
            if held not in (0, side + 1):
                break
            run, empty = 2 * run + bool(held), empty | (not held) << bit
        table[side, way, points] = run - 1 | empty << 8
    return table
