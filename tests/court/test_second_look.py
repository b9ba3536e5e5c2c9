"""After a move only the changes are looked at, and that must miss nothing."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.court.awkward import own_eye
from tests.court import tabletop
from tests.court.tabletop import Tabletop
from vision.court import CourtEye, _network
from vision.court._changes import Box
from vision.court._dots import find_dots_again
from vision.court._locate import find_court_again
from vision.court._picture import Picture
from vision.court._search import search
from vision.sighting import Frame


class Watched:
    """A table under an eye that has read it once."""

    def __init__(self, monkeypatch, table):
        self.table, self._pixels, run = table, [], _network._run
        self.eye = own_eye(table) if table.is_homemade else CourtEye()
        monkeypatch.setattr(_network, "_run", lambda *a: self._pixels.append(a[0].size) or run(*a))
        self.read()

    def read(self, light=1):
        """The sighting after something has passed, and the share of the view that was surveyed."""
        self._pixels.clear()
        image = cv2.convertScaleAbs(self.table.picture() * np.float32(light))
        for shown in (np.ascontiguousarray(image[::-1]), image, image):
            self.table.clock += 1
            sighting = self.eye.look(Frame(shown, self.table.clock / 10))
        return sighting, sum(self._pixels) / (3 * 528 * 360)

    def assert_follows(self, most=np.inf, light=1):
        sighting, share = self.read(light)
        assert (dict(sighting.things), sighting.unsure) == (self.table.pieces, set())
        assert share <= most


@pytest.fixture(params=["printed", "own"])
def watched(request, monkeypatch):
    return Watched(monkeypatch, Tabletop(is_homemade=request.param == "own"))


def test_only_a_moves_surroundings_are_surveyed_while_the_light_drifts(watched):
    moves = [("R1", "a11"), ("ball", "c3"), ("R3", "r1"), ("B1", "o6")]
    for step, (name, cell) in enumerate(moves, 1):
        watched.table.pieces[name] = cell
        watched.assert_follows(0.3, light=np.linspace(1, 1 - 0.07 * step, 1280)[:, None])


def test_a_hand_that_pauses_does_not_slow_the_reading_after_it(watched):
    watched.table.covers = [("k0", "k3", 70)]
    assert "k2" in watched.read()[0].hidden
    watched.table.covers, watched.table.pieces["R5"] = [], "j3"
    watched.assert_follows(0.2)


def test_a_nudge_smaller_than_a_dot_is_followed(watched):
    watched.table.slide, watched.table.pieces["B3"] = (2, -1), "k8"
    watched.assert_follows()


def test_faces_are_read_again_even_where_no_change_was_noticed(monkeypatch):
    watched = Watched(monkeypatch, Tabletop())
    monkeypatch.setattr(_network.Glance, "changes", lambda *_: [])
    watched.table.pieces |= {"R2": "o6", "R3": "n6"}
    watched.assert_follows(0)


def test_a_court_turned_round_is_noticed_by_its_markers_alone(monkeypatch):
    watched = Watched(monkeypatch, Tabletop({}))
    monkeypatch.setattr(_network.Glance, "changes", lambda *_: [])
    watched.table = replace(watched.table, turn=180)
    assert np.allclose(watched.read()[0].corners, watched.table.corners(), atol=2)


def test_something_left_beside_the_court_does_not_slow_every_move(monkeypatch):
    watched = Watched(monkeypatch, Tabletop(covers=[("c0", "d0", 14)]))
    watched.table.pieces["ball"] = "j7"
    sighting, share = watched.read()
    assert (dict(sighting.things), sighting.unsure) == (watched.table.pieces, {"c0", "d0"})
    assert share < 0.2


def test_a_counter_nearly_the_courts_colour_does_not_linger_where_it_was(monkeypatch):
    monkeypatch.setitem(tabletop.PLAIN, "B", (175, 195, 195))
    watched = Watched(monkeypatch, Tabletop(is_homemade=True))
    assert ("B3", "l9") in watched.read()[0].things
    monkeypatch.setattr(_network.Glance, "changes", lambda *_: [])
    watched.table.pieces["B3"] = "k8"
    assert ("B3", "l9") not in watched.read()[0].things


def test_dots_measured_in_a_box_are_those_of_the_whole_view():
    table = Tabletop()
    before = search(table.picture(), None)
    table.pieces["ball"] = "g4"
    after = find_court_again(Picture(table.picture()), before.lens)
    dots = find_dots_again(after.view, before.dots, [Box(20, 17, 34, 33)])
    assert (dots.is_found == after.dots.is_found).all()
    assert abs(dots.half - after.dots.half).max() < 0.05 < abs(dots.half - before.dots.half).max()
