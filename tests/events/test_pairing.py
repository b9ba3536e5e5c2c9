import random
from collections import Counter
from itertools import combinations

import pytest

from events.tournaments import entering, line_ups, rounds, swiss
from events.tournaments.ledger import Ledger
from events.tournaments.matching import heaviest_matching
from events.tournaments.model import POINTS, Result, from_text, to_text
from events.tournaments.round_robin import berger_round
from rules.errors import BadInput, Refused
from tests.events.playing import (
    CALLED,
    by_chance,
    by_seed,
    enter,
    entry,
    event_of,
    pair,
    pairs,
    places,
    play,
    stage,
)

# The published tables, as at http://c.w.fox.tripod.com/chess/berger.html
BERGER = {
    4: "1-4 2-3, 4-3 1-2, 2-4 3-1",
    6: "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    8: "1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3, 3-8 4-2 5-1 6-7,"
    " 8-7 1-6 2-5 3-4, 4-8 5-3 6-2 7-1",
    10: "1-10 2-9 3-8 4-7 5-6, 10-6 7-5 8-4 9-3 1-2, 2-10 3-1 4-9 5-8 6-7, 10-7 8-6 9-5 1-4 2-3,"
    " 3-10 4-2 5-1 6-9 7-8, 10-8 9-7 1-6 2-5 3-4, 4-10 5-3 6-2 7-1 8-9, 10-9 1-8 2-7 3-6 4-5,"
    " 5-10 6-4 7-3 8-2 9-1",
}


def play_out(event, outcome_of):
    while stage(event) != "over":
        pair(event)
        play(event, outcome_of)
    return event


def meetings(event):
    return Counter(frozenset(p.entrants) for p in event.pairings() if p.games)


def assert_nobody_twice(pairings):
    assert max(Counter(e for pairing in pairings for e in pairing.entrants).values()) == 1


@pytest.mark.parametrize("size", BERGER)
def test_berger_tables_are_the_published_ones(size):
    made = (" ".join(f"{a}-{b}" for a, b in berger_round(size, n)) for n in range(1, size))
    assert ", ".join(made) == BERGER[size]


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 9, 14, 24])
def test_a_round_robin_has_everyone_meet_once_with_even_colours(count):
    event = event_of(count, "round_robin")
    planned = rounds.round_count(event)
    ledger = Ledger(play_out(event, by_seed))
    assert len(event.rounds) == planned == count - 1 + count % 2
    assert meetings(event) == Counter(map(frozenset, combinations(range(1, count + 1), 2)))
    assert {abs(ledger.seat_lead(e.id)) for e in event.entrants} == {1 - count % 2}
    assert [ledger.points[e.id] for e in event.entrants] == list(range(count))[::-1]


@pytest.mark.parametrize(("count", "after"), [(5, 1), (5, 3), (6, 1), (6, 4), (7, 7), (8, 2)])
def test_a_late_entry_to_a_round_robin_still_meets_everyone(count, after):
    event = event_of(count, "round_robin")
    for _ in range(after):
        pair(event)
        play(event, by_seed)
    entering.enter(event, [entry("Late")])
    play_out(event, by_seed)
    assert meetings(event) == Counter(map(frozenset, combinations(range(1, count + 2), 2)))
    assert len(event.rounds) <= after + count + 1
    for pairings in event.rounds:
        assert_nobody_twice(pairings)


def test_who_withdraws_from_a_round_robin_forfeits_the_rest():
    event = event_of(4, "round_robin")
    pair(event)
    line_ups.withdraw(event, [1])
    play(event, by_seed)
    assert Ledger(play_out(event, by_seed)).points == {1: 0, 2: 3, 3: 2, 4: 1}


def test_a_swiss_opens_with_the_top_half_against_the_bottom():
    assert pairs(pair(event_of(9, "swiss"))) == [(1, 5), (6, 2), (3, 7), (8, 4), (9, None)]


