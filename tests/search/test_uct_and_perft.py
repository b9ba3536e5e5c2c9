import math
from random import Random

import pytest

from ai.search.perft import perft
from ai.search.problem import Budget, Problem
from ai.search.uct import uct
from rules.gomoku.game import GOMOKU
from tests.search.toys import NOUGHTS, Spot, maze


def test_perft_gives_the_known_counts_of_noughts_and_crosses():
    # 8 lines * 3! * 6 * 5 = 1,440 games end at the fifth mark, so 4 * (15,120 - 1,440) go on.
    counts = [perft(NOUGHTS, "." * 9, depth) for depth in range(7)]
    assert counts == [1, 9, 72, 504, 3024, 15120, 54720]


def test_perft_of_gomoku_follows_from_counting_points():
    assert perft(GOMOKU, GOMOKU.start({"size": 9}, None), 2) == math.perm(81, 2)
    # Each of an open four's two ends stops the game, so only 71 of the 73 stones get a reply.
    four = {"black": ["c3", "d3", "e3", "f3"], "white": ["a9", "c9", "e9", "g9"]}
    assert perft(GOMOKU, GOMOKU.start({"size": 9}, four), 2) == 71 * 72


@pytest.mark.parametrize(
    ("board", "best"),
    [("xx.oo....", "2"), ("xx..o....", "2"), ("x...o...x", "1357"), ("x........", "4")],
)
def test_uct_wins_blocks_and_avoids_forks(board, best):
    assert uct(Problem(NOUGHTS), board, Budget(nodes=2000), Random(1)).action in best


def test_uct_weighs_draws_and_double_moves():
    spots = {
        "start": Spot("o", ("evens", "again")),
        "evens": Spot("o", ("won", "lost"), is_draw=True),
        "again": Spot("o", ("lost", "lost", "likely")),
        "likely": Spot("o", ("won", "won", "won", "lost"), is_draw=True),
        "won": Spot(winner="o"),
        "lost": Spot(winner="x"),
    }
    found = uct(maze(spots), "start", Budget(nodes=3000), Random(1))
    assert (found.action, found.nodes) == ("2", 3000)
    assert found.value == pytest.approx(0.5, abs=0.1)


def test_an_endless_playout_goes_to_whoever_is_ahead():
    spots = {
        "start": Spot("x", ("behind", "ahead")),
        "behind": Spot("o", ("behind",), -1),
        "ahead": Spot("o", ("ahead",), 1),
    }
    found = uct(maze(spots), "start", Budget(nodes=20), Random(1), longest_playout=5)
    assert (found.action, found.value) == ("2", 1)
