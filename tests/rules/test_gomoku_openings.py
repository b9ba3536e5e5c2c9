import random
from itertools import product

import pytest

from rules.cells import parse_cell
from rules.gomoku.game import GOMOKU
from rules.gomoku.named_openings import named_opening
from rules.gomoku.openings import PROTOCOLS


def play(opening, actions):
    return GOMOKU.replay(GOMOKU.start({"opening": opening}, None), actions.split(", "))


@pytest.mark.parametrize(
    ("opening", "actions", "to_move", "is_swapped"),
    [
        ("pro", "h8, a1, k8", "white", False),
        ("swap2", "a1, c3, o15, keep, h8", "black", False),
        ("swap2", "a1, c3, o15, swap", "white", True),
        ("swap2", "a1, c3, o15, add, h8, h9, swap", "white", True),
        (
            "Soosyrv8",
            "h8, h9, j10, swap, a1, count 2, swap, offer b2 c3, choose c3",
            "white",
            False,
        ),
        ("taraguchi-10", "h8, keep, i9, swap, j10, keep, k11, keep, l12, keep, a1", "black", True),
    ],
)
def test_each_protocol_leads_into_ordinary_play(opening, actions, to_move, is_swapped):
    result = play(opening, actions)
    assert (result["refused"], result["to_move"], result["swapped"]) == (None, to_move, is_swapped)


@pytest.mark.parametrize(
    ("opening", "actions"),
    [
        ("pro", "h9"),
        ("pro", "h8, h9, j10"),
        ("swap2", "a1, c3, o15, h8"),
        ("swap2", "a1, swap"),
        ("none", "h8, swap"),
        ("soosyrv-8", "h8, h10"),
        ("soosyrv-8", "h8, h9, k8"),
        ("soosyrv-8", "h8, h9, j10, keep, a1, count 9"),
        ("soosyrv-8", "h8, h9, j10, keep, a1, count 1, keep, offer b2 c3"),
        ("soosyrv-8", "h8, h9, j10, keep, a1, count 2, keep, offer b2 c3, choose d4"),
        ("taraguchi-10", "h8, keep, i9, keep, j10, keep, l8"),
        ("taraguchi-10", "h8, keep, i9, keep, j10, keep, k11, keep, m8"),
    ],
)
def test_a_step_out_of_place_is_refused(opening, actions):
    assert play(opening, actions)["refused"]["index"] == actions.count(",")


def test_fifth_moves_must_differ_in_shape():
    before = "h8, h9, h10, keep, h11, count 2, keep, offer g9"
    assert "same shape as g9" in play("soosyrv-8", f"{before}, offer i9")["refused"]["reason"]
    assert play("soosyrv-8", f"{before}, offer i8")["refused"] is None


def test_taraguchis_ten_offers():
    offers = " ".join(f"a{rank}" for rank in range(1, 11))
    result = play(
        "taraguchi-10", f"h8, keep, h9, keep, j10, keep, k8, ten, offer {offers}, choose a3"
    )
    assert (result["moves"][-1], result["to_move"]) == ("a3", "white")


@pytest.mark.parametrize("opening", PROTOCOLS)
def test_every_listed_action_can_be_played(opening):
    rng = random.Random(opening)
    for _ in range(4):
        position = GOMOKU.start({"opening": opening, "size": 9}, None)
        while position.steps:
            position = GOMOKU.apply(position, rng.choice(GOMOKU.legal_actions(position))).state
        assert position.opening_moves == len(position.moves) <= 5


@pytest.mark.parametrize(
    ("moves", "code"),
    [("h8, h9, i9", "D4"), ("h8, g8, g7", "D4"), ("h8, i9, f6", "I13"), ("h8, g7, g9", "I7")],
)
def test_a_named_opening_is_known_however_it_is_turned(moves, code):
    assert play("none", moves)["opening"] == code


def test_the_26_names_cover_every_start_in_the_central_squares():
    centre, codes = parse_cell("h8"), set()
    for second, third in product(product((-1, 0, 1), repeat=2), product(range(-2, 3), repeat=2)):
        if len({(0, 0), second, third}) == 3:
            moves = ["h8", str(centre.shifted(*second)), str(centre.shifted(*third))]
            codes.add(named_opening(GOMOKU.apply_all(GOMOKU.start({}, None), moves).state)[0])
    assert len(codes) == 26
