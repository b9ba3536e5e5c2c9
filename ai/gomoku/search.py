"""Principal variation search. Depth is fractional: a forced or likely move costs less of it."""

import math

from numba import boolean, uint64

from ai.gomoku import margins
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
from ai.gomoku.table import AT_LEAST, AT_MOST, DEPTH_STEPS, recall, remember

_UNSETTLED = 2 * WIN
_QUICK_FOURS = 10
_HISTORY_BITS = 14


@kernel(inline=True)
def _is_improving(memory: Memory, ply: int) -> bool:
    return bool(ply < 2 or memory.standing[ply] > memory.standing[ply - 2])


@kernel()
def _settle(
    memory: Memory, side: int, ours: int, theirs: int, alpha: int, beta: int, depth: float, ply: int
) -> tuple[int, int]:
    """The score if no move need be searched, or else _UNSETTLED; and the move to try first."""
    is_principal = beta - alpha > 1
    move, known, steps, bound = recall(memory, side, ply) if depth > 0 else (NOWHERE, 0, 0, 0)
    if not is_principal and bound & (AT_LEAST if known >= beta else AT_MOST):
        is_final = known > DECIDED if known >= beta else known < -DECIDED
        if is_final or steps + 1 > depth * DEPTH_STEPS:
            return known, move

    guess = memory.standing[ply] = evaluate(memory, side, ours, theirs)
    if ply == 0:
        return _UNSETTLED, NOWHERE
    if bound & (AT_LEAST if known > guess else AT_MOST):
        guess = known
    may_prune = not is_principal and max(abs(beta), abs(guess)) < DECIDED
    plies = max(depth - margins.IMPROVING_PLIES * _is_improving(memory, ply), 0)
    margin = margins.FUTILITY + margins.FUTILITY_A_PLY * plies
    if guess >= beta and (depth <= 0 or (may_prune and guess - margin >= beta)):
        return guess, move
    # In renju a bare four may win, if black may not block it.
    if not bound and ours >= (FOUR if memory.has_fouls and side == WHITE else FOUR_PLUS):
        to_win = quick_fours(memory, side, NOWHERE, NOWHERE, _QUICK_FOURS)
        if to_win:
            return WIN - ply - to_win, move
    margin = margins.RAZOR + margins.RAZOR_A_PLY * depth
    if depth <= 0 or (may_prune and depth < margins.RAZOR_DEPTH and guess + margin <= alpha):
        return guess, move
    return _UNSETTLED, move


@kernel()
def _list_moves(memory: Memory, side: int, theirs: int, ply: int) -> tuple[int, int]:
    danger = mark_moves(memory, side, theirs)
    count = list_moves(memory, side, danger, ply)
    moves, killer = memory.moves[ply], memory.killers[ply]
    bonus = int(margins.KILLER_ODDS * POLICY_UNIT) << POINT_BITS
    for index in range(uint64(count)):
        moves[index] += bonus if moves[index] & POINT_MASK == killer else 0
    return danger, count


@kernel()
def _is_too_late(memory: Memory, ply: int, depth: float, tried: int, doubt: float) -> bool:
    growth = margins.WIDTH_A_PLY + margins.IMPROVING_WIDTH * _is_improving(memory, ply) + depth / 10
    return bool(
        tried >= margins.WIDTH + growth * depth
        or doubt > margins.DOUBT + margins.DOUBT_A_PLY * depth
    )


@kernel()
def _depth_after(depth: float, danger: int, is_known: bool) -> float:
    cost = margins.THREE_COST if danger == FACING_THREE else margins.FOUR_THREE_COST
    return float(depth - (cost if danger != CALM else 1) + margins.KNOWN_GAIN * is_known)


@kernel()
def _reduction(
    depth: float, tried: int, doubt: float, is_principal: bool, expects_cut: bool
) -> float:
    if tried == 1 or depth < 1.5:
        return 0
    plies = margins.REDUCTION * math.log(depth) * math.log(tried) + margins.DOUBT_REDUCTION * doubt
    return float(
        plies + margins.CUT_REDUCTION * expects_cut - margins.PRINCIPAL_RELIEF * is_principal
    )


@kernel()
def _credit(
    memory: Memory, side: int, danger: int, ply: int, best: int, taken: int, depth: float
) -> None:
    """`best` has cut the search off, and the moves taken before it did not."""
    memory.killers[ply] = best
    history, bonus = memory.history[side, danger], int(min(margins.HISTORY_A_PLY * depth, 4000))
    history[best] += bonus - (history[best] * bonus >> _HISTORY_BITS)
    for index in range(taken - 1):
        point = memory.moves[ply, index] & POINT_MASK
        history[point] -= bonus + (history[point] * bonus >> _HISTORY_BITS)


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
            left = depth + margins.BLOCK_GAIN
            score = -search(memory, other, -beta, -alpha, left, ply + 1, not expects_cut)
            lift(memory)
            keep_line(memory, ply, point)
            return score
        if alpha >= WIN - ply - 3:
            return alpha
    score, known = _settle(memory, side, ours, theirs, alpha, beta, depth, ply)
    if score != _UNSETTLED:
        return score
    depth -= margins.UNKNOWN_COST * (known == NOWHERE and ply > 0 and depth > 3)

    danger = FACING_THREE if theirs & UNSTOPPABLE else CALM
    count = memory.root_count if ply == 0 else -1
    taken = tried = top_merit = bound = 0
    best, best_move = -WIN, known
    memory.killers[ply + 2] = NOWHERE
    while best < beta:
        # The remembered move often cuts off before any other has been listed.
        point, doubt = known, 0.0
        if tried or known == NOWHERE:
            if count < 0:
                danger, count = _list_moves(memory, side, theirs, ply)
            if taken == count:
                break
            move = take_best(memory, ply, taken, count)
            point, taken = move & POINT_MASK, taken + 1
            top_merit = move >> POINT_BITS if taken == 1 else top_merit
            if point == known:
                continue
            if ply > 0:
                doubt = (top_merit - (move >> POINT_BITS)) / POLICY_UNIT
                # Until one move is seen not to lose, none may be skipped.
                if best > -DECIDED and _is_too_late(memory, ply, depth, tried, doubt):
                    break
        if is_forbidden(memory, side, point):
            known = NOWHERE if point == known else known
            continue

        tried += 1
        left = _depth_after(depth, danger, point == known)
        less = _reduction(depth, tried, doubt, is_principal, expects_cut)
        reduced, score = max(left - less, margins.LEAST_REDUCED), alpha + 1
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
                depth -= margins.RAISED_COST

    if not tried:
        return ply + (4 if danger == FACING_THREE else 6) - WIN if danger else 0
    if ply > 0:
        if best >= beta:
            _credit(memory, side, danger, ply, best_move, taken, depth)
        remember(memory, side, ply, best_move, best, depth, bound | AT_MOST * (best < beta))
    return best
