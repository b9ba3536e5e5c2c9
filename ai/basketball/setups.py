"""Set-ups. One action lays both teams, so the other side is put in its usual places."""

from random import Random

from ai.basketball import coaching
from ai.basketball.ball import weigh
from ai.basketball.court_tables import cell_at
from ai.basketball.formations import FORMATIONS, laid_out
from ai.basketball.lookahead import plan_walk
from ai.basketball.model import ATTACK, DEFENCE, line_up, model_of, set_ends
from ai.basketball.stakes import walks_left
from ai.basketball.strength import Strength, plan_attack
from ai.basketball.team_steps import guard
from ai.search.problem import Budget
from ai.thinking import Advice
from rules.basketball.camera.picture import picture_of, side_of
from rules.basketball.court import BALL, CELLS, PLAYERS, is_front_court, team_of
from rules.basketball.notation import spell
from rules.basketball.setups import set_up, setup_faults, usual_setup
from rules.basketball.state import Layout, State
from rules.cells import Cell
from rules.text import Text

_FORMATIONS, _MOST_KEPT = 4, 64
_kept: dict[tuple[object, ...], Advice] = {}


def for_attack(state: State, strength: Strength, budget: Budget, seed: int) -> Advice:
    """One of a few formations. They depend on the rules alone, so each is worked out once."""
    formation = seed % (_FORMATIONS * (1 + strength.looks_ahead))
    key = (repr(state.options), state.offence, strength, formation)
    if key in _kept:
        return _kept[key]
    fresh = State(state.options, state.phase, state.offence)
    advice = (_bred if strength.looks_ahead else _formation)(fresh, strength, budget, formation)
    if len(_kept) < _MOST_KEPT and not budget.is_spent():
        _kept[key] = advice
    return advice


def _bred(state: State, strength: Strength, budget: Budget, seed: int) -> Advice:
    """Its reason comes from trying it against its own defence."""
    formation = FORMATIONS[state.options.direct_pass][seed // 2]
    layout = _with_defenders(state, laid_out(state, formation, is_mirrored=seed % 2 == 1))
    begun = _begun(state, _defended(state, layout, strength, budget, seed)[0])
    names = [line_up(begun, state.offence), line_up(begun, state.defence)]
    model = model_of(begun, names, seed, strength.possession)
    if walks_left(state) > 0 and plan_walk(model, budget):
        reason = Text(
            "From this set-up, one move can make a shot worth about {points} expected points.",
            points=coaching.figure(model.plan_points),
        )
    else:
        weigh(model)
        reason = _at_once(model.shot_points)
    return Advice((spell("setup", layout),), (reason,))


def _formation(state: State, strength: Strength, budget: Budget, seed: int) -> Advice:
    layout = dict(usual_setup(state.offence))
    thrower = _in_back_court(state, layout)
    # No defender can guard a ball behind the thrower-in.
    layout[BALL] = layout[thrower].shifted(-1 if state.offence == "red" else 1, 0)
    begun = _begun(state, layout)
    attackers = sorted(begun.team(state.offence), key=lambda name: name == thrower)
    defenders = line_up(begun, state.defence)
    model = model_of(begun, [attackers, defenders], seed)
    for side, names in enumerate((attackers, defenders)):
        for piece, name in enumerate(names):
            set_ends(model, side, piece, [layout[name]] if name == thrower else _in_range(state))
    plan_attack(model, strength.trials, budget)
    layout |= {name: cell_at(model.plan[ATTACK, piece]) for piece, name in enumerate(attackers)}
    return Advice((spell("setup", layout),), (_at_once(model.plan_points),))


def _at_once(points: float) -> Text:
    return Text(
        "From this set-up, a shot at once is worth {points} expected points.",
        points=coaching.figure(points),
    )


def for_defence(state: State, strength: Strength, budget: Budget, seed: int) -> Advice:
    """It answers the attackers where the camera shows them, if they are set up already."""
    seen = picture_of(state).in_sight
    attack = {name: cell for name, cell in seen.items() if side_of(state, name) == state.offence}
    layout = _with_defenders(state, attack)
    if setup_faults(state, layout):
        layout = dict(usual_setup(state.offence))
    layout, reason = _defended(state, layout, strength, budget, seed)
    return Advice((spell("setup", layout),), (reason,))


def _defended(
    state: State, layout: dict[str, Cell], strength: Strength, budget: Budget, seed: int
) -> tuple[dict[str, Cell], Text]:
    begun = _begun(state, layout)
    names = [line_up(begun, state.offence), line_up(begun, state.defence)]
    model = model_of(begun, names, seed, strength.possession)
    for piece, name in enumerate(names[DEFENCE]):
        cells = _front_court(state) if piece < strength.markers else [layout[name]]
        set_ends(model, DEFENCE, piece, cells)
    reason = guard(model, state, strength, budget)
    stands = {name: cell_at(model.plan[DEFENCE, at]) for at, name in enumerate(names[DEFENCE])}
    return layout | stands, reason


def blind(state: State, seed: int) -> Advice:
    """Nobody chooses who stands where: the nine are shuffled, as when they lie face down."""
    layout = dict(usual_setup(state.offence))
    nine = [name for name in PLAYERS if name != _in_back_court(state, layout)]
    cells = Random(seed).sample([layout[name] for name in nine], len(nine))
    return Advice((spell("setup", layout | dict(zip(nine, cells, strict=True))),))


def _begun(state: State, layout: Layout) -> State:
    begun = state.copy()
    set_up(begun, layout)
    return begun


def _with_defenders(state: State, attack: Layout) -> dict[str, Cell]:
    """Each defender on the free cell nearest his usual one."""
    layout = dict(attack)
    for name, usual in usual_setup(state.offence).items():
        if name != BALL and team_of(name) == state.defence:
            free = (cell for cell in _front_court(state) if cell not in layout.values())
            layout[name] = min(free, key=usual.distance)
    return layout


def _in_back_court(state: State, layout: Layout) -> str:
    return next(name for name in PLAYERS if not is_front_court(state.offence, layout[name]))


def _front_court(state: State) -> list[Cell]:
    return [cell for cell in CELLS if is_front_court(state.offence, cell)]


def _in_range(state: State) -> list[Cell]:
    basket = state.options.court.basket(state.offence)
    return [cell for cell in _front_court(state) if cell.distance(basket) <= 5]
