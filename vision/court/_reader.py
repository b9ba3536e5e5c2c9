"""Reads one picture of the printed court."""

from collections.abc import Iterable

import cv2
import numpy as np

from rules.basketball.court import BALL, CELLS, FILES, PLAYERS, RANKS, is_on_court, is_within_apron
from rules.cells import Cell
from rules.text import Text
from vision.court._arrays import Grey, Points
from vision.court._faces import FaceFinder
from vision.court._footing import Footing, Footings
from vision.court._locate import FlatCourt, find_court
from vision.court._markers import find_markers
from vision.kit import BACK, court_format
from vision.sighting import Corners, Image, Sighting

NO_COURT = Sighting(
    "lost",
    reason=Text("No court is in view. The camera must see the black squares along its sides."),
)
COVERED = Text("Most of the court is covered.")

_LARGEST = 2400  # pixels along the longer side; more would only alias in the flat view


def read_court(image: Image, corners: Corners | None = None) -> Sighting:
    """Read a still photo of the printed court. `corners` count only if too few markers show."""
    grey, zoom = to_grey(image)
    court = find_court(grey, None if corners is None else shrunk(corners, zoom))
    return read_flat(court, zoom)[0] if court else NO_COURT


def sees_court(image: Image) -> bool:
    """Whether the printed court's markers show. This is several times cheaper than reading it."""
    return len(find_markers(to_grey(image)[0], thorough=False)[0]) >= 3


def to_grey(image: Image) -> tuple[Grey, int]:
    """The picture at a working size, and how many times smaller that is."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    zoom = max(1, min(-(-max(grey.shape) // _LARGEST), min(grey.shape)))
    if zoom > 1:
        whole = grey[: grey.shape[0] // zoom * zoom, : grey.shape[1] // zoom * zoom]
        grey = cv2.resize(whole, None, fx=1 / zoom, fy=1 / zoom, interpolation=cv2.INTER_AREA)
    return np.asarray(grey, np.uint8), zoom


def shrunk(corners: Corners, zoom: int) -> Points:
    return np.asarray((np.array(corners, float) + 0.5) / zoom - 0.5)


def as_corners(points: Points, zoom: float = 1) -> Corners:
    a, b, c, d = ((x, y) for x, y in ((points + 0.5) * zoom - 0.5).round(1).tolist())
    return a, b, c, d


def names(cells: Iterable[Cell]) -> frozenset[str]:
    return frozenset(str(cell) for cell in cells if is_within_apron(cell))


def read_flat(
    court: FlatCourt, zoom: int, spares: frozenset[Cell] = frozenset()
) -> tuple[Sighting, frozenset[Cell]]:
    """What is on the court, and the cells of spare balls: those in `spares` are known to be."""
    footings = Footings(court, FaceFinder(court).faces())
    placed = [footing for footing in footings.placed if is_within_apron(footing.cell)]
    corners = as_corners(court.corners, zoom)
    hidden = _hidden(court, footings)
    if sum(map(is_on_court, hidden)) > len(CELLS) / 2:
        return Sighting("covered", corners=corners, reason=COVERED), spares
    players, unsure = _players([footing for footing in placed if footing.face.name != BALL])
    balls = [footing for footing in placed if footing.face.name == BALL]
    ball, doubts, spares = _ball(balls, spares)
    if ball is None or not is_on_court(ball.cell):
        doubts |= _behind_pieces(court, footings)
    found = players + [ball] * (ball is not None)
    things = frozenset((f.face.name, str(f.cell)) for f in found if f)
    unsure |= doubts | hidden
    return Sighting("still", things, names(unsure), names(hidden), corners), spares


def _doubts(footing: Footing, is_clear: bool) -> set[Cell]:
    is_sure = is_clear and not footing.rivals and not footing.is_odd
    return set() if is_sure else {footing.cell, *footing.rivals}


def _players(pieces: list[Footing]) -> tuple[list[Footing], set[Cell]]:
    """One piece for each name that shows, and the cells in doubt."""
    chosen: dict[str, Footing] = {}
    unsure: set[Cell] = set()
    has_full_teams = {piece.face.name for piece in pieces} >= set(PLAYERS)
    for piece in sorted(pieces, key=lambda p: (p.face.is_rim, not is_on_court(p.cell))):
        face, twin = piece.face, chosen.get(piece.face.name)
        if face.is_rim and face.name != BACK and (twin or face.lead < 2):
            continue  # a piece under the ball is told for certain or not at all
        if face.name == BACK or any(other.cell == piece.cell for other in chosen.values()):
            unsure |= _doubts(piece, is_clear=False)
        elif twin is None:
            chosen[face.name] = piece
            unsure |= _doubts(piece, has_full_teams or (face.score > 0.78 and face.lead > 1.5))
        elif is_on_court(piece.cell) or not is_on_court(twin.cell):
            unsure |= {piece.cell, twin.cell}
    return list(chosen.values()), unsure


def _ball(
    balls: list[Footing], spares: frozenset[Cell]
) -> tuple[Footing | None, set[Cell], frozenset[Cell]]:
    """The ball in play, the cells in doubt, and the cells of the spare balls."""
    inside = [ball for ball in balls if is_on_court(ball.cell)]
    clear_of_lines = [ball for ball in inside if _depth(ball) > court_format.BALL / 2 - 2]
    likely = clear_of_lines or inside or [ball for ball in balls if ball.cell not in spares]
    if inside:
        spares = frozenset(ball.cell for ball in balls if not is_on_court(ball.cell))
    if not likely:
        return None, set(), spares
    best = max(likely, key=lambda ball: ball.face.score)
    rivals = [
        b for b in likely if b is not best and b.face.score > min(0.76, best.face.score - 0.1)
    ]
    doubts = _doubts(best, best.face.score > 0.72 and not rivals)
    return best, doubts | {ball.cell for ball in rivals}, spares


def _depth(ball: Footing) -> float:
    """How far inside the court's lines it lies, in mm."""
    x, y = ball.foot.tolist()
    across = min(y - court_format.TOP, court_format.BOTTOM - y)
    return float(min(x - court_format.LEFT, court_format.RIGHT - x, across))


def _hidden(court: FlatCourt, footings: Footings) -> set[Cell]:
    """Cells whose dot is gone with no piece to account for it, and those that they surround."""
    is_gone = (court.dots.half < 0.35) & (footings.clearance > 5) | ~court.is_in_view
    grid = is_gone.reshape(FILES + 2, RANKS + 2).astype(np.uint8)
    is_surrounded = cv2.boxFilter(grid, -1, (3, 3), normalize=False).ravel() >= 5
    cells = {court_format.DOTTED_CELLS[index] for index in np.flatnonzero(is_gone | is_surrounded)}
    return cells - {footing.cell for footing in footings.placed}


def _behind_pieces(court: FlatCourt, footings: Footings) -> set[Cell]:
    """Cells whose middle is behind a tall piece, where a ball that was not found may lie."""
    is_screened = (court.dots.half < 0.5) & (footings.clearance <= 5)
    cells = {court_format.DOTTED_CELLS[index] for index in np.flatnonzero(is_screened)}
    return cells - {footing.cell for footing in footings.placed}
