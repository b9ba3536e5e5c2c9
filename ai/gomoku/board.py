"""Laying and lifting stones, with every empty point's shapes kept up to date."""

from ai.gomoku.compiling import kernel
from ai.gomoku.instructions import lowest_bit, row_bits, union
from ai.gomoku.layout import BLACK, MOST_ROWS, NOWHERE, ROW, WHITE, Memory
from ai.gomoku.shapes import FIVE, FOUL, OPEN_FOUR, OPEN_THREE, RANK_SHIFT, SUSPECT, WIDE_THREE

STEPS = (1, ROW, ROW + 1, 1 - ROW)


@kernel(inline=True, public=True)
def locate(point: int, direction: int) -> tuple[int, int]:
    """Which line runs through `point`, and the first bit of the eleven points centred on it."""
    file, rank = point & (ROW - 1), point // ROW & (ROW - 1)
    if direction == 0:
        return rank, 2 * file
    if direction == 1:
        return file, 2 * rank
    return (file - rank + MOST_ROWS if direction == 2 else file + rank) & 63, 2 * file


@kernel(inline=True, public=True)
def reshaped(memory: Memory, shapes: int, direction: int, window: int) -> int:
    """A point's `shapes`, with those of one direction read afresh from its eleven points."""
    both = memory.line_table[(window & 0x3FF | window >> 2 & 0xFFC00) & memory.window_mask]
    spread = (both | both << 12) & 0xF000F
    return int(shapes & ~(0xF000F << 4 * direction) | spread << 4 * direction)


@kernel(inline=True)
def shapes_of(shapes: int, side: int) -> int:
    return shapes >> 16 * side & 0xFFFF


@kernel(inline=True)
def _change(memory: Memory, height: int, count: int, point: int, shapes: int) -> None:
    memory.changes[height, count, 0] = point
    memory.changes[height, count, 1] = memory.shapes[point]
    memory.changes[height, count, 2] = shapes
    memory.changes[height, count, 3] = memory.threats[0, point] | memory.threats[1, point] << 8
    memory.shapes[point] = shapes
    memory.threats[BLACK, point] = memory.threat_table[BLACK, shapes & 0xFFFF]
    memory.threats[WHITE, point] = memory.threat_table[WHITE, shapes >> 16 & 0xFFFF]


@kernel(public=True)
def place(memory: Memory, side: int, point: int) -> None:
    height = memory.height & 511  # masks tell the compiler that an index is not negative
    memory.height = height + 1
    memory.played[height] = point
    memory.played_by[height] = side
    memory.key ^= memory.stone_keys[side, point]
    _change(memory, height, 0, point, 0)
    count = 1
    for direction in range(4):
        index, start = locate(point, direction)
        line = memory.lines[direction, index] | side + 1 << start + 10
        memory.lines[direction, index] = line
        empty = ~(line | line >> 1) >> start & memory.reach_mask
        step = STEPS[direction]
        while empty:
            offset = lowest_bit(empty) - 10
            empty &= empty - 1
            near = point + (offset >> 1) * step & 1023
            old = memory.shapes[near]
            new = reshaped(memory, old, direction, line >> start + offset)
            _change(memory, height, count & 63, near, new)
            count += new != old
    memory.change_counts[height] = count


@kernel(public=True)
def lift(memory: Memory) -> None:
    """Take back the last stone."""
    height = memory.height - 1 & 511
    memory.height = height
    memory.summed = min(memory.summed, height)
    point = memory.played[height]
    memory.key ^= memory.stone_keys[memory.played_by[height], point]
    for direction in range(4):
        index, start = locate(point, direction)
        memory.lines[direction, index] &= ~(3 << start + 10)
    for count in range(int(memory.change_counts[height])):
        near, threats = memory.changes[height, count, 0], memory.changes[height, count, 3]
        memory.shapes[near] = memory.changes[height, count, 1]
        memory.threats[BLACK, near] = threats
        memory.threats[WHITE, near] = threats >> 8


@kernel()
def threats_of(memory: Memory, side: int) -> int:
    return int(union(memory.threats[side]))


@kernel()
def first_with(memory: Memory, side: int, threats: int) -> int:
    for row in range(memory.rows):
        bits = row_bits(memory.threats[side], row, threats)
        if bits:
            return int(row * ROW + lowest_bit(bits))
    return NOWHERE


@kernel()
def _is_foul(memory: Memory, point: int) -> bool:
    shapes = shapes_of(memory.shapes[point], BLACK)
    rank = memory.code_table[BLACK, shapes] >> RANK_SHIFT
    if rank != SUSPECT:
        return bool(rank == FOUL)
    place(memory, BLACK, point)
    threes = 0
    for direction in range(4):
        if not OPEN_THREE <= shapes >> 4 * direction & 15 <= WIDE_THREE:
            continue
        index, start = locate(point, direction)
        for way in (-1, 1):
            steps = way
            while memory.lines[direction, index] >> start + 10 + 2 * steps & 3 == BLACK + 1:
                steps += way
            if memory.lines[direction, index] >> start + 10 + 2 * steps & 3:
                continue
            gap = point + steps * STEPS[direction]
            if (
                memory.shapes[gap] >> 4 * direction & 15 == OPEN_FOUR
                and memory.threats[BLACK, gap] != FIVE
                and not _is_foul(memory, gap)
            ):
                threes += 1
                break
    lift(memory)
    return threes > 1


@kernel(inline=True, public=True)
def is_forbidden(memory: Memory, side: int, point: int) -> bool:
    return bool(memory.has_fouls != 0 and side == BLACK and _is_foul(memory, point))
