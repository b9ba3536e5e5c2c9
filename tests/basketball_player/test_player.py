from itertools import groupby, islice
from random import Random

import pytest

from ai.basketball.player import choose
from ai.thinking import Brief
from benchmarks.basketball_player.matches import VIOLATIONS, Matches
from games.basketball.plug import PLUG as BASKETBALL_PLUG
from rules.basketball import choices
from rules.basketball.game import BASKETBALL
from rules.basketball.possession import stays_in_key
from rules.basketball.state import Phase
from tests.basketball_player.test_model import RULES, clean
from tests.support.random_play import random_match


def at(pieces, *actions, score=None, throw_in=False, **options):
    laid = dict(word.split("=") for word in pieces.split())
    start = {"offence": "red", "pieces": laid, "score": score or {}, "throw_in": throw_in}
    return BASKETBALL.apply_all(BASKETBALL.start(options, start), actions).state


def advice(state, level=3, **more):
    return choose(state, Brief(level, **{"seconds": 1000} | more))


def calls(state, level=3):
    return [
        call["call"] for call in BASKETBALL.apply_all(state, advice(state, level).actions).calls
    ]


def reasons(state):
    return [str(reason) for reason in advice(state).reasons]


def is_doomed(state):
    """By the rules alone: no shot, and no clean end to the team step for one reason or another."""
    if not (state.walks or state.is_lobbed or state.thrower) and state.controllers():
        return False

    def is_trapped(name):
        once = clean(state, choices.sub_steps(state, name))
        twice = [two for one in once for two in clean(one, choices.sub_steps(one, name))]
        return all(stays_in_key(state, now.walk_of(name)) for now in (state, *once, *twice))

    is_last_step = state.attacks_ended + 1 == state.options.shot_clock
    return is_last_step or any(map(is_trapped, state.team(state.offence)))


@pytest.mark.parametrize("options", [*RULES, {"level": "advanced", "setup": "blind", "lob": False}])
def test_from_any_position_it_plays_legally_and_gives_away_nothing_that_it_can_keep(options):
    phases = set()
    for seed, (state, _, _) in enumerate(islice(random_match(Random(2), options), 0, 900, 9)):
        side = BASKETBALL_PLUG.whose_turn(state)
        if side is None or BASKETBALL.draw_due(state):
            assert advice(state).actions == ()
            continue
        # With no time it is at its weakest, and must still keep to the rules.
        actions = advice(state, 1 + seed % 3, seed=seed, side=side, seconds=0).actions
        played = BASKETBALL.apply_all(state, actions)
        given = {call["call"] for call in played.calls}.intersection(VIOLATIONS)
        assert not given or is_doomed(state), (state.layout, state.walks, actions)
        movers = [action.split()[1] for action in actions if action.startswith("step")]
        assert len(list(groupby(movers))) == len(set(movers))
        if state.phase == Phase.TEAM_STEP:
            assert played.calls or actions[-1].split()[0] in ("end", "shoot")
        phases.add(state.phase)
    assert Phase.TEAM_STEP in phases and (Phase.FAST_BREAK in phases) == state.options.fast_break


def test_a_whole_match_with_a_short_shot_clock_has_no_violation():
    matches = Matches(["strong", "gentle"], seconds=0)
    start = BASKETBALL.start({"level": "advanced", "shot_clock": 2, "periods": 0}, None)
    assert not matches.arena.play(start, "strong", "gentle", 1).draws
    assert matches.calls[""]["shot"] > 15
    assert matches.violations("strong") == matches.violations("gentle") == 0


def test_it_passes_to_the_open_player_and_gives_the_expected_points():
    state = at("R1=k6 ball=k6 R2=q5 B1=l8")
    assert advice(state).actions == ("pass q6", "shoot R2")
    assert reasons(state) == ["Shoot with R2: 100% for 2 is 2.00 expected points."]


def test_it_walks_up_to_a_shot_that_the_defender_cannot_reach():
    state = at("R1=j6 ball=j6 B1=c6")
    assert reasons(state) == [
        "Move first: against good defence the next shot is worth 1.80 expected points."
    ]


@pytest.mark.parametrize(
    "options", [{"shot_clock": 1}, {"periods": 1, "clock": "steps", "match_steps": 2}]
)
def test_it_shoots_before_either_clock_runs_out(options):
    assert advice(at("R1=j6 ball=j6 B1=c6", **options)).actions[-1] == "shoot R1"


