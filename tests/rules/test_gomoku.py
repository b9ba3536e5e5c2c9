import pytest

from rules.errors import BadInput
from rules.gomoku.game import GOMOKU


def play(moves, start=None, **options):
    return GOMOKU.replay(GOMOKU.start(options, start), moves.split())


def drawn(picture):
    """A start from rows of X and O, top first, with its bottom left corner on d4."""
    start = {"black": [], "white": [], "to_move": "black"}
    for rank, row in enumerate(picture.split()[::-1], 4):
        for file, mark in zip("defghijklmno", row, strict=False):
            if mark in "XO":
                start["black" if mark == "X" else "white"].append(f"{file}{rank}")
    return start


@pytest.mark.parametrize("line", ["a1 b1 c1 d1 e1", "o11 o12 o13 o14 o15", "c7 d6 e5 f4 g3"])
def test_five_in_a_row_wins(line):
    *four, last = line.split()
    result = play(last, {"black": four, "to_move": "black"})
    assert (result["winner"], result["end"]) == ("black", "five")
    assert sorted(result["calls"][0]["line"]) == sorted(line.split())


@pytest.mark.parametrize(
    ("rule", "colour", "winner", "end"),
    [
        ("freestyle", "black", "black", "five"),
        ("standard", "black", None, None),
        ("standard", "white", None, None),
        ("renju", "black", "white", "forbidden"),
        ("renju", "white", "white", "five"),
    ],
)
def test_six_in_a_row(rule, colour, winner, end):
    result = play("d8", {colour: ["a8", "b8", "c8", "e8", "f8"], "to_move": colour}, rule=rule)
    assert (result["winner"], result["end"]) == (winner, end)


@pytest.mark.parametrize(
    ("picture", "point", "is_forbidden"),
    [
        ("..X ..X XX.", "f4", True),  # two open threes
        ("..O ..X ..X XX.", "f4", False),  # one of them is closed
        ("X.X.X.X", "g4", True),  # two fours in one line
        ("...X ...X XXX.", "g4", False),  # a four and a three
        ("....X ....X ....X XXXX.", "h4", False),  # five, whatever else it makes
    ],
)
def test_renjus_forbidden_points(picture, point, is_forbidden):
    assert (point in play("", drawn(picture), rule="renju")["forbidden"]) == is_forbidden


def test_a_three_whose_only_straight_four_is_forbidden_is_no_three():
    # f8 makes threes along rank 8 and file f. The first needs g8, between e8-f8 and h8.
    threes = {"black": ["e8", "h8", "f6", "f7"], "to_move": "black"}
    assert "f8" in play("", threes, rule="renju")["forbidden"]
    overline_at_g8 = threes | {"black": [*threes["black"], "g9", "g10", "g11", "g12", "g13"]}
    assert "f8" not in play("", overline_at_g8, rule="renju")["forbidden"]


def test_a_full_board_is_a_draw():
    start = {"black": [], "white": [], "to_move": "black"}
    for file in range(9):
        for rank in range(9):
            colour = "black" if (file // 2 + rank) % 2 == 0 else "white"
            start[colour].append(f"{'abcdefghi'[file]}{rank + 1}")
    start["black"].remove("a1")
    result = play("a1", start, size=9)
    assert (result["winner"], result["end"]) == ("draw", "full")


@pytest.mark.parametrize(
    ("moves", "why"), [("h8 H8", "already"), ("h8 p1", "off"), ("h8 a16", "off"), ("h8 8h", "cell")]
)
def test_an_impossible_move_is_refused_and_changes_nothing(moves, why):
    result = play(moves)
    assert result["refused"]["index"] == 1
    assert why in result["refused"]["reason"]
    assert result["moves"] == ["h8"]


def test_nothing_follows_a_win():
    assert play("a1 a2 b1 b2 c1 c2 d1 d2 e1 e2")["refused"]["index"] == 9


def test_the_largest_board_and_white_first():
    result = play("t20", size=20, first="White")
    assert (result["moves"], result["to_move"]) == (["t20"], "black")


@pytest.mark.parametrize(
    ("action", "winner", "end"),
    [
        ("resign black", "white", "resign"),
        ("flag white", "black", "time"),
        ("agree", "draw", "agreed"),
    ],
)
def test_endings_off_the_board(action, winner, end):
    result = GOMOKU.replay(GOMOKU.start({}, None), ["h8", action])
    assert (result["winner"], result["end"]) == (winner, end)


@pytest.mark.parametrize(
    ("options", "start", "why"),
    [
        ({"size": 8}, None, "9 to 20"),
        ({"size": 21}, None, "9 to 20"),
        ({"rule": "caro"}, None, "freestyle"),
        ({"sizes": 15}, None, "Try: size"),
        ({"opening": "pro", "size": 14}, None, "odd"),
        ({"increment": 5}, None, "minutes"),
        ({}, {"black": ["a1"], "white": ["A1"]}, "two stones"),
        ({"size": 9}, {"black": ["j1"]}, "off the board"),
        ({"opening": "swap2"}, {"black": ["a1"]}, "empty board"),
    ],
)
def test_bad_options_and_starts_are_named(options, start, why):
    with pytest.raises(BadInput, match=why):
        GOMOKU.start(options, start)
