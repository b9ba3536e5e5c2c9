"""The basketball player, as `ai.thinking` describes one. Importing it compiles the search."""

from ai.basketball import decisions, fast_breaks, setups, team_steps
from ai.basketball.strength import STRENGTHS, Strength
from ai.search.problem import Budget
from ai.thinking import Advice, Brief
from rules.basketball.game import BASKETBALL, without_sightings
from rules.basketball.state import Phase, State

_SHARE_OF_TIME = 0.7  # the rest is for the last batch of trials and for writing the step out


def warm_up() -> None:
    begun = BASKETBALL.apply(BASKETBALL.start({}, None), "draw 1").state
    choose(begun, Brief(level=1))


def choose(state: State, brief: Brief) -> Advice:
    """There are no actions while no player has a choice: at a draw or time-out, for example."""
    strength = STRENGTHS[min(max(brief.level, 1), len(STRENGTHS)) - 1]
    return play_at(strength, state, brief)


def play_at(strength: Strength, state: State, brief: Brief) -> Advice:
    budget = Budget(brief.seconds * _SHARE_OF_TIME, should_stop=brief.should_stop)
    if state.time_out or BASKETBALL.draw_due(state):
        return Advice(())
    if state.phase == Phase.SETUP:
        if state.options.setup == "blind":
            return setups.blind(state, brief.seed)
        lay = setups.for_defence if brief.side == state.defence else setups.for_attack
        return lay(state, strength, budget, brief.seed)
    state = without_sightings(state)
    match state.phase:
        case Phase.TEAM_STEP:
            step = team_steps.attack if state.to_move == state.offence else team_steps.defend
            return step(state, strength, budget, brief.seed)
        case Phase.ANSWER:
            return decisions.answer(state, strength.possession)
        case Phase.SHOOT_OR_RESTART:
            return decisions.shoot_or_restart(state, strength.possession)
        case Phase.PLACE:
            return decisions.place(state, strength.possession)
        case Phase.PRACTICE:
            return decisions.practice_shot(state)
        case Phase.BREAK_OR_RESTART:
            return fast_breaks.break_or_restart(state, strength.possession)
        case Phase.PLACE_FOR_BREAK:
            return Advice((f"place {fast_breaks.place(state)}",))
        case Phase.FAST_BREAK:
            return fast_breaks.run(state)
    return Advice(())