def test_three_behind_with_the_last_shot_it_goes_for_three():
    pieces, last = "R1=l6 ball=l6 R2=q6", {"periods": 1, "clock": "steps", "match_steps": 1}
    assert advice(at(pieces, score={"blue": 3}, **last)).actions[-1] == "shoot R1"
    assert advice(at(pieces, score={"blue": 1}, **last)).actions[-1] == "shoot R2"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_boxed_in_player_gets_out_of_the_key_after_his_team_mate(level):
    pieces = "R1=o5 R2=n5 R3=k9 ball=k2 B1=n4 B2=o4 B3=p4 B4=n6"
    assert calls(at(pieces, level="beginner", three_seconds=True), level) == []


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_throw_in_that_nobody_can_catch_is_still_thrown(level):
    state = at("R1=i6 ball=h6 B1=k6", level="intermediate", lob=False, throw_in=True)
    assert calls(state, level) == ["steal"]


def test_defenders_take_a_loose_ball_and_run_under_a_lob():
    assert calls(at("R1=j2 ball=n6 B1=q6", "end")) == ["steal"]
    assert calls(at("R1=j6 R2=m6 ball=j6 B1=q6", "lob n6", "end", level="intermediate")) == [
        "steal"
    ]


def test_the_defence_holds_an_open_three_to_less():
    state = at("R1=l6 ball=l6 B1=o6", "end")
    assert reasons(state) == ["This holds their best shot to 0.90 expected points."]


@pytest.mark.parametrize(
    ("defender", "free_throw", "answer"),
    [("p7", 80, "block B1"), ("n7", 80, "allow"), ("n7", 10, "foul B1")],
)
def test_it_answers_a_shot_as_the_odds_say(defender, free_throw, answer):
    state = at(f"R1=o6 ball=p6 B1={defender}", "shoot", level="advanced", free_throw=free_throw)
    assert advice(state).actions == (answer,)


def test_its_own_rebound_goes_on_the_basket():
    state = at("R1=p6 ball=o6", "shoot", "draw 10", level="advanced")
    assert advice(state).actions == ("place q6",)


@pytest.mark.parametrize(("chaser", "choice"), [("r1", "break"), ("d6", "restart")])
def test_it_runs_a_fast_break_only_with_a_clear_way(chaser, choice):
    state = at(f"R1={chaser} ball=i6 B1=g6", "end", "step B1 h6", level="advanced")
    assert advice(state).actions == (choice,)


def test_a_fast_break_carries_the_ball_to_the_basket():
    state = at("R1=r1 ball=i6 B1=g6", "end", "step B1 h6", level="advanced")
    while not BASKETBALL.draw_due(state):
        state = BASKETBALL.apply_all(state, advice(state).actions).state
    assert (state.shot.shooter, state.shot.chance * state.shot.value >= 180) == ("B1", True)


def test_a_defending_set_up_answers_the_attackers_that_the_camera_shows():
    begun = BASKETBALL.apply(BASKETBALL.start({}, None), "draw 1").state
    attack = "R1=i2 R2=q6 R3=l6 R4=p1 R5=p11 ball=h2"
    (setup,) = advice(BASKETBALL.apply(begun, f"see {attack}").state, side="blue").actions
    assert set(attack.split()) < set(setup.split())
    state = BASKETBALL.apply(begun, setup).state
    assert all(state.reaching("blue", state.players[name]) for name in ("R2", "R3", "R4", "R5"))
    assert "R2=l6" in advice(begun, side="blue").actions[0]


def test_in_practice_the_coach_picks_the_better_shooter():
    state = at("R1=l6 R2=m6 ball=m5", level="practice")
    assert advice(state).actions == ("shoot R1",)


def test_of_two_fouled_controllers_the_better_placed_shoots_at_his_true_chance():
    foul = "end", "step B1 o5", "step B1 n6"
    state = at("R1=m6 R2=n7 B1=p5 B2=l5 ball=m7", *foul, level="advanced", handicap={"red": 25})
    assert advice(state, 2).actions == ("shoot R2",)
    assert str(advice(state, 2).reasons[0]) == "Shoot with R2: 80% for 2 is 1.60 expected points."
    assert reasons(state) == ["Set up: about 1.90 expected points, against 1.60 from a shot now."]
