"""The value of a quiet position, by a small network that is kept up to date stone by stone.

One sum runs over the codes of all the empty points. Each line has another, over its points'
crossings, and these are squared, so that two good points on one line count for more than apart.
Both feed one more layer, with the threats that each side holds.
"""

from numba import uint64

from ai.gomoku.board import shapes_of
from ai.gomoku.compiling import kernel
from ai.gomoku.inputs import CODE_SHIFT, CROSSING_BITS, FIELD_BITS, FIELD_MASK
from ai.gomoku.lanes import (
    WIDE,
    add_square,
    floats,
    narrow,
    put,
    rectified,
    total,
    wide,
    zeros_like,
)
from ai.gomoku.layout import Memory
from ai.gomoku.shapes import CODES

MOST = 3000

_CODES = len(CODES)


@kernel(inline=True)
def _sum_board(memory: Memory, height: int) -> int:
    """Add in one stone. It lists in `crossed` the points whose crossings change, and counts."""
    sums, count = wide(memory.board_sums, height), 0
    for index in range(uint64(memory.change_counts[height])):
        point = memory.changes[height, index, 0]
        for side in range(2):
            old = memory.point_inputs[shapes_of(memory.changes[height, index, 1], side)]
            new = memory.point_inputs[shapes_of(memory.changes[height, index, 2], side)]
            sums += wide(memory.code_weights, side * _CODES + (new >> CODE_SHIFT))
            sums -= wide(memory.code_weights, side * _CODES + (old >> CODE_SHIFT))
            memory.crossed[count & 127, 0] = point << 1 | side
            memory.crossed[count & 127, 1] = old
            memory.crossed[count & 127, 2] = new
            count += (old ^ new) & CROSSING_BITS != 0
    put(memory.board_sums, height + 1, sums)
    return count


@kernel(inline=True)
def _sum_lines(memory: Memory, height: int, crossed: int) -> None:
    before, after = memory.line_sums[height], memory.line_sums[height + 1]
    for line in range(memory.line_count):
        put(after, line, wide(before, line))
    for index in range(uint64(crossed)):
        where, old, new = (
            memory.crossed[index, 0],
            memory.crossed[index, 1],
            memory.crossed[index, 2],
        )
        weights = memory.crossing_weights[where & 1]
        for direction in range(4):
            line, shift = memory.lines_through[where >> 1 & 1023, direction], FIELD_BITS * direction
            change = wide(weights, new >> shift & FIELD_MASK) - wide(
                weights, old >> shift & FIELD_MASK
            )
            put(after, line, wide(after, line) + change)


@kernel()
def _catch_up(memory: Memory) -> None:
    """Add in the stones laid since the last evaluation. Lines of fours never pay for this."""
    for height in range(memory.summed, memory.height):
        _sum_lines(memory, height & 511, _sum_board(memory, height & 511))
    memory.summed = memory.height


@kernel(public=True)
def evaluate(memory: Memory, side: int, ours: int, theirs: int) -> int:
    """`ours` and `theirs` are the threats that the mover and the other side hold."""
    _catch_up(memory)
    our_row, their_row = 512 * side + ours, 512 * side + 256 + theirs
    board = wide(memory.board_sums, memory.height)
    board += wide(memory.threat_weights, our_row) + wide(memory.threat_weights, their_row)
    lines = zeros_like(board)
    for line in range(memory.line_count):
        lines = add_square(lines, rectified(wide(memory.line_sums[memory.height & 511], line)))
    put(memory.hidden, 0, floats(rectified(board)))
    put(memory.hidden, 1, floats(lines))

    from_board = narrow(memory.threat_biases, our_row)
    from_lines = narrow(memory.threat_biases, their_row)
    for lane in range(WIDE):
        from_board += narrow(memory.board_head, side * WIDE + lane) * memory.hidden[lane]
        from_lines += narrow(memory.line_head, side * WIDE + lane) * memory.hidden[WIDE + lane]
    score = int(total(rectified(from_board + from_lines) * narrow(memory.output_weights, side)))

    # K1 * mine - K2 * theirs is the even-handed difference, plus a share of the sum.
    score += int(memory.lean[side] * memory.board_sums[memory.height, WIDE - 1])
    if memory.noise:
        chance = (memory.key ^ memory.salt) * 0x2545F4914F6CDD1D >> 40 & 0xFFFF
        score += (chance - 0x8000) * memory.noise >> 15
    return int(max(-MOST, min(MOST, score)))
