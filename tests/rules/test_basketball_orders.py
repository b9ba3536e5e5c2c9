"""The search for an order of sub-steps, against trying every order."""

import random

from rules.basketball.camera import search
from rules.basketball.camera.arrangements import stages_of
from rules.basketball.camera.ball_reach import LOBBED, BallReach, bit, zone_mask
from rules.basketball.camera.routes import all_routes
from rules.basketball.court import CELLS, neighbours, zone
from rules.basketball.game import BASKETBALL
from rules.basketball.possession import stealer_at
from rules.cells import Cell

ATTACKERS = ("R1", "R2", "R3")


def first_order(stands, left, reach, goal, balls, failed):
    """left: what remains of each player's routes."""
    balls = goal if balls & goal else reach.after_any_moves(balls, [*map(zone_mask, stands)])
    if balls & goal and all(() in routes for routes in left):
        return []
    if (stands, left, balls) in failed:
        return None
    failed.add((stands, left, balls))
    for mover, routes in enumerate(left):
        for cell, *rest in sorted(filter(None, routes), key=len):
            if cell not in stands:
                after = (*stands[:mover], cell, *stands[mover + 1 :])
                onward = (*left[:mover], (tuple(rest),), *left[mover + 1 :])
                kept = reach.after_sub_step(balls, mover, [*map(zone_mask, after)])
                if (order := first_order(after, onward, reach, goal, kept, failed)) is not None:
                    return [(ATTACKERS[mover], cell), *order]
    return None


def huddle(rng):
    """Across the centre line, with the ball in hand, loose, guarded or being thrown in."""
    options = {"level": "advanced", "direct_pass": rng.random() < 0.8}
    state = BASKETBALL.start(options, None)
    near = [cell for cell in CELLS if cell.distance(Cell(10, 5)) <= 3]
    state.players = dict(zip((*ATTACKERS, "B1", "B2"), rng.sample(near, 5), strict=True))
    first = state.players["R1"]
    state.ball = rng.choice(sorted(zone(first.shifted(rng.randint(0, 1), 0))))
    state.thrower = "R1" if first.file < 9 and rng.random() < 0.7 else None
    return state, {name: rng.choice(neighbours(state.players[name])) for name in ATTACKERS}


def foreseen(starts, plan, reach, goal):
    """What the search falls back on, which most positions never need."""
    team = [stages_of(cell, plan[name], lambda route: 0) for name, cell in starts.items()]
    order = search._first_order(team, reach, goal, search._foresight(team, reach, goal))
    return order and [(ATTACKERS[mover], cell) for mover, cell in order]


def test_the_order_is_the_first_that_works():
    rng, kinds = random.Random(1), set()
    for _ in range(300):
        state, ends = huddle(rng)
        target = rng.choice(sorted(zone(ends[rng.choice(ATTACKERS)])))
        plan, starts = all_routes(state, ends), state.team("red")
        if target == state.ball or stealer_at(state, target):
            continue
        reach, goal = BallReach(state, target), LOBBED if rng.random() < 0.2 else bit(target)
        order = search.find_order(starts, plan, (reach, goal))
        left = tuple(map(tuple, plan.values()))
        assert order == first_order(tuple(starts.values()), left, reach, goal, reach.start, set())
        assert order == foreseen(starts, plan, reach, goal)
        kinds.add((bool(state.thrower), bool(reach.guarded_start), order is None))
    assert len(kinds) == 8
