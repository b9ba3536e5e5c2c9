"""The transposition table.

An entry holds, from bit 0: a point (10 bits), a score (16), a depth (8), a bound (2), an age (4)
and the top of the key. Being one word, it needs no lock between threads.
"""

from ai.gomoku.compiling import kernel
from ai.gomoku.instructions import prefetch_word, share_word, shared_word
from ai.gomoku.layout import DECIDED, NOWHERE, Memory
from ai.gomoku.moves import POINT_MASK

AT_LEAST, AT_MOST = 1, 2
DEPTH_STEPS = 4  # to a ply

_SIDE_KEY = 0x1D8E4E27C47D124F
_CHECK_SHIFT = 40


@kernel(inline=True)
def _rebased(score: int, plies: int) -> int:
    """A win's or a loss's score, counted from `plies` further on."""
    return score + plies if score > DECIDED else score - plies if score < -DECIDED else score


@kernel(inline=True)
def expect(memory: Memory, side: int, point: int) -> None:
    """Have the entry that follows this move fetched while the stone is laid."""
    key = memory.key ^ memory.stone_keys[side, point] ^ (side ^ 1) * _SIDE_KEY
    prefetch_word(memory.table_address, key & memory.table_mask)


@kernel()
def recall(memory: Memory, side: int, ply: int) -> tuple[int, int, int, int]:
    """The best move, the score, the depth in steps, and the bound, which is 0 if none is known."""
    key = memory.key ^ side * _SIDE_KEY
    slot = key & memory.table_mask
    entry = shared_word(memory.table_address, slot)
    if (entry ^ key) >> _CHECK_SHIFT:
        entry = shared_word(memory.table_address, slot ^ 1)
    if (entry ^ key) >> _CHECK_SHIFT:
        return NOWHERE, 0, 0, 0
    point = entry & POINT_MASK
    # With 24 bits of key, an entry is now and then another position's.
    is_empty = memory.threats[0, point] | memory.threats[1, point]
    score = _rebased((entry >> 10 & 0xFFFF) - 0x8000, -ply)
    return point if is_empty else NOWHERE, score, entry >> 26 & 255, entry >> 34 & 3


@kernel()
def remember(
    memory: Memory, side: int, ply: int, point: int, score: int, depth: float, bound: int
) -> None:
    """Of a pair of slots, it takes the position's own, or else the older and shallower."""
    key = memory.key ^ side * _SIDE_KEY
    slot, least = key & memory.table_mask, 1 << 20
    for each in (slot, slot ^ 1):
        entry = shared_word(memory.table_address, each)
        worth = (entry >> 26 & 255) - 16 * (memory.age - (entry >> 36) & 15)
        if (entry ^ key) >> _CHECK_SHIFT == 0:
            worth = -(1 << 20)
        if worth < least:
            slot, least = each, worth
    steps = max(0, min(int(depth * DEPTH_STEPS + 0.5), 255))
    fields = (memory.age & 15) << 10 | bound << 8 | steps
    check = key >> _CHECK_SHIFT << _CHECK_SHIFT
    entry = check | fields << 26 | _rebased(score, ply) + 0x8000 << 10 | point
    share_word(memory.table_address, slot, entry)
