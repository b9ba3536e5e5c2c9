from itertools import count

import pytest

from ai.search.alpha_beta import AlphaBeta
from ai.search.expectimax import action_values, expectimax
from ai.search.ordering import Ordering
from ai.search.problem import WIN, Budget, Problem
from rules.gomoku.game import GOMOKU
from tests.search.toys import NOUGHTS, Spot, maze, random_spots

EMPTY = "." * 9
KEYED_NOUGHTS = Problem(NOUGHTS, key=lambda board: board)


@pytest.mark.parametrize("table_size", [3, 1000])
@pytest.mark.parametrize("chance", [0, 0.3])
def test_alpha_beta_equals_plain_negamax(chance, table_size):
    for seed in range(25):
        spots = random_spots(seed, chance=chance)
        problem = maze(spots, payoff=(lambda at, spots=spots: spots[at].value) if chance else None)
        for depth in (1, 2, 4, 6, 8):
            found = AlphaBeta(problem, table_size).search((0, 0), depth)
            values = action_values(problem, (0, 0), depth)
            assert found.value == pytest.approx(max(values.values()), abs=1e-9), (seed, depth)
            assert found.value == pytest.approx(values[found.action], abs=1e-9), (seed, depth)


def test_alpha_beta_equals_plain_negamax_with_no_table_and_loops_cut_by_depth():
    for seed in range(30):
        spots = {
            at: spot._replace(leads_to=tuple((layer % 3, to) for layer, to in spot.leads_to))
            for at, spot in random_spots(seed).items()
        }
        problem = maze(spots, has_key=False)
        assert AlphaBeta(problem).search((0, 0), 5).value == expectimax(problem, (0, 0), 5)


def test_noughts_and_crosses_is_solved_as_a_draw_and_the_table_saves_most_of_the_work():
    bare, keyed = (AlphaBeta(one).search(EMPTY) for one in (Problem(NOUGHTS), KEYED_NOUGHTS))
    assert (bare.value, bare.depth) == (keyed.value, keyed.depth) == (0, 9)
    assert keyed.nodes < bare.nodes / 2 < 549_946 / 10  # the whole tree's nodes


def test_a_side_that_moves_twice_keeps_its_sign():
    spots = {
        "start": Spot("x", ("again", "theirs")),
        "again": Spot("x", ("lost", "won")),
        "theirs": Spot("o", ("lost", "won")),
        "won": Spot(winner="x"),
        "lost": Spot(winner="o"),
    }
    assert action_values(maze(spots), "start", 2) == {"1": WIN - 2, "2": 2 - WIN}
    assert AlphaBeta(maze(spots)).search("start").action == "1"


def test_a_draw_is_worth_the_mean_of_its_results():
    spots = {
        "start": Spot("o", ("die", "sure")),
        "die": Spot("o", ("big", "none", "none"), is_draw=True),
        "sure": Spot(value=-2, winner="o"),
        "big": Spot(value=-9, winner="o"),
        "none": Spot(value=0, winner="draw"),
    }
    problem = maze(spots, payoff=lambda at: spots[at].value)
    assert action_values(problem, "start", 2) == {"1": 3, "2": 2}
    found = AlphaBeta(problem).search("start")
    assert (found.action, found.value) == ("1", 3)


LOOP = {
    "start": Spot("x", ("on", "back"), 5),
    "back": Spot("o", ("start",), 5),
    "on": Spot(value=1, winner="x"),
}


@pytest.mark.parametrize(("ending", "action", "value"), [(1, "1", 1), (-1, "2", 0)])
def test_repeating_is_worth_a_draw(ending, action, value):
    found = AlphaBeta(maze(LOOP, payoff=lambda at: ending)).search("start")
    assert (found.action, found.value, found.depth) == (action, value, 2)


def test_the_games_earlier_states_count_as_repetitions():
    searcher = AlphaBeta(maze(LOOP, payoff=lambda at: 1))
    assert searcher.search("start", 1).action == "2"
    assert searcher.search("start", 1, earlier=["start", "back"]).action == "1"


def test_a_value_that_rests_on_a_repetition_is_not_reused_on_another_path():
    spots = {
        "start": Spot("x", ("won", "back")),
        "back": Spot("o", ("start",)),
        "won": Spot(winner="x"),
    }
    spots |= {"outside": Spot("x", ("back",))}
    searcher = AlphaBeta(maze(spots, payoff=lambda at: 1))
    searcher.search("start")
    assert searcher.search("outside").value == 1


def test_the_clock_ends_the_search_with_the_last_whole_round():
    ticks = count()
    found = AlphaBeta(KEYED_NOUGHTS).search(EMPTY, budget=Budget(300, clock=lambda: next(ticks)))
    assert 1 < found.depth < 9 and found.nodes <= 310
    assert found.action == AlphaBeta(KEYED_NOUGHTS).search(EMPTY, found.depth).action


@pytest.mark.parametrize("budget", [Budget(0), Budget(nodes=0), Budget(should_stop=lambda: True)])
def test_a_spent_budget_still_gives_the_winning_move_in_real_gomoku(budget):
    four = {"black": ["c3", "d3", "e3", "f3"], "white": ["b3", "a9", "c9", "e9"]}
    found = AlphaBeta(Problem(GOMOKU)).search(GOMOKU.start({"size": 9}, four), budget=budget)
    assert (found.action, found.value) == ("g3", WIN - 1)


def test_actions_are_ordered_by_table_then_killers_then_history():
    ordering = Ordering()
    ordering.note_cut_off("history", 1, ply=5, depth=9)
    ordering.note_cut_off("killer", 1, ply=2, depth=1)
    ordering.note_cut_off("theirs", -1, ply=3, depth=9)
    actions = ["plain", "theirs", "history", "killer", "table"]
    wanted = ["table", "killer", "history", "plain", "theirs"]
    assert ordering.arranged(actions, 1, 2, "table") == wanted
