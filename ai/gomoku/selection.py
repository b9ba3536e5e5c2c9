"""Which positions and moves the search leaves out, and how deep it follows the others."""

import math

from numba import uint64

from ai.gomoku.compiling import kernel
from ai.gomoku.evaluation import evaluate
from ai.gomoku.forcing import quick_fours
from ai.gomoku.layout import CALM, DECIDED, FACING_THREE, NOWHERE, POLICY_UNIT, WHITE, WIN, Memory
from ai.gomoku.moves import POINT_BITS, POINT_MASK, list_moves, mark_moves
from ai.gomoku.second_look import look_again
from ai.gomoku.shapes import FOUR, FOUR_PLUS, THREE, UNSTOPPABLE
from ai.gomoku.table import AT_LEAST, AT_MOST, DEPTH_STEPS, recall

UNSETTLED = 2 * WIN
QUICK_FOURS = 10

_HISTORY_BITS = 14
_SINGULAR_PLIES = 3  # how much shallower the remembered search may have been


@kernel(inline=True)
def _is_improving(memory: Memory, ply: int) -> bool:
    return bool(ply < 2 or memory.standing[ply] > memory.standing[ply - 2])


@kernel()
def settle(
    memory: Memory, side: int, ours: int, theirs: int, alpha: int, beta: int, depth: float, ply: int
) -> tuple[int, int]:
    """The score if no move need be searched, or else UNSETTLED; and the move to try first."""
    is_principal, is_in_danger = beta - alpha > 1, theirs & UNSTOPPABLE != 0
    is_leaf = depth + memory.three_reach * is_in_danger <= 0
    move, known, steps, bound = (NOWHERE, 0, 0, 0) if is_leaf else recall(memory, side, ply)
    if not is_principal and bound & (AT_LEAST if known >= beta else AT_MOST):
        is_final = known > DECIDED if known >= beta else known < -DECIDED
        if is_final or steps + 1 > depth * DEPTH_STEPS:
            return known, move

    guess = memory.standing[ply] = evaluate(memory, side, ours, theirs)
    if ply == 0:
        return UNSETTLED, NOWHERE
    if bound & (AT_LEAST if known > guess else AT_MOST):
        guess = known
    may_prune = not is_principal and max(abs(beta), abs(guess)) < DECIDED
    plies = max(depth - memory.improving_plies * _is_improving(memory, ply), 0)
    margin = memory.futility + memory.futility_a_ply * plies
    margin += memory.futility_in_danger * is_in_danger
    if guess >= beta and (is_leaf or (may_prune and guess - margin >= beta)):
        return guess, move
    # In renju a bare four may win, if black may not block it.
    if not bound and ours >= (FOUR if memory.has_fouls and side == WHITE else FOUR_PLUS):
        to_win = quick_fours(memory, side, NOWHERE, NOWHERE, QUICK_FOURS)
        if to_win:
            return WIN - ply - to_win, move
    margin = max(memory.razor + memory.razor_a_ply * depth, 0)
    if is_leaf or (may_prune and depth < memory.razor_depth and guess + margin <= alpha):
        return guess, move
    return UNSETTLED, move


@kernel()
def singular_bar(memory: Memory, side: int, depth: float, ply: int) -> int:
    """The score that another move must reach to rival the remembered one, or UNSETTLED."""
    _, known, steps, bound = recall(memory, side, ply)
    if (
        bound & AT_LEAST
        and abs(known) < DECIDED
        and steps >= (depth - _SINGULAR_PLIES) * DEPTH_STEPS
    ):
        return int(known - memory.singular_a_ply * depth)
    return UNSETTLED


@kernel()
def order_moves(
    memory: Memory, side: int, ours: int, theirs: int, depth: float, ply: int
) -> tuple[int, int]:
    """List the moves with their merits. It gives the danger, and how many they are."""
    danger = mark_moves(memory, side, theirs)
    count = list_moves(memory, side, danger, ply)
    moves, killer = memory.moves[ply], memory.killers[ply]
    bonus = int(memory.killer_odds * POLICY_UNIT) << POINT_BITS
    for index in range(uint64(count)):
        moves[index] += bonus if moves[index] & POINT_MASK == killer else 0
    looks = int(memory.looks + memory.looks_a_ply * depth)
    look_again(memory, side, danger, ours, theirs, ply, count, looks)
    return danger, count


@kernel()
def is_too_late(memory: Memory, ply: int, depth: float, tried: int, doubt: float) -> bool:
    growth = memory.width_a_ply + memory.improving_width * _is_improving(memory, ply) + depth / 10
    return bool(
        tried >= memory.width + growth * depth or doubt > memory.doubt + memory.doubt_a_ply * depth
    )


@kernel()
def cost_of(memory: Memory, danger: int, threat: int) -> float:
    """The depth that a move takes. `threat` is what it makes."""
    if danger == CALM:
        return float(memory.attack_cost if threat >= THREE else 1)
    if threat >= FOUR:
        return float(memory.delay_cost)
    return float(memory.three_cost if danger == FACING_THREE else memory.four_three_cost)


@kernel()
def reduction_of(
    memory: Memory,
    danger: int,
    depth: float,
    tried: int,
    doubt: float,
    is_principal: bool,
    expects_cut: bool,
) -> float:
    if tried == 1 or depth < 1.5:
        return 0
    plies = memory.reduction * math.log(depth) * math.log(tried) + memory.doubt_reduction * doubt
    plies += memory.cut_reduction * expects_cut - memory.principal_relief * is_principal
    return float(plies - memory.danger_relief * (danger != CALM))


@kernel()
def credit(
    memory: Memory, side: int, danger: int, ply: int, best: int, taken: int, depth: float
) -> None:
    """`best` has cut the search off, and the moves taken before it did not."""
    memory.killers[ply] = best
    history = memory.history[side, danger]
    bonus = int(min(max(memory.history_a_ply * depth, 0), 4000))
    history[best] += bonus - (history[best] * bonus >> _HISTORY_BITS)
    for index in range(taken - 1):
        point = memory.moves[ply, index] & POINT_MASK
        history[point] -= bonus + (history[point] * bonus >> _HISTORY_BITS)
