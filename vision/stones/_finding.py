"""Measures the board that a lattice lies on, and says why if it cannot be played on."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.text import Text
from vision import advice
from vision.sighting import Image
from vision.stones._classes import EMPTY
from vision.stones._edges import has_phantom_lines, is_whole, proven_edges, ways_out
from vision.stones._grid import Grid, places
from vision.stones._lattice import Lattice
from vision.stones._networks import Array
from vision.stones._scan import squared_up
from vision.stones._survey import LEAST_LINES, MOST_LINES, USUAL_LINES, Survey

_WIDEST_BLOCK = MOST_LINES + 6
_SETTLED = 0.12  # cells: a grid that fits this well is not surveyed again
_STRIP = 7  # lines: fewer are worth a word only at the picture's edge
_CERTAIN = 0.98
_LEAST_SEEN = 30  # points
_NEAT, _SKEWED = 0.02, 0.12  # shares of the points that are not where the grid has them
_BOWED = 0.7  # cells: more than a wide lens bends a board
_HALVED = 45  # degrees: cells that are cut in two look at least so slanted
_TOO_LOW, _TOO_SMALL = 58, 10  # degrees and pixels, from which they are the likeliest cause


@dataclass(frozen=True)
class Finding:
    """A grid in the picture. Without a `fault`, its survey is of a whole board."""

    survey: Survey
    outline: Array  # round the points that were seen, in pixels
    fault: Text | None

    @property
    def middle(self) -> Array:
        middle: Array = (self.outline.min(0) + self.outline.max(0)) / 2
        return middle

    @property
    def area(self) -> float:
        return cv2.contourArea(self.outline)

    @property
    def merit(self) -> tuple[bool, float]:
        """Tells the better of two findings of one grid."""
        return not self.fault, self.survey.clear.sum() * (1 - 3 * misfit(self.survey))

    def holds(self, pixel: Array) -> bool:
        return cv2.pointPolygonTest(self.outline, tuple(map(float, pixel)), False) >= 0

    def is_aimed_at(self, centre: Array) -> bool:
        """Whether it is amid the picture, and has an edge as a board has and a tiled floor not."""
        return self.holds(centre) and True in self.survey.borders()

    def is_made_of(self, lattice: Lattice) -> bool:
        """A board on a checked cloth lies within that grid, but has cells of another size."""
        steps = self.survey.grid.steps(self.survey.grid.places(lattice.middle))
        cell = lattice.area / (lattice.columns - 1) / (lattice.rows - 1)
        is_alike = bool(cell / 1.5 < abs(np.linalg.det(steps)) < cell * 1.5)
        return self.holds(lattice.middle) and (is_alike or not self.fault)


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


def misfit(survey: Survey) -> float:
    """The share of the points in view that are no points of a board, or lie off their places."""
    is_astray = (survey.chances[..., EMPTY] > 0.5) & (np.hypot(*survey.offsets.T).T > 0.2)
    return float((is_astray | ~survey.on_board)[survey.clear].sum() / max(survey.clear.sum(), 1))


def is_warped(survey: Survey) -> bool:
    """Where lines are faint, a bend may run from one onto the next. So a deep one must fit well."""
    return survey.grid.bowing(survey.lines) > _BOWED and misfit(survey) >= _NEAT


def examine(image: Image, lattice: Lattice, is_thorough: bool = True) -> Finding | None:
    """None for what is no grid at all. A poor fit is tried again, from the board squared up."""
    first = _examine(image, lattice)
    if not is_thorough or (first and not first.fault and misfit(first.survey) < _NEAT):
        return first
    lines = min(max(lattice.columns, lattice.rows), MOST_LINES)
    grid = lattice.grid.shifted((lattice.columns - lines) / 2, (lattice.rows - lines) / 2)
    if first and first.survey.lines >= lines - 2:
        grid, lines = first.survey.grid, first.survey.lines
    again = (_examine(image, closer) for closer in squared_up(image, grid, lines)[:1])
    return max(filter(None, (first, *again)), key=lambda one: one.merit, default=None)


def _examine(image: Image, lattice: Lattice) -> Finding | None:
    if (first := first_look(image, lattice)) and (plain := plain_finding(image, first)):
        return plain
    wide = _surroundings(image, lattice)
    survey = wide.part(*wide.likeliest_square())
    if not survey.shows_grid() or (wide.clear & wide.on_board).sum() < _LEAST_SEEN:
        return None
    if survey.lines < _STRIP:
        cut = advice.cut_off(ways_out(image, wide), image.shape, least=4)
        return Finding(survey, _outline(wide), cut) if cut else None
    survey = settle(image, upright(survey.fitted(), survey.lines), survey.lines)
    if not survey.shows_grid() or (survey.clear & survey.on_board).sum() < _LEAST_SEEN:
        return None
    if survey.slant()[0] > _HALVED and has_phantom_lines(image, survey):
        return None
    is_misfitted = misfit(survey) > _SKEWED or is_warped(survey)
    if survey.is_mostly_covered() or is_misfitted or not is_whole(image, survey):
        return Finding(survey, _outline(wide), _cause(image, wide, survey))
    if not LEAST_LINES <= survey.lines <= MOST_LINES:
        fault = Text("This grid has {seen} lines. A board has 9 to 20.", seen=survey.lines)
        return Finding(survey, _outline(survey), fault)
    return Finding(survey, _outline(survey), None)


def first_look(image: Image, lattice: Lattice) -> Survey | None:
    """None unless the lattice has the size of a usual board."""
    lines = lattice.columns
    if lines != lattice.rows or lines not in USUAL_LINES:
        return None
    return Survey.of(image, upright(lattice.grid, lines), lines, lines)


def plain_finding(image: Image, survey: Survey) -> Finding | None:
    """Most often the lattice is the board, and the first look at it is enough."""
    if not all(survey.borders()) or survey.is_mostly_covered():
        return None
    if survey.slant()[0] > _HALVED and has_phantom_lines(image, survey):
        return None
    if survey.sureness.min() < _CERTAIN or survey.drift(survey.fitted()) > _SETTLED:
        survey = settle(image, survey.fitted(), survey.lines)
    is_plain = misfit(survey) < _NEAT and is_whole(image, survey)
    return Finding(survey, _outline(survey), None) if is_plain else None


def _surroundings(image: Image, lattice: Lattice) -> Survey:
    """The lattice and what lies around it, looking wider while the board goes on."""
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
    return survey


def _outline(survey: Survey) -> Array:
    at = places(*survey.answers.shape[1::-1])[survey.clear & survey.on_board]
    return cv2.convexHull(survey.grid.pixels(at).astype(np.float32))[:, 0]


def _cause(image: Image, wide: Survey, square: Survey) -> Text:
    """Why a grid is not seen to be a whole board."""
    edges = proven_edges(image, square)
    is_sized = all(edges[::2]) or all(edges[1::2])
    is_all_in = is_sized and square.lines in USUAL_LINES and square.in_picture.all()
    if not is_all_in and (cut := advice.cut_off(ways_out(image, wide), image.shape, least=4)):
        return cut
    tilt, pixels = square.slant()
    if tilt > _TOO_LOW:
        return advice.TOO_LOW
    if pixels < _TOO_SMALL:
        return advice.TOO_SMALL
    if square.clear.mean() < 0.85 or None in edges:
        return Text("Something hides the edge of the board. Take it away.")
    other = Text("A grid is in view, but it is not a whole square. Are its edges hidden?")
    lines = square.lines
    return [*advice.advise(image, square.grid.corners(lines), lines, lines), other][0]
