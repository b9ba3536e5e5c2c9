"""The value of a quiet position: a small network over the codes of all the empty points."""

from ai.gomoku.compiling import kernel, shift_sums
from ai.gomoku.layout import BLACK, LANE_UNIT, LANES, WHITE, Memory
from ai.gomoku.shapes import CODE_MASK

MOST = 3000


@kernel()
def _catch_up(memory: Memory) -> None:
    """Add in the stones laid since the last evaluation. Lines of fours never pay for this."""
    weights = memory.code_weights
    for height in range(memory.summed & 511, memory.height):
        black, white = memory.sums[height + 1, BLACK], memory.sums[height + 1, WHITE]
        shift_sums(black, memory.sums[height, BLACK], weights, 0, 0)
        shift_sums(white, memory.sums[height, WHITE], weights, 0, 0)
        for count in range(int(memory.change_counts[height])):
            before, after = memory.changes[height, count, 1], memory.changes[height, count, 2]
            old = memory.code_table[BLACK, before & 0xFFFF] & CODE_MASK
            new = memory.code_table[BLACK, after & 0xFFFF] & CODE_MASK
            shift_sums(black, black, weights, old, new)
            old = memory.code_table[WHITE, before >> 16] & CODE_MASK
            new = memory.code_table[WHITE, after >> 16] & CODE_MASK
            shift_sums(white, white, weights, old, new)
    memory.summed = memory.height


@kernel()
def evaluate(memory: Memory, side: int, ours: int, theirs: int) -> int:
    """`ours` and `theirs` are the threats that the mover and the other side hold."""
    _catch_up(memory)
    own_sums, their_sums = memory.sums[memory.height, side], memory.sums[memory.height, 1 - side]
    total = 0
    for lane in range(LANES - 1):
        hidden = own_sums[lane] + their_sums[LANES + lane]
        hidden += memory.threat_weights[0, ours, lane] + memory.threat_weights[1, theirs, lane]
        total += max(hidden, 0) * memory.output_weights[lane]
    score = total // LANE_UNIT + memory.output_bias
    # K1 * mine - K2 * theirs is the even-handed difference, plus a share of the sum.
    score += int(memory.lean[side] * (own_sums[LANES - 1] + their_sums[LANES - 1]))
    if memory.noise:
        chance = (memory.key ^ memory.salt) * 0x2545F4914F6CDD1D >> 40 & 0xFFFF
        score += (chance - 0x8000) * memory.noise >> 15
    return int(max(-MOST, min(MOST, score)))
