"""The actions that may be played now, and what each would bring."""

from collections.abc import Iterator

from rules.basketball import fast_break, rebounds, shooting
from rules.basketball.actions import play
from rules.basketball.court import CELLS, neighbours
from rules.basketball.notation import spell, spell_pass
from rules.basketball.passing import HOPS
from rules.basketball.prompts import draw_due
from rules.basketball.setups import usual_setup
from rules.basketball.state import Phase, State
from rules.errors import Refused


def candidates(state: State) -> Iterator[str]:
    """Every action of play that might not be refused."""
    if state.time_out:
        yield "resume"
    elif due := draw_due(state):
        yield from (f"draw {number}" for number in range(1, due.sides + 1))
    elif state.phase in (Phase.SETUP, Phase.PRACTICE):
        yield spell("setup", usual_setup(state.offence))
    elif state.phase in (Phase.PLACE, Phase.PLACE_FOR_BREAK):
        yield from (f"place {cell}" for cell in rebounds.places(state))
    elif state.phase == Phase.ANSWER:
        yield from (f"block {name}" for name in shooting.blockers(state))
        yield from (f"foul {name}" for name in shooting.foulers(state))
    elif state.phase in (Phase.TEAM_STEP, Phase.FAST_BREAK):
        for name in state.team(state.to_move):
            yield from sub_steps(state, name)
        yield from (f"run {name}" for name in fast_break.runners(state))
        yield from (*dribbles(state), *passes(state), *lobs(state))
    yield from (f"shoot {shot.shooter}" for shot in shooting.possible_shots(state))
    yield from ("end", "allow", "restart", "break", "whistle", "wave")


def sub_steps(state: State, player: str) -> list[str]:
    return [f"step {player} {cell}" for cell in neighbours(state.players[player])]


def dribbles(state: State) -> list[str]:
    stands = [state.players[name] for name in state.controllers()]
    cells = {cell for stand in stands for cell in (stand, *neighbours(stand))}
    return [f"dribble {cell}" for cell in sorted(cells)]


def passes(state: State) -> list[str]:
    if state.options.direct_pass:
        return [spell_pass(name, hop) for name in state.controllers() for hop in HOPS]
    return [f"pass {cell}" for cell in CELLS if state.reaching(state.offence, cell)]


def lobs(state: State) -> list[str]:
    return [f"lob {cell}" for cell in CELLS] if state.options.lob and state.controllers() else []


def trial(state: State, action: str) -> State | None:
    """The state after a typed action, with its calls, or None if it is refused."""
    after = state.copy()
    try:
        play(after, action)
    except Refused:
        return None
    return after
