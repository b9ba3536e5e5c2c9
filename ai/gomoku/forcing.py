"""Wins by force: by continuous fours (VCF), or by fours and open threes (VCT)."""

from ai.gomoku.board import first_with, is_forbidden, lift, place, threats_of
from ai.gomoku.compiling import kernel
from ai.gomoku.instructions import lowest_bit, row_bits
from ai.gomoku.layout import (
    CALM,
    MOST_PLIES,
    NOWHERE,
    POINTS,
    REFUTED_ENTRIES,
    ROW,
    WHITE,
    Memory,
)
from ai.gomoku.moves import POINT_MASK, list_moves, mark_moves, take_best
from ai.gomoku.shapes import (
    ANY_FOUR,
    DOUBLE_THREE,
    FIVE,
    FOUR,
    FOUR_PLUS,
    FOUR_THREE,
    THREE,
    UNSTOPPABLE,
)

BY_FOURS = ANY_FOUR
BY_THREATS = ANY_FOUR | DOUBLE_THREE | THREE


@kernel(inline=True, public=True)
def plain_win(ours: int, theirs: int) -> int:
    """In how many plies the mover wins, where the two sides' threats alone show it; else 0."""
    if ours & FIVE:
        return 1
    if ours & UNSTOPPABLE and theirs < FIVE:
        return 3
    return 5 if ours & (FOUR_THREE | DOUBLE_THREE) and theirs < FOUR else 0


@kernel()
def quick_fours(memory: Memory, side: int, last: int, only: int, fours_left: int) -> int:
    """Plies to a win by fours, or 0. It tries only fours that build on the `last`, so misses some.

    `only` is the point on which the mover must block a four, if any.
    """
    other = 1 - side
    wanted = FOUR_PLUS | FOUR_THREE
    if only != NOWHERE or (memory.has_fouls and side == WHITE):
        wanted = ANY_FOUR
    for row in range(memory.rows):
        bits = row_bits(memory.threats[side], row, wanted)
        while bits:
            point = row * ROW + lowest_bit(bits)
            bits &= bits - 1
            if only != NOWHERE:
                if point != only:
                    continue
            elif not (
                last == NOWHERE
                or memory.is_in_line[POINTS + point - last]
                or memory.threats[side, point] == FOUR_THREE
            ):
                continue
            if is_forbidden(memory, side, point):
                continue
            place(memory, side, point)
            memory.nodes += 1
            block, plies = first_with(memory, side, FIVE), 0
            if only != NOWHERE and threats_of(memory, other) & FIVE:
                pass
            elif is_forbidden(memory, other, block):
                plies = 1
            else:
                place(memory, other, block)
                memory.nodes += 1
                ours, theirs = threats_of(memory, side), threats_of(memory, other)
                plies = plain_win(ours, theirs)
                if not plies and fours_left > 1 and ours >= FOUR and not memory.stop:
                    forced = first_with(memory, other, FIVE) if theirs & FIVE else NOWHERE
                    plies = quick_fours(memory, side, point, forced, fours_left - 1)
                lift(memory)
            lift(memory)
            if plies:
                return plies + 2
    return 0


@kernel()
def keep_line(memory: Memory, ply: int, point: int) -> None:
    """The best line at `ply` is now `point`, then the best line of the next ply."""
    length = memory.line_lengths[ply + 1]
    memory.best_lines[ply, 0] = point
    for index in range(length):
        memory.best_lines[ply, index + 1] = memory.best_lines[ply + 1, index]
    memory.line_lengths[ply] = length + 1


@kernel()
def _mark_only(memory: Memory, side: int, threats: int) -> None:
    for row in range(memory.rows):
        memory.wanted[0, row] = row_bits(memory.threats[side], row, threats)


@kernel(public=True)
def prove(memory: Memory, attacker: int, kinds: int, threats_left: int, ply: int) -> bool:
    """Whether `attacker`, who moves at even plies, wins against every defence.

    Each attacking move is one of the `kinds`. The longest defence is left in `best_lines[ply]`.
    """
    memory.nodes += 1
    if memory.stop or memory.nodes > memory.node_limit or ply >= MOST_PLIES:
        memory.stop = 1
        return False
    is_attacking = ply % 2 == 0
    side = attacker if is_attacking else 1 - attacker
    ours, theirs = threats_of(memory, side), threats_of(memory, 1 - side)
    memory.line_lengths[ply] = memory.line_lengths[ply + 1] = 0
    if ours & FIVE:
        keep_line(memory, ply, first_with(memory, side, FIVE))
        return is_attacking

    key = memory.key ^ (threats_left << 9 | kinds << 1 | attacker) * 0x2545F4914F6CDD1D
    slot, danger = key >> 20 & REFUTED_ENTRIES - 1, CALM
    if is_attacking and (threats_left == 0 or memory.refuted[slot] == key):
        return False
    if theirs & FIVE:
        _mark_only(memory, 1 - side, FIVE)
    elif is_attacking:
        _mark_only(memory, side, UNSTOPPABLE if ours & UNSTOPPABLE else kinds)
        threats_left -= 1
    else:
        if kinds == BY_FOURS or ours & UNSTOPPABLE:
            return False
        danger = mark_moves(memory, side, theirs)
        if danger == CALM:
            return False
        # If nothing else is left, the line shows the block that comes too late.
        late = first_with(memory, 1 - side, UNSTOPPABLE if theirs & UNSTOPPABLE else FOUR_THREE)
        memory.wanted[0, late // ROW] |= 1 << late % ROW

    count = list_moves(memory, side, danger, ply)
    for taken in range(count):
        point = take_best(memory, ply, taken, count) & POINT_MASK
        if is_forbidden(memory, side, point):
            if not is_attacking and memory.line_lengths[ply] == 0:
                memory.line_lengths[ply + 1] = 0
                keep_line(memory, ply, point)
            continue
        place(memory, side, point)
        wins = prove(memory, attacker, kinds, threats_left, ply + 1)
        lift(memory)
        if wins and memory.line_lengths[ply + 1] >= memory.line_lengths[ply]:
            keep_line(memory, ply, point)
        if wins == is_attacking:
            return wins
    if is_attacking and not memory.stop:
        memory.refuted[slot] = key
    return not is_attacking
