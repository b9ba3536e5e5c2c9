"""What only the top level does: exact replies, marking, and playing to the score and the clock."""

from itertools import product
from random import Random

import pytest

from ai.basketball.ball import STOLEN, put, weigh
from ai.basketball.formations import FORMATIONS, laid_out
from ai.basketball.model import DEFENCE, model_of
from ai.basketball.replies import best_reply, frame
from ai.basketball.stakes import stakes_of
from ai.basketball.walking import list_ends
from games.basketball.plug import PLUG
from rules.basketball.court import CELLS, zone
from rules.basketball.game import BASKETBALL
from rules.basketball.notation import spell
from tests.basketball_player.test_model import RULES, names_in
from tests.basketball_player.test_player import advice, at, reasons

FOR_THE_WIN = "At this stage of the match, that is likelier to win than going for the most points."


def ending_in(steps):
    return {"periods": 1, "clock": "steps", "match_steps": steps}


def crowded(rng, options):
    """Three attackers and two defenders near each other, with the defenders to move."""
    middle = rng.choice([cell for cell in CELLS if cell.file > 11])
    cells = rng.sample([cell for cell in CELLS if cell.distance(middle) <= 3], 5)
    pieces = dict(zip(("R1", "R2", "R3", "B1", "B2"), cells, strict=True))
    pieces["ball"] = rng.choice(sorted(zone(cells[0]) - set(cells[3:])))
    state = at(" ".join(f"{name}={cell}" for name, cell in pieces.items()), **options)
    state.to_move, state.is_lobbed = "blue", state.options.lob and rng.random() < 0.2
    return state


@pytest.mark.parametrize("options", [{}, *RULES])
def test_the_best_reply_is_the_best_of_all_walks(options):
    rng = Random(3)
    for _ in range(12):
        state = crowded(rng, options)
        model = model_of(state, names_in(state), 0)
        frame(model)
        found = best_reply(model, 10**6)
        list_ends(model, DEFENCE)
        values = []
        for one, other in product(*(model.ends[1, n, : model.end_count[1, n]] for n in (0, 1))):
            if one != other:
                put(model, DEFENCE, 0, one)
                put(model, DEFENCE, 1, other)
                values.append(STOLEN if weigh(model) == STOLEN else model["shot_value"])
        assert found == pytest.approx(min(values)), state.layout


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_the_shot_that_it_promises_is_there_after_its_own_best_defence(level):
    state = BASKETBALL.apply(
        BASKETBALL.start({"level": level, "shot_clock": 2, "periods": 4}, None), "draw 1"
    ).state
    state = BASKETBALL.apply(
        state, spell("see", laid_out(state, FORMATIONS[level != "beginner"][0]))
    ).state
    state = BASKETBALL.apply_all(state, advice(state, side="blue").actions).state
    walk = advice(state)
    promised = walk.reasons[0].values["points"]
    assert float(promised) >= 1.5
    state = BASKETBALL.apply_all(state, walk.actions).state
    assert reasons(state) == [f"This holds their best shot to {promised} expected points."]


def test_a_defender_picks_up_an_attacker_who_has_no_shot_yet():
    pieces = "R1=a1 ball=a1 R2=a3 R3=a5 R4=a7 R5=h10 B1=c1 B2=c3 B3=c5 B4=c7 B5=o2"
    state = at(pieces, "end")
    after = BASKETBALL.apply_all(state, advice(state).actions).state
    assert after.players["B5"].rank > state.players["B5"].rank


def test_a_three_counts_for_more_when_behind_and_a_two_when_ahead():
    def three_against_two(ours, theirs, **options):
        two, three = stakes_of(
            at("R1=l6 ball=l6", score={"red": ours, "blue": theirs}, **options), 0
        ).favour
        return three / two

    assert three_against_two(19, 10) == pytest.approx(2 / 3, abs=0.02)
    assert three_against_two(18, 19) > 1.2
    late = ending_in(6) | {"shot_clock": 2}
    assert three_against_two(0, 6, **late) > 1 > three_against_two(2, 0, **late)
    assert three_against_two(0, 5, level="intermediate") == pytest.approx(1)


def test_it_says_when_the_score_makes_it_pass_up_points():
    state = at("R1=l6 ball=l6 R2=q6", score={"blue": 3}, **ending_in(1))
    assert reasons(state) == ["Shoot with R1: 60% for 3 is 1.80 expected points.", FOR_THE_WIN]


def test_just_ahead_it_keeps_the_ball_to_the_end_and_behind_it_shoots():
    pieces = "R1=l6 ball=l6 B1=c6"
    ahead = at(pieces, score={"red": 1}, **ending_in(2))
    assert advice(ahead).actions[-1] == "end"
    assert reasons(ahead) == ["Keep the ball until time runs out: that is safer than a shot."]
    assert advice(at(pieces, score={"blue": 1}, **ending_in(2))).actions[-1] == "shoot R1"
    no_time = at(pieces, score={"red": 1}, shot_clock=1, **ending_in(2))
    assert advice(no_time).actions[-1] == "shoot R1"


def test_it_walks_so_as_to_have_the_last_shot():
    assert advice(at("R1=l6 ball=l6 B1=c6", **ending_in(3))).actions[-1] == "end"


@pytest.mark.parametrize("basket", ["q6", "j1", "r11"])
@pytest.mark.parametrize("preset", ["beginner", "advanced"])
def test_every_formation_is_lawful_on_any_court(preset, basket):
    options = {**PLUG.presets[preset].options, "court": {"basket": basket, "two_point": "j1:r11"}}
    for seed in range(8):
        state = BASKETBALL.apply(BASKETBALL.start(options, None), f"draw {1 + seed % 2}").state
        set_up = advice(state, seed=seed, side=state.offence, seconds=0).actions
        assert BASKETBALL.apply_all(state, set_up).state.phase == "team_step"
