"""The fast break: one turn for each player, the teams alternating."""

from collections.abc import Sequence

from rules.basketball.court import opponent
from rules.basketball.movement import check_sub_step, check_turn, make_sub_step
from rules.basketball.possession import begin_attack
from rules.basketball.state import FastBreak, Phase, State
from rules.cells import Cell
from rules.errors import Refused


def choose(state: State) -> None:
    state.phase = Phase.PLACE_FOR_BREAK


def begin(state: State) -> None:
    state.phase, state.to_move, state.fast_break = Phase.FAST_BREAK, state.offence, FastBreak()


def runners(state: State) -> list[str]:
    """Who may run now: the one who has begun, or any of the team who has not had his turn."""
    waiting = [name for name in state.team(state.to_move) if name not in state.fast_break.finished]
    return list(state.walks) or waiting


def step(state: State, player: str, cell: Cell) -> None:
    _check_run(state, player, 1)
    check_sub_step(state, player, cell)
    make_sub_step(state, player, cell)


def run(state: State, player: str, cells: Sequence[Cell]) -> None:
    """Walk `cells` and end the player's turn. A steal on the way stops him there."""
    _check_run(state, player, len(cells))
    for cell in cells:
        step(state, player, cell)
        if state.phase != Phase.FAST_BREAK:
            return
    limit = state.fast_break.limit
    state.fast_break = FastBreak(
        len(state.walk_of(player)) - 1 if limit is None else limit,
        state.fast_break.finished | {player},
    )
    state.walks = {}
    # A record may start with uneven teams; the larger one then runs on alone.
    for team in (opponent(state.to_move), state.to_move):
        state.to_move = team
        if runners(state):
            return
    begin_attack(state)


def _check_run(state: State, player: str, sub_steps: int) -> None:
    check_turn(state, player)
    if player in state.fast_break.finished:
        raise Refused("{piece} has had his turn in this fast break.", piece=player)
    if player not in runners(state):
        raise Refused("{piece} must finish his run first.", piece=runners(state)[0])
    limit = state.fast_break.limit
    if limit is not None and len(state.walk_of(player)) - 1 + sub_steps > limit:
        raise Refused("Nobody may run further than the first runner's {limit}.", limit=limit)
