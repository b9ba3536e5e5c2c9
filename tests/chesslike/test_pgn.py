import json

import pytest

from games.cards import render, scorecard
from games.records import read_records, replay_record, uploaded_parts
from referee.commands import Act
from rules.errors import BadInput
from tests.support.refereeing import Bench

SCHOLAR = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"]
CANNONS = ["h2e2", "h9g7", "h0g2", "i9h9"]
ANNOTATED = """[Event "Club (final) {a}"]
[White "Ann \\"Ace\\" Lee"]
[Black "林小安"]
[Result "1-0"]

% an escaped line 1. d4
{Opening [%clk 0:10:00] remarks (with a bracket} 1. e4 $1 e5!? ; 2. d4 {
2.Bc4 (2. Nf3 Nc6 (2... d6 {or 0-1 )} 3. d4) 3. Bb5 *) 2... Nc6 +- 3. Qh5
{over two
lines} 3. ... Nf6?? $4 4. Qxf7# 1-0 {White wins}
"""


def replayed(text, name="game.pgn", encoding="utf-8"):
    records = read_records(name, text.encode(encoding))
    return [replay_record(name, json.dumps(record), {}) for record in records]


@pytest.mark.parametrize(
    "text",
    [
        ANNOTATED,
        "\ufeff" + ANNOTATED.replace("\n", "\r\n"),
        "1.e4 e5 2.♗c4 ♞c6 3.♕h5 ♞f6 4.♕xf7#",
        "1. e2-e4 e7-e5 2. Bf1-c4 Nb8-c6 3. Qd1-h5 Ng8-f6 4. Qh5:f7+ 1\u20130",
        "1. e4, e5 2. Bc4, Nc6 3. Qh5, 3… Nf6 4. Qxf7++",
    ],
)
@pytest.mark.parametrize("name", ["game.pgn", "pasted.txt"])
def test_chess_is_read_as_people_have_it(text, name):
    (result,) = replayed(text, name)
    assert (result["moves"], result["end"], result["refused"]) == (SCHOLAR, "checkmate", None)


def test_names_are_kept_and_a_heading_is_no_game():
    (record,) = read_records("A.PGN", f"From Tuesday\n\n{ANNOTATED}".encode())
    assert record["names"] == {"white": 'Ann "Ace" Lee', "black": "林小安"}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('[Game "Chinese Chess"]\n[Format "ICCS"]\n1. H2-E2 H9-G7\n2. H0-G2 I9-H9\n*', "utf-8"),
        ("1. h2e2 h9g7 2. h0g2 i9h9", "utf-8"),
        ('[Variant "Xiangqi"]\n1. C2.5 H8+7 2.H2+3 R9.8', "utf-16"),
        ("1. C2=5 n8+7 2. N2+3 r9=8", "utf-8"),
        (
            '[Event "全国象棋个人赛"]\n[Red "小红"]\n'
            "  1. 炮二平五  马\uff18进\uff17 {屏风马是常见的应法}\n  2. 马二进三  车\uff19平\uff18",
            "gbk",
        ),
        (
            '[Event "全國象棋錦標賽"]\n1. 炮二平五 馬8進7 {這是常見的開局}\n2. 傌二進三 車9平8',
            "big5",
        ),
        ("1\uff0e炮二平五馬8進7\uff08馬2進3\uff09 2、馬二進三車9平8", "utf-8"),
    ],
)
def test_xiangqi_is_read_in_each_notation(text, encoding):
    (result,) = replayed(text, encoding=encoding)
    assert (result["game"], result["moves"], result["refused"]) == ("xiangqi", CANNONS, None)


