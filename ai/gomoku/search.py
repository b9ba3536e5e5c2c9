"""Principal variation search. Depth is fractional: a forced or likely move costs less of it."""

from numba import boolean

from ai.gomoku import selection
from ai.gomoku.board import first_with, is_forbidden, lift, place, threats_of
from ai.gomoku.compiling import kernel
from ai.gomoku.forcing import keep_line, plain_win
from ai.gomoku.layout import (
    CALM,
    DECIDED,
    FACING_THREE,
    MOST_PLIES,
    NOWHERE,
    POLICY_UNIT,
    WIN,
    Memory,
)
from ai.gomoku.moves import POINT_BITS, POINT_MASK, take_best
from ai.gomoku.selection import UNSETTLED
from ai.gomoku.shapes import FIVE, UNSTOPPABLE
from ai.gomoku.table import AT_LEAST, AT_MOST, expect, remember


@kernel(public=True)
def search(
    memory: Memory, side: int, alpha: int, beta: int, depth: float, ply: int, expects_cut: bool
) -> int:
    """The score, or a bound on it outside the window. It means nothing once `stop` is set.

    At ply 0 the moves are the `root_count` in `moves[0]`, and `root_score` follows the best.
    """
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
            left = depth + memory.block_gain
            score = -search(memory, other, -beta, -alpha, left, ply + 1, not expects_cut)
            lift(memory)
            keep_line(memory, ply, point)
            return score
        if alpha >= WIN - ply - 3:
            return alpha

    known, known_gain = memory.excluded[ply] - 1, memory.known_gain
    is_whole = known < 0  # or else this only asks how the other moves do
    if is_whole:
        score, known = selection.settle(memory, side, ours, theirs, alpha, beta, depth, ply)
        if score != UNSETTLED:
            return score
        depth -= memory.unknown_cost * (known == NOWHERE and ply > 0 and depth > 3)
    if is_whole and known != NOWHERE and depth >= memory.singular_depth:
        bar = selection.singular_bar(memory, side, depth, ply)
        if bar != UNSETTLED:
            memory.excluded[ply] = known + 1
            score = search(memory, side, bar - 1, bar, depth / 2, ply, expects_cut)
            memory.excluded[ply] = memory.line_lengths[ply] = 0
            if score < bar:
                known_gain += memory.singular_gain
            elif bar >= beta and not is_principal:  # two moves are good enough
                return bar

    danger = FACING_THREE if theirs & UNSTOPPABLE else CALM
    count = memory.root_count if ply == 0 else -1
    taken = tried = top_merit = bound = 0
    best, best_move = -WIN, known
    memory.killers[ply + 2] = NOWHERE
    while best < beta:
        # The remembered move often cuts off before any other has been listed.
        point, doubt = known, 0.0
        if tried or known == NOWHERE or not is_whole:
            if count < 0:
                danger, count = selection.order_moves(memory, side, ours, theirs, depth, ply)
            if taken == count:
                break
            move = take_best(memory, ply, taken, count)
            point, taken = move & POINT_MASK, taken + 1
            top_merit = move >> POINT_BITS if taken == 1 else top_merit
            if point == known:
                continue
            doubt = (top_merit - (move >> POINT_BITS)) / POLICY_UNIT
            if ply == 0:
                doubt *= memory.root_doubt
            # Until one move is seen not to lose, none may be skipped.
            elif best > -DECIDED and selection.is_too_late(memory, ply, depth, tried, doubt):
                break
        if is_forbidden(memory, side, point):
            known = NOWHERE if point == known else known
            continue

        tried += 1
        expect(memory, side, point)
        cost = selection.cost_of(memory, danger, memory.threats[side, point])
        left = depth - max(cost - known_gain * (point == known), 0)
        less = selection.reduction_of(
            memory, danger, depth, tried, doubt, is_principal, expects_cut
        )
        reduced, score = max(left - less, memory.least_reduced), alpha + 1
        place(memory, side, point)
        if reduced < left - 0.3:
            score = -search(memory, other, -alpha - 1, -alpha, reduced, ply + 1, boolean(True))
        if score > alpha and (tried > 1 or not is_principal):
            score = -search(memory, other, -alpha - 1, -alpha, left, ply + 1, not expects_cut)
        if is_principal and score > alpha and (tried == 1 or score < beta or ply == 0):
            score = -search(memory, other, -beta, -alpha, left, ply + 1, boolean(False))
        lift(memory)
        if memory.stop:
            return 0

        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, point, AT_LEAST
            keep_line(memory, ply, point)
            if ply == 0:  # so that the next search tries it first
                memory.root_score, top_merit = score, top_merit + 1
                memory.moves[0, taken - 1] = top_merit << POINT_BITS | point
            elif score < beta and depth > 2:
                depth -= memory.raised_cost

    if not tried:
        return ply + (4 if danger == FACING_THREE else 6) - WIN if danger else 0
    if ply > 0 and is_whole:
        if best >= beta:
            selection.credit(memory, side, danger, ply, best_move, taken, depth)
        remember(memory, side, ply, best_move, best, depth, bound | AT_MOST * (best < beta))
    return best
