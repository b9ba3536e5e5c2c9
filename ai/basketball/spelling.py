"""A plan in the model, written out as the rules' actions."""

from collections.abc import Sequence

from ai.basketball.ball import put
from ai.basketball.court_tables import cell_at
from ai.basketball.model import ATTACK, DEFENCE, Model
from ai.basketball.walking import can_walk, carry
from rules.basketball.choices import trial
from rules.basketball.notation import spell_pass
from rules.basketball.passing import HOPS
from rules.basketball.state import Phase, State
from rules.cells import Cell


class Script:
    """Actions, each played by the real rules as it is written."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.actions: list[str] = []

    def play(self, action: str) -> None:
        after = trial(self.state, action)
        assert after is not None, f"the model allowed {action}, and the rules refuse it"
        self.state = after
        self.actions.append(action)

    def play_ball(self, cell: Cell) -> None:
        """One clean dribble or pass."""
        ball = self.state.ball_cell
        files, ranks = cell.file - ball.file, cell.rank - ball.rank
        hops = [(x, y) for x, y in HOPS if x * ranks == y * files and x * files + y * ranks > 0]
        passes = [spell_pass(name, hop) for name in self.state.controllers() for hop in hops]
        for action in (f"dribble {cell}", f"pass {cell}", *passes):
            after = trial(self.state, action)
            if after and after.ball == cell and not after.calls:
                return self.play(action)
        raise AssertionError(f"the model plays the ball to {cell}, and the rules cannot")


def shot(state: State, model: Model, attackers: Sequence[str]) -> list[str]:
    """The shot that was last weighed, with the passes before it."""
    script = Script(state)
    for spot in _ball_route(model, model.shot_from):
        script.play_ball(cell_at(spot))
    script.play(f"shoot {attackers[model.shooter]}")
    return script.actions


def attack_step(state: State, model: Model, attackers: Sequence[str]) -> list[str]:
    script, walks, route = Script(state), _walks(model, ATTACK, attackers), []
    if model.plan_is_lob:
        script.play(f"lob {cell_at(model.plan_ball)}")
    elif not state.is_lobbed:
        carry(model)
        route = _ball_route(model, model.plan_ball)
    for walked, walk in enumerate([[], *walks]):
        for action in walk:
            script.play(action)
        for spot in route:
            if model.walked_before[spot] == walked:
                script.play_ball(cell_at(spot))
    return [*script.actions, "end"]


def defence_step(state: State, model: Model, defenders: Sequence[str]) -> list[str]:
    """It stops short at a steal, which ends the team step."""
    script = Script(state)
    for walk in _walks(model, DEFENCE, defenders):
        for action in walk:
            script.play(action)
            if script.state.phase != Phase.TEAM_STEP or script.state.calls:
                return script.actions
    return [*script.actions, "end"]


def _walks(model: Model, side: int, names: Sequence[str]) -> list[list[str]]:
    for piece in range(len(names)):
        put(model, side, piece, model.plan[side, piece])
    can_walk(model, side)
    walks = []
    for piece, name in enumerate(names):
        start, way, end = (
            spots[side, piece] for spots in (model.starts, model.by_way_of, model.plan)
        )
        spots = [way, end] if way != end else [end] if end != start else []
        walks.append([f"step {name} {cell_at(spot)}" for spot in spots])
    return walks


def _ball_route(model: Model, end: int) -> list[int]:
    route = []
    while end != model.ball:
        route.append(end)
        end = model.came_from[end]
    return route[::-1]