def test_a_file_holds_several_games_of_either_kind():
    text = (
        ANNOTATED
        + '[Event "No result"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4.0-0\n\n'
        + '[Red "A"]\n[Result "0-1"]\n1. C2=5 0-1\n'
        + "1. d4 d5 ½-½\n"
        + '[FEN "7k/P7/8/8/8/8/8/K7 b - - 0 40"]\n40... Kg7 41. a8(Q) *'
    )
    found = [(it["game"], it["winner"], it["moves"][-1]) for it in replayed(text)]
    assert found == [
        ("chess", "white", "h5f7"),
        ("chess", None, "e1g1"),
        ("xiangqi", "black", "h2e2"),
        ("chess", "draw", "d7d5"),
        ("chess", None, "a7a8q"),
    ]


def test_a_record_may_go_on_past_a_repetition_but_not_against_its_moves():
    (long,) = replayed("1. " + "Nf3 Nf6 Ng1 Ng8 " * 2 + "e4 0-1")
    assert (long["end"], long["refused"]) == ("recorded", None)
    (wrong,) = replayed("1. f3 e5 2. g4 Qh4 1-0")
    assert wrong["winner"] == "black" and "1-0, is wrong" in wrong["refused"]["reason"]
    (illegal,) = replayed("1. e4 e5 2. Bb6 d6")
    assert illegal["refused"] == {"index": 2, "reason": "A bishop moves along a diagonal."}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[Event "a"]\n1. e4 {oops e5 *\n', "never closed"),
        ('[Event "a"]\n1. e4 (1. d4 e5 *\n', "do not pair up"),
        ('[Event "a"]\n1. e4 ) e5 *\n', "do not pair up"),
        ('[Variant "Chess960"]\n1. e4 *\n', "'Chess960', is not played"),
    ],
)
def test_a_bad_game_is_named_and_spoils_no_other(text, words):
    bad, good = uploaded_parts("a.pgn", (text + ANNOTATED).encode())
    with pytest.raises(BadInput, match=words):
        bad.read()
    assert len(good.read()["actions"]) == len(SCHOLAR)


@pytest.mark.parametrize("before", ["", ANNOTATED, "1. e4 e5\n", '[Site "Here"]\n'])
def test_a_file_that_ends_inside_a_tag_is_said_to_be_cut_off(before):
    tag = '[Event "Cup (A) 1-0"]'
    for length in range(1, len(tag)):
        *whole, cut = uploaded_parts("a.pgn", (before + tag[:length]).encode())
        with pytest.raises(BadInput, match="cut off before its end"):
            cut.read()
        assert [bool(part.read()["actions"]) for part in whole] == [True] * ("1." in before)


def test_gomoku_in_pgn_is_still_gomoku():
    text = '[Event "?"]\n[GameType "60,15"]\n\n1. h8 i9 2. j10 *'
    assert [replayed(text, name)[0]["game"] for name in ("a.pgn", "a.txt")] == ["gomoku"] * 2


@pytest.mark.parametrize(
    ("game", "fen", "moves", "line"),
    [
        ("chess", "", "e4 e5 Nf3", "1. e4 e5 2. Nf3 1-0"),
        ("chess", "7k/P7/8/8/8/8/8/K7 b - - 0 40", "Kg7 a8=R", "40... Kg7 41. a8=R 1-0"),
        ("xiangqi", "", "炮二平五 H8+7", "1. H2-E2 H9-G7 1-0"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/R3K4 r", "R9+1", "1. A0-A1 1-0"),
    ],
)
def test_what_is_exported_comes_back(game, fen, moves, line):
    bench = Bench(game, fen=fen)
    for action in (*moves.split(), "resign black"):
        bench.table.do(Act([action]))
    card = scorecard(bench.journal.match(bench.match.id))
    pgn, position = (render(card, form, "en").decode() for form in ("pgn", "fen"))
    assert pgn.endswith(f"\n\n{line}\n\n")
    (whole,), (last,) = replayed(pgn), replayed(position, "a.fen")
    assert [whole[key] for key in ("moves", "winner")] == [
        card["result"][key] for key in ("moves", "winner")
    ]
    assert whole["fen"] == last["fen"] == bench.summary["fen"] and last["game"] == game
