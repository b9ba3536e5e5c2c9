"""A home-made court with plain counters."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.cells import parse_cell
from rules.errors import BadInput
from tests.court.tabletop import POSITION, Tabletop
from vision.court import OwnSetEye, _own_set_eye
from vision.court._network import survey
from vision.kit.court_format import centre_of


@pytest.fixture
def table():
    return Tabletop(is_homemade=True)


def set_up(table, **mistaps):
    """The arguments for an eye. `mistaps` are cells tapped in place of the right ones."""
    cells = {"red": table.pieces["R1"], "blue": table.pieces["B1"]} | table.pieces | mistaps
    taps = {name: table.pixel(cell, table.height) for name, cell in cells.items()}
    return table.corners(), {kind: taps.pop(kind) for kind in ("red", "blue", "ball")}, taps


def look(eye, table):
    return eye.look(table.frame(is_photo=True))


def assert_follows(eye, table):
    sighting = look(eye, table)
    assert (dict(sighting.things), sighting.unsure) == (table.pieces, set())


@pytest.fixture
def eye(table):
    eye = OwnSetEye(*set_up(table))
    assert_follows(eye, table)
    return eye


def test_numbers_go_with_the_pieces_that_move(eye, table):
    table.pieces |= {"R5": "l4", "R4": "k10", "B1": "c3", "ball": "j5"}
    assert_follows(eye, table)


def test_a_piece_that_hops_a_team_mate_keeps_its_number(eye, table):
    table.pieces["R2"] = "p6"
    assert_follows(eye, table)


def test_an_ambiguous_move_is_unsure_until_a_number_is_mended(eye, table):
    table.pieces |= {"R2": "p7", "R3": "m5"}
    assert look(eye, table).unsure == {"p7", "m5"}
    assert look(eye, table).unsure == {"p7", "m5"}
    eye.renumber("R2", "p7")
    assert_follows(eye, table)


@pytest.mark.parametrize(("name", "cell"), [("R2", "q5"), ("R2", "a1"), ("R9", "n6"), ("R2", "?")])
def test_a_number_must_go_to_a_piece_of_its_team(eye, table, name, cell):
    with pytest.raises(BadInput):
        eye.renumber(name, cell)
    assert_follows(eye, table)


@pytest.mark.parametrize(
    "change", [{"slide": (25, 0)}, {"slide": (-14, 8), "turn": 6}, {"turn": 180}, {"light": 0.45}]
)
def test_it_follows_a_court_that_is_moved_or_dimmed(eye, table, change):
    table.pieces["B3"] = "k8"
    assert_follows(eye, replace(table, **change))


def test_a_piece_keeps_its_number_under_the_ball(eye, table):
    table.pieces |= {"R1": "g5", "ball": "g5"}
    sighting = look(eye, table)
    assert dict(sighting.things) == {n: cell for n, cell in table.pieces.items() if n != "R1"}
    table.pieces["ball"] = "f4"
    assert_follows(eye, table)


def test_a_piece_keeps_its_number_under_an_arm(eye, table):
    table.covers, table.pieces["R1"] = [("k0", "k3", 70)], "i7"
    sighting = look(eye, table)
    assert "k2" in sighting.hidden
    assert dict(sighting.things) == {n: cell for n, cell in table.pieces.items() if n != "R5"}
    table.covers = []
    assert_follows(eye, table)


def test_a_piece_that_vanishes_leaves_its_cell_unsure_until_it_is_seen(eye, table):
    del table.pieces["R5"]
    sighting = look(eye, table)
    assert (dict(sighting.things), sighting.unsure) == (table.pieces, {"k2"})
    table.pieces["R5"] = "c9"
    assert_follows(eye, table)


def test_a_counter_that_hardly_shows_is_never_misread_in_silence(eye, table, monkeypatch):
    def faintly(*arguments):
        found = survey(*arguments)
        at_c9 = [
            np.hypot(*(disc.point - centre_of(parse_cell("c9")))) < 9 for disc in found.counters
        ]
        discs = zip(found.counters, at_c9, strict=True)
        return replace(found, counters=[replace(d, chance=0.2) if it else d for d, it in discs])

    monkeypatch.setattr(_own_set_eye, "survey", faintly)
    table.pieces["R5"] = "c9"
    assert look(eye, table).unsure == {"k2", "c9"}


def test_a_move_is_unsure_while_a_team_mate_has_vanished(eye, table):
    del table.pieces["R5"]
    table.pieces["R4"] = "l7"
    assert look(eye, table).unsure == {"k2", "l7"}


@pytest.mark.parametrize("bend", [-0.18, -0.35])
def test_a_wide_lens_is_allowed_for(table, bend):
    middle, unit = np.array([639.5, 359.5]), 734
    out = (np.dstack(np.meshgrid(np.arange(1280), np.arange(720))) - middle) / unit
    sources = np.float32(out / (1 + bend * (out**2).sum(-1, keepdims=True)) * unit + middle)

    def bent(pixel):
        straight = (pixel - middle) / unit
        return tuple(
            2 * straight / (1 + np.sqrt(1 - 4 * bend * straight @ straight)) * unit + middle
        )

    corners, *taps = set_up(table)
    eye = OwnSetEye(tuple(map(bent, corners)), *({k: bent(v) for k, v in t.items()} for t in taps))
    for moved in ({}, {"R5": "j1"}):
        table.pieces |= moved
        frame = table.frame(is_photo=True)
        image = cv2.remap(frame.image, sources, None, cv2.INTER_LINEAR)
        sighting = eye.look(replace(frame, image=image))
        assert (dict(sighting.things), sighting.unsure) == (table.pieces, set())


def test_a_court_that_is_taken_away_and_put_back_is_found_again(eye, table):
    frame = table.frame(is_photo=True)
    assert eye.look(replace(frame, image=np.full_like(frame.image, 90))).view != "still"
    assert_follows(eye, table)


def test_a_new_eye_goes_on_from_a_calibration(eye, table):
    table = replace(table, slide=(12, 0), pieces=POSITION | {"R5": "c2"})
    assert_follows(eye, table)
    saved = json.loads(json.dumps(eye.calibration()))
    table.pieces["B1"], table.light = "q4", 0.6
    assert_follows(OwnSetEye.from_calibration(saved), table)


@pytest.mark.parametrize("damage", [{"version": 2}, {"corners": None}, {"learnt": {"cells": 3}}])
def test_a_damaged_calibration_is_bad_input(eye, damage):
    with pytest.raises(BadInput, match="do it again"):
        OwnSetEye.from_calibration(eye.calibration() | damage)


@pytest.mark.parametrize(
    ("mistaps", "reason"),
    [
        ({"ball": "c3"}, "Nothing round is where the ball"),
        ({"blue": "n6"}, "as one colour"),
        ({"R2": "o6"}, "on one piece"),
        ({"R1": "q5", "B1": "i6"}, "not of its team's colour"),
    ],
)
def test_a_tap_that_misses_is_explained(table, mistaps, reason):
    sighting = look(OwnSetEye(*set_up(table, **mistaps)), table)
    assert sighting.view == "lost"
    assert reason in str(sighting.reason)


def test_corners_on_the_wrong_cells_are_explained(table):
    _, samples, numbers = set_up(table)
    corners = tuple(table.pixel(cell) for cell in ("a11", "q11", "q1", "a1"))
    assert "No grid" in str(look(OwnSetEye(corners, samples, numbers), table).reason)


@pytest.mark.parametrize(
    ("samples", "numbers"), [({"red": (1, 1)}, {}), (None, {"R6": (1, 1)}), (None, {"R1": "here"})]
)
def test_ill_formed_taps_are_bad_input(table, samples, numbers):
    corners, good_samples, _ = set_up(table)
    with pytest.raises(BadInput):
        OwnSetEye(corners, samples or good_samples, numbers)
