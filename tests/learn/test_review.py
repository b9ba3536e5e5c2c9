import random
import re

import pytest

from games.basketball.learning.luck import Luck, Throw
from games.basketball.learning.review import review
from games.gomoku.analysis.findings import Review
from referee.commands import Act
from referee.workers import Task
from rules.basketball.notation import spell
from rules.basketball.setups import usual_setup
from rules.errors import Refused
from storage.naming import Audience
from tests.support import eventually
from tests.support.random_play import random_match
from web_panel.reviews import review_page


def throws(chance, value, made, missed):
    return [
        Throw("R1", value, chance, 1 if n < made else 10, n < made) for n in range(made + missed)
    ]


def reviewed(pieces, *actions, score=None, **options):
    placed = dict(word.split("=") for word in pieces.split())
    return review(
        None, options, {"offence": "red", "pieces": placed, "score": score or {}}, actions
    )


def said(moment):
    return " ".join(str(note.words) for note in moment.notes)


def test_a_win_by_long_shots_is_called_luck():
    assert str(Luck(throws(20, 3, 4, 4)).words()) == (
        "You scored 12. Shots like yours bring about 5, so you were lucky."
    )
    assert Luck(throws(60, 2, 3, 2)).verdict == "usual"
    assert Luck(throws(90, 2, 1, 3)).verdict == "unlucky"
    assert Luck(throws(50, 2, 1, 1)).tails() == (0.75, 0.75)


@pytest.mark.parametrize("misses", [1, 4, 12])
def test_a_miss_at_40_percent_is_never_called_unlucky(misses):
    luck = Luck(throws(40, 2, 0, misses))
    assert "luck" not in f"{luck.words()} {luck.words(True)} {luck.throws[0].result}"


def test_a_poor_shot_is_pointed_out_even_if_it_went_in():
    for draw in ("draw 1", "draw 10"):
        found = reviewed("R1=k2 R2=p6 ball=j2", "shoot R1", draw)
        (moment,) = found.moments
        assert (str(moment.title), moment.cost, found.well_chosen["red"]) == (
            "A better pass",
            11,
            0,
        )
        assert "Red 2 shoots at 100%" in said(moment)


def test_a_good_shot_that_missed_is_no_mistake():
    found = reviewed("R1=o6 ball=p6", "shoot R1", "draw 10")
    assert (found.moments, found.well_chosen["red"]) == ([], 1)


def test_a_likelier_two_that_would_win_is_not_told_to_be_a_three():
    pieces, shot = "R1=m2 R2=l6 ball=n3", ("shoot R1", "draw 1")
    assert len(reviewed(pieces, *shot).moments) == 1
    assert reviewed(pieces, *shot, score={"red": 19}).moments == []


def test_a_shot_that_no_direct_pass_could_reach_is_not_held_against_a_side():
    pieces = "R1=j1 R2=p6 B1=k3 B2=l1 B3=l4 B4=j4 B5=m2 ball=j1"
    assert len(reviewed(pieces, "shoot R1", "draw 1").moments) == 1
    assert reviewed(pieces, "shoot R1", "draw 1", direct_pass=True).moments == []


def test_a_defender_who_stood_still_and_a_stolen_pass_are_shown():
    (idle,) = reviewed("R1=l6 B1=o6 ball=m6", "end", "end", "shoot R1", "draw 1").moments
    assert (idle.team, str(idle.title)) == ("blue", "A better defence")
    assert "With Blue 1 on m" in said(idle) and idle.cost == 18 - 15
    (stolen,) = reviewed("R1=l7 R2=o5 B1=p7 ball=m7", "pass p6").moments
    assert str(stolen.title) == "The ball was lost" and "p6" in said(stolen)


@pytest.mark.parametrize("level", ["beginner", "advanced"])
def test_any_match_is_reviewed_with_every_point_accounted_for(level):
    plays = list(random_match(random.Random(3), {"level": level}, most=150))
    found = review(None, {"level": level}, None, [action for _, action, _ in plays])
    assert {team: luck.points for team, luck in found.luck.items()} == plays[-1][2].state.score
    assert 0 < len(found.moments) <= 6


def test_a_finished_match_is_reviewed_from_the_panel_and_with_no_pin(open_table):
    running = open_table()
    client, table = running.client("referee"), running.table
    new = {"game": "basketball", "names": {"red": "Ada Lovelace"}}
    assert client.post("/api/do/new", json=new).status_code == 200
    number = table.snapshot.position.match

    def public_page():
        with running.app.test_request_context(), table.journal.reader() as journal:
            return review_page(journal.match(number), Audience.PUBLIC)

    client.post("/api/do/press", json={"at": table.snapshot.position, "button": "done"})
    from_the_centre_line = [spell("setup", usual_setup(table.snapshot.state.offence)), "shoot"]
    table.run(lambda: table.do(Act(from_the_centre_line)))
    with pytest.raises(Refused):
        public_page()
    table.run(lambda: table.do(Act(["resign blue"])))
    assert "Review the game" in client.get("/referee").text
    address = client.post("/analysis/review", data={"match": number}).location
    assert running.client().get(address).status_code == 403
    eventually(lambda: "Luck or skill" in client.get(address).text)
    assert "Ada Lovelace" in client.get(address).text
    page = public_page()
    assert "Ada L." in page and "Lovelace" not in page
    assert "A better pass" in page
    assert len(re.findall(r'class="(?:in|out) hit"', page)) == 1


def test_gomokus_review_is_worked_out_once_and_needs_no_pin(open_table, monkeypatch):
    running, started = open_table(), []
    table = running.table

    def start(work, position, **lane):
        started.append(task := Task(work, (position,), True))
        return task

    monkeypatch.setattr(running.station.workers, "start", start)
    table.run(lambda: table.do(Act(["h8", "h9", "resign white"])))
    with running.app.test_request_context("/?move=1"), table.journal.reader() as journal:
        match = journal.match(table.snapshot.position.match)
        assert 'http-equiv="refresh"' in review_page(match, Audience.PUBLIC)
        (task,) = started
        task.future.set_result(Review(table.snapshot.state, (0.5, 0.6, 0.7), (), None))
        page = review_page(match, Audience.PUBLIC)
    assert "chance is 60%" in page and 'href="/play"' in page and len(started) == 1
