"""How the turn and the ball change hands: team steps, violations and steals."""

from rules.basketball.clock import end_periods_due
from rules.basketball.court import Team
from rules.basketball.state import Phase, State
from rules.cells import Cell


def begin_team_step(state: State, team: Team) -> None:
    state.phase, state.to_move, state.walks = Phase.TEAM_STEP, team, {}


def begin_attack(state: State) -> None:
    """The attackers' first team step, with a fresh shot clock."""
    state.attacks_ended, state.last_pass = 0, None
    begin_team_step(state, state.offence)


def count_team_step(state: State) -> None:
    """An open team step counts towards the period however it ends. A fast break does not."""
    if state.phase == Phase.TEAM_STEP:
        state.team_steps_ended += 1
    state.walks = {}


def give_ball(state: State, team: Team, phase: Phase = Phase.SETUP) -> None:
    """Play is dead, and `team` goes on with `phase`, unless the period ends first."""
    state.is_lobbed, state.thrower, state.walks = False, None, {}
    if state.options.is_practice:
        state.phase = Phase.PRACTICE
        return
    state.offence, state.phase = team, phase
    end_periods_due(state)


def turn_over(state: State, violation: str, **facts: object) -> None:
    state.announce(violation, team=state.offence, **facts)
    count_team_step(state)
    give_ball(state, state.defence)


def win_ball(state: State, player: str) -> None:
    """A defender has the ball, by a steal or a rebound."""
    state.holder = player
    phase = Phase.BREAK_OR_RESTART if state.options.fast_break else Phase.SETUP
    give_ball(state, state.defence, phase)


def stealer_at(state: State, cell: Cell) -> str | None:
    """The defender who would take a ball on `cell`: the nearest, then the lowest number."""
    guards = state.reaching(state.defence, cell)
    return min(guards, key=lambda guard: state.players[guard].distance(cell), default=None)


def steal_if_guarded(state: State, how: str) -> bool:
    """Call a steal if the ball is in a defender's zone. `how` is played, left, loose or lob."""
    stealer = None if state.is_lobbed else stealer_at(state, state.ball_cell)
    if stealer is None:
        return False
    state.announce("steal", team=state.defence, piece=stealer, cell=str(state.ball), how=how)
    count_team_step(state)
    win_ball(state, stealer)
    return True


def end_team_step(state: State) -> None:
    was_attack = state.to_move == state.offence
    if was_attack and _call_at_end_of_attack(state):
        return
    count_team_step(state)
    if end_periods_due(state):
        return
    if was_attack:
        state.attacks_ended += 1
        begin_team_step(state, state.defence)
    elif not _land_lob(state):
        begin_team_step(state, state.offence)


def stays_in_key(state: State, walk: tuple[Cell, ...]) -> bool:
    """Whether an attacker who ends the team step after `walk` commits three seconds."""
    court = state.options.court
    return state.options.three_seconds and all(court.is_key(state.offence, cell) for cell in walk)


def _call_at_end_of_attack(state: State) -> bool:
    """Make the first call that applies, and say whether there was one."""
    if state.thrower:
        turn_over(state, "throw_in", piece=state.thrower, how="late")
        return True
    if steal_if_guarded(state, "left"):
        return True
    for attacker in state.team(state.offence):
        if stays_in_key(state, state.walk_of(attacker)):
            turn_over(state, "three_seconds", piece=attacker)
            return True
    if state.attacks_ended + 1 == state.options.shot_clock:
        turn_over(state, "shot_clock", steps=state.options.shot_clock)
        return True
    return False


def _land_lob(state: State) -> bool:
    """Bring a lob down, and say whether it was stolen."""
    if not state.is_lobbed:
        return False
    # Between team steps, so that a steal here counts none.
    state.is_lobbed, state.phase = False, Phase.SETUP
    return steal_if_guarded(state, "lob")
