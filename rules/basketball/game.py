"""Probability Basketball Chess as a `Game`."""

from dataclasses import replace

from rules.basketball import actions, choices
from rules.basketball.camera import buttons
from rules.basketball.camera.picture import picture_of
from rules.basketball.court import TEAMS
from rules.basketball.descriptions import describe
from rules.basketball.explanations import explain
from rules.basketball.notation import parse_sighting, spell, words_of
from rules.basketball.odds import with_true_chance
from rules.basketball.prompts import draw_due
from rules.basketball.setups import start
from rules.basketball.state import Phase, Seen, State
from rules.errors import Refused
from rules.game import Game, Json, Outcome, Played

_TYPED_MOVES = ("step", "dribble", "pass", "lob", "call")


def apply(state: State, action: str) -> Played[State]:
    verb, *rest = words = words_of(action)
    action = " ".join(words)
    if verb == "see":
        return buttons.see(state, parse_sighting(rest))
    if state.time_out and action == "end":
        action = "resume"
    is_step_open = state.phase == Phase.TEAM_STEP and not state.time_out
    if action == "end" and (is_step_open or state.phase == Phase.SETUP):
        return buttons.press_done(state)
    if verb == "shoot" and is_step_open:
        return buttons.press_shoot(state, action)
    if verb in _TYPED_MOVES and is_step_open and buttons.pending(state):
        raise Refused(
            "The camera shows a move that is not judged yet. "
            "Press Done, put it back, or play by touch."
        )
    return _apply_typed(state, action)


def _apply_typed(state: State, action: str) -> Played[State]:
    after = state.copy()
    actions.play(after, action)
    after.seen = replace(after.seen, closed=None)
    buttons.forget_unmoved(after)
    recorded: tuple[str, ...] = (action,)
    if state.phase == Phase.PRACTICE and action.startswith("shoot"):
        # Practice follows the camera without a record, so a shot brings its position with it.
        recorded = (spell("setup", state.layout), action)
        actions.play(state.copy(), recorded[0])  # refuses a position that could not be replayed
    return Played(after, recorded, tuple(after.calls))


def without_sightings(state: State) -> State:
    """The state as if the camera had seen nothing that is still unjudged."""
    bare = state.copy()
    bare.seen = Seen()
    return bare


def _legal_actions(state: State) -> list[str]:
    legal = []
    for action in choices.candidates(state):
        try:
            apply(state, action)
        except Refused:
            continue
        legal.append(action)
    return legal


def _to_move(state: State) -> str | None:
    is_open = state.phase in (Phase.TEAM_STEP, Phase.FAST_BREAK, Phase.WHISTLE_OR_WAVE)
    return state.to_move if is_open else None


def _outcome(state: State) -> Outcome | None:
    if state.winner is None:
        return None
    played_out = "periods" if state.options.periods else "target"
    return Outcome(state.winner, "resign" if state.has_resigned else played_out)


def _summary(state: State) -> Json:
    verdict, outcome = buttons.pending(state), _outcome(state)
    return {
        "score": dict(state.score),
        "offence": None if state.phase == Phase.JUMP_BALL else state.offence,
        "to_move": _to_move(state),
        "pending": verdict.name if verdict else None,
        "period": state.period,
        "winner": state.winner,
        "end": outcome.end if outcome else None,
        "pieces": {name: str(cell) for name, cell in picture_of(state).layout.items()},
        "phase": str(state.phase),
        "team_fouls": dict(state.team_fouls),
    }


BASKETBALL = Game(
    name="basketball",
    version=2,
    sides=TEAMS,
    start=start,
    options=lambda state: state.options.as_json(),
    apply=apply,
    legal_actions=_legal_actions,
    to_move=_to_move,
    draw_due=draw_due,
    outcome=_outcome,
    summary=_summary,
    explain=explain,
    describe=describe,
    updated_call=with_true_chance,
    plain_state=State.copy,
)
