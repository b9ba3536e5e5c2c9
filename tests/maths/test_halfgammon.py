"""Half-gammon's rules, and its player."""

import json
import random

import pytest

from ai.halfgammon.player import choose
from ai.thinking import Brief
from rules.errors import BadInput, Refused
from rules.halfgammon.game import HALF_GAMMON as GAME
from rules.halfgammon.moves import Sides, plays
from rules.halfgammon.position import other


def laid(black, white, dice="", variant="half"):
    """Each side is the points of its checkers, in its own numbering. Black has thrown `dice`."""
    start = {"bar": {}}
    for colour, side in (("black", black.split()), ("white", white.split())):
        start[colour] = [side.count(str(point)) for point in range(1, 17)]
        start["bar"][colour] = side.count("bar")
    return GAME.apply_all(GAME.start({"variant": variant}, start), [f"draw {die}" for die in dice])


def calls(played):
    return [call["call"] for call in played.calls]


@pytest.mark.parametrize(
    ("variant", "counts"),
    [("half", {12: 2, 7: 3, 3: 3}), ("mini", {16: 2, 9: 3, 6: 2, 4: 3})],
)
def test_the_start(variant, counts):
    summary = GAME.summary(GAME.start({"variant": variant}, None))
    assert {point: n for point, n in enumerate(summary["white"], 1) if n} == counts
    assert summary["black"] == summary["white"]


def test_the_higher_die_starts_with_both_and_a_tie_is_thrown_again():
    played = GAME.apply_all(GAME.start({}, None), ["draw 2", "draw 2", "draw 1", "draw 3"])
    assert calls(played) == ["tie", "opening"]
    assert (GAME.to_move(played.state), played.state.dice) == ("white", (3, 1))


def test_doubles_play_four_times():
    state = laid("12", "2", "22").state
    assert GAME.to_move(GAME.apply(state, "12/10 10/8 8/6").state) == "black"
    assert GAME.to_move(GAME.apply(state, "12/10 10/8 8/6 6/4").state) == "white"


def test_a_hit_checker_must_come_in_first():
    played = GAME.apply(laid("7 7", "8 2", "21").state, "7/5* 7/6")
    assert calls(played) == ["hit"] and GAME.summary(played.state)["bar"]["white"] == 1
    thrown = GAME.apply_all(played.state, ["draw 1", "draw 3"]).state
    assert GAME.legal_actions(thrown) == ["bar/12", "bar/10"]


def test_a_side_that_cannot_come_in_loses_its_turn():
    played = laid("bar 5", "1 1 2 2", "21")
    assert (calls(played), GAME.to_move(played.state)) == (["throw", "no_move"], "white")


@pytest.mark.parametrize(
    ("black", "white", "dice", "legal"),
    [
        pytest.param("12", "4 4", "12", ["12/10"], id="the higher, if only one"),
        pytest.param("12 7", "3 3 4 4 9 9", "12", ["12/11", "7/5"], id="both, if they can be"),
        pytest.param("3 1", "1", "12", ["3/2", "1/off", "3/1"], id="none off from below the rear"),
        pytest.param("2 1", "1", "33", ["2/off"], id="a high die bears off the rearmost"),
        pytest.param("4 1", "1", "13", ["4/3", "4/1"], id="none off until all are home"),
        pytest.param("2", "12", "13", ["2/1", "2/off"], id="the last may go with one die"),
    ],
)
def test_the_steps_that_are_allowed(black, white, dice, legal):
    assert GAME.legal_actions(laid(black, white, dice).state) == legal


@pytest.mark.parametrize(
    ("black", "white", "dice", "action", "cause"),
    [
        ("12 7", "3 3 4 4 9 9", "12", "7/6", "Both dice"),
        ("12 7", "3 3", "12", "12/10", "held"),
        ("12 7", "3", "12", "12/9", "No one die"),
        ("bar 7", "3", "12", "7/6", "bar"),
        ("4 1", "3", "12", "1/off", "home"),
        ("4", "3", "12", "5/4", "no checker"),
        ("4", "3", "12", "0/0", "no checker"),
        ("4", "3", "12", "four", "not a move"),
        ("4", "3", "12", "draw 1", "No draw"),
        ("4", "3", "", "draw 4", "1 to 3"),
        ("4", "3", "1", "4/3", "second die"),
    ],
)
def test_a_refusal_says_why(black, white, dice, action, cause):
    with pytest.raises(Refused, match=cause):
        GAME.apply(laid(black, white, dice).state, action)


