import cv2
import numpy as np
import pytest

from rules.cells import Cell
from vision.advice import advise
from vision.kit import draw_court, draw_grid, rasterise
from vision.kit.court_format import centre_of

BOARD = rasterise(draw_grid(15), 2)
OUTLINE = np.array([(38, 38), (738, 38), (738, 738), (38, 738)], np.float32)


def advice(image, outline=OUTLINE, files=15, ranks=15):
    corners = tuple(map(tuple, np.asarray(outline).tolist()))
    return " ".join(map(str, advise(image, corners, files, ranks)))


def test_a_good_picture_needs_no_advice():
    assert advice(BOARD) == ""


def test_a_good_picture_of_the_court_needs_no_advice():
    cells = Cell(0, 10), Cell(17, 10), Cell(17, 0), Cell(0, 0)
    outline = np.array([centre_of(cell) for cell in cells]) * 2
    assert advice(rasterise(draw_court(), 2), outline, 18, 11) == ""


@pytest.mark.parametrize(("spot", "place"), [((150, 150), "top left"), ((390, 650), "bottom")])
@pytest.mark.parametrize("first_corner", [0, 2])
def test_glare_is_placed_as_the_picture_shows_it(spot, place, first_corner):
    patch = cv2.blur(cv2.circle(np.zeros_like(BOARD), spot, 110, (220, 220, 220), -1), (41, 41))
    said = advice(cv2.add(BOARD, patch), np.roll(OUTLINE, first_corner, 0))
    assert said.startswith(f"Glare at the {place}.")


def test_too_dark():
    assert "too dark" in advice(BOARD // 5)


def test_blurred():
    assert "blurred" in advice(cv2.GaussianBlur(BOARD, (0, 0), 6))


def test_too_low():
    assert "too low" in advice(cv2.resize(BOARD, None, fx=1, fy=0.45), OUTLINE * (1, 0.45))


def test_too_far():
    small = cv2.resize(BOARD, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA)
    assert "closer" in advice(small, OUTLINE * 0.2)


def test_cut_off():
    assert "cut off at the right" in advice(BOARD[:, :700])


def test_too_large_for_the_picture():
    assert "farther away" in advice(BOARD[60:700], OUTLINE - (0, 60))


def test_crossed_corners():
    assert "cross over" in advice(BOARD, OUTLINE[[0, 2, 1, 3]])
