"""Still photos of the printed court."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from rules.errors import BadInput
from tests.court.tabletop import POSITION, Tabletop
from vision.court import read_court, sees_court

RENDERS = Path(__file__).with_name("renders")
TOP_MARKERS, BOTTOM_MARKERS = ("z13", "s13", 24), ("z0", "s0", 70)


def assert_reads(picture, pieces=POSITION):
    sighting = read_court(picture)
    assert (sighting.view, dict(sighting.things), sighting.unsure) == ("still", pieces, set())


@pytest.mark.parametrize("name", sorted(path.stem for path in RENDERS.glob("*.json")))
def test_path_traced_photos_of_a_format_1_kit_stay_readable(name):
    pieces = json.loads((RENDERS / f"{name}.json").read_text())["pieces"]
    assert_reads(cv2.imread(str(RENDERS / f"{name}.jpg")), pieces)


def test_the_corners_are_the_corner_cells_whichever_way_the_court_lies():
    table = Tabletop(turn=175)
    assert_reads(table.picture())
    assert np.abs(np.subtract(read_court(table.picture()).corners, table.corners())).max() < 1.5


@pytest.mark.parametrize(
    "camera",
    [
        lambda picture: picture[:, ::-1],
        np.rot90,
        lambda picture: cv2.resize(picture, None, fx=3.2, fy=3.2),
        lambda picture: cv2.cvtColor(picture[..., 1] // 2 + 110, cv2.COLOR_GRAY2BGR),
    ],
    ids=["mirrored", "upright", "large", "faded and grey"],
)
def test_the_kind_of_picture_makes_no_difference(camera):
    assert_reads(camera(Tabletop().picture()))


def test_pieces_on_tall_caps_are_read_where_they_stand_not_where_they_seem():
    table = Tabletop(height=18, tilt=35)
    assert np.hypot(*np.subtract(table.pixel("m9", 18), table.pixel("m10"))) < 12
    assert_reads(table.picture())


def test_one_cell_outside_the_lines_counts():
    pieces = {"R1": "z4", "R2": "s0", "B1": "f12", "ball": "k0"}
    assert_reads(Tabletop(pieces).picture(), pieces)


@pytest.mark.parametrize("carrier", ["R3", "B5"])
def test_the_rim_tells_who_is_under_the_ball(carrier):
    pieces = {"R1": "c3", carrier: "f8", "ball": "f8"}
    assert_reads(Tabletop(pieces).picture(), pieces)


@pytest.mark.parametrize("spare", ["d0", "n12", "e13"])
def test_a_spare_ball_is_ignored(spare):
    assert_reads(Tabletop(POSITION | {"ball spare": spare}).picture())


@pytest.mark.parametrize(("twin", "first"), [("ball again", "h5"), ("R3 again", "o6")])
def test_two_of_a_kind_on_the_court_are_both_unsure(twin, first):
    assert read_court(Tabletop(POSITION | {twin: "c3"}).picture()).unsure == {"c3", first}


def test_face_down_pieces_are_left_out_and_unsure():
    sighting = read_court(Tabletop({"R1": "i6", "back": "m4", "back again": "n4"}).picture())
    assert (sighting.things, sighting.unsure) == ({("R1", "i6")}, {"m4", "n4"})


def test_an_arm_hides_cells_and_the_rest_is_read():
    sighting = read_court(Tabletop(covers=[("k0", "k3", 70)]).picture())
    assert dict(sighting.things) == {name: at for name, at in POSITION.items() if name != "R5"}
    assert {"k1", "k2", "k3", "j2", "l2"} <= sighting.hidden <= sighting.unsure
    assert not sighting.unsure & {"h2", "n2", "k6"}


def test_the_markers_along_one_side_are_enough():
    assert dict(read_court(Tabletop(covers=[BOTTOM_MARKERS]).picture()).things) == POSITION


def test_with_no_markers_it_needs_corners():
    table = Tabletop(covers=[TOP_MARKERS, BOTTOM_MARKERS])
    assert read_court(table.picture()).view == "lost"
    assert dict(read_court(table.picture(), table.corners()).things) == POSITION


def test_a_court_that_is_mostly_covered_says_so():
    sighting = read_court(Tabletop(covers=[("e6", "n6", 230)]).picture())
    assert (sighting.view, sighting.things) == ("covered", set())


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (720, 1280)])
def test_a_picture_of_nothing_has_no_court(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert not sees_court(noise)
    for corners in None, Tabletop().corners():
        sighting = read_court(noise, corners)
        assert sighting.view == "lost"
        assert "No court" in str(sighting.reason)


def test_only_the_printed_court_is_recognised():
    assert sees_court(Tabletop().picture())
    assert not sees_court(Tabletop(is_homemade=True).picture())


def test_crossed_corners_are_bad_input():
    a, b, c, d = Tabletop().corners()
    with pytest.raises(BadInput, match="in that order"):
        read_court(Tabletop().picture(), (a, c, b, d))
