"""The formation study and the review, as a command and on the panel."""

import io
import re

import pytest

from games.gomoku.analysis.formations import SUBJECTS
from games.gomoku.analysis.grading import graded, weighting
from rules.errors import BadInput
from storage.details import Filing
from tests.chinese.english import english_in, read
from tests.support import eventually

# White ignores an open three at move 6.
BLUNDER = "h8 h9 i8 i9 j8 a1 g8 f8 k8"


def record(tmp_path, moves):
    (tmp_path / "game.txt").write_text(moves)
    return tmp_path / "game.txt"


def test_the_weights_of_a_consistent_matrix_are_its_ratios():
    found = weighting("1 2 4; 1/2 1 2; 0.25 0.5 1")
    assert found.weights == pytest.approx((4 / 7, 2 / 7, 1 / 7))
    assert found.consistency_ratio == pytest.approx(0, abs=1e-9)


def test_the_consistency_ratio_is_saatys():
    # For three factors the eigenvalue is 1 + c + 1/c, with c the cube root of a12 a23 / a13.
    cycle = (3 * 3 / 5) ** (1 / 3)
    found = weighting("[[1, 3, 5], [1/3, 1, 3], [1/5, 1/3, 1]]")
    assert found.eigenvalue == pytest.approx(1 + cycle + 1 / cycle)
    assert found.consistency_ratio == pytest.approx(0.0332, abs=1e-4)
    assert weighting("1,3,5\n0.33,1,3\n.2,0.33,1").weights == pytest.approx(found.weights, abs=0.01)


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        ("1 3 3; 1/3 1 3; 1/3 1/3 1", "CR is 0.117"),
        ("1 3 5; 3 1 2; 1/5 1/2 1", "row 1, column 2"),
        ("2 3 5; 1/3 1 2; 1/5 1/2 1", "row 1, column 1"),
        ("1 3 10; 1/3 1 2; 0.1 1/2 1", "from 1/9 to 9, not '10'"),
        ("1 3 5; 1/0 1 2; 1/5 1/2 1", "not '1/0'"),
        ("1 3; 1/3 1", "three rows of three"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, words):
    with pytest.raises(BadInput, match=words):
        weighting(matrix)


def test_memberships_are_shared_between_neighbouring_grades():
    grading = graded((0.5, 0.3, 0.2), 0.8, [10, 40], (500,))
    assert grading.memberships[0] == pytest.approx((0.5, 0.5, 0, 0))
    assert grading.overall == pytest.approx((0.25, 0.4, 0.2, 0.15))
    assert str(grading.grade) == "Good"


def test_the_openings_are_the_five_that_the_paper_names():
    titles = [str(subject.title) for subject in SUBJECTS.values()][5:]
    assert titles == ["Shore Moon", "Shooting Star", "Hill Moon", "Wandering Star", "Comet"]


def test_a_study_is_varied_and_repeats_with_its_seed(run_command):
    (found,), (again,) = (
        run_command("analyse", name, "--games", 40, "--json").json
        for name in ("shore-moon", "Shore Moon")
    )
    assert found == again
    assert found["wins"] + found["draws"] + found["losses"] == 40
    assert found["different_games"] >= 30
    assert 0.5 < found["interval"][0] < found["win_rate"] <= found["interval"][1]
    assert (len(found["line"]), found["proven"], len(found["heat"])) == (10, False, 222)
    assert sum(found["overall"]) == pytest.approx(1)


def test_a_proof_with_white_to_move_covers_every_reply(run_command, tmp_path):
    two_threes = record(tmp_path, "f8 a1 g8 a15 h9 o1 h10 o15 h8")
    (found,) = run_command("analyse", two_threes, "--games", 10, "--json").json
    assert (found["proven"], found["win_rate"], found["grade"]) == (True, 1, "excellent")
    assert found["heat"]["e8"]["attack"] > 1000 > found["heat"]["e8"]["defence"]
    one_three = run_command("analyse", record(tmp_path, "h8 h9 i8 i9 j8"), "--games", 10)
    assert "Black wins by force" not in one_three.out
    assert "Best line, white first" in one_three.out


def test_the_best_points_of_an_empty_board_are_in_the_middle(run_command, tmp_path):
    (empty := tmp_path / "empty.json").write_text('{"game": "gomoku", "actions": []}')
    listed = re.findall(r"(\w+) +attack 0", run_command("analyse", empty, "--games", 10).out)
    assert listed == ["h8", "g7", "g8", "g9", "h7"]


