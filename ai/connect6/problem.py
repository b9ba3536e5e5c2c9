"""Connect6 for the search: the rules on a lighter board, an evaluation, and the likely points."""

from dataclasses import replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ai.connect6.windows import CODES, STEPS, Board, blocks
from ai.search.problem import Problem
from rules.connect6.game import CONNECT6
from rules.connect6.position import IN_A_ROW
from rules.game import Game, Outcome, Played
from rules.gomoku.lines import COLOURS

_AS_GOOD_AS_WON = 1e6
# What a window is worth by its stones, if they are all one side's. A four is soon blocked, so it
# counts for little more than a three; its worth is in the stones that it uses up.
_WORTH = (0, 1, 5, 14, 16, 16)
_EACH_FORCED_STONE = 30
_MOVERS_EDGE = 1.3
# How much a window draws the next stone, by the mover's own stones in it or by the other side's.
_TO_BUILD = (1, 5, 16, 30, 4, 4)
_TO_SPOIL = (0, 3, 11, 30, 60, 60)


def _pull_table(side: int) -> NDArray[np.float64]:
    table = np.zeros(CODES)
    for count in range(IN_A_ROW):
        table[count * STEPS[side]] += _TO_BUILD[count]
        table[count * STEPS[1 - side]] += _TO_SPOIL[count]
    return table


_PULLS = (_pull_table(0), _pull_table(1))


def _outcome(board: Board) -> Outcome | None:
    for colour, step in zip(COLOURS, STEPS, strict=True):
        if board.tally[IN_A_ROW * step]:
            return Outcome(colour, "six")
    is_full = (board.stones[0] | board.stones[1]).bit_count() == len(board.grid.names)
    return Outcome("draw", "full") if is_full else None


LIGHT_RULES: Game[Board] = replace(
    cast(Game[Any], CONNECT6),
    apply=lambda board, action: Played(board.after(board.grid.points[action]), (action,)),
    legal_actions=lambda board: [
        name for point, name in enumerate(board.grid.names) if board.is_empty(point)
    ],
    to_move=lambda board: COLOURS[board.side],
    outcome=_outcome,
)


def evaluate(board: Board) -> float:
    """Black's advantage."""
    side, tally = board.side, board.tally
    needed = blocks(threats)[0] if (threats := board.gaps(1 - side, 2)) else 0
    if board.gaps(side, board.stones_left):
        value = _AS_GOOD_AS_WON
    elif needed > board.stones_left:
        value = -_AS_GOOD_AS_WON
    else:
        ours, theirs = (
            sum(worth * tally[count * step] for count, worth in enumerate(_WORTH))
            for step in (STEPS[side], STEPS[1 - side])
        )
        edge = 1 if needed == board.stones_left else _MOVERS_EDGE
        value = edge * ours - theirs - _EACH_FORCED_STONE * needed
    return -value if side else value


def by_pull(board: Board, whims: NDArray[np.float64], most: int) -> list[int]:
    """The empty points in the most promising windows. `whims` is added to each point's pull."""
    pulls = _PULLS[board.side][board.codes][board.grid.through_padded].sum(axis=1) + whims
    taken = (board.stones[0] | board.stones[1]).bit_count()
    ranked = np.argsort(-pulls)[: most + taken].tolist()
    return [point for point in ranked if board.is_empty(point)][:most]


def problem_of(width: int, whims: NDArray[np.float64]) -> Problem[Board]:
    """It tries a win, else the blocks that are needed, else the `width` likeliest points."""

    def moves(board: Board) -> list[str]:
        if wins := board.gaps(board.side, board.stones_left):
            points = wins[0][:1]
        else:
            points = blocks(board.gaps(1 - board.side, 2))[1] or by_pull(board, whims, width)
        return [board.grid.names[point] for point in points]

    return Problem(LIGHT_RULES, evaluate, key=lambda board: board.stones, moves=moves)
