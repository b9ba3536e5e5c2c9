"""Periods, overtime and the end of the match."""

from rules.basketball.court import TEAMS, Team, opponent
from rules.basketball.options import Options
from rules.basketball.state import Phase, State
from rules.errors import BadInput, Refused


def mark_of(options: Options, period: int) -> int:
    """The points, or team steps, at which a period ends."""
    regular, overtimes = min(period, options.periods), max(0, period - options.periods)
    if options.clock == "steps":
        return regular * options.match_steps // options.periods + overtimes * options.overtime_steps
    return regular * options.period_points + overtimes * options.overtime_points


def end_periods_due(state: State) -> bool:
    """End each period whose mark is reached, or the match. Says whether anything ended."""
    options = state.options
    if not options.periods:
        is_won = max(state.score.values()) >= options.target and not _is_tied(state)
        if is_won and not options.is_practice:
            _end_match(state)
        return state.phase == Phase.OVER
    has_ended = False
    while state.phase != Phase.OVER and _is_period_over(state):
        has_ended = True
        state.announce("period_end", period=state.period, score=dict(state.score))
        if state.period >= options.periods and not _is_tied(state):
            _end_match(state)
        else:
            _open_next_period(state)
    return has_ended


def settle_start_period(state: State) -> None:
    """Put a match that starts with a score into the period which that score falls in."""
    options, low, high = state.options, min(state.score.values()), max(state.score.values())
    is_decided = not options.periods and not options.is_practice and high >= options.target
    while options.periods and not is_decided and _is_period_over(state):
        is_decided = state.period >= options.periods and low < mark_of(options, state.period)
        state.period += 1
    if is_decided:
        raise BadInput("At {high}-{low} this match would be over already.", high=high, low=low)


def jump_ball(state: State, draw: int) -> None:
    state.offence = state.opener = TEAMS[draw - 1]
    state.phase = Phase.SETUP
    state.announce("jump_ball", team=state.offence, draw=draw)


def resign(state: State, team: Team) -> None:
    if state.options.is_practice:
        raise Refused("Practice has no winner.")
    state.announce("resign", team=team)
    state.winner, state.phase, state.has_resigned = opponent(team), Phase.OVER, True
    state.time_out = None


def _is_period_over(state: State) -> bool:
    options, mark = state.options, mark_of(state.options, state.period)
    if options.clock == "steps":
        return state.team_steps_ended >= mark
    low, high = sorted(state.score.values())
    if state.period < options.periods:
        return high >= mark
    return high > mark or low == mark


def _open_next_period(state: State) -> None:
    periods = state.options.periods
    state.period += 1
    state.is_lobbed, state.thrower = False, None
    if periods > 1 and state.period == periods // 2 + 1:
        state.team_fouls = {"red": 0, "blue": 0}
    if periods == 4 and state.period <= periods:
        state.offence = state.opener = opponent(state.opener)
        state.phase = Phase.SETUP
    else:
        state.phase = Phase.JUMP_BALL


def _end_match(state: State) -> None:
    state.winner = max(TEAMS, key=lambda team: state.score[team])
    state.phase, state.time_out = Phase.OVER, None


def _is_tied(state: State) -> bool:
    return state.score["red"] == state.score["blue"]
