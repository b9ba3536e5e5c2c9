"""The computer's part in an opening protocol: even stones, swaps, and fifth moves."""

import random
from contextlib import suppress
from dataclasses import replace

from ai.gomoku.balance import even_stone, scores
from ai.gomoku.engine import Engine
from ai.gomoku.position import Limits
from ai.thinking import Advice
from rules.cells import Cell, parse_cell
from rules.errors import Refused
from rules.gomoku import openings
from rules.gomoku.game import GOMOKU
from rules.gomoku.position import Position
from rules.text import Text

_FIFTH_MOVES_TRIED = 16


def opening_actions(
    engine: Engine, state: Position, limits: Limits, chance: random.Random
) -> Advice:
    """The next step of the opening. `engine` holds the position."""
    match state.steps[0].kind:
        case "stone":
            return _stone(engine, state, limits, chance)
        case "count":
            offers = _fifth_moves(engine, state, limits)[: openings.MOST_FIFTH_MOVES]
            count = 1 + min(range(len(offers)), key=lambda index: abs(offers[index][0]))
            return Advice((f"count {count}",), (_EVEN,))
        case "offer":
            offers = _fifth_moves(engine, state, limits)[: state.offers_due - len(state.offers)]
            reason = Text("These are the strongest fifth moves.")
            return Advice(tuple(f"offer {cell}" for _, cell in offers), (reason,))
        case "choose":
            worth = scores(engine, state.to_move, state.offers, limits)
            weakest = state.offers[worth.index(min(worth))]
            reason = Text("{point} is the weakest of the stones offered.", point=weakest)
            return Advice((f"choose {weakest}",), (reason,))
    if state.offers_due:  # black will be left with the worst of its offers
        score = _fifth_moves(engine, state, limits)[state.offers_due - 1][0]
    else:
        score = engine.think(state.to_move, limits).score
    if (score if state.actor == state.to_move else -score) < 0:
        return Advice(("swap",), (Text("The other colour stands better."),))
    return Advice(("keep",), (Text("This colour stands at least as well."),))


_EVEN = Text("The other player may choose a colour, so this keeps the game even.")


def _stone(engine: Engine, state: Position, limits: Limits, chance: random.Random) -> Advice:
    allowed = [parse_cell(action) for action in GOMOKU.legal_actions(state)]
    if any(step.kind.startswith("swap") for step in state.steps):
        return Advice((str(even_stone(engine, state.to_move, allowed, limits, chance)),), (_EVEN,))
    move = engine.think(state.to_move, limits, allowed).move
    reason = Text("{point} is the best point that the opening allows.", point=move)
    return Advice((str(move),), (reason,))


def _fifth_moves(engine: Engine, state: Position, limits: Limits) -> list[tuple[int, Cell]]:
    """Good fifth moves with their scores, the best first, none shaped like another or an offer."""
    distinct, cells = replace(state, offers_due=0), []
    for cell in (*engine.likely_moves("black"), *engine.empty_cells()):
        with suppress(Refused):
            distinct = openings.offer(distinct, cell)
            cells.append(cell)
        if len(cells) == _FIFTH_MOVES_TRIED:
            break
    return sorted(zip(scores(engine, "black", cells, limits), cells, strict=True), reverse=True)
