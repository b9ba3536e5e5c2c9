"""Rebounds, and placing the ball afterwards."""

import math

from rules.basketball import fast_break
from rules.basketball.clock import end_periods_due
from rules.basketball.court import is_on_court, team_of, zone
from rules.basketball.possession import begin_attack, give_ball, win_ball
from rules.basketball.state import Phase, State
from rules.cells import Cell
from rules.errors import Refused


def candidates(state: State) -> list[str]:
    """Who may take the rebound: inner ring first, clockwise from straight behind the basket."""
    basket = state.options.court.basket(state.offence)
    outwards = 1 if state.offence == "red" else -1

    def place_in_order(name: str) -> tuple[int, float]:
        cell = state.players[name]
        behind, left = outwards * (cell.file - basket.file), outwards * (cell.rank - basket.rank)
        return cell.distance(basket), math.atan2(-left, behind) % math.tau

    near = (
        name
        for name, cell in state.players.items()
        if is_on_court(cell) and 1 <= cell.distance(basket) <= 2
    )
    return sorted(near, key=place_in_order)


def contest(state: State) -> None:
    if end_periods_due(state):
        return
    contenders = len(candidates(state))
    if contenders == 0:
        give_ball(state, state.defence)
    elif contenders == 1:
        draw_rebound(state, 1)
    else:
        state.phase = Phase.REBOUND


def draw_rebound(state: State, draw: int) -> None:
    contenders = candidates(state)
    winner = contenders[draw - 1]
    is_offensive = team_of(winner) == state.offence
    state.announce(
        "rebound", team=team_of(winner), piece=winner, offensive=is_offensive, among=contenders
    )
    if is_offensive:
        state.holder, state.phase = winner, Phase.PLACE
    else:
        win_ball(state, winner)


def places(state: State) -> list[Cell]:
    """Where the player who has won the ball may put it."""
    return sorted(zone(state.players[state.holder]) - set(state.team(state.defence).values()))


def place(state: State, cell: Cell) -> None:
    if cell not in places(state):
        raise Refused(
            "The ball goes on a court cell in {piece}'s zone that holds no opponent.",
            piece=state.holder,
        )
    state.ball = cell
    if state.phase == Phase.PLACE_FOR_BREAK:
        fast_break.begin(state)
    else:
        begin_attack(state)
