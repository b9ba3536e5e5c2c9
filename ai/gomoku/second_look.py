"""A closer look at the likeliest moves: a small network corrects the policy's merit for each.

It sees the very stones on the move's lines, and what the points that it strengthens can do across.
"""

from numba import int64, uint64

from ai.gomoku import layout
from ai.gomoku.board import STEPS, locate, shapes_of
from ai.gomoku.compiling import kernel
from ai.gomoku.inputs import FIELD_BITS, FIELD_MASK, LINKS, RUN_PAIRS
from ai.gomoku.instructions import bit_length, lowest_bit
from ai.gomoku.lanes import floats, narrow, rectified, total
from ai.gomoku.layout import LOOK_SIZE, POINTS, POLICY_UNIT, Memory
from ai.gomoku.moves import POINT_BITS, POINT_MASK, take_best
from ai.gomoku.shapes import CLOSED_FOUR, CLOSED_THREE, OPEN_THREE, OPEN_TWO, RANK_SHIFT

MOST_DOUBT = 4 * POLICY_UNIT  # a move this far behind the first gets no second look

_NEAR_BITS = sum(1 << 10 + 2 * steps for steps in (-2, -1, 1, 2))  # of a window


@kernel(inline=True)
def _rank(memory: Memory, side: int, point: int) -> int:
    return int(memory.code_table[side & 1, shapes_of(memory.shapes[point], side)] >> RANK_SHIFT)


@kernel(inline=True)
def _list_line(memory: Memory, side: int, point: int, direction: int, count: int) -> int:
    index, start = locate(point, direction)
    window, step = memory.lines[direction, index] >> start, STEPS[direction]
    for whose in range(2):
        owner = (side ^ whose) & 1
        before = int64(memory.runs[owner, 0, window >> 2 & 255])
        after = int64(memory.runs[owner, 1, window >> 12 & 255])
        low, high = min(before & 255, after & 255), max(before & 255, after & 255)
        pair = (high * (high + 1) >> 1) + low
        memory.look_inputs[count & 127] = layout.LOOK_RUNS + whose * RUN_PAIRS + pair
        count += 1
        shape = shapes_of(memory.shapes[point], owner) >> 4 * direction & 15
        empty = before >> 8 << 2 | after >> 8 << 12 if shape >= OPEN_TWO else 0
        grade = (shape >= CLOSED_THREE) + (shape >= OPEN_THREE) + (shape >= CLOSED_FOUR)
        first = layout.LOOK_LINKS + (4 * whose + grade) * 2 * LINKS
        while empty:
            bit = lowest_bit(empty)
            empty &= empty - 1
            shapes = memory.shapes[point + (bit - 10 >> 1) * step & 1023]
            inputs = memory.point_inputs[shapes_of(shapes, owner)]
            link = memory.links[inputs >> FIELD_BITS * direction & FIELD_MASK]
            memory.look_inputs[count & 127] = first + 2 * link + (_NEAR_BITS >> bit & 1)
            count += 1
    return count


@kernel()
def list_inputs(memory: Memory, side: int, point: int, ours: int, theirs: int) -> int:
    """Write what the network sees of a move into `look_inputs`, and count it."""
    point, inputs = point & POINT_MASK, memory.look_inputs
    for whose in range(2):
        last = memory.played[max(memory.height - 2 + whose, 0)]
        nearness = memory.nearness[POINTS + point - last & 2047]
        inputs[whose] = layout.LOOK_RANKS + 16 * whose + _rank(memory, side ^ whose, point)
        inputs[2 + whose] = layout.LOOK_NEARNESS + 16 * whose + nearness
    inputs[4] = layout.LOOK_THREATS + 9 * bit_length(ours) + bit_length(theirs)
    inputs[5] = layout.LOOK_EDGES + memory.edges[point]
    count = 6
    for direction in range(4):
        for way in range(2):
            near = point + (2 * way - 1) * STEPS[direction]
            near = near & POINT_MASK if 0 <= near < POINTS else layout.NOWHERE
            ranks = 16 * _rank(memory, side, near) + _rank(memory, side ^ 1, near)
            inputs[count & 127] = layout.LOOK_NEIGHBOURS + ranks
            count += 1
        count = _list_line(memory, side, point, direction, count)
    return count


@kernel(public=True)
def look_again(
    memory: Memory, side: int, danger: int, ours: int, theirs: int, ply: int, count: int, most: int
) -> None:
    """Correct the merits of the `most` likeliest of the `count` moves in `moves[ply]`."""
    tables, least = side & memory.has_fouls, 0
    first, outputs = tables * LOOK_SIZE, narrow(memory.look_outputs, 3 * tables + danger)
    for taken in range(min(most, count) if count > 1 else 0):
        move = take_best(memory, ply, taken, count)
        if taken == 0:
            least = move - (MOST_DOUBT << POINT_BITS)
        if move < least:
            break
        inputs = list_inputs(memory, side, move & POINT_MASK, ours, theirs)
        sums = narrow(memory.look_weights, first + memory.look_inputs[0])
        for index in range(uint64(1), uint64(inputs)):
            sums += narrow(memory.look_weights, first + memory.look_inputs[index])
        memory.moves[ply, taken] += int(total(floats(rectified(sums)) * outputs)) << POINT_BITS
