"""The printed court, live."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.court.tabletop import POSITION, Tabletop
from vision.court import CourtEye


def views(eye, table, frames):
    return [eye.look(table.frame()).view for _ in range(frames)]


def settled(eye, table):
    views(eye, table, 1)
    sighting = eye.look(table.frame())
    assert sighting.view == "still"
    return sighting


@pytest.fixture
def table():
    return Tabletop()


@pytest.fixture
def eye(table):
    eye = CourtEye()
    assert dict(settled(eye, table).things) == POSITION
    return eye


def test_a_move_is_seen_on_the_second_frame_without_the_hand(eye, table):
    for reach in "258":
        table.covers = [("h0", f"h{reach}", 60)]
        assert views(eye, table, 1) == ["moving"]
    table.covers, table.pieces["ball"] = [], "j7"
    assert views(eye, table, 1) == ["moving"]
    assert dict(eye.look(table.frame()).things) == POSITION | {"ball": "j7"}


def test_a_photo_is_still_at_once(eye, table):
    table.pieces["R2"], table.pieces["R3"] = "o6", "n6"
    assert dict(eye.look(table.frame(is_photo=True)).things) == table.pieces


def test_two_team_mates_changing_places_is_noticed_in_dim_light(eye, table):
    table.light = 0.4
    settled(eye, table)
    table.pieces["B2"], table.pieces["B5"] = "o7", "n7"
    assert dict(settled(eye, table).things) == table.pieces


def test_flicker_and_exposure_swings_are_not_movement(eye, table):
    for step, table.light in enumerate([0.5, 1.1, 0.7, 1.0]):
        frame = table.frame()
        bands = 1 + 0.12 * np.sin(np.arange(720) / 25 + 2 * step)[:, None, None]
        sighting = eye.look(replace(frame, image=cv2.convertScaleAbs(frame.image * bands)))
        assert (sighting.view, dict(sighting.things)) == ("still", POSITION)


def test_movement_beside_the_court_does_not_count(eye, table):
    frame = table.frame()
    frame.image[200:500, :150] = 0
    assert eye.look(frame).view == "still"


def test_a_resting_hand_hides_its_cells(eye, table):
    table.covers = [("k0", "k3", 70)]
    sighting = settled(eye, table)
    assert "k2" in sighting.hidden
    assert "R5" not in dict(sighting.things)


def test_a_fidgeting_hand_does_not_hold_up_the_game(eye, table):
    table.pieces["ball"] = "j7"
    for step in range(25):
        table.covers = [("b0", "bcd"[step % 3] + "3", 50)]
        sighting = eye.look(table.frame())
    assert (sighting.view, dict(sighting.things)) == ("still", table.pieces)


@pytest.mark.parametrize(
    "nudge", [{"slide": (25, 0)}, {"slide": (-9, 6), "turn": 5}, {"turn": 180}, {"tilt": 30}]
)
def test_cells_stay_with_a_court_that_moves(eye, table, nudge):
    table = replace(table, **nudge)
    sighting = settled(eye, table)
    assert (dict(sighting.things), sighting.unsure) == (POSITION, set())


def test_a_lost_court_is_found_again_at_another_size(eye, table):
    for _ in range(4):
        frame = table.frame()
        sighting = eye.look(replace(frame, image=np.full_like(frame.image, 90)))
    assert sighting.view == "lost"
    for _ in range(3):
        frame = table.frame()
        sighting = eye.look(replace(frame, image=cv2.resize(frame.image, (1920, 1080))))
    assert dict(sighting.things) == POSITION


def test_a_spare_ball_stays_spare_while_the_ball_in_play_is_lifted(eye, table):
    table.pieces["ball spare"] = "d0"
    assert dict(settled(eye, table).things) == POSITION
    del table.pieces["ball"]
    assert "ball" not in dict(settled(eye, table).things)


def test_a_calibration_carries_given_corners():
    table = Tabletop(covers=[("z13", "s13", 24), ("z0", "s0", 70)])
    saved = json.loads(json.dumps(CourtEye(table.corners()).calibration()))
    assert saved["version"] == 1
    assert dict(settled(CourtEye(calibration=saved), table).things) == POSITION


def test_a_calibration_of_something_else_is_ignored(table):
    eye = CourtEye(calibration={"version": 9, "set": "printed", "corners": "everywhere"})
    assert dict(settled(eye, table).things) == POSITION
