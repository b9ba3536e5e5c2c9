"""Each device has its own seat, keeps it, and can move nothing else."""

import random

import pytest

from games.cards import scorecard, verify
from games.registry import PLUGS
from referee.commands import Act
from tests.support import eventually

FOR_TWO = [name for name, plug in PLUGS.items() if plug.is_for_two]
HURRYING = ("shoot", "pass", "allow", "setup", "see")


def only_match(running):
    (sitting,) = running.station.rooms.sittings
    return sitting.table.match


def attackers_first(*children):
    return sorted(children, key=lambda child: not child.has_turn)


def play_out(children, rng, most_taps):
    for _ in range(most_taps):
        if children[0].is_over:
            return True
        child = rng.choice([each for each in children if each.has_turn])
        taps = [tap for tap in child.taps() if tap["command"] != "hint"]
        buttons = [tap for tap in child.taps("buttons") if tap["command"] in ("act", "press")]
        hurrying = [t for t in taps if t["body"].get("actions", [""])[0].startswith(HURRYING)]
        if taps:
            choices = (hurrying or buttons) if rng.random() < 0.6 else taps
            child.tap(rng.choice(choices or taps))
    return False


@pytest.mark.parametrize("game", FOR_TWO)
def test_every_tap_that_a_page_offers_is_taken_and_the_card_verifies(running, friends, game):
    children, rng = friends(game), random.Random(1)
    match = only_match(running)
    for _ in range(10):  # a piece may be picked up and put down many times before one moves
        if (is_over := play_out(children, rng, 16)) or len(match.plays) > 2:
            break
    assert len(match.plays) > 2
    if not is_over:
        children[0].post("leave")
    assert not verify(scorecard(running.station.rooms.journal.match(match.id))).faults
    assert running.table.match.is_untouched


def test_a_device_moves_only_its_own_side(friends):
    black, white = friends("gomoku")
    assert (len(black.taps("board")), white.taps()) == (225, [])
    assert white.act("h8", status=409) == "It is not your turn."
    assert black.act("h8", "h9", status=409) == "It is not your turn."
    for ruling in ("resign white", "agree", "flag white", " AGREE"):
        assert "referee" in black.act(ruling, status=409)
    black.post("do/undo", 404)
    black.post("do/press", 409, at=black.at, button="undo")
    black.post("do/hint", 409, at=black.at)
    black.act("h8")
    assert "Your turn" in white.words and "Wait for White" in black.words


def test_a_third_device_gets_no_seat(running, child):
    first = child(running).opens("gomoku", "friend")
    code, third = first.code, child(running)
    first.post("join", code=code)
    child(running).post("join", code=f" {code[:2]} {code[2:]}")
    assert third.post("join", 409, code=code) == "That game is full."
    assert third.post("do/act", 409, at=first.look().at, actions=["h8"]) == "You are not in a game."


def test_a_seat_follows_its_child_through_a_swap_of_colours(friends):
    first, second = friends("gomoku", preset="swap2")
    first.act("h8", "h9", "a1")
    second.act("swap")
    assert "You are White" in first.words and first.has_turn
    first.act("resign white")
    assert "You have won" in second.words


def test_a_restart_returns_each_to_their_seat_and_a_lobby_to_its_code(open_table, child, friends):
    black, white = friends("gomoku", preset="swap2")
    black.act("h8")
    waiting = child(running := open_table()).opens("nim", "friend")
    code = waiting.code
    running = open_table()
    assert child(running, waiting.cookie).code == code
    black, white = child(running, black.cookie), child(running, white.cookie)
    assert (black.has_turn, white.has_turn) == (True, False)
    black.act("h9")


def test_each_side_lays_its_own_part_of_a_set_up(running, friends):
    attack, defence = attackers_first(*friends("basketball", preset="intermediate"))
    (even,) = (tap for tap in attack.taps() if tap["command"])
    seen = even["body"]["actions"][0]
    assert "own team" in attack.act(
        f"{seen} {'B1=o2' if 'R1' in seen else 'R1=d2'}".replace("see", "setup"), status=409
    )
    unplayable = " ".join(word for word in seen.split() if "ball" not in word) + " ball=a1"
    attack.act(unplayable, status=409)
    attack.tap(even)
    assert (attack.has_turn, defence.has_turn) == (False, True)
    (whole,) = (tap for tap in defence.taps() if tap["command"])
    moved = whole["body"]["actions"][0].replace("3 ", "2 ", 1)
    assert "own team" in defence.act(moved, status=409)
    defence.tap(whole)
    assert attack.has_turn and only_match(running).state.phase == "team_step"
    assert "referee" in attack.act("call travelling B1", status=409)


