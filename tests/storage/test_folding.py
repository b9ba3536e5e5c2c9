import random
from collections import Counter
from contextlib import closing, suppress

import pytest

from games.basketball import running_box
from games.basketball.box_score import box_score, credits_in
from games.basketball.by_person import figures_by_shirt, line_ups
from games.basketball.running_box import box_so_far
from games.basketball.settling import settled_calls
from games.registry import PLUGS
from printing.cast import Cast
from printing.play_by_play import play_by_play
from referee.next_match import NextMatch
from rules.basketball.court import PLAYERS
from rules.basketball.game import BASKETBALL
from rules.errors import Refused
from storage.details import read_details
from storage.entries import credited_calls, standing
from storage.folding import Fold
from storage.journal import Journal
from storage.mends import CreditMend
from tests.support.random_play import random_action

COLUMNS = ("points", "fouls", "turnovers")


@pytest.mark.parametrize("level", ["advanced", "practice"])
def test_what_is_kept_up_is_what_a_fresh_count_gives(level):
    journal, rng, steps = Journal(None), random.Random(1), []
    options = {"level": level, "people": {"red": 7, "blue": 6}}
    opening = NextMatch(PLUGS["basketball"], options, None, read_details(BASKETBALL, options, {}))
    match, cast = opening.open(journal), Cast(journal.full_names(opening.details))
    count = Fold(0, lambda total, play: steps.append(play) or total + 1)
    for _ in range(150):
        if match.plays[2:] and (match.is_closed or rng.random() < 0.15):
            match.play([], "panel", undo=rng.randint(1, 3))
        elif BASKETBALL.draw_due(match.state):
            match.draw("generator", (), "panel")
        elif level == "practice":
            match.play(["setup R3=o6 B5=o7 ball=p5", "shoot R3"], "panel")
        else:
            match.play([random_action(rng, match.state)], "panel")
        entries, afresh = match.entries, list(match.entries)
        assert standing(entries) == standing(afresh) == match.plays
        assert count(entries) == len(match.plays)
        assert box_so_far(entries, ()) == box_score(settled_calls(afresh))
        assert line_ups(entries) == line_ups(afresh) and len(line_ups(entries)) == len(entries)
    lines = play_by_play(BASKETBALL, entries, cast)
    assert all(play_by_play(BASKETBALL, entries, cast, n) == lines[-n:] for n in range(1, 40))
    assert len(steps) == sum(entry["kind"] == "play" for entry in entries)
    assert level != "practice" or any(row["attempts"] for row in box_so_far(entries, ()))
    journal.close()


def counted_afresh(entries, later):
    """Each shirt's points, fouls and turnovers, straight from the settled calls."""
    at, counts = line_ups(entries), Counter()
    for call, (team, piece, column, amount) in credits_in(settled_calls(entries, later)):
        if piece and at[call["seq"]][piece][0] == team and column in COLUMNS:
            (shirt,) = at[call["seq"]][piece][1]
            counts[team, shirt, column] += amount
    return counts


def meddle(rng, match):
    credited = [call for call in credited_calls(match.entries) if "made" in call]
    call, team = rng.choice(credited or [{"seq": 1, "index": 0}]), rng.choice(("red", "blue"))
    piece = rng.choice(PLAYERS)
    actions = (
        f"mend {call['seq']} {call['index']} {piece} {rng.randint(-1, 2)}",
        f"overrule score {team} {rng.randrange(9)}",
        f"overrule possession {team}",
        f"substitute {piece} {rng.randint(1, 7)}",
        f"technical {piece}",
    )
    with suppress(Refused):
        match.play([rng.choice(actions)], "panel")


def test_figures_are_kept_up_through_mends_and_overrules_and_counted_again_once_for_each(
    monkeypatch,
):
    recounts, rng = [], random.Random(2)
    monkeypatch.setattr(
        running_box, "settled_calls", lambda *asked: recounts.append(1) or settled_calls(*asked)
    )
    options = {"level": "advanced", "people": {"red": 7, "blue": 7}}
    opening = NextMatch(PLUGS["basketball"], options, None, read_details(BASKETBALL, options, {}))
    with closing(Journal(None)) as journal:
        match = opening.open(journal)
        for _ in range(150):
            if match.plays[2:] and rng.random() < 0.1:
                match.play([], "panel", undo=rng.randint(1, 3))
            elif due := BASKETBALL.draw_due(match.state):
                match.draw("card", [rng.randint(1, due.sides)], "panel")
            elif rng.random() < 0.5:
                meddle(rng, match)
            else:
                match.play([random_action(rng, match.state)], "panel")
            check_figures(match.entries, ())
    made = [call["call"] for entry in match.entries for call in entry.get("calls", ())]
    assert {"mend", "overrule", "substitution", "free_throw"} <= set(made)
    assert len(recounts) == made.count("mend") + made.count("overrule")
    for call in [call for call in credited_calls(match.entries) if "made" in call][:5]:
        after, now = len(match.entries) - 1, f"{call['team'][0].upper()}2"
        mend = CreditMend("", "referee", after, call["seq"], call["index"], call["piece"], now)
        check_figures(match.entries, (mend,))


def check_figures(entries, later):
    assert box_so_far(entries, later) == box_score(settled_calls(list(entries), later))
    rows = figures_by_shirt(entries, later)
    kept = Counter({(r["team"], r["shirt"], column): r[column] for r in rows for column in COLUMNS})
    assert kept == counted_afresh(list(entries), later)
