"""An eye watching a rendered table at ten frames a second."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.stones_live import Game
from training.players import Players
from training.table import Table
from vision.sighting import Frame
from vision.stones import StoneEye, _networks, _seeker, _tracker
from vision.stones._arrivals import Verdicts
from vision.stones._classes import BLACK, WHITE
from vision.stones._position import Position
from vision.stones._stains import Stains

SEED = 4_000_000  # beyond every training scene


def watch(eye, table, frames=4):
    return [eye.look(table.frame()) for _ in range(frames)]


def sure_stones(sighting):
    return {thing for thing in sighting.things if thing[1] not in sighting.unsure}


def played(seed, moves, is_dense=False):
    game = Game(seed, is_dense)
    game.play(moves)
    return game.tally


@pytest.fixture
def table():
    table = Table(SEED)
    table.scatter(8)
    return table


@pytest.fixture
def eye(table):
    eye = StoneEye()
    assert watch(eye, table)[-1].things == table.things()
    return eye


@pytest.mark.parametrize(("rate", "hovering"), [(10, 1), (15, 1), (10, 18)])
def test_a_move_is_seen_in_the_second_frame_after_the_hand_has_gone(eye, table, rate, hovering):
    def look():
        frame = table.frame()
        return eye.look(replace(frame, time=1 + frame.time * 10 / rate))

    for step in range(hovering):
        table.reach(0, (7 + step % 2, 7), BLACK)
        look()
    table.put((7, 7), BLACK)
    table.withdraw(0)
    seen = [look() for _ in range(4)]
    assert [sure_stones(one) == table.things() for one in seen] == [False, True, True, True]


@pytest.mark.parametrize("place", [(7, 7), (3, 15.2)], ids=["holding it", "beside the board"])
def test_a_hand_that_has_only_paused_gets_the_whole_wait(eye, table, monkeypatch, place):
    """Even if the reader takes the hand for bare board, and sees nothing but the new stone."""
    before, moment = eye._tracker.moment().classes, _tracker.Tracker.moment

    def blind_moment(tracker):
        seen = moment(tracker)
        seen.classes = before.copy()
        seen.classes[7, 7] = BLACK
        return seen

    monkeypatch.setattr(_tracker.Tracker, "moment", blind_moment)
    table.put((7, 7), BLACK)
    table.reach(0, place)
    assert [sighting.view for sighting in watch(eye, table, 2)] == ["moving", "moving"]


@pytest.mark.parametrize(
    ("player", "point", "colour"),
    [(0, (7, 7), BLACK), (1, (7, 7), WHITE), (0, (5, 14), BLACK), (2, (0, 6), WHITE)],
)
def test_a_stone_in_the_fingers_is_never_sure(eye, table, player, point, colour):
    table.reach(player, point, colour)
    seen = watch(eye, table, 40)
    assert seen[-1].view == "still"
    assert all(sure_stones(sighting) <= table.things() for sighting in seen)


@pytest.mark.parametrize("seed", [7_000_070, 7_000_080])
def test_a_stone_held_over_an_outer_line_by_a_hand_as_bright_as_the_table_is_no_move(seed):
    tally = played(seed, 6)
    assert (tally["moves"] >= 6, tally["wrong calls"]) == (True, 0)


@pytest.mark.parametrize(
    ("seed", "moves"),
    [
        pytest.param(9_000_011, 1, id="a stone-like shadow on an empty board"),
        pytest.param(7_000_136, 1, id="a large empty board turned slowly"),
        pytest.param(23_000_032, 2, id="a slide of one cell, with the table read as a cover"),
        pytest.param(31_000_095, 1, id="a slide of one cell, of faint lines"),
        pytest.param(41_000_065, 2, id="a hand that pauses, with fingers that are not seen"),
        pytest.param(73_000_000, 15, id="a checked sleeve that is read as stones"),
    ],
)
def test_tables_that_mislead_the_reader_get_no_wrong_call(seed, moves):
    tally = played(seed, moves)
    assert (tally["moves"], tally["wrong calls"]) == (moves, 0)


@pytest.mark.long
def test_a_picture_from_before_a_bump_does_not_excuse_a_faint_hand():
    tally = played(104_000_004, 18, is_dense=True)
    assert (tally["moves"] >= 18, tally["wrong calls"]) == (True, 0)


@pytest.mark.long
def test_a_shadows_tip_that_a_bump_moves_onto_a_point_is_no_move():
    tally = played(940_000_205, 40)
    assert (tally["moves"], tally["wrong calls"]) == (40, 0)


def test_glass_stones_that_hardly_change_a_pale_board_need_no_tap():
    tally = played(41_000_086, 28)
    assert (tally["moves"], tally["taps"], tally["wrong calls"]) == (28, 0, 0)


def test_a_hand_that_first_waits_beside_the_board_still_holds_its_stone():
    table, eye = Table(21_000_062), StoneEye()
    for place in [None, (3, 17), (3, 14), (3, 14.1)]:
        if place:
            table.reach(0, place, BLACK)
        assert not any(map(sure_stones, watch(eye, table)))


@pytest.mark.parametrize("point", [(0, 6), (14, 6), (6, 0), (14, 14)])
def test_a_stone_on_an_outer_line_does_not_pass_for_its_own_hand(point):
    table, eye = Table(9_000_063), StoneEye()
    watch(eye, table)
    table.put(point, BLACK)
    assert sure_stones(watch(eye, table, 3)[-1]) == table.things()


def test_a_middling_stone_is_sure_only_if_a_hand_brought_it_and_stays_suspect():
    known, verdicts = np.zeros((9, 9), int), Verdicts.none(9)
    chances, classes, touched = np.eye(4)[known], known.copy(), known > 0
    stones = {(1, 1): 0.96, (4, 4): 0.96, (7, 6): 0.96, (7, 7): 0.999, (1, 4): 0.7, (4, 1): 0.96}
    for point, chance in stones.items():
        chances[point], classes[point] = (1 - chance, chance, 0, 0), BLACK
        touched[point] = point != (1, 1)
    verdicts.alone[1, 4] = verdicts.alone[1, 1] = verdicts.unproven[4, 1] = True
    stains, position = Stains(9), Position(classes, chances.max(-1) < 0.9, known * 0.0)
    for _ in range(2):
        unsure = stains.screen(position, known, chances, touched, verdicts).unsure
        assert np.argwhere(unsure).tolist() == [[1, 1], [4, 1], [7, 6]]
        verdicts.unproven[4, 1] = False


def test_no_frame_of_a_move_reads_more_than_one_small_block(eye, table, monkeypatch):
    cells, run = [], _networks.run_reader
    monkeypatch.setattr(
        _networks, "run_reader", lambda *a: cells.append(a[0][::16, ::16, 0].size) or run(*a)
    )
    table.reach(0, (7, 4), BLACK)
    watch(eye, table, 9)
    table.put((7, 4), BLACK)
    table.withdraw(0)
    assert sure_stones(watch(eye, table, 3)[-1]) == table.things()
    assert max(cells) <= 81


def test_play_goes_on_beside_a_resting_arm(eye, table):
    table.reach(2, (4, 7))
    watch(eye, table)
    table.put((12, 3), BLACK)
    seen = watch(eye, table)[-1]
    assert seen.hidden
    assert ("black", "m12") in sure_stones(seen)


def test_play_goes_on_beside_a_hand_that_never_keeps_still(eye, table):
    table.put((12, 3), BLACK)
    for step in range(20):
        table.reach(2, (2 + step % 2, 7))
        seen = eye.look(table.frame())
    assert ("black", "m12") in sure_stones(seen) <= table.things()


@pytest.mark.parametrize("name", ["shadow", "lamp", "exposure", "flicker", "nudge", "turn", "bump"])
def test_disturbances_change_no_stone(name):
    table, eye = Table(SEED), StoneEye()
    players = Players(table, np.random.default_rng(1))
    for _ in range(8):
        players.place(players.free_point())
    watch(eye, table)
    seen = [eye.look(frame) for frame in players.disturbances[name]()] + watch(eye, table, 5)
    assert all(sure_stones(sighting) <= table.things() for sighting in seen)
    assert sure_stones(seen[-1]) == table.things()


@pytest.mark.parametrize(
    ("shift", "turn"), [((1, 0), 0), ((0, -1), 0), ((0, 0), 90), ((1, 1), 170)]
)
def test_names_stay_with_a_board_that_moves_between_two_frames(eye, table, shift, turn):
    table.move_board(shift, turn)
    seen = watch(eye, table, 8)
    assert all(sure_stones(sighting) <= table.things() for sighting in seen)
    assert seen[-1].things == table.things()


def test_names_stay_with_an_empty_board_that_is_turned_slowly():
    table, eye = Table(SEED, size=(640, 640)), StoneEye()
    watch(eye, table)
    for turn in range(0, 91, 2):
        table.move_board(turn=turn)
        eye.look(table.frame())
    table.put((2, 3), BLACK)
    assert watch(eye, table, 8)[-1].things == table.things()


def test_names_stay_with_the_board_from_photo_to_photo(table):
    eye = StoneEye()
    for turn in (0, 100, 180, -80):
        table.move_board(turn=turn)
        assert eye.look(replace(table.frame(), is_photo=True)).things == table.things()


def test_a_calibration_restores_the_names_of_a_board_turned_meanwhile(eye, table):
    saved = json.loads(json.dumps(eye.calibration()))
    table.move_board((0.5, 0), 180)
    assert watch(StoneEye(calibration=saved), table)[-1].things == table.things()


@pytest.mark.parametrize(
    "damage",
    [{"version": 0}, {"rows": ["X."]}, {"rows": 7}, {"corners": None}, {"rows": ["." * 9] * 9}],
)
def test_a_calibration_that_does_not_fit_is_ignored(eye, table, damage):
    assert (
        watch(StoneEye(calibration=eye.calibration() | damage), table)[-1].things == table.things()
    )


def test_a_board_is_followed_away_from_its_dragged_corners(table):
    corners = tuple(map(tuple, table.pixels([(0, 0), (14, 0), (14, 14), (0, 14)]).tolist()))
    eye = StoneEye(15, corners)
    watch(eye, table)
    table.move_board((1, 0))
    assert watch(eye, table, 8)[-1].things == table.things()


def test_mirrored_corners_keep_their_names_when_the_board_moves():
    table = Table(SEED)
    table.put((2, 13), BLACK)
    corners = table.pixels([(14, 0), (0, 0), (0, 14), (14, 14)]).tolist()
    eye = StoneEye(corners=tuple(map(tuple, corners)))
    watch(eye, table)
    table.move_board((1.4, 0), 6)
    assert watch(eye, table, 8)[-1].things == {("black", "m2")}


def test_another_board_is_picked_up(eye):
    other = Table(SEED, 13)
    other.scatter(3)
    seen = [eye.look(Frame(other.frame().image, 1 + step / 10)) for step in range(8)][-1]
    assert (seen.lines, seen.things) == (13, other.things())


def test_the_picture_may_change_size(eye, table):
    frames = [table.frame() for _ in range(4)]
    seen = [eye.look(replace(one, image=cv2.resize(one.image, (960, 720)))) for one in frames]
    assert seen[-1].things == table.things()


def test_a_blocked_camera_shows_no_stones_and_then_recovers(eye, table):
    for _ in range(10):
        frame = table.frame()
        assert eye.look(replace(frame, image=frame.image * 0)).view != "still"
    assert watch(eye, table)[-1].things == table.things()


def test_a_bare_table_is_seldom_searched(monkeypatch):
    searches = []
    find = _seeker.findings
    monkeypatch.setattr(_seeker, "findings", lambda *args: searches.append(1) or find(*args))
    eye, bare = StoneEye(), np.full((60, 80, 3), 120, np.uint8)
    assert {eye.look(Frame(bare, step / 10)).view for step in range(600)} == {"lost"}
    assert 5 < len(searches) < 15


@pytest.mark.long
@pytest.mark.parametrize(
    ("seed", "moves"),
    [
        pytest.param(500_000_017, 25, id="the hand is in the earlier picture too"),
        pytest.param(710_000_076, 30, id="one earlier picture is in other light"),
        pytest.param(950_000_106, 28, id="it comes just after a lamp is switched"),
        pytest.param(820_000_638, 12, id="it paused in the same place for an earlier move"),
    ],
)
def test_a_paused_hand_of_the_boards_own_colour_proves_no_move(seed, moves):
    tally = played(seed, moves)
    assert (tally["moves"], tally["wrong calls"]) == (moves, 0)


@pytest.mark.parametrize(
    ("seed", "moves"),
    [
        pytest.param(600_000_031, 5, id="a hand that stirs most of a small board"),
        pytest.param(600_000_032, 6, id="a white stone just inside a shadow"),
        pytest.param(500_000_024, 25, id="a shadow's tip", marks=pytest.mark.long),
        pytest.param(600_000_029, 22, id="an arm lifted with the move", marks=pytest.mark.long),
    ],
)
def test_tables_that_raise_a_doubt_need_no_tap(seed, moves):
    tally = played(seed, moves)
    assert (tally["moves"], tally["wrong calls"], tally["taps"]) == (moves, 0, 0)
