import random
from itertools import combinations

import pytest

from events.club.pairing import badness, best_pairs
from events.tournaments.matching import heaviest_matching
from referee.commands import Act, Undo

WAY = {"way": "gomoku/freestyle"}


@pytest.fixture
def school(school):
    school.enrol()
    return school


def come(school, *names):
    school.post("/club/register", people=[school[name] for name in names], present=True)


def pair(school):
    school.post("/club/games", **WAY)
    last = school.boards()[-1].pairing.round
    return [board.pairing for board in school.boards() if board.pairing.round == last]


def enter(school, pairing, result):
    school.post(f"/club/games/{pairing.id}/result", result=result)


def test_neighbours_in_rating_meet_unless_they_have_just_met():
    ratings = {"a": 1700, "b": 1650, "c": 1500, "d": 1480}
    assert best_pairs(ratings, {}) == [("a", "b"), ("c", "d")]
    assert best_pairs(ratings, {frozenset("ab"): [7]}) == [("a", "c"), ("b", "d")]
    assert best_pairs(ratings, {frozenset("ab"): [100]}) == [("a", "b"), ("c", "d")]


@pytest.mark.parametrize("seed", range(5))
def test_the_pairs_are_as_good_as_a_general_matchings(seed):
    rng = random.Random(seed)
    ratings = {name: rng.gauss(1500, 200) for name in "abcdefghij"}
    met = {frozenset(rng.sample([*ratings], 2)): [rng.choice([0, 7, 21])] for _ in range(25)}
    costs = {two: badness(ratings, met, *two) for two in combinations(ratings, 2)}
    weights = [(tuple(map(ord, two)), round(-1e9 * cost)) for two, cost in costs.items()]
    ours = best_pairs(ratings, met)
    theirs = [map(chr, two) for two in heaviest_matching(weights, is_fullest=True)]
    assert sorted(name for two in ours for name in two) == [*ratings]
    totals = [sum(costs[tuple(sorted(two))] for two in pairs) for pairs in (ours, theirs)]
    assert totals[0] == pytest.approx(totals[1])


def test_four_children_meet_everybody_before_anybody_twice(school):
    come(school, "Ann", "Bob", "Cat", "Dan")
    met = set()
    for _ in range(3):
        for pairing in pair(school):
            met.add(frozenset((pairing.first, pairing.second)))
            enter(school, pairing, "first")
    assert len(met) == 6


def test_each_is_left_over_once_before_anybody_twice(school):
    come(school, "Ann", "Bob", "Cat")
    left_over = set()
    for _ in range(3):
        game, odd = pair(school)
        left_over.add(odd.first)
        enter(school, game, "draw")
    assert len(left_over) == 3


def test_a_latecomer_plays_the_odd_one_and_a_leaver_frees_an_opponent(school):
    come(school, "Ann", "Bob", "Cat")
    game, odd = pair(school)
    assert "Fewer than two" in school.refusal("/club/games", **WAY)
    come(school, "Dan")
    (late,) = pair(school)
    assert {late.first, late.second} == {odd.first, school["Dan"]}
    school.post("/club/register", people=[game.first], present=False)
    assert game not in [board.pairing for board in school.boards()]


def test_one_tap_seats_a_pairing_and_the_table_gives_its_result(school):
    come(school, "Ann", "Bob")
    (game,) = pair(school)
    school.post(f"/club/games/{game.id}/start")
    assert school.running.table.snapshot.details.people == [game.first, game.second]
    school.do(Act(("h8", "resign black")))
    assert "0 : 1" in school.words("/club/games")
    assert "The table has" in school.refusal(f"/club/games/{game.id}/result", result="first")
    school.do(Undo())
    assert school.boards()[0].is_waiting


def test_a_game_that_is_both_entered_and_played_out_counts_once(school):
    come(school, "Ann", "Bob")
    (game,) = pair(school)
    school.play(*(school.people[one].name for one in (game.second, game.first)), actions=["h8"])
    enter(school, game, "second")
    school.do(Act(("resign white",)))
    school.restart()
    assert school.rating(game.second) == (1662, 1)


def test_an_entered_result_can_be_taken_back(school):
    come(school, "Ann", "Bob")
    (game,) = pair(school)
    enter(school, game, "first")
    assert school.rating(game.first) == (1662, 1)
    assert "has a result" in school.refusal(f"/club/games/{game.id}/remove")
    enter(school, game, "none")
    assert school.rating(game.first) is None


def test_a_match_under_way_is_ended_only_by_one_who_was_told_of_it(school):
    come(school, "Ann", "Bob")
    (game,) = pair(school)
    school.play("Cat Diaz", "Dan Roy", actions=["h8"])
    assert "has begun" in school.refusal(f"/club/games/{game.id}/start", ends=None)
    assert "End it?" in school.get("/club/games").text
    school.post(f"/club/games/{game.id}/start", ends=school.running.table.match.entries[0]["hash"])


def test_the_odd_one_can_play_the_computer(school):
    come(school, "Ann", "Bob", "Cat")
    _, odd = pair(school)
    school.post(f"/club/games/{odd.id}/start")
    details = school.running.table.snapshot.details
    assert (details.people, details.computer.side) == ([odd.first], "white")


def test_last_weeks_register_can_be_put_right_but_not_next_weeks(school):
    day, body = str(school.now.date()), {"people": [school["Ann"]], "present": True}
    school.wait(days=-1)
    assert "not come yet" in school.refusal("/club/register", day=day, **body)
    school.wait(days=8)
    school.post("/club/register", day=day, **body)
    assert f"Days present: 1 {day}" in school.words(f"/people/{school['Ann']}")
    assert "Present 0" in school.words("/club/register")
