"""What a stone would make on an empty point, as tables.

A *shape* is what it would make along one line. The four shapes of a point, in any order, are its
*code*. Its *threat* is one bit for the most that they force, and its *rank* a finer grading.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

# A closed shape can only ever make a simple four. A wide one has more ways to grow.
(
    DEAD,
    CLOSED_ONE,
    OPEN_ONE,
    CLOSED_TWO,
    OPEN_TWO,
    WIDE_TWO,
    WIDEST_TWO,
    CLOSED_THREE,
    WIDE_CLOSED_THREE,
    OPEN_THREE,
    WIDE_THREE,
    CLOSED_FOUR,
    OPEN_FOUR,
    FIVE_IN_LINE,
    FOUL_IN_LINE,  # renju: an overline, or two fours on one line
) = range(15)

# FOUR_PLUS prepares something besides its four; UNSTOPPABLE is an open four or two fours.
QUIET, THREE, DOUBLE_THREE, FOUR, FOUR_PLUS, FOUR_THREE, UNSTOPPABLE, FIVE = (
    1 << bit for bit in range(8)
)
ANY_FOUR = FOUR | FOUR_PLUS | FOUR_THREE | UNSTOPPABLE
ANYTHING = 255
_THREAT_OF_RANK = (
    *(0, 0, QUIET, QUIET, QUIET, QUIET),
    *(THREE, THREE, DOUBLE_THREE, FOUR, FOUR_PLUS, FOUR_THREE, UNSTOPPABLE, FIVE),
)
# Renju's ranks for black: two threes, which are forbidden only if both are real; a certain foul.
SUSPECT, FOUL = 14, 15
RANK_SHIFT = 12
CODE_MASK = (1 << RANK_SHIFT) - 1

CODES = np.array(list(combinations_with_replacement(range(FOUL_IN_LINE), 4)))
# How much each shape promises, in points of the evaluation.
PROMISE = np.array([0, 0, 0, 1, 2, 2, 2, 6, 7, 14, 18, 20, 50, 0])

_NEIGHBOURS = 10  # five each way: the fifth tells a five from an overline


@cache
def line_table(rule: str) -> NDArray[np.uint8]:
    """Black's shape and, four bits up, white's, for ten neighbours of two bits each."""
    black = _shapes(is_exact=rule != "freestyle", has_fouls=rule == "renju")
    white = _shapes(is_exact=rule == "standard", has_fouls=False)
    half = np.arange(1024)[:, None] >> 2 * np.arange(5) & 3
    table = np.zeros((1024, 1024), np.uint8)
    for shapes, digits, shift in ((black, [0, 1, 2, 2], 0), (white, [0, 2, 1, 2], 4)):
        ternary = np.array(digits)[half] @ 3 ** np.arange(5)
        table |= shapes.reshape(243, 243)[ternary][:, ternary] << shift
    return table.ravel()


@cache
def _shapes(is_exact: bool, has_fouls: bool) -> NDArray[np.uint8]:
    """The shape for each ternary number of neighbours: 0 empty, 1 ours, 2 theirs or the edge."""
    lines = np.arange(3**_NEIGHBOURS, dtype=np.int32)
    powers = 3 ** np.arange(_NEIGHBOURS, dtype=np.int32)[:, None]
    digits = (lines // powers % 3).astype(np.int8)
    ours, is_empty = digits == 1, digits == 0
    run = 1 + sum(np.logical_and.accumulate(side).sum(0) for side in (ours[4::-1], ours[5:]))
    grown = np.where(is_empty, lines + powers, lines)
    shapes = np.where(run == 5 if is_exact else run >= 5, FIVE_IN_LINE, DEAD).astype(np.uint8)
    # Each shape is named after what one more stone can make of it, and in how many ways.
    for shape, lowest, highest, ways in (
        (OPEN_FOUR, FIVE_IN_LINE, FIVE_IN_LINE, 2),
        (CLOSED_FOUR, FIVE_IN_LINE, FIVE_IN_LINE, 1),
        (WIDE_THREE, OPEN_FOUR, OPEN_FOUR, 2),
        (OPEN_THREE, OPEN_FOUR, OPEN_FOUR, 1),
        (WIDE_CLOSED_THREE, CLOSED_FOUR, CLOSED_FOUR, 3),
        (CLOSED_THREE, CLOSED_FOUR, CLOSED_FOUR, 1),
        (WIDEST_TWO, OPEN_THREE, WIDE_THREE, 4),
        (WIDE_TWO, OPEN_THREE, WIDE_THREE, 3),
        (OPEN_TWO, OPEN_THREE, WIDE_THREE, 1),
        (CLOSED_TWO, CLOSED_THREE, WIDE_CLOSED_THREE, 1),
        (OPEN_ONE, OPEN_TWO, WIDEST_TWO, 1),
        (CLOSED_ONE, CLOSED_TWO, CLOSED_TWO, 1),
    ):
        after = shapes[grown]
        count = (is_empty & (after >= lowest) & (after <= highest)).sum(0)
        shapes[(shapes == DEAD) & (run < 5) & (count >= ways)] = shape
        if has_fouls and shape == OPEN_FOUR:
            shapes[(run > 5) | ((shapes == OPEN_FOUR) & (run != 4))] = FOUL_IN_LINE
    return shapes


def ranks(shapes: NDArray[np.integer]) -> NDArray[np.integer]:
    """The rank of each row of four shapes, with no point forbidden."""
    fours = _count(shapes, CLOSED_FOUR, OPEN_FOUR)
    threes = _count(shapes, OPEN_THREE, WIDE_THREE)
    closed = _count(shapes, CLOSED_THREE, WIDE_CLOSED_THREE)
    twos = _count(shapes, OPEN_TWO, WIDEST_TWO)
    from_highest = (
        (shapes == FIVE_IN_LINE).any(1),
        (shapes == OPEN_FOUR).any(1) | (fours > 1),
        (fours > 0) & (threes > 0),
        (fours > 0) & (closed + twos > 0),
        fours > 0,
        threes > 1,
        (threes > 0) & (closed + twos > 0),
        threes > 0,
        (closed > 0) & (closed + twos > 1),
        twos > 1,
        closed > 0,
        twos > 0,
        (shapes == CLOSED_TWO).any(1),
    )
    return np.select(from_highest, range(len(from_highest), 0, -1))


@cache
def point_tables(has_fouls: bool) -> tuple[NDArray[np.uint16], NDArray[np.uint8]]:
    """For four shapes of four bits each: the code with its rank above it, and the threat."""
    places = 4 * np.arange(4, dtype=np.int32)
    shapes = np.arange(1 << 16, dtype=np.int32)[:, None] >> places & 15
    numbered = np.zeros(1 << 16, np.int32)
    numbered[(CODES << places).sum(1)] = np.arange(len(CODES))
    code, rank = numbered[(np.sort(shapes) << places).sum(1)], ranks(shapes)
    threat = np.array(_THREAT_OF_RANK, np.uint8)[rank]
    if has_fouls:
        fours = _count(shapes, CLOSED_FOUR, OPEN_FOUR)
        is_foul = (threat != FIVE) & ((shapes == FOUL_IN_LINE).any(1) | (fours > 1))
        is_suspect = (threat != FIVE) & ~is_foul & (_count(shapes, OPEN_THREE, WIDE_THREE) > 1)
        # Black's three may be false, so only playing these out shows whether they win.
        threat[threat == FOUR_THREE] = FOUR_PLUS
        threat[is_suspect] = np.where(fours[is_suspect], FOUR_PLUS, THREE)
        threat[is_foul] = 0
        rank = np.select([is_foul, is_suspect], [FOUL, SUSPECT], rank)
        code[is_foul | is_suspect] = 0
    return (code | rank << RANK_SHIFT).astype(np.uint16), threat


def _count(shapes: NDArray[np.integer], lowest: int, highest: int) -> NDArray[np.integer]:
    count: NDArray[np.integer] = ((shapes >= lowest) & (shapes <= highest)).sum(1)
    return count
