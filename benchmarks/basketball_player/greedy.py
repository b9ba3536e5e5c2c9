"""The baseline: it takes the best expected points within one step, and marks the nearest attacker.

It knows the rules as well as the real player does, and makes the same single choices (blocks,
rebounds, fast breaks). What it lacks is any thought of the other side's reply.
"""

import math

from ai.basketball import player, spelling
from ai.basketball.ball import put
from ai.basketball.court_tables import cell_at, spot_of
from ai.basketball.model import DEFENCE, line_up, model_of
from ai.basketball.strength import Strength
from ai.basketball.walking import can_walk, list_ends
from ai.thinking import Brief
from rules.basketball.camera.picture import picture_of
from rules.basketball.court import CELLS, PLAYERS, is_front_court, team_of
from rules.basketball.notation import spell
from rules.basketball.state import Phase, State
from rules.cells import Cell

STRENGTH = Strength(trials=600, markers=5, patience=4)


def choose(state: State, brief: Brief) -> tuple[str, ...]:
    if state.phase == Phase.SETUP and brief.side == state.defence:
        return (_marking_setup(state),)
    if state.phase == Phase.TEAM_STEP and state.to_move == state.defence:
        return _marking_step(state)
    return player.play_at(STRENGTH, state, brief).actions


def _marking_step(state: State) -> tuple[str, ...]:
    names = [line_up(state, state.offence), line_up(state, state.defence)]
    model, men = model_of(state, names, 0), _men(state)
    list_ends(model, DEFENCE)
    for piece, name in enumerate(names[DEFENCE]):
        ends = map(cell_at, model.ends[DEFENCE, piece, : model.end_count[DEFENCE, piece]])
        for end in sorted(ends, key=lambda cell: _looseness(state, cell, men[name])):
            put(model, DEFENCE, piece, spot_of(end))
            if can_walk(model, DEFENCE):
                break
    model.plan[DEFENCE] = model.stands[DEFENCE]
    return tuple(spelling.defence_step(state, model, names[DEFENCE]))


def _men(state: State) -> dict[str, Cell]:
    """Nearest pairs first, so that no attacker is left unmarked."""
    attackers, defenders = state.team(state.offence), state.team(state.defence)
    pairs = sorted(
        (math.dist(attackers[a], defenders[d]), a, d) for a in attackers for d in defenders
    )
    men: dict[str, Cell] = {}
    for _, attacker, defender in pairs:
        if defender not in men and attackers[attacker] not in men.values():
            men[defender] = attackers[attacker]
    return men


def _marking_setup(state: State) -> str:
    seen = picture_of(state).layout
    attackers = [name for name in PLAYERS if team_of(name) == state.offence]
    layout = {name: seen[name] for name in (*attackers, "ball")}
    defenders = [name for name in PLAYERS if name not in attackers]
    for attacker, defender in zip(attackers, defenders, strict=True):
        free = {cell for cell in CELLS if is_front_court(state.offence, cell)} - {*layout.values()}
        layout[defender] = min(sorted(free), key=lambda at: _looseness(state, at, layout[attacker]))
    return spell("setup", layout)


def _looseness(state: State, cell: Cell, man: Cell) -> tuple[int, bool, float]:
    """Least next to his man, and between him and the basket."""
    court = state.options.court
    to_basket = math.dist(cell, court.basket(state.offence))
    return cell.distance(man), court.is_behind_backboard(state.offence, cell), to_basket
