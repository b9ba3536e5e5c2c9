"""Finds the boards in a picture, with no help or from corners that a person gave."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from rules.errors import BadInput, BoardsideError
from rules.text import Text
from vision.advice import cut_off
from vision.sighting import Corners, Image
from vision.stones._edges import is_whole
from vision.stones._finding import (
    Finding,
    examine,
    first_look,
    misfit,
    plain_finding,
    settle,
    upright,
)
from vision.stones._grid import Grid, corner_places, similarity
from vision.stones._lattice import Lattice
from vision.stones._networks import Array
from vision.stones._scan import glimpse, scans, squared_up, stretched
from vision.stones._scrutiny import SEVERAL, doubts
from vision.stones._survey import LEAST_LINES, MOST_LINES, Survey

__all__ = [
    "NoBoard",
    "boards",
    "check_hints",
    "choose",
    "find",
    "find_at",
    "findings",
    "lone_board",
    "settle",
    "upright",
]

_MOST_LATTICES = 4  # at each size of the picture
_MOST_STRAYS = 24  # more may be a neighbour's board, whose cells are too small at a glimpse
_ROOM = 0.2  # cells that a glimpse must show round the board
_MOST_TRIES = 2  # at one grid
_CARELESS = 0.9  # cells by which a dragged corner may miss
_STALE = 0.3  # the share of a board's side by which it may have left its corners
_LEAST_INSET = 3  # lines: corners that leave out fewer were meant for the whole board


class NoBoard(BoardsideError):
    """Says why no board can be read."""

    @staticmethod
    def because(reason: Text) -> "NoBoard":
        return NoBoard(reason.template, **reason.values)


def check_hints(lines: int | None, corners: Corners | None) -> None:
    if lines is not None and not LEAST_LINES <= lines <= MOST_LINES:
        raise BadInput("A board has 9 to 20 lines, not {lines}.", lines=lines)
    if corners is not None and not _is_quadrilateral(np.array(corners, np.float32)):
        raise BadInput("The four corners must go round the board, one after another.")


def _is_quadrilateral(corners: Array) -> bool:
    if corners.shape != (4, 2) or not (abs(corners) < 1e6).all():
        return False
    return cv2.isContourConvex(corners) and cv2.contourArea(corners) > 100


def _centre(image: Image) -> Array:
    return np.array([image.shape[1] / 2, image.shape[0] / 2])


def findings(image: Image) -> list[Finding]:
    """Every grid that is found, the most prominent first."""
    found: list[Finding] = []
    centre = _centre(image)
    for done, lattices in enumerate(scans(image), 1):
        for lattice in sorted(lattices[:_MOST_LATTICES], key=lambda one: -one.area):
            here = [one for one in found if one.is_made_of(lattice)]
            if len(here) < _MOST_TRIES and all(one.fault for one in here):
                is_rival = all(one.fault or lattice.area > one.area / 2 for one in found)
                found += filter(None, [examine(image, lattice, is_rival and not here)])
        # A board at the side may lie by one whose cells were too large for the first size.
        if any(not one.fault and (done > 1 or one.holds(centre)) for one in found):
            break
        if done > 1 and any(one.is_aimed_at(centre) and one.area > centre.prod() for one in found):
            break  # finer sizes add nothing to a grid that fills a quarter of the picture
    if not found:
        found += filter(None, (examine(image, lattice) for lattice in stretched(image)[:1]))

    def prominence(one: Finding) -> float:
        aside = np.linalg.norm(one.middle - centre) / np.linalg.norm(centre)
        is_all_there = not one.fault and one.survey.in_picture.mean() > 0.95
        return float(one.area * (1 - aside / 2) * (1 if is_all_there else 0.6))

    distinct: list[Finding] = []
    for one in sorted(found, key=lambda one: one.merit, reverse=True):
        if not any(one.holds(kept.middle) or kept.holds(one.middle) for kept in distinct):
            distinct.append(one)
    return sorted(distinct, key=prominence, reverse=True)


def lone_board(image: Image) -> list[Finding]:
    """As `findings`, but sooner, for the usual photo of one board in clear view. Else nothing."""
    lattices = glimpse(image)
    if not lattices or lattices[0].strays > _MOST_STRAYS:
        return []
    lattice = lattices[0]
    rim = corner_places(2) * np.add((lattice.columns, lattice.rows), 2 * _ROOM - 1) - _ROOM
    survey = None if cut_off(lattice.grid.pixels(rim), image.shape) else first_look(image, lattice)
    if survey is None or not survey.clear.all() or doubts(survey, 0.9) >= SEVERAL:
        return []
    finding = plain_finding(image, survey)
    return [finding] if finding and finding.holds(_centre(image)) else []


def choose(found: list[Finding], image: Image, lines: int | None) -> list[Finding]:
    """Those that can be played on. Raises `NoBoard` if the one aimed at is not among them."""
    if not found:
        raise NoBoard("No board is in view.")
    whole = [one for one in found if not one.fault]
    first = found[0]
    if first.fault and (first.is_aimed_at(_centre(image)) or not whole):
        raise NoBoard.because(first.fault)
    fitting = [one for one in whole if lines in (None, one.survey.lines)]
    if not fitting:
        raise _other_size(whole[0].survey, lines)
    return fitting


def _other_size(survey: Survey, lines: int | None) -> NoBoard:
    return NoBoard("This board has {seen} lines, not {lines}.", seen=survey.lines, lines=lines)


def boards(image: Image, lines: int | None = None) -> list[Survey]:
    """The boards in a picture, the largest and most central first. Raises `NoBoard`."""
    return [one.survey for one in choose(findings(image), image, lines)]


def find(image: Image, lines: int | None = None) -> Survey:
    """The board that the camera is aimed at. Raises `NoBoard`."""
    return boards(image, lines)[0]


def find_at(image: Image, corners: Corners, lines: int | None) -> Survey:
    """The board under these corners, named in their order. Raises `NoBoard`.

    They may be cells out. Only corners that plainly mark out a part of a board give that part.
    """
    given = np.array(corners, float)
    faulty: list[Finding] = []
    for finding in _findings_at(image, given):
        if not finding.fault:
            return _of_whole_board(image, finding.survey, given, lines)
        faulty.append(finding)
        if len(faulty) == _MOST_TRIES:
            break
    for grid in _guesses(faulty, given, lines):
        part = _marked_out(image, grid, given, lines)
        if part and _is_as_marked(image, part):
            return part
    raise NoBoard.because(faulty[0].fault) if faulty and faulty[0].fault else _nothing_there()


def _nothing_there() -> NoBoard:
    return NoBoard("No board is at these corners. Drag them onto the outermost crossings.")


def _findings_at(image: Image, corners: Array) -> Iterator[Finding]:
    outline = corners.astype(np.float32)
    for lattice in _lattices_near(image, corners):
        overlap = cv2.intersectConvexConvex(outline, lattice.outline)[0]
        if overlap > 0.3 * min(lattice.area, cv2.contourArea(outline)):
            yield from filter(None, [examine(image, lattice)])


def _lattices_near(image: Image, corners: Array) -> Iterator[Lattice]:
    apron = np.ptp(corners, axis=0) * 0.2
    left, top = (corners.min(0) - apron).clip(0).astype(int)
    right, bottom = (corners.max(0) + apron).clip(0).astype(int)
    crop = image[top:bottom, left:right]
    if not crop.size:
        return
    for lattices in scans(crop):
        for lattice in lattices[:_MOST_LATTICES]:
            yield replace(lattice, grid=lattice.grid.seen_through(similarity(1, left, top)))
    yield from squared_up(image, Grid.through(corner_places(15), corners), 15)[:1]


def _of_whole_board(image: Image, whole: Survey, corners: Array, lines: int | None) -> Survey:
    at, last = whole.grid.places(corners), whole.lines - 1
    square = _square_near(at, lines)
    if square is not None and square.min() >= 0 and square.max() <= last:
        left_out = last - np.ptp(square[:, 0])
        if left_out >= (1 if lines else _LEAST_INSET):
            return _named(image, whole.grid, square)
    ends = corner_places(whole.lines)
    orders = [np.roll(ends[::way], by, 0) for way in (1, -1) for by in range(4)]
    square = min(orders, key=lambda order: float(np.linalg.norm(order - at)))
    if abs(square - at).mean() > _STALE * last:
        raise _nothing_there()
    if lines not in (None, whole.lines):
        raise _other_size(whole, lines)
    return whole if (square == orders[0]).all() else _named(image, whole.grid, square)


def _square_near(at: Array, lines: int | None) -> Array | None:
    """The corners of a square of points, in the order of the places `at`, if one is near them."""
    lines = lines or round(float(abs(at - at.mean(0)).mean()) * 2) + 1
    square: Array = (at.mean(0) - (lines - 1) / 2).round() + (at > at.mean(0)) * (lines - 1)
    is_near = abs(square - at).max() < _CARELESS
    return square if is_near and LEAST_LINES <= lines <= MOST_LINES else None


def _named(image: Image, grid: Grid, square: Array) -> Survey:
    lines = int(np.ptp(square[:, 0])) + 1
    renaming = Grid.through(corner_places(lines), square)
    return settle(image, grid.renamed(renaming.homography @ renaming.to_unit), lines)


def _guesses(faulty: list[Finding], corners: Array, lines: int | None) -> Iterable[Grid]:
    """Where no whole board shows: the grids that were seen, and the one that people describe."""
    described = [Grid.through(corner_places(lines), corners)] if lines else []
    return [finding.survey.grid for finding in faulty] + described


def _marked_out(image: Image, grid: Grid, corners: Array, lines: int | None) -> Survey | None:
    square = _square_near(grid.places(corners), lines)
    part = None if square is None else _named(image, grid, square)
    if part is None or not part.shows_grid() or misfit(part) > 0.1:
        return None
    return None if lines is None and part.is_mostly_covered() else part


def _is_as_marked(image: Image, part: Survey) -> bool:
    """Whether the corners must be believed, since no edge in view shows them to be a line out."""
    if is_whole(image, part):
        return True
    wider = Survey.of(image, part.grid.shifted(-1, -1), part.lines + 2, part.lines + 2)
    narrower = part.part(1, 1, part.lines - 2)
    if True in wider.borders() or True in narrower.borders():
        return False
    left, top, right, bottom = borders = part.borders()
    is_anchored = bool((left or right) and (top or bottom)) and False not in borders
    return is_anchored or bool(part.in_picture.all())