@pytest.mark.parametrize(
    ("variant", "loser", "end", "points"),
    [
        ("half", "bar 1 1 1 1 1 1", "single", 1),
        ("half", "9 1 1 1 1 1 1 1", "gammon", 2),
        ("half", "10 1 1 1 1 1 1 1", "backgammon", 3),
        ("half", "bar 1 1 1 1 1 1 1", "backgammon", 3),
        ("mini", "12" + " 1" * 9, "gammon", 2),
        ("mini", "13" + " 1" * 9, "backgammon", 3),
    ],
)
def test_what_a_win_scores(variant, loser, end, points):
    state = laid("1", loser, "12", variant).state
    for action, ending in (("1/off", end), ("resign white", "resign")):
        summary = GAME.summary(GAME.apply(state, action).state)
        assert (summary["end"], summary["score"]) == (ending, {"black": points, "white": 0})


@pytest.mark.parametrize(
    ("black", "white", "cause"),
    [
        ("5", "8", "Both sides"),
        ("1 " * 8 + "bar", "8", "1 to 8"),
        ("", "8", "1 to 8"),
        ("13", "8", "only 12"),
        ("bar 1 1 2 2 3 3", "bar 1 1 2 2 3 3", "Neither"),
    ],
)
def test_impossible_starts_are_refused(black, white, cause):
    with pytest.raises(BadInput, match=cause):
        laid(black, white)


def turn_ends(state, mover):
    if GAME.to_move(state) != mover:
        return {Sides(state.checkers[mover], state.checkers[other(mover)])}
    afters = (GAME.apply(state, action).state for action in GAME.legal_actions(state))
    return set().union(*(turn_ends(after, mover) for after in afters))


def game(variant, seed, player):
    """Each state in which a turn's dice have just been thrown, and then the last."""
    luck, state = random.Random(seed), GAME.start({"variant": variant}, None)
    while not state.outcome:
        if state.dice and not state.turn.steps:
            yield state
        actions = (state.dice and player(state)) or [luck.choice(GAME.legal_actions(state))]
        state = GAME.apply_all(state, actions).state
    yield state


@pytest.mark.parametrize(("variant", "games"), [("half", 3), ("mini", 1)])
def test_step_by_step_and_whole_plays_reach_the_same_positions(variant, games):
    for seed in range(games):
        *turns, last = game(variant, seed, lambda state: None)
        for state in turns:
            assert turn_ends(state, state.mover) == set(
                plays(state.variant, state.sides, state.dice)
            )
        assert {len(side) for side in last.checkers.values()} == {last.variant.checkers}


def test_the_computer_beats_random_play_even_with_no_time():
    def black(state):
        return state.mover == "black" and choose(state, Brief(2, seconds=0)).actions

    winners = [list(game("half", seed, black))[-1].outcome.winner for seed in range(20)]
    assert winners.count("black") >= 14


def test_the_computer_hits_the_last_checker_and_covers_its_own():
    state = laid("4 3 3 2 2 2", "12 3 3 2 2 1 1 1", "13").state
    assert set(choose(state, Brief(2, seconds=60)).actions) == {"4/1", "2/1"}


def test_a_record_is_replayed(run_command, tmp_path):
    start = {"black": [1, 1], "white": [0, 0, 8], "to_move": "black"}
    record = {"game": "halfgammon", "start": start, "actions": ["draw 2", "draw 1", "2/Off 1/0"]}
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    assert run_command("replay", path, "--json").json[0]["score"] == {"black": 2, "white": 0}
    assert "Gammon!" in run_command("replay", path).out
