"""The compiled model against the real rules, in seeded positions from random play."""

from itertools import islice
from random import Random

import pytest

from ai.basketball.ball import weigh
from ai.basketball.court_tables import cell_at
from ai.basketball.model import line_up, model_of
from ai.basketball.walking import list_ends
from ai.basketball.worth import answers_to
from ai.search.expectimax import expectimax
from ai.search.problem import Problem
from rules.basketball import choices, shooting
from rules.basketball.court import TEAMS, is_front_court
from rules.basketball.game import BASKETBALL
from rules.basketball.possession import stays_in_key
from rules.basketball.state import Phase
from tests.support.random_play import random_match

RULES = [
    {"level": "beginner", "throw_in": True, "handicap": {"red": 15, "R2": 10, "blue": -5}},
    {"level": "intermediate", "backcourt": False, "double_guard": "max", "apron": True},
    {"level": "advanced", "free_throw": [30, 50], "court": {"basket": "p5", "key": "n4:r7"}},
]


def positions(options, is_wanted, count):
    states = (state for state, _, _ in random_match(Random(1), options, most=20_000))
    wanted = (state for state in states if state.phase == Phase.TEAM_STEP and is_wanted(state))
    found = list(islice(wanted, 0, 4 * count, 4))
    assert len(found) == count
    return found


def names_in(state):
    return [line_up(state, state.offence), line_up(state, state.defence)]


def clean(state, actions):
    tried = (choices.trial(state, action) for action in actions)
    return [after for after in tried if after and not after.calls and after.phase == state.phase]


def best_shot_by_the_rules(state):
    seen, queue, best = {(state.ball, state.thrower)}, [state], 0
    for now in queue:
        for shot in [] if now.thrower else shooting.possible_shots(now):
            called = choices.trial(now, f"shoot {shot.shooter}")
            points = answers_to(called, shot)
            able = {
                "allow": 1,
                "block": shooting.blockers(called),
                "foul": shooting.foulers(called),
            }
            best = max(best, min(points[answer] for answer in points if able[answer]))
        for after in clean(now, [*choices.dribbles(now), *choices.passes(now)]):
            # The model never plays a thrown-in ball back over the line, even where it might.
            stays_thrown = (
                after.thrower or not state.thrower or is_front_court(now.offence, after.ball)
            )
            if (after.ball, after.thrower) not in seen and stays_thrown:
                seen.add((after.ball, after.thrower))
                queue.append(after)
    return best


@pytest.mark.parametrize("options", RULES)
def test_the_best_shot_is_the_best_that_the_rules_allow(options):
    for state in positions(options, lambda at: at.to_move == at.offence and not at.walks, 6):
        model = model_of(state, names_in(state), 0)
        model.favour = 1
        weigh(model)
        assert model.shot_points == pytest.approx(best_shot_by_the_rules(state)), state.layout


@pytest.mark.parametrize("options", RULES)
def test_a_piece_can_end_where_the_rules_let_him(options):
    for state in positions(options, lambda at: not at.thrower, 12):
        side = int(state.to_move == state.defence)
        model = model_of(state, names_in(state), 0)
        list_ends(model, side)
        for piece, name in enumerate(names_in(state)[side]):
            alone = state.copy()
            alone.is_lobbed = True  # so that nothing is stolen
            alone.players = state.team(TEAMS[state.to_move == "red"]) | {name: state.players[name]}
            once = clean(alone, choices.sub_steps(alone, name))
            twice = [two for one in once for two in clean(one, choices.sub_steps(one, name))]
            walks = [after.walk_of(name) for after in (alone, *once, *twice)]
            ends = {walk[-1] for walk in walks if side or not stays_in_key(state, walk)}
            listed = model.ends[side, piece, : model.end_count[side, piece]]
            assert set(map(cell_at, listed)) == ends, (name, state.layout)


@pytest.mark.parametrize(
    ("answer", "action"), [("allow", "allow"), ("block", "block B1"), ("foul", "foul B1")]
)
def test_an_answers_points_are_the_mean_over_every_draw(answer, action):
    options = {
        "level": "advanced",
        "rebound": False,
        "free_throw": [70, 85],
        "handicap": {"red": 5},
    }
    pieces = {"R1": "o6", "ball": "p6", "B1": "p7"}
    called = BASKETBALL.apply(
        BASKETBALL.start(options, {"offence": "red", "pieces": pieces}), "shoot"
    ).state
    problem = Problem(
        BASKETBALL,
        evaluate=lambda state: state.score["red"],
        moves=lambda state: ["timeout red"],
        whose_turn=lambda state: "red",
    )
    mean = expectimax(problem, BASKETBALL.apply(called, action).state, 1)
    assert answers_to(called, called.shot)[answer] == pytest.approx(mean)