def test_in_a_team_each_child_has_their_own_pieces_and_all_say_done(running, child):
    host = child(running).opens("basketball", "teams")
    assert host.post("begin", 409) == "Each team needs a player."
    code, others = host.code, [child(running) for _ in range(3)]
    for other in others:
        other.post("join", code=code)
    host.post("begin")
    first, second, *_ = attackers_first(host, *others)
    team = only_match(running).state.offence[0].upper()
    assert f"{team}1, {team}2, {team}5" in first.words
    assert {tap["ui"].get("pick") for tap in second.taps("tools")} == {
        f"{team}{n}" for n in "345"
    } | {None}
    first.ui = {"pick": "ball"}
    a_pass = next(tap for tap in first.taps("board") if tap["command"])
    assert "team-mate" in second.act(*a_pass["body"]["actions"], status=409)
    assert play_out([host, *others], random.Random(2), 30) or len(only_match(running).plays) > 8


def test_a_team_does_not_wait_for_a_tablet_that_sleeps(running, child, monkeypatch):
    host = child(running).opens("basketball", "teams")
    code, others = host.code, [child(running) for _ in range(3)]
    for other in others:
        other.post("join", code=code)
    host.post("begin")
    first, *_ = attackers_first(host, *others)
    state, rooms = only_match(running).state, running.station.rooms
    first.act(
        next(
            a
            for a in PLUGS["basketball"].rules.legal_actions(state)
            if a.startswith("pass l") or a.startswith("pass g")
        )
    )
    first.act("end")
    assert "still to tap Done: 1" in first.words
    asleep = rooms.sittings[0].room.team(state.offence)[1].holder
    silence = rooms.devices.silence
    monkeypatch.setattr(rooms.devices, "silence", lambda one: 99 if one == asleep else silence(one))
    eventually(lambda: "still to tap" not in first.words)
    first.act("end")
    assert not first.has_turn


def test_a_rematch_needs_both_and_changes_sides(friends):
    black, white = friends("gomoku")
    black.act("h8")
    white.act("resign white")
    black.post("again")
    assert "want to play again" in white.words
    white.post("again")
    assert "You are Black" in white.words and white.has_turn


def test_leaving_resigns_and_the_other_is_told(running, friends):
    black, white = friends("gomoku")
    black.act("h8")
    black.post("leave")
    assert "You have won! The other player has left." in white.words
    assert "Play again" not in white.parts["buttons"]
    white.post("leave")
    assert running.station.rooms.sittings == []
    assert len(list(running.station.rooms.journal.headlines())) == 1


def test_the_computer_answers_and_a_win_offers_the_next_level(running, child):
    alone = child(running).opens("nim", "computer")
    alone.act(PLUGS["nim"].rules.legal_actions(only_match(running).state)[0])
    eventually(lambda: len(only_match(running).plays) >= 2 and alone.has_turn, 30)
    rooms = running.station.rooms
    with rooms.lock:
        only_match(running).play(["resign blue"], "panel")
    eventually(lambda: "Next level" in alone.look().parts["buttons"])
    alone.post("again", harder=True)
    assert only_match(running).details.computer.level == 2


def test_a_game_is_left_in_peace_while_the_computer_waits_for_the_child(running, child):
    alone = child(running).opens("nim", "computer")
    rooms = running.station.rooms
    (sitting,) = rooms.sittings
    assert not sitting.needs_tick(sitting.stirred_at + 5)
    with rooms.lock:  # so that the computer cannot answer yet
        move = Act((PLUGS["nim"].rules.legal_actions(only_match(running).state)[0],))
        sitting.table.do(move)
        sitting.publish()
        assert sitting.needs_tick(sitting.stirred_at + 5)
    eventually(lambda: len(only_match(running).plays) >= 2 and alone.has_turn, 30)


def test_one_device_plays_both_sides_to_the_end(running, child):
    shared = child(running).opens("basketball", "same_device")
    assert play_out([shared], random.Random(3), 400)
    assert only_match(running).state.winner
    eventually(lambda: "Well-chosen shots" in shared.client.get("/play/review").text, 60)
