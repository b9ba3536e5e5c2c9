"""Principal variation search. Depth is fractional: a likely move costs less of it."""

import math

from ai.gomoku.board import first_with, is_forbidden, lift, place, threats_of
from ai.gomoku.compiling import kernel
from ai.gomoku.evaluation import evaluate
from ai.gomoku.forcing import keep_line, plain_win, quick_fours
from ai.gomoku.layout import (
    CALM,
    DECIDED,
    FACING_THREE,
    MOST_PLIES,
    NOWHERE,
    POLICY_UNIT,
    WHITE,
    WIN,
    Memory,
)
from ai.gomoku.moves import POINT_BITS, POINT_MASK, list_moves, mark_moves, take_best
from ai.gomoku.shapes import FIVE, FOUR, FOUR_PLUS, UNSTOPPABLE

_AT_LEAST, _AT_MOST = 1, 2
_DEPTH_STEPS = 4  # to a ply, in the table
_SIDE_KEY = 0x1D8E4E27C47D124F
_CHECK_SHIFT = 40


@kernel(inline=True)
def _recall(memory: Memory, key: int) -> int:
    """The table's entry, or 0. From bit 0: point 10, score 16, depth 8, bound 2, age 4, check."""
    slot = key & memory.table_mask
    for entry in (memory.table[slot], memory.table[slot ^ 1]):
        if (entry ^ key) >> _CHECK_SHIFT == 0:
            return int(entry)
    return 0


@kernel()
def _remember(memory: Memory, key: int, point: int, score: int, depth: float, bound: int) -> None:
    slot, least = key & memory.table_mask, 1 << 20
    for each in (slot, slot ^ 1):
        entry = memory.table[each]
        worth = (entry >> 26 & 255) - 16 * (memory.age - (entry >> 36) & 15)
        if (entry ^ key) >> _CHECK_SHIFT == 0:
            worth = -(1 << 20)
        if worth < least:
            slot, least = each, worth
    fields = (memory.age & 15) << 10 | bound << 8 | min(int(depth * _DEPTH_STEPS + 0.5), 255)
    check = key >> _CHECK_SHIFT << _CHECK_SHIFT
    memory.table[slot] = check | fields << 26 | score + 0x8000 << 10 | point


@kernel(inline=True)
def _rebased(score: int, plies: int) -> int:
    """A win's or a loss's score, counted from `plies` further on."""
    return score + plies if score > DECIDED else score - plies if score < -DECIDED else score


@kernel()
def _credit(memory: Memory, side: int, danger: int, point: int, bonus: int) -> None:
    old = memory.history[side, danger, point]
    memory.history[side, danger, point] = old + bonus - (old * abs(bonus) >> 14)