@pytest.mark.parametrize("seed", range(40))
def test_a_swiss_keeps_its_rules(seed):
    rng = random.Random(seed)
    count = rng.choice([8, 9, 10, 11, 13, 16, 21, 27] if seed else [75])
    event = event_of(count, "swiss", boards=rng.choice([0, 0, 0, 3]) if seed else 0)
    is_calm = seed % 2 == 0
    outcome_of = by_chance(rng) if is_calm else by_chance(rng, [*POINTS, "first", "second"] * 2)
    while stage(event) != "over":
        pairings = pair(event)
        assert_nobody_twice(pairings)
        here = {entrant.id for entrant in event.entrants if not entrant.is_withdrawn}
        assert {entrant for pairing in pairings for entrant in pairing.entrants} == here
        assert sum(pairing.second is None for pairing in pairings) == len(here) % 2
        play(event, outcome_of)
        if not is_calm and rng.random() < 0.4:
            late = f"Late {len(event.rounds)}"
            entering.enter(event, [entry(late, late)])
        if not is_calm and rng.random() < 0.4 and len(here) > 8:
            line_ups.withdraw(event, [p.id for p in rng.choice(event.entrants).players])
        assert from_text(to_text(event)) == event
    assert max(meetings(event).values()) == 1
    assert (
        max(Counter(p.first for p in event.pairings() if p.second is None).values(), default=1) == 1
    )
    for seats in map(Ledger(event).seats, (entrant.id for entrant in event.entrants)):
        assert all(abs(sum(seats[:end])) <= 2 for end in range(len(seats) + 1))
        assert all(abs(sum(seats[at : at + 3])) < 3 for at in range(len(seats)))


def test_a_matching_tells_apart_huge_weights_that_differ_by_one():
    square, huge = [(0, 1), (2, 3), (0, 2), (1, 3)], 2 * 10**21
    for best in (square[:2], square[2:]):
        assert heaviest_matching((edge, huge + (edge == best[0])) for edge in square) == best
    path = [((0, 1), 1), ((1, 2), 9), ((2, 3), 1)]
    assert heaviest_matching(path) == [(1, 2)]
    assert heaviest_matching(path, is_fullest=True) == [(0, 1), (2, 3)]


def all_matchings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_matchings([p for p in players[1:] if p != other]):
            yield [(players[0], other), *rest]


@pytest.mark.parametrize("seed", range(5))
def test_no_allowed_swiss_round_has_closer_scores(seed):
    event = event_of(10, "swiss", round_count=4)
    while stage(event) != "over":
        ledger, met = Ledger(event), meetings(event)

        def can_take(entrant, seat, ledger=ledger):
            seats = [*ledger.seats(entrant), seat]
            return abs(sum(seats)) <= 2 and abs(sum(seats[-3:])) < 3

        def is_allowed(a, b, met=met):
            has_seats = any(can_take(a, seat) and can_take(b, -seat) for seat in (1, -1))
            return has_seats and not met[frozenset((a, b))]

        def spread(matching, points=ledger.points):
            return sum((points[a] - points[b]) ** 2 for a, b in matching)

        allowed = (m for m in all_matchings(list(range(1, 11))) if all(is_allowed(*p) for p in m))
        assert spread(pairs(pair(event))) == min(map(spread, allowed))
        play(event, by_chance(random.Random(seed + len(event.rounds))))


@pytest.mark.parametrize("seed", range(12))
def test_a_small_swiss_is_not_paired_into_a_dead_end(seed):
    event = play_out(event_of(5 + seed % 2, "swiss", round_count=5), by_chance(random.Random(seed)))
    assert len(event.rounds) == 5


def test_a_swiss_with_no_opponents_left_says_what_to_do():
    event = event_of(4, "swiss", round_count=4)
    with pytest.raises(Refused, match="lower the number of rounds"):
        play_out(event, by_seed)
    assert len(event.rounds) == 3


def test_the_usual_number_of_swiss_rounds():
    assert [swiss.usual_round_count(n) for n in (2, 3, 4, 6, 9, 256)] == [1, 3, 3, 4, 5, 9]


