"""Which moves are worth trying, and how likely each is to be best."""

from numba import int32, int64, uint64

from ai.gomoku.board import STEPS, locate, reshaped, shapes_of
from ai.gomoku.compiling import kernel
from ai.gomoku.instructions import lowest_bit, row_bits
from ai.gomoku.layout import (
    CALM,
    FACING_FOUR_THREE,
    FACING_THREE,
    NEAR_OUR_LAST,
    NEAR_THEIR_LAST,
    NOWHERE,
    POINTS,
    RANK_PAIRS,
    ROW,
    THEIR_CODES,
    Memory,
)
from ai.gomoku.shapes import (
    ANY_FOUR,
    ANYTHING,
    CLOSED_FOUR,
    CODE_MASK,
    FIVE_IN_LINE,
    FOUR,
    FOUR_THREE,
    RANK_SHIFT,
    UNSTOPPABLE,
)

POINT_BITS = 10
POINT_MASK = (1 << POINT_BITS) - 1


@kernel()
def _mark_changers(memory: Memory, side: int, point: int, owner: int, level: int) -> None:
    """Mark where a stone of `side` takes `owner`'s threat on `point` across `level`."""
    shapes = memory.shapes[point]
    was_below = memory.threats[owner, point] < level
    for direction in range(4):
        index, start = locate(point, direction)
        window = memory.lines[direction, index] >> start
        empty = ~(window | window >> 1) & memory.reach_mask
        while empty:
            bit = lowest_bit(empty)
            empty &= empty - 1
            after = reshaped(memory, shapes, direction, window | side + 1 << bit)
            if (memory.threat_table[owner, shapes_of(after, owner)] < level) != was_below:
                near = point + (bit - 10 >> 1) * STEPS[direction]
                memory.wanted[1, near // ROW] |= 1 << near % ROW


@kernel()
def _reply_to_four(memory: Memory, side: int, point: int) -> int:
    """Where the closed four that `side` can make on `point` must be blocked."""
    for direction in range(4):
        if shapes_of(memory.shapes[point], side) >> 4 * direction & 15 != CLOSED_FOUR:
            continue
        index, start = locate(point, direction)
        window = memory.lines[direction, index] >> start
        for way in (-1, 1):
            steps = way
            while window >> 10 + 2 * steps & 3 == side + 1:
                steps += way
            if window >> 10 + 2 * steps & 3 == 0:
                after = reshaped(memory, 0, direction, window | side + 1 << 10 + 2 * steps)
                if shapes_of(after, side) >> 4 * direction == FIVE_IN_LINE:
                    return point + steps * STEPS[direction]
    return NOWHERE


@kernel(public=True)
def mark_moves(memory: Memory, side: int, theirs: int) -> int:
    """Fill `wanted[0]`, and name the danger. In danger, every move left out loses by force.

    `theirs` is the other side's threats, of which none may be a five.
    """
    other, danger = 1 - side, CALM
    for row in range(memory.rows):
        memory.wanted[0, row] = -1
    level = UNSTOPPABLE if theirs & UNSTOPPABLE else theirs & FOUR_THREE
    for row in range(memory.rows if level else 0):
        bits = row_bits(memory.threats[other], row, level)
        while bits:
            point = row * ROW + lowest_bit(bits)
            bits &= bits - 1
            for each in range(memory.rows):
                memory.wanted[1, each] = 0
            if level == FOUR_THREE:
                # It fails if the block is itself a four, now or after this move.
                block = _reply_to_four(memory, other, point)
                if memory.threats[side, block] >= FOUR:
                    continue
                _mark_changers(memory, side, block, side, FOUR)
            _mark_changers(memory, side, point, other, level)
            memory.wanted[1, row] |= 1 << point % ROW
            for each in range(memory.rows):
                memory.wanted[0, each] &= memory.wanted[1, each]
            danger = FACING_THREE if level == UNSTOPPABLE else FACING_FOUR_THREE
    for row in range(memory.rows):
        if danger == CALM:
            memory.wanted[0, row] = row_bits(memory.threats[other], row, ANYTHING)
        own = ANYTHING if danger == CALM else ANY_FOUR
        memory.wanted[0, row] |= row_bits(memory.threats[side], row, own)
    return danger


@kernel(inline=True)
def policy_features(
    memory: Memory, side: int, point: int, our_last: int, their_last: int
) -> tuple[int, int, int, int, int]:
    """The five entries of a `policy` that add up to a move's log-probability."""
    shapes = memory.shapes[point]
    ours = int64(memory.code_table[side, shapes_of(shapes, side)])
    theirs = int64(memory.code_table[side ^ 1, shapes_of(shapes, side ^ 1)])
    our_row, their_row = ours >> RANK_SHIFT << 4, theirs >> RANK_SHIFT << 4
    return (
        ours & CODE_MASK,
        THEIR_CODES + (theirs & CODE_MASK),
        RANK_PAIRS + our_row + (theirs >> RANK_SHIFT),
        NEAR_OUR_LAST + our_row + memory.nearness[POINTS + point - our_last & 2047],
        NEAR_THEIR_LAST + their_row + memory.nearness[POINTS + point - their_last & 2047],
    )


@kernel(public=True)
def list_moves(memory: Memory, side: int, danger: int, ply: int) -> int:
    """Write the marked moves with their merits into `moves[ply]`, and count them."""
    count, side = 0, side & 1
    policy = memory.policy[side & memory.has_fouls, danger]  # only renju's sides differ
    history, moves = memory.history[side, danger], memory.moves[ply]
    our_last = memory.played[max(memory.height - 2, 0)]
    their_last = memory.played[max(memory.height - 1, 0)]
    for pair in range(0, memory.rows, 2):
        bits = memory.wanted[0, pair] | memory.wanted[0, pair + 1] << ROW
        while bits:
            point = pair * ROW + lowest_bit(bits) & POINT_MASK
            bits &= bits - 1
            a, b, c, d, e = policy_features(memory, side, point, our_last, their_last)
            merit = policy[a] + policy[b] + policy[c] + policy[d] + policy[e]
            moves[count & 511] = merit + (history[point] >> 6) << POINT_BITS | point
            count += 1
    return count


@kernel()
def take_best(memory: Memory, ply: int, taken: int, count: int) -> int:
    """Bring the best of the moves not yet taken to the front of them, and return it."""
    moves = memory.moves[ply]
    best, found = moves[taken], int32(0)
    # Two passes, with no branch and no index that might be negative, run as vectors.
    for index in range(uint64(taken), uint64(count)):
        best = max(best, moves[index])
    for index in range(uint64(taken), uint64(count)):
        found = int32(found | (int32(index) if moves[index] == best else int32(0)))
    moves[found] = moves[taken]
    moves[taken] = best
    return int(best)