@kernel(public=True)
def search(
    memory: Memory, side: int, alpha: int, beta: int, depth: float, ply: int, expects_cut: bool
) -> int:
    """The score, or a bound on it outside the window. It means nothing once `stop` is set.

    At ply 0 the moves are the `root_count` in `moves[0]`, and the best goes to `root_best`.
    """
    k = memory.knobs
    memory.nodes += 1
    if memory.nodes > memory.node_limit:
        memory.stop = 1
    memory.line_lengths[ply] = 0
    other, is_principal = 1 - side, beta - alpha > 1
    ours, theirs = threats_of(memory, side), threats_of(memory, other)
    if ply > 0:
        plies = plain_win(ours, theirs)
        if plies:
            return WIN - ply - plies
        if ply >= MOST_PLIES - 1:
            return 0
        if theirs & FIVE:
            point = first_with(memory, other, FIVE)
            if is_forbidden(memory, side, point):
                return ply + 2 - WIN
            memory.standing[ply] = -memory.standing[ply - 1]
            place(memory, side, point)
            score = -search(memory, other, -beta, -alpha, depth + k[0], ply + 1, not expects_cut)
            lift(memory)
            if is_principal:
                keep_line(memory, ply, point)
            return score
        if alpha >= WIN - ply - 3:
            return alpha

    key = memory.key ^ side * _SIDE_KEY
    entry = _recall(memory, key) if depth > 0 and ply > 0 else 0
    known_move = entry & POINT_MASK if entry else NOWHERE
    known_score = _rebased((entry >> 10 & 0xFFFF) - 0x8000, -ply)
    known_depth, known_bound = (entry >> 26 & 255) / _DEPTH_STEPS, entry >> 34 & 3
    if (
        not is_principal
        and known_bound & (_AT_LEAST if known_score >= beta else _AT_MOST)
        and (known_depth + 0.2 >= depth or abs(known_score) > DECIDED > abs(beta))
        and (known_depth + 0.2 >= depth or (known_score > 0) == (known_score >= beta))
    ):
        return known_score

    guess = memory.standing[ply] = evaluate(memory, side, ours, theirs)
    is_improving = ply < 2 or guess > memory.standing[ply - 2]
    if known_bound & (_AT_LEAST if known_score > guess else _AT_MOST):
        guess = known_score
    may_prune = not is_principal and abs(beta) < DECIDED and abs(guess) < DECIDED
    if depth <= 0 and guess >= beta:
        return guess
    if (
        may_prune
        and depth > 0
        and guess - k[1] * max(depth - k[2] * is_improving, 0) - k[3] >= beta
    ):
        return guess
    if (
        ply > 0
        and not entry
        and ours >= (FOUR if memory.has_fouls and side == WHITE else FOUR_PLUS)
    ):
        plies = quick_fours(memory, side, NOWHERE, NOWHERE, int(k[4]))
        if plies:
            return WIN - ply - plies
    if depth <= 0 or (may_prune and depth < k[5] and guess + k[6] + k[7] * depth <= alpha):
        return guess
    if known_move == NOWHERE and ply > 0 and depth > 3:
        depth -= k[8]

    danger = FACING_THREE if theirs & UNSTOPPABLE else CALM
    count, taken, tried, top_merit = -1, 0, 0, 0
    best, best_move, first_alpha = -WIN, NOWHERE, alpha
    if ply == 0:
        count = memory.root_count
    elif known_move != NOWHERE and not (
        memory.threats[side, known_move] or memory.threats[other, known_move]
    ):
        known_move = NOWHERE  # another position's entry
    memory.killers[ply + 2] = NOWHERE
    log_depth = math.log(max(depth, 1.0))
    most_moves = k[9] + k[10] * depth * (1 + k[11] * is_improving) + k[12] * depth * depth
    while True:
        # The remembered move often cuts off before any other has been listed.
        point, doubt = known_move, 0.0
        if tried or known_move == NOWHERE:
            if count < 0:
                danger = mark_moves(memory, side, theirs)
                count = list_moves(memory, side, danger, ply)
                for index in range(count):
                    if memory.moves[ply, index] & POINT_MASK == memory.killers[ply]:
                        memory.moves[ply, index] += int(k[13] * POLICY_UNIT) << POINT_BITS
            if taken == count:
                break
            move = take_best(memory, ply, taken, count)
            point, taken = move & POINT_MASK, taken + 1
            if taken == 1:
                top_merit = move >> POINT_BITS
            if point == known_move:
                continue
            if ply > 0:
                doubt = (top_merit - (move >> POINT_BITS)) / POLICY_UNIT
                if best > -DECIDED and (tried >= most_moves or doubt > k[14] + k[15] * depth):
                    break
        if is_forbidden(memory, side, point):
            if point == known_move:
                known_move = NOWHERE
            continue

        tried += 1
        left = depth - (k[16] if danger == FACING_THREE else k[17] if danger else 1.0)
        if point == known_move:
            left += k[18]
        place(memory, side, point)
        score = alpha + 1
        if tried > 1 and depth >= k[19]:
            cut = k[20] * log_depth * math.log(tried) + k[21] * doubt + k[22] * expects_cut
            cut -= k[23] * is_principal + k[24] * (danger != CALM)
            reduced = max(left - cut, min(left, k[25]))
            if reduced < left - 0.3:
                score = -search(memory, other, -alpha - 1, -alpha, reduced, ply + 1, ply >= 0)
        if score > alpha and (tried > 1 or not is_principal):
            score = -search(memory, other, -alpha - 1, -alpha, left, ply + 1, not expects_cut)
        if is_principal and score > alpha and (tried == 1 or score < beta or ply == 0):
            score = -search(memory, other, -beta, -alpha, left, ply + 1, ply < 0)
        lift(memory)
        if memory.stop:
            return 0

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, point
            if is_principal:
                keep_line(memory, ply, point)
            if ply == 0:
                memory.root_best, memory.root_score = point, score
                top_merit += 1
                memory.moves[0, taken - 1] = top_merit << POINT_BITS | point
            if score >= beta:
                break
            if ply > 0 and depth > 2:
                depth -= k[26]

    if not tried:
        return ply + (4 if danger == FACING_THREE else 6) - WIN if danger else 0
    if best >= beta:
        memory.killers[ply] = best_move
        bonus = int(min(k[27] * depth, 4000))
        _credit(memory, side, danger, best_move, bonus)
        for index in range(taken - 1):
            _credit(memory, side, danger, memory.moves[ply, index] & POINT_MASK, -bonus)
    if ply > 0:
        bound = (_AT_LEAST if best > first_alpha else 0) | (_AT_MOST if best < beta else 0)
        kept = known_move if best_move == NOWHERE else best_move
        _remember(memory, key, kept, _rebased(best, ply), depth, bound)
    return best
