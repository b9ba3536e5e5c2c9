"""The people behind the pieces: line-ups, substitutions and time-outs.

People are numbered from 1 within their team. Their names are no business of the rules.
"""

from dataclasses import replace

from rules.basketball.court import PLAYERS, Team, team_of
from rules.basketball.options import MOST_PEOPLE, Options
from rules.basketball.state import State
from rules.errors import Refused

# The inventor's suggestion: for a team of so many people, who plays pieces 1 to 5.
_SHARES: dict[int, tuple[tuple[int, ...], ...]] = {
    1: ((1,), (1,), (1,), (1,), (1,)),
    2: ((1,), (1,), (2,), (2,), (1, 2)),
    3: ((1,), (1,), (2,), (2,), (3,)),
    4: ((1,), (2,), (3,), (4,), (1, 2, 3, 4)),
    5: ((1,), (2,), (3,), (4,), (5,)),
}


def usual_line_up(options: Options) -> dict[str, tuple[int, ...]]:
    """A sixth person and any more begin on the bench."""
    return {
        piece: _SHARES[min(5, options.people.get(team_of(piece), 1))][int(piece[1]) - 1]
        for piece in PLAYERS
    }


def set_team_size(state: State, team: Team, size: int) -> None:
    """People have joined or left, so the team's pieces are shared out afresh."""
    if not 1 <= size <= MOST_PEOPLE:
        raise Refused("A team may have up to {most} people.", most=MOST_PEOPLE)
    state.options = replace(state.options, people={**state.options.people, team: size})
    for piece, people in usual_line_up(state.options).items():
        if team_of(piece) == team and people != state.line_up[piece]:
            substitute(state, piece, people)


def substitute(state: State, piece: str, people: tuple[int, ...]) -> None:
    size = state.options.people.get(team_of(piece), 1)
    if not all(1 <= person <= size for person in people):
        raise Refused("That team's people are numbered from 1 to {size}.", size=size)
    if state.line_up[piece] == people:
        raise Refused("They already play {piece}.", piece=piece)
    state.line_up[piece] = people
    state.announce("substitution", team=team_of(piece), piece=piece, people=list(people))


def call_time_out(state: State, team: Team) -> None:
    state.time_out = team
    state.announce("time_out", team=team)


def resume(state: State) -> None:
    if state.time_out is None:
        raise Refused("There is no time-out to end.")
    state.time_out = None
