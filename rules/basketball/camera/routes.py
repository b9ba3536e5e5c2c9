"""The ways in which each player could have walked to where he is seen."""

from collections.abc import Iterator

from rules.basketball.camera.arrangements import Route
from rules.basketball.camera.search import Plan
from rules.basketball.court import neighbours, zone
from rules.basketball.movement import is_illegal_walk, is_open_to, victims_of
from rules.basketball.possession import stays_in_key
from rules.basketball.state import Layout, State

STEALS, COLLIDES, COLLIDES_WITH_CONTROLLER = 1, 2, 3


def all_routes(state: State, layout: Layout) -> Plan:
    """Each route that the sub-steps left allow, collisions or not."""
    plan = {name: list(_routes_of(state, name, layout)) for name in state.team(state.to_move)}
    standing = {state.players[name] for name, routes in plan.items() if routes == [()]}
    return {
        name: [route for route in routes if standing.isdisjoint(route)]
        for name, routes in plan.items()
    }


def _routes_of(state: State, player: str, layout: Layout) -> Iterator[Route]:
    start, end = state.players[player], layout[player]
    sub_steps_left = 3 - len(state.walk_of(player))
    if start == end:
        yield ()
    if not is_open_to(state, player, end):
        return
    if sub_steps_left >= 1 and start.distance(end) == 1:
        yield (end,)
    for middle in neighbours(start) if sub_steps_left >= 2 else ():
        is_detour = (player, middle) in state.seen.visited
        is_believable = start != end or (is_detour and not offence_in(state, player, (middle, end)))
        if is_believable and middle.distance(end) == 1 and is_open_to(state, player, middle):
            yield (middle, end)


def offence_in(state: State, player: str, route: Route) -> int:
    """0 for a route that brings no call; otherwise higher for a worse one."""
    walk = (*state.walk_of(player), *route)
    if route and is_illegal_walk(state, player, walk):
        hits_controller = set(victims_of(state, player, walk)) & set(state.controllers())
        return COLLIDES_WITH_CONTROLLER if hits_controller else COLLIDES
    by_ball = state.to_move == state.defence and any(state.ball in zone(cell) for cell in route)
    return STEALS if by_ball and is_ball_loose(state) else 0


def is_ball_loose(state: State) -> bool:
    return not state.is_lobbed and not state.controllers()


def clean_routes(state: State, plan: Plan) -> Plan:
    return {
        name: [route for route in routes if not offence_in(state, name, route)]
        for name, routes in plan.items()
    }


def least_bad_routes(state: State, plan: Plan, allowing: int) -> Plan:
    """Each player's least bad routes, and any others that are no worse than `allowing`."""
    offences = {name: [offence_in(state, name, route) for route in plan[name]] for name in plan}
    return {
        name: [
            route
            for route, offence in zip(routes, offences[name], strict=True)
            if offence <= max(allowing, min(offences[name]))
        ]
        for name, routes in plan.items()
    }


def leaving_the_key(state: State, plan: Plan) -> Plan:
    """Only the routes that escape three seconds, for each attacker who has any."""
    return {
        name: [r for r in routes if not stays_in_key(state, (*state.walk_of(name), *r))] or routes
        for name, routes in plan.items()
    }


def without_detours(plan: Plan) -> Plan:
    """Whoever may stand still does so, rather than going there and back."""
    return {name: [()] if () in routes else routes for name, routes in plan.items()}
