"""What Done or Shoot would bring for a seen position."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from rules.basketball.actions import play
from rules.basketball.camera import routes
from rules.basketball.camera.arrangements import Route
from rules.basketball.camera.ball_reach import LOBBED, BallReach, bit
from rules.basketball.camera.ball_route import spell_team_step
from rules.basketball.camera.picture import Picture, moved_by, picture_of
from rules.basketball.camera.search import Plan, SubStep, find_order
from rules.basketball.court import BALL, is_front_court, is_on_court, zone
from rules.basketball.naming import pieces_in_words
from rules.basketball.notation import spell
from rules.basketball.passing import is_backcourt
from rules.basketball.possession import stealer_at
from rules.basketball.state import Layout, Phase, State, Verdict
from rules.cells import Cell
from rules.errors import Refused
from rules.text import Text, joined

ChoiceT = TypeVar("ChoiceT")

CLEAN, LOB, PUT_BACK = "clean", "lob", "put_back"


def judge_done(state: State) -> Verdict:
    """Judge the seen set-up, or the side to move. The answer is kept, so Done finds it waiting."""
    if state.verdict is None:
        picture = picture_of(state)
        if state.phase == Phase.SETUP:
            state.verdict = _played(state, [spell("setup", picture.in_sight)])
        else:
            state.verdict = _strays(state, picture) or _judge_team_step(state, picture)
    return state.verdict


def judge_shot(state: State, shoot: str) -> Verdict:
    """Judge the ball's way to the shot, in the attackers' team step."""
    picture = picture_of(state)
    if strays := _strays(state, picture):
        return strays
    moved = moved_by(state, state.offence, picture)
    ball = moved.pop(BALL, None)
    if moved:
        return _put_back(state, moved, Text("No shot once an attacker has stepped."))
    if ball is None or state.walks:
        return _played(state, [shoot])
    standing: Plan = {name: [()] for name in state.team(state.offence)}
    actions = _delivery(state, ball, [[standing]])
    if actions is None:
        return _ball_fault(state, {BALL: ball}, standing)
    if actions[-1].startswith("lob"):
        why = Text("The ball could only have been lobbed there, and a lob cannot be shot yet.")
        return Verdict(PUT_BACK, reason=why, put_back={BALL: state.ball_cell})
    return _played(state, [*actions, shoot])


def _strays(state: State, picture: Picture) -> Verdict | None:
    if picture.missing:
        known = {name: picture.layout[name] for name in sorted(picture.missing)}
        reasons = [
            Text("The ball is out of sight; it was last on {cell}.", cell=cell)
            if name == BALL
            else Text("{piece} is out of sight; it was last on {cell}.", piece=name, cell=cell)
            for name, cell in known.items()
        ]
        return Verdict(PUT_BACK, reason=joined(reasons), put_back=known)
    if extra := sorted(picture.layout.keys() - state.layout.keys()):
        return Verdict(PUT_BACK, reason=Text("Take {pieces} off.", pieces=pieces_in_words(extra)))
    return None


def _judge_team_step(state: State, picture: Picture) -> Verdict:
    moved, starts = moved_by(state, state.to_move, picture), state.team(state.to_move)
    plan = routes.all_routes(state, picture.layout)
    if stranded := [name for name in plan if not plan[name]]:
        return _out_of_reach(state, stranded, moved)
    clean = routes.clean_routes(state, plan)
    order = _walking_order(starts, clean)
    if order is None:
        return _judge_offence(state, plan, moved)
    if state.to_move == state.defence:
        return _judge_defence(state, order, moved)
    ball = picture.layout[BALL]
    tidy = routes.leaving_the_key(state, clean)
    actions = _delivery(state, ball, [[routes.without_detours(tidy), tidy], [clean]])
    if actions is None:
        return _ball_fault(state, moved, clean)
    return _played(state, [*actions, "end"])


def _walking_order(
    starts: Layout, plan: Plan, cost_of: Callable[[str, Route], int] | None = None
) -> list[SubStep] | None:
    if not _has_room(plan):
        return None
    for choice in _distinct([routes.without_detours(plan), plan]):
        if (order := find_order(starts, choice, cost_of=cost_of)) is not None:
            return order
    return None


def _has_room(plan: Plan) -> bool:
    """Whether everyone has a route, and no two end on one cell."""
    ends = [ways[0][-1] for ways in plan.values() if ways and ways[0]]
    return all(plan.values()) and len(ends) == len(set(ends))


def _delivery(state: State, ball: Cell, tiers: Sequence[Sequence[Plan]]) -> list[str] | None:
    """Actions that bring no call. An earlier tier wins; within one, the ground before a lob."""
    starts = state.team(state.offence)
    if ball == state.ball:
        if state.thrower or (stealer_at(state, ball) and not state.is_lobbed):
            return None
        orders = (find_order(starts, plan) for tier in tiers for plan in tier)
        return next((_spell_steps(order) for order in orders if order is not None), None)
    if state.is_lobbed or not is_on_court(ball) or stealer_at(state, ball):
        return None
    reach = BallReach(state, ball)
    goals = [bit(ball), LOBBED] if reach.lob_spots else [bit(ball)]
    for plan, goal in _distinct((plan, goal) for tier in tiers for goal in goals for plan in tier):
        if (order := find_order(starts, plan, (reach, goal))) is not None:
            return spell_team_step(state, order, reach, goal)
    return None


def _judge_defence(state: State, order: Sequence[SubStep], moved: Layout) -> Verdict:
    if _stands_by_loose_ball(state, moved):
        return _played(state, [spell("call steal", moved)])
    return _played(state, [*_spell_steps(order), "end"])


def _stands_by_loose_ball(state: State, moved: Layout) -> bool:
    stands = {**state.team(state.defence), **moved}.values()
    by_ball = any(state.ball in zone(cell) for cell in stands)
    return bool(moved) and by_ball and routes.is_ball_loose(state)


def _out_of_reach(state: State, stranded: list[str], moved: Layout) -> Verdict:
    name = stranded[0]
    if (
        state.options.travelling
        and not state.thrower
        and stranded == state.controllers() == [name]
        and state.walk_of(name)[0].distance(moved[name]) >= 3
    ):
        return _played(state, [spell(f"call travelling {name}", moved)])
    why = Text("{pieces} cannot get there in two steps.", pieces=", ".join(stranded))
    return _put_back(state, stranded, why)


def _judge_offence(state: State, plan: Plan, moved: Layout) -> Verdict:
    """No clean order exists, so judge the least bad one as if it had been played."""
    offence_in = partial(routes.offence_in, state)
    # Nobody is blamed for a bad route while the team can do without it.
    choices = (
        routes.least_bad_routes(state, plan, allowing)
        for allowing in range(routes.COLLIDES_WITH_CONTROLLER + 1)
    )
    starts = state.team(state.to_move)
    orders = (_walking_order(starts, choice, offence_in) for choice in _distinct(choices))
    order = next((order for order in orders if order is not None), None)
    if order is None:
        return _put_back(
            state, moved.keys() - {BALL}, Text("Those players are in each other's way.")
        )
    walked: dict[str, tuple[Cell, ...]] = {}
    for name, cell in order:
        walked[name] = (*walked.get(name, ()), cell)
    worst = max(walked, key=lambda name: offence_in(name, walked[name]))
    if state.to_move == state.offence:
        return _played(state, [spell(f"call charging {worst}", moved)])
    if offence_in(worst, walked[worst]) == routes.STEALS and _stands_by_loose_ball(state, moved):
        return _played(state, [spell("call steal", moved)])
    verdict = _played(state, _spell_steps(order))
    return _put_back(state, [worst], verdict.reason) if verdict.reason else verdict


def _ball_fault(state: State, moved: Layout, plan: Plan) -> Verdict:
    """The players could have got there, but the ball could not without a call."""
    if not moved:
        return _played(state, ["end"])
    ball = moved.get(BALL, state.ball_cell)
    stands = [*state.team(state.offence).values()]
    stands += [cell for ways in plan.values() for route in ways for cell in route]
    was_playable = not state.is_lobbed and any(state.ball in zone(cell) for cell in stands)
    if BALL in moved and not was_playable:
        return _put_back(state, [BALL], Text("Nobody could have played the ball."))
    if not is_on_court(ball):
        call = "out_of_bounds" if state.options.direct_pass else None
    elif state.thrower and not is_front_court(state.offence, ball):
        call = f"throw_in {state.thrower}"
    elif is_backcourt(state, state.ball_cell, ball):
        call = "backcourt"
    else:
        call = "steal" if stealer_at(state, ball) else None
    if call is None:
        return _put_back(state, [BALL], Text("No dribble or pass takes the ball there."))
    return _played(state, [spell(f"call {call}", moved)])


def _played(state: State, actions: Sequence[str]) -> Verdict:
    """Play `actions` on a copy, as far as the first that stops play."""
    after, done = state.copy(), []
    try:
        for action in actions:
            play(after, action)
            done.append(action)
            if after.calls or after.phase != state.phase:
                break
    except Refused as refusal:
        return Verdict(PUT_BACK, reason=refusal.text)
    if after.calls:
        name = after.calls[0]["call"]
    elif after.phase == Phase.WHISTLE_OR_WAVE:
        name = "defensive_foul"
    else:
        name = LOB if after.is_lobbed and not state.is_lobbed else CLEAN
    return Verdict(name, tuple(done), after)


def _put_back(state: State, pieces: Iterable[str], why: Text) -> Verdict:
    cells = {name: state.layout[name] for name in sorted(pieces)}
    orders = [
        Text("Put the ball back on {cell}.", cell=cell)
        if name == BALL
        else Text("Put {piece} back on {cell}.", piece=name, cell=cell)
        for name, cell in cells.items()
    ]
    return Verdict(PUT_BACK, reason=joined([why, *orders]), put_back=cells)


def _spell_steps(order: Sequence[SubStep]) -> list[str]:
    return [f"step {name} {cell}" for name, cell in order]


def _distinct(choices: Iterable[ChoiceT]) -> Iterator[ChoiceT]:
    tried: list[ChoiceT] = []
    for choice in choices:
        if choice not in tried:
            tried.append(choice)
            yield choice
