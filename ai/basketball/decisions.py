"""The single choices around a shot."""

from ai.basketball import coaching
from ai.basketball.ball import weigh
from ai.basketball.court_tables import spot_of
from ai.basketball.model import line_up, model_of
from ai.basketball.worth import answers_to
from ai.thinking import Advice
from rules.basketball import rebounds, shooting
from rules.basketball.state import State
from rules.cells import Cell
from rules.text import Text

_ANSWERS = {
    "allow": Text("Let it go: {points} expected points for them."),
    "block": Text("Block: {points} expected points for them."),
    "foul": Text("Foul: {points} expected points for them."),
}


def answer(state: State, possession: float) -> Advice:
    """The best answer to a shot, with the figures of the others after its own."""
    points = answers_to(state, shooting.shot_in_hand(state), possession)
    actions = {"allow": "allow"}
    for verb, able in ("block", shooting.blockers(state)), ("foul", shooting.foulers(state)):
        if able:
            actions[verb] = f"{verb} {able[0]}"
    ranked = sorted(actions, key=points.__getitem__)
    reasons = (Text(_ANSWERS[one].template, points=coaching.figure(points[one])) for one in ranked)
    return Advice((actions[ranked[0]],), tuple(reasons))


def shoot_or_restart(state: State, possession: float) -> Advice:
    shot = max(
        shooting.possible_shots(state), key=lambda one: answers_to(state, one, possession)["allow"]
    )
    points = answers_to(state, shot, possession)["allow"]
    if points >= possession:
        return Advice((f"shoot {shot.shooter}",), coaching.for_odds(shot, points))
    why = Text(
        "Set up: about {setup} expected points, against {points} from a shot now.",
        setup=coaching.figure(possession),
        points=coaching.figure(points),
    )
    return Advice(("restart",), (why,))


def place(state: State, possession: float) -> Advice:
    """After the attackers' own rebound."""
    names = [line_up(state, state.offence), line_up(state, state.defence)]
    model = model_of(state, names, 0, possession)

    def weighed(cell: Cell) -> tuple[float, bool, float, Cell]:
        model.ball = spot_of(cell)
        return weigh(model), model.shot_from == model.ball, model.shot_points, cell

    _, _, points, cell = max(map(weighed, rebounds.places(state)))
    why = Text(
        "From there a shot is worth {points} expected points.", points=coaching.figure(points)
    )
    return Advice((f"place {cell}",), (why,))


def practice_shot(state: State) -> Advice:
    shots = shooting.likely_shots(state)
    if not shots:
        return Advice(())
    shot = max(shots, key=lambda shot: shot.chance * shot.value)
    points = answers_to(state, shot)["allow"]
    return Advice((f"shoot {shot.shooter}",), coaching.for_odds(shot, points))
