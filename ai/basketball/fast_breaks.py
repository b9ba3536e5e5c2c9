"""Fast breaks: whether to run one, and each player's run."""

import math
from collections import deque

from ai.basketball import coaching
from ai.basketball.ball import put, weigh
from ai.basketball.court_tables import spot_of
from ai.basketball.model import ATTACK, DEFENCE, line_up, model_of
from ai.basketball.spelling import Script
from ai.thinking import Advice
from rules.basketball import fast_break, rebounds
from rules.basketball.court import is_front_court, is_on_court, neighbours, zone
from rules.basketball.passing import is_backcourt
from rules.basketball.state import State
from rules.cells import Cell
from rules.text import Text

Way = tuple[tuple[Cell, Cell], ...]  # for each sub-step, where the ball lies and where he steps

_TENTHS_PER_CHASER = 3


def break_or_restart(state: State, possession: float) -> Advice:
    script = Script(state)
    script.play("break")
    script.play(f"place {place(script.state)}")
    points = _first_run(script.state)[0]
    figures = {"running": coaching.figure(points), "setup": coaching.figure(possession)}
    if points > possession:
        why = Text(
            "Run: {running} expected points, against about {setup} from a set-up.", **figures
        )
        return Advice(("break",), (why,))
    why = Text("Set up: about {setup} expected points, against {running} from a run.", **figures)
    return Advice(("restart",), (why,))


def place(state: State) -> Cell:
    """Unguarded, and in the back court if it can be, from where it may go either way."""

    def risk(cell: Cell) -> tuple[int, bool]:
        return len(state.reaching(state.defence, cell)), is_front_court(state.offence, cell)

    return min(rebounds.places(state), key=risk)


def run(state: State) -> Advice:
    if state.fast_break.limit is None and state.to_move == state.offence:
        points, name, way = _first_run(state)
    else:
        points, name, way = _later_run(state)
    script = Script(state)
    cells: list[Cell] = []
    for ball, cell in way:
        if ball != script.state.ball:
            for walked in cells:
                script.play(f"step {name} {walked}")
            script.play(f"dribble {ball}")
            cells = []
        cells.append(cell)
    script.play(" ".join(["run", name, *map(str, cells)]))
    reason = Text(
        "After this run the best shot is worth {points} expected points.",
        points=coaching.figure(points),
    )
    return Advice(tuple(script.actions), (reason,))


def _first_run(state: State) -> tuple[float, str, Way]:
    """The carrier goes first. His run sets the limit, and whoever it lets catch up guards him."""
    name = max(fast_break.runners(state), key=state.controllers().__contains__)
    court, defenders = state.options.court, state.team(state.defence).values()
    basket, walked = court.basket(state.offence), len(state.walk_of(name)) - 1

    def weighed(way: Way) -> tuple[float, int, int, Way]:
        end = way[-1][1] if way else state.players[name]
        chasers = sum(cell.distance(end) <= walked + len(way) + 2 for cell in defenders)
        steps = max(0, end.distance(basket) - 1)
        chance = max(0, 10 - steps - _TENTHS_PER_CHASER * chasers) / 10
        return chance * (2 if court.is_two_point(state.offence, end) else 3), -steps, -len(way), way

    points, _, _, way = max(map(weighed, _ways(state, name)))
    return points, name, way


def _later_run(state: State) -> tuple[float, str, Way]:
    """The one run that helps most: the best shot's points after it, who runs, and how."""
    names = [line_up(state, state.offence), line_up(state, state.defence)]
    side = ATTACK if state.to_move == state.offence else DEFENCE
    model, runs = model_of(state, names, 0), []
    for name in fast_break.runners(state):
        piece = names[side].index(name)
        for way in _ways(state, name):
            ball, end = way[-1] if way else (state.ball_cell, state.players[name])
            model["ball"] = spot_of(ball)
            put(model, side, piece, spot_of(end))
            score = weigh(model) * (1 if side == ATTACK else -1) - 0.001 * len(way)
            runs.append((score, float(model["shot_points"]), name, way))
        put(model, side, piece, spot_of(state.players[name]))
    return max(runs)[1:]


def _ways(state: State, name: str) -> list[Way]:
    """A shortest way to each cell. Whoever alone has the ball dribbles it past the guards."""
    limit = state.fast_break.limit
    longest = math.inf if limit is None else limit - (len(state.walk_of(name)) - 1)
    closed = {cell for other, cell in state.players.items() if other != name}
    guarded = {at for cell in state.team(state.defence).values() for at in zone(cell)}
    has_ball = state.controllers() == [name]
    if state.to_move == state.defence:
        closed.add(state.ball_cell)
    ways: dict[Cell, Way] = {state.players[name]: ()}
    queue = deque([(state.ball_cell, state.players[name])])
    while queue:
        ball, stand = queue.popleft()
        for cell in neighbours(stand) if len(ways[stand]) < longest else ():
            if cell in ways or cell in closed or not is_on_court(cell):
                continue
            spots = [ball]
            if has_ball and (ball in guarded or ball not in zone(cell)):
                shared = sorted(zone(stand) & zone(cell) - guarded, key=ball.distance, reverse=True)
                spots = [spot for spot in shared if not is_backcourt(state, ball, spot)]
            if spots:
                ways[cell] = (*ways[stand], (spots[0], cell))
                queue.append((spots[0], cell))
    return list(ways.values())