def test_the_review_names_the_move_that_lost(run_command, tmp_path):
    (found,) = run_command("analyse", record(tmp_path, BLUNDER), "--review", "--json").json
    losing = found["losing_move"]
    assert (losing["number"], losing["played"], losing["after"]) == (6, "a1", 0)
    assert losing["better"][0] in ("g8", "k8")
    assert found["chances"][6:] == [1, 1, 1, 1]
    unfinished = run_command("analyse", record(tmp_path, "h8 h9"), "--review")
    assert "Nobody has lost this game." in unfinished.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["triangle"], "neither a file nor one of: slanted-three"),
        (["comet", "--games", "1e9"], "from 10 to 10000"),
        (["comet", "--aggression", "nan"], "K1/K2 must be from 1/4 to 4"),
        (["comet", "--matrix", "1 9 1/9; 1/9 1 9; 9 1/9 1"], "contradict"),
    ],
)
def test_bad_arguments_get_one_line(run_command, arguments, words):
    done = run_command("analyse", *arguments)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert words in done.err


FILING = Filing("event", "game", 1, "1")
FORM = {"subject": "table", "games": 10, "seed": 0, "aggression": 1}


def start_game(running, client, moves):
    for command, body in (("new", {"game": "gomoku"}), ("act", {"actions": moves.split()})):
        at = running.table.snapshot.position
        assert client.post(f"/api/do/{command}", json={"at": at, **body}).status_code == 200
    return running.table.snapshot.position.match


def finished(client, started):
    assert started.status_code == 303, started.text
    eventually(lambda: client.get(f"{started.location}/progress").json["done"], seconds=120)
    for language in ("zh-TW", "zh-CN"):
        in_chinese = client.get(started.location, headers={"Accept-Language": language})
        assert english_in(read(in_chinese)[0]) <= {"AHP", "VCF", "CI", "CR"}
    return client.get(started.location).text


def test_the_panel_studies_the_table_and_reviews_a_match(open_table):
    running = open_table()
    client = running.client("scorekeeper")
    referee = running.client("referee")
    start_game(running, referee, "h8 i9 i7")
    page = finished(client, client.post("/analysis", data=FORM))
    assert "The position on the table" in page
    assert re.search(r"Black won \d+, tied \d+ and lost \d+ of 10 games", page)
    number = start_game(running, referee, BLUNDER)
    assert "Move 6 lost the game." in finished(
        client, client.post("/analysis/review", data={"match": number})
    )
    opened = client.post("/records", data={"file": (io.BytesIO(BLUNDER.encode()), "a.txt")})
    form = dict(re.findall(r'name="(opened|game)" value="(\w+)"', client.get(opened.location).text))
    started = client.post("/analysis/review", data=form)
    assert "White played a1" in finished(client, started)
    assert client.get(f"{started.location}?move=0").text.count("data-thing") == 0


def test_other_weights_regrade_a_study_and_no_study_is_listed_twice(open_table):
    client, form = open_table().client("referee"), FORM | {"subject": "comet"}
    started = client.post("/analysis", data=form)
    assert "<td>0.65</td>" in finished(client, started)
    assert client.get(f"{started.location}?a=1&b=1&c=1").text.count("</th><td>0.33</td>") == 3
    assert "contradict each other" in client.get(f"{started.location}?b=1/9").text
    assert client.post("/analysis", data=form).location == started.location
    client.post("/analysis", data=form | {"seed": 7})
    listed = re.findall(r"10 games · K1/K2 1 · Random seed (\d)", client.get("/analysis").text)
    assert listed == ["7", "0"]


def test_the_panel_refuses_and_cancels(open_table):
    running = open_table()
    client = running.client("referee")
    assert running.client().post("/analysis", data=FORM).status_code == 403
    number = start_game(running, client, "h8 i9 i7")
    assert client.post("/analysis/review", data={"match": 10**30}).status_code in (400, 404, 409)
    mistyped = client.post("/analysis", data=FORM | {"aggression": "9", "games": 77})
    assert mistyped.status_code == 400
    assert "from 1/4 to 4" in mistyped.text
    assert 'value="77"' in mistyped.text

    long = [client.post("/analysis", data=FORM | {"games": 10_000, "seed": n}) for n in range(4)]
    assert [started.status_code for started in long] == [303, 303, 303, 409]
    for started in long[:3]:
        assert "<progress" in client.get(started.location).text
        client.post(f"{started.location}/cancel")
    eventually(lambda: client.get(f"{long[2].location}/progress").json["done"])

    table = running.table
    table.run(lambda: table.amend_details(number, lambda details: details.but(filing=FILING)))
    for path, form in (("/analysis", FORM), ("/analysis/review", {"match": number})):
        assert "tournament game is not analysed" in client.post(path, data=form).json["error"]