def test_a_changed_pairing_moves_whoever_is_displaced():
    event = event_of(5, "swiss")
    assert pairs(pair(event)) == [(1, 3), (4, 2), (5, None)]
    rounds.change_pairing(event, 1, 1, [1, 5], CALLED)
    assert pairs(event.rounds[0]) == [(1, 5), (4, 2), (3, None)]
    entering.enter(event, [entry("Late")])
    rounds.change_pairing(event, 1, 3, [3, 6], CALLED)
    assert pairs(event.rounds[0]) == [(1, 5), (4, 2), (3, 6)]
    assert [p.games[0].players for p in event.rounds[0]] == [[1, 5], [4, 2], [3, 6]]
    assert not any(Ledger(event).points.values())


@pytest.mark.parametrize(("wanted", "why"), [([1, 3], "already meet"), ([5, None], "has the bye")])
def test_a_changed_pairing_keeps_the_swiss_rules(wanted, why):
    event = event_of(5, "swiss")
    pair(event)
    play(event, by_seed)
    bye = pair(event)[-1]
    with pytest.raises(Refused, match=why):
        rounds.change_pairing(event, 2, 1 if wanted[1] else bye.first, wanted, CALLED)


def test_a_round_with_a_result_cannot_be_taken_back():
    event = event_of(4, "swiss")
    game = pair(event)[0].games[0]
    enter(game, Result("draw"))
    with pytest.raises(Refused):
        rounds.take_back_round(event, 1)
    game.entered = None
    rounds.take_back_round(event, 1)
    assert event.rounds == []


@pytest.mark.parametrize("count", [2, 3, 5, 8, 13, 33])
def test_a_knockout_gives_byes_to_the_best_seeds_who_meet_last(count):
    event = play_out(event_of(count, "knockout"), by_seed)
    size = 2 ** len(event.rounds)
    assert size // 2 < count <= size
    byes = sorted(p.first for p in event.pairings() if p.second is None)
    assert byes == list(range(1, size - count + 1))
    assert meetings(event).total() == count - 1
    assert places(event) == [(2 ** (n - 1).bit_length() // 2 + 1, n) for n in range(1, count + 1)]


def test_a_tied_knockout_waits_for_a_play_off_or_the_referee():
    event = event_of(4, "knockout")
    pair(event)
    play(event, lambda *_: "draw")
    assert stage(event) == "tied"
    rounds.add_play_off(event, 1, 1)
    assert [game.seated for game in event.rounds[0][0].games] == [[1, 4], [4, 1]]
    play(event, lambda *_: "first")
    rounds.send_through(event, 1, 3)
    assert {*pair(event)[0].entrants} == {4, 3}


def test_a_knockout_goes_on_when_neither_came():
    event = event_of(4, "knockout")
    enter(pair(event)[0].games[0], Result("both_absent"))
    play(event, by_seed)
    assert pairs(pair(event)) == [(2, None)]
    assert (stage(event), places(event)[0]) == ("over", (1, 2))


def test_a_late_entry_to_a_knockout_takes_the_lowest_bye():
    event = event_of(6, "knockout")
    pair(event)
    entering.enter(event, [entry("Seventh"), entry("Eighth")])
    assert pairs(event.rounds[0]) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    with pytest.raises(Refused, match="no place left"):
        entering.enter(event, [entry("Ninth")])


def test_team_boards_alternate_colours_and_a_reserve_steps_in():
    event = event_of(2, "round_robin", boards=4, size=5)
    (pairing,) = pair(event)
    assert [game.seated for game in pairing.games] == [[1, 6], [7, 2], [3, 8], [9, 4]]
    line_ups.withdraw(event, [2])
    assert [game.players[0] for game in pairing.games] == [1, 3, 4, 5]
    line_ups.withdraw(event, [1])
    assert [game.players[0] for game in pairing.games] == [3, 4, 5, None]
    assert Ledger(event).board_points(pairing) == (0, 1)


@pytest.mark.parametrize("line_up", [[2, 1, 3], [1, 1, 3], [1, 2, 5], [1, 2]])
def test_a_line_up_is_of_the_teams_own_players_in_board_order(line_up):
    event = event_of(2, "round_robin", boards=3, size=4)
    pair(event)
    with pytest.raises(BadInput):
        line_ups.set_line_up(event, 1, 1, line_up)
