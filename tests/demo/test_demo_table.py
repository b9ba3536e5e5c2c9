"""The demo table, seen as everyone must see it: through its pictures."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from rules.cells import parse_cell
from rules.errors import BadInput
from vision.court import read_court, sees_court
from vision.demo import DemoTable


@pytest.fixture(scope="module")
def court():
    return DemoTable("basketball")


@pytest.fixture(scope="module")
def at(court):
    """Where the mouse is when it points at a cell."""
    cells = np.float32([(0, 10), (17, 10), (17, 0), (0, 0)])
    corners = np.float32(read_court(court.picture()).corners) / np.float32([1280, 720])
    plane = cv2.getPerspectiveTransform(cells, corners)
    return lambda name: cv2.perspectiveTransform(np.float32([[parse_cell(name)]]), plane)[0, 0]


@pytest.fixture
def table(court):
    court.clear()
    return court


def seen(table):
    sighting = read_court(table.picture())
    assert not sighting.unsure
    return dict(sighting.things)


def test_a_piece_that_is_put_twice_moves(table, at):
    table.put("R3", *at("c4"))
    table.put("B1", *at("s12"))
    table.put("R3", *at("o6"))
    assert seen(table) == {"R3": "o6", "B1": "s12"}


def test_a_piece_goes_under_the_ball_and_the_ball_is_dragged_first(table, at):
    table.put("ball", *at("h5"))
    table.put("B4", *at("h5"))
    assert seen(table)["ball"] == "h5"
    table.drag(*at("h5"), *at("j7"))
    assert seen(table) == {"B4": "h5", "ball": "j7"}


def test_a_piece_dropped_on_another_stays_where_it_was(table, at):
    table.put("R1", *at("d4"))
    table.put("R2", *at("e4"))
    table.drag(*at("d4"), *at("e4"))
    assert seen(table) == {"R1": "d4", "R2": "e4"}


def test_things_are_taken_or_dragged_off(table, at):
    for name, cell in ("R1", "d4"), ("R2", "e4"), ("R3", "f4"):
        table.put(name, *at(cell))
    table.take(*at("d4"))
    table.take(*at("k9"))
    table.drag(*at("e4"), 0.02, 0.5)
    assert seen(table) == {"R3": "f4"}


def test_stones_land_under_the_mouse_on_a_board_with_no_markers():
    table = DemoTable("gomoku", 9)
    table.put("black", 0.5, 0.47)
    table.put("white", 0.56, 0.47)
    picture = table.picture()
    assert picture[338, 640].max() < 90
    assert picture[338, 712].min() > 190
    assert not sees_court(picture)
    table.lay("basketball")
    assert seen(table) == {}


def test_every_picture_has_noise_of_its_own(table):
    assert 1 < cv2.absdiff(table.picture(), table.picture()).mean() < 4


@pytest.mark.parametrize(
    "mistake",
    [
        lambda table: table.put("R6", 0.5, 0.5),
        lambda table: table.put("black", 0.5, 0.5),
        lambda table: table.put("R1", float("nan"), 0.5),
        lambda table: table.lay("chess"),
        lambda table: table.lay("gomoku", 8),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(table, at, mistake):
    table.put("R1", *at("d4"))
    with pytest.raises(BadInput):
        mistake(table)
    assert seen(table) == {"R1": "d4"}


def test_threads_may_move_things_while_pictures_are_taken(table, at):
    def walk(number):
        for file in "abc":
            table.put(f"B{number}", *at(f"{file}{number}"))
            table.picture()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(walk, range(1, 5)))
    assert seen(table) == {f"B{number}": f"c{number}" for number in range(1, 5)}
