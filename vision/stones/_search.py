"""Finds a board in a picture, with no help or from corners that a person gave."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from rules.errors import BadInput, BoardsideError
from vision.sighting import Corners, Image
from vision.stones import _networks as networks
from vision.stones._grid import Grid, corner_places, similarity
from vision.stones._lattice import Lattice, lattices
from vision.stones._networks import Array
from vision.stones._survey import LEAST_LINES, MOST_LINES, USUAL_LINES, Survey
from vision.stones._top_view import halved, scaling

# The finder knows cells of 7 to 38 pixels. These sizes, in pixels, suit a board that takes up
# much of the picture, a small board that fills it, and a board far away.
_SEARCH_AREAS = (280_000, 80_000, 1_100_000)
_LEAST_SIDE = 48
_LEAST_CONTRAST = 6  # levels; with less, as under a lens cap, the finder is spared
_WIDEST_BLOCK = MOST_LINES + 6
_CARELESS = 0.9  # cells by which a dragged corner may miss
_SETTLED = 0.12  # cells: a grid that fits this well is not surveyed again


class NoBoard(BoardsideError):
    """Says why no board can be read."""


def check_hints(lines: int | None, corners: Corners | None) -> None:
    if lines is not None and not LEAST_LINES <= lines <= MOST_LINES:
        raise BadInput("A board has 9 to 20 lines, not {lines}.", lines=lines)
    if corners is not None and not _is_quadrilateral(np.array(corners, np.float32)):
        raise BadInput("The four corners must go round the board, one after another.")


def _is_quadrilateral(corners: Array) -> bool:
    if corners.shape != (4, 2) or not (abs(corners) < 1e6).all():
        return False
    return cv2.isContourConvex(corners) and cv2.contourArea(corners) > 100


def _lattices(image: Image) -> Iterator[Lattice]:
    area = image.shape[0] * image.shape[1]
    for scale in dict.fromkeys(min(np.sqrt(wanted / area), 2) for wanted in _SEARCH_AREAS):
        if min(image.shape[:2]) * min(scale, 1) < _LEAST_SIDE:
            continue
        halvings = max(0, int(-np.log2(scale)))
        rest = scale * 2**halvings
        method = cv2.INTER_AREA if rest < 0.7 else cv2.INTER_LINEAR
        small: Any = cv2.resize(halved(image, halvings), None, None, rest, rest, method)
        if max(np.ptp(plane) for plane in cv2.split(small)) < _LEAST_CONTRAST:
            continue
        for lattice in lattices(networks.run_finder(small))[:2]:
            if min(lattice.columns, lattice.rows) >= 4:
                yield replace(lattice, grid=lattice.grid.seen_through(scaling(1 / scale)))


def _measure(image: Image, lattice: Lattice) -> Survey:
    """The square of the lattice that the reader takes for the board, looking wider as needed."""
    side = max(lattice.columns, lattice.rows)
    grid, size = lattice.grid, np.array([lattice.columns, lattice.rows])
    before = after = np.minimum(side - size, 3) + 1
    for _ in range(5):
        size = np.minimum(size + before + after, _WIDEST_BLOCK)
        survey = Survey.of(image, grid.shifted(*-before), *size)
        on_board, grid = survey.on_board & survey.clear, survey.fitted()
        before = 3 * (np.array([on_board[:, 0].sum(), on_board[0].sum()]) >= 3)
        after = 3 * (np.array([on_board[:, -1].sum(), on_board[-1].sum()]) >= 3)
        if size.max() == _WIDEST_BLOCK or not (before.any() or after.any()):
            break
    return survey.part(*survey.likeliest_square())


def upright(grid: Grid, lines: int) -> Grid:
    """Named so that the columns run from left to right in the picture."""

    def rightwards(turned: Grid) -> float:
        across, down = turned.steps(np.full(2, (lines - 1) / 2))
        return float(across[0] / np.hypot(*across) + down[1] / np.hypot(*down))

    return max((grid.turned(lines, quarters) for quarters in range(4)), key=rightwards)


def settle(image: Image, grid: Grid, lines: int) -> Survey:
    """Survey a board, drawing its grid onto the lines that are seen."""
    survey = Survey.of(image, grid, lines, lines)
    for _ in range(3):
        fitted = survey.fitted()
        if not survey.shows_grid() or survey.drift(fitted) < _SETTLED:
            break
        survey = Survey.of(image, fitted, lines, lines)
    return survey


def _whole_board(image: Image, lattice: Lattice, lines: int | None) -> Survey | None:
    """None for what is no grid at all; `NoBoard` for a grid that cannot be played on."""
    rough = _measure(image, lattice)
    if rough.lines < 7 or not rough.shows_grid():
        return None
    survey = settle(image, upright(rough.fitted(), rough.lines), rough.lines)
    if not survey.shows_grid() or survey.is_mostly_covered():
        return None
    # The board is square, so three sides fix the fourth. An odd size is likelier a miscount.
    sides_needed = 3 if survey.lines in USUAL_LINES else 4
    if False in survey.borders() or survey.borders().count(True) < sides_needed:
        raise NoBoard("A grid is in view, but not all four of its edges. Show the whole board.")
    if not LEAST_LINES <= survey.lines <= MOST_LINES:
        raise NoBoard("This grid has {seen} lines. A board has 9 to 20.", seen=survey.lines)
    if lines not in (None, survey.lines):
        raise NoBoard("This board has {seen} lines, not {lines}.", seen=survey.lines, lines=lines)
    return survey


def find(image: Image, lines: int | None = None) -> Survey:
    """The board in a picture. Raises `NoBoard`."""
    complaints = []
    for lattice in _lattices(image):
        try:
            if survey := _whole_board(image, lattice, lines):
                return survey
        except NoBoard as complaint:
            complaints.append(complaint)
    raise complaints[0] if complaints else NoBoard("No board is in view.")


def _square_at(at: Array, lines: int, first: Array) -> Array | None:
    """The corners of the square from `first`, in the order of the places `at`, if near them."""
    square: Array = first + (at > at.mean(0)) * (lines - 1)
    return square if abs(square - at).max() < _CARELESS else None


def _snapped(image: Image, lattice: Lattice, corners: Array, lines: int | None) -> Survey | None:
    """The whole board if it has about these corners, else the part that they mark out."""
    grid, square = lattice.grid, None
    with suppress(NoBoard):
        if whole := _whole_board(image, lattice, lines):
            grid = whole.grid
            square = _square_at(grid.places(corners), whole.lines, np.zeros(2))
    if square is None:
        at = grid.places(corners)
        lines = lines or round(float(abs(at - at.mean(0)).mean()) * 2) + 1
        square = _square_at(at, lines, (at.mean(0) - (lines - 1) / 2).round())
    lines = 0 if square is None else int(np.ptp(square[:, 0])) + 1
    if square is None or not LEAST_LINES <= lines <= MOST_LINES:
        return None
    renaming = Grid.through(corner_places(lines), square)
    survey = settle(image, grid.renamed(renaming.homography @ renaming.to_unit), lines)
    return survey if survey.shows_grid() else None


def _lattices_near(image: Image, corners: Array) -> Iterator[Lattice]:
    apron = np.ptp(corners, axis=0) * 0.2
    left, top = (corners.min(0) - apron).clip(0).astype(int)
    right, bottom = (corners.max(0) + apron).clip(0).astype(int)
    crop = image[top:bottom, left:right]
    for lattice in _lattices(crop) if crop.size else ():
        yield replace(lattice, grid=lattice.grid.seen_through(similarity(1, left, top)))


def _neatness(survey: Survey) -> float:
    """The share of places that sit on a point of the board."""
    centred = np.linalg.norm(survey.offsets, axis=-1) < 0.15
    return float((survey.on_board & survey.clear & centred).mean())


def find_at(image: Image, corners: Corners, lines: int | None) -> Survey:
    """The board at corners that may be up to a cell out. Raises `NoBoard`."""
    given = np.array(corners, float)
    snapped = (_snapped(image, one, given, lines) for one in _lattices_near(image, given))
    survey = next(filter(None, snapped), None)
    if survey is None:
        counts = [lines] if lines else range(LEAST_LINES, MOST_LINES + 1)
        grids = [(Grid.through(corner_places(count), given), count) for count in counts]
        rough = max((Survey.of(image, grid, n, n) for grid, n in grids), key=_neatness)
        survey = settle(image, rough.grid, rough.lines)
    if not survey.shows_grid() or (lines is None and survey.is_mostly_covered()):
        raise NoBoard("No board is at these corners. Drag them onto the outermost crossings.")
    return survey
