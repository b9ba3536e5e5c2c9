from itertools import product

import pytest

from rules.basketball.court import CELLS, zone
from rules.basketball.notation import spell
from rules.cells import parse_cell
from rules.challenge.game import CHALLENGE
from rules.challenge.positions import ROUNDS, SETS, position
from rules.challenge.steps import best_step
from rules.errors import BadInput

BASKET = parse_cell("q6")
FIRST = "R1=l3 R2=q3 B1=n3 B2=m5 ball=l2"


def play(actions, **options):
    return CHALLENGE.replay(CHALLENGE.start(options, None), actions.split(";"))


def every_shot(layout, shooter):
    """Value and chance of all that he could reach if nobody stood in his way, by the rule book."""
    guards = [layout["B1"], layout["B2"]]
    for stand in (cell for cell in CELLS if cell.distance(layout[shooter]) <= 2):
        for ball in zone(stand) if stand not in guards else ():
            if ball.file <= BASKET.file and all(ball.distance(guard) > 1 for guard in guards):
                hindered = sum(stand.distance(guard) == 1 for guard in guards)
                value = 2 if stand.distance(BASKET) <= 4 else 3
                yield value, 100 - 10 * (ball.distance(BASKET) + hindered)


@pytest.mark.parametrize("number", range(1, SETS + 1))
def test_in_every_position_the_drive_is_tempting_and_another_step_is_clearly_better(number):
    actions = []
    for index, (drives, best) in enumerate([((120, 140), 200), ((140,), 180), ((140,), 180)]):
        layout = position(number, index)
        own, mates = (list(every_shot(layout, shooter)) for shooter in ("R1", "R2"))
        assert max(value * chance for value, chance in own + mates) == best
        assert max(value * chance for value, chance in own if value == 2) in drives
        actions += ["ready", *best_step(layout).actions, "shoot", "draw 6", "next"]
    result = play(";".join(actions), set=number)
    assert (result["score"], result["expected"], result["end"]) == ({"red": 8}, 5.6, "finished")


def test_no_two_positions_are_alike():
    layouts = {spell("", position(*each)) for each in product(range(1, SETS + 1), range(ROUNDS))}
    assert len(layouts) == SETS * ROUNDS


def test_a_seen_step_is_recorded_as_moves_that_replay_with_no_camera():
    laid = "R4=l3 R5=q3 B3=n3 B1=m5 ball=l2 R1=a1"  # any pieces will do, and spares at the far end
    actions = [f"see {laid}", "see R4=l3 R5=q5 B3=n3 B1=m5 ball=q6", "shoot", "draw 10"]
    played = CHALLENGE.apply_all(CHALLENGE.start({}, None), actions)
    shot, review = played.calls
    assert (shot["piece"], shot["chance"], shot["made"]) == ("R5", 100, True)
    assert review == {"call": "review", "expected": "2.0", "best": "2.0"}
    assert play(";".join(played.actions))["calls"] == [shot, review]


def test_an_attacker_may_be_under_the_ball():
    result = play(f"see {FIRST};see R1=l3 B1=n3 B2=m5 ball=q5;shoot;draw 10")
    assert (result["calls"][0]["chance"], result["expected"], result["score"]) == (
        90,
        1.8,
        {"red": 0},
    )


def test_the_ball_may_be_under_an_attacker():
    result = play(f"see {FIRST};see R1=l2 R2=q3 B1=n3 B2=m5;shoot;draw 1")
    assert (result["calls"][0]["ball"], result["expected"]) == ("l2", 1.5)


def test_a_steal_ends_the_round_with_nothing():
    result = play(f"see {FIRST};see R1=l3 R2=q3 B1=n3 B2=m5 ball=m3;shoot")
    assert [call["call"] for call in result["calls"]] == ["steal", "review"]
    assert (result["phase"], result["expected"]) == ("review", 0)


def test_by_touch_a_step_can_be_begun_again():
    result = play("end;step R1 k4;again;pass q4;shoot;draw 1;end")
    assert (result["expected"], result["round"], result["phase"]) == (1.6, 2, "stepping")


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("see R1=l3;end", "marked cells"),
        (f"see {FIRST} R3=p9;end", "spare pieces"),
        ("ready R1=p5 R2=q3 B1=n3 B2=m5 ball=l2", "not this round's position"),
        (f"see {FIRST};shoot", "Move a red piece"),
        ("ready;shoot", "Move a red piece"),
        ("ready;step R1 k4;shoot", "next to a red piece"),
        ("ready;step B1 o3", "must wait"),
        ("ready;overrule score red 9", "Not now"),
        ("ready;call travelling R1", "not an action"),
        (f"see {FIRST};see R1=l3 R2=q3 B1=j1 B2=m5 ball=q4;shoot", "Put B1 back on n3"),
        (f"see {FIRST};see R1=p6 R2=q3 B1=n3 B2=m5 ball=q6;shoot", "Put R1 back on l3"),
        (f"see {FIRST};see;shoot", "Put the ball back on l2"),
    ],
)
def test_refusals(actions, reason):
    refused = play(actions)["refused"]
    assert refused["index"] == actions.count(";")
    assert reason in refused["reason"]


def test_an_unknown_set_is_refused():
    with pytest.raises(BadInput, match="from 1 to 8"):
        CHALLENGE.start({"set": 9}, None)
