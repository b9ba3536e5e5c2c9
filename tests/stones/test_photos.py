"""Single photos, all of them rendered."""

import cv2
import numpy as np
import pytest

from rules.errors import BadInput
from training import paint, surfaces
from training.table import Table
from vision.demo import DemoTable
from vision.kit import draw_grid, rasterise
from vision.stones import _networks, read_stones
from vision.stones._classes import BLACK, WHITE

SEED = 4_000_000  # beyond every training scene


def outer_corners(table, inset=0):
    low, high = inset, table.lines - 1 - inset
    return table.pixels([(low, low), (high, low), (high, high), (low, high)])


def as_corners(points):
    return tuple(map(tuple, np.asarray(points).tolist()))


@pytest.fixture
def table():
    table = Table(SEED, size=(800, 600))
    table.scatter(30)
    return table


@pytest.mark.parametrize("lines", [9, 10, 13, 15, 16, 19, 20])
def test_lines_are_counted_and_stones_named(lines):
    table = Table(SEED, lines, size=(960, 720))
    table.scatter(3 * lines)
    seen = read_stones(table.frame().image)
    assert (seen.view, seen.lines, seen.things) == ("still", lines, table.things())
    assert np.allclose(seen.corners, outer_corners(table), atol=8)


def test_a1_is_at_the_bottom_left_and_no_letter_is_skipped():
    table = Table(SEED)
    table.put((0, 14), BLACK)
    table.put((8, 0), WHITE)
    assert read_stones(table.frame().image).things == {("black", "a1"), ("white", "i15")}


def test_a_wide_lens_and_a_board_at_an_angle():
    table = Table(SEED, size=(960, 720), tilt=40, barrel=0.25)
    table.scatter(30)
    table.move_board(turn=30)
    assert read_stones(table.frame().image).things == table.things()


def test_a_board_far_away_in_a_large_photo(table):
    photo = cv2.copyMakeBorder(table.frame().image, 1500, 300, 300, 2100, cv2.BORDER_CONSTANT)
    assert read_stones(photo).things == table.things()


def test_points_under_a_hand_are_hidden_and_hold_no_stone(table):
    table.reach(0, (7, 6))
    seen = read_stones(table.frame().image)
    assert len(seen.hidden) > 10
    assert seen.hidden <= seen.unsure
    assert not seen.hidden & {name for _, name in seen.things}
    assert {name for _, name in seen.things ^ table.things()} <= seen.unsure


@pytest.mark.parametrize("lines", [None, 15])
def test_careless_corners_snap_to_the_grid(table, lines):
    dragged = outer_corners(table) + np.array([(12, -9), (-10, 11), (9, 12), (13, -8)])
    seen = read_stones(table.frame().image, lines, as_corners(dragged))
    assert seen.things == table.things()
    assert np.allclose(seen.corners, outer_corners(table), atol=8)


@pytest.mark.parametrize(("order", "name"), [((2, 3, 0, 1), "m14"), ((1, 0, 3, 2), "m2")])
def test_the_order_of_the_corners_names_the_cells(order, name):
    table = Table(SEED)
    table.put((2, 13), BLACK)
    corners = as_corners(outer_corners(table)[list(order)])
    assert read_stones(table.frame().image, corners=corners).things == {("black", name)}


def test_corners_may_mark_out_fifteen_lines_of_a_go_board():
    table = Table(SEED, 19, size=(960, 720))
    table.put((9, 9), WHITE)
    seen = read_stones(table.frame().image, corners=as_corners(outer_corners(table, inset=2)))
    assert (seen.lines, seen.things) == (15, {("white", "h8")})


def test_a_board_of_another_size_than_asked_for_says_so(table):
    seen = read_stones(table.frame().image, lines=19)
    assert (seen.view, str(seen.reason)) == ("lost", "This board has 15 lines, not 19.")


@pytest.mark.parametrize("has_neighbour", [False, True])
def test_a_glimpse_is_enough_only_for_a_board_that_is_alone(table, monkeypatch, has_neighbour):
    image, sizes, run_finder = table.frame().image, [], _networks.run_finder
    monkeypatch.setattr(_networks, "run_finder", lambda it: sizes.append(it.size) or run_finder(it))
    room = cv2.copyMakeBorder(image, 0, 0, 0, 340, cv2.BORDER_CONSTANT, value=(90, 90, 90))
    if has_neighbour:
        room[170:425, 800:] = cv2.resize(image, (340, 255), interpolation=cv2.INTER_AREA)
    seen = read_stones(room)
    assert seen.things == table.things()
    assert any("Another board" in str(note) for note in seen.notes) == has_neighbour
    assert (max(sizes) > 3 * 120_000) == has_neighbour


def test_half_a_board_is_not_taken_for_a_smaller_one(table):
    assert read_stones(table.frame().image[:, :480]).view == "lost"


@pytest.mark.parametrize("seed", range(4))
def test_a_cluttered_table_is_no_board(seed):
    clutter = paint.to_bytes(surfaces.table(np.random.default_rng(SEED + seed), 480))
    assert read_stones(clutter).view == "lost"


def test_a_blank_picture_is_not_searched_but_a_dim_one_is(table, monkeypatch):
    dim = cv2.convertScaleAbs(table.frame().image, alpha=0.15)
    assert read_stones(dim).lines == table.lines
    monkeypatch.delattr("vision.stones._networks.run_finder")
    assert read_stones(np.full_like(dim, (90, 20, 40))).view == "lost"


@pytest.mark.parametrize("shape", [(1, 1), (7, 9), (50, 50), (3, 40_000), (300, 300)])
@pytest.mark.parametrize("corners", [None, ((0, 0), (299, 0), (299, 299), (0, 299))])
def test_noise_of_any_size_is_no_board(shape, corners):
    noise = np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8)
    seen = read_stones(noise, corners=corners)
    assert seen.view == "lost"
    assert seen.reason


@pytest.mark.parametrize(
    "hints",
    [
        {"lines": 8},
        {"lines": 21},
        {"corners": ((0, 0), (99, 99), (99, 0), (0, 99))},
        {"corners": ((5, 5),) * 4},
        {"corners": ((0, 0), (99, 0), (99, float("nan")), (0, 99))},
    ],
)
def test_impossible_hints_are_bad_input(hints):
    with pytest.raises(BadInput):
        read_stones(np.zeros((100, 100, 3), np.uint8), **hints)


def test_the_printed_board_is_read():
    seen = read_stones(rasterise(draw_grid(15), 2))
    assert (seen.lines, seen.things, seen.unsure) == (15, frozenset(), frozenset())


def test_the_demo_table_is_read():
    demo = DemoTable()
    demo.put("black", 0.5, 0.5)
    demo.put("white", 0.6, 0.4)
    seen = read_stones(demo.picture())
    assert (seen.lines, seen.unsure) == (15, frozenset())
    assert sorted(colour for colour, _ in seen.things) == ["black", "white"]


def test_the_basketball_court_is_no_board_for_stones():
    assert read_stones(DemoTable("basketball").picture()).view == "lost"
