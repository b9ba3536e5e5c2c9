"""Reads one picture of the printed court."""

import cv2
import numpy as np

from rules.basketball.court import BALL, FILES, PLAYERS, RANKS, is_on_court, is_within_apron
from rules.cells import Cell
from rules.text import Text
from vision.court._arrays import Flags, lengths, ramp
from vision.court._calibration import checked_corners
from vision.court._faces import find_faces
from vision.court._findings import Findings, cells_where
from vision.court._footing import PIECE_RADIUS, Footing, Footings
from vision.court._locate import FlatCourt
from vision.court._network import Disc, Survey, survey
from vision.court._picture import Picture
from vision.court._search import courts_in, search
from vision.kit import court_format
from vision.sighting import Corners, Image, Sighting

LEAST_CHANCE = 0.2
_NEAR = np.ones((3, 3), np.uint8)


def read_court(image: Image, corners: Corners | None = None) -> Sighting:
    """Read a still photo of the printed court.

    `corners` count only if too few markers show. Raises `BadInput` if they make no court.
    """
    found = search(image, None if corners is None else checked_corners(corners))
    if isinstance(found, Text):
        return Sighting("lost", reason=found)
    findings = read_flat(found, survey(found.view, LEAST_CHANCE))
    return findings.sighting(found.view.picture.frame_corners(found.corners))


def sees_court(image: Image) -> bool:
    """Whether the printed court's markers show. This is several times cheaper than reading it."""
    return any(len(court.seen) >= 3 for court in courts_in(image, Picture(image), thorough=False))


def read_flat(court: FlatCourt, found: Survey, spares: frozenset[Cell] = frozenset()) -> Findings:
    """What is on the court. Balls on the cells in `spares` are known to be spare ones."""
    dots = court.dots
    shows, is_missed = ramp(dots.half, 0.35, 0.7), ramp(dots.half, 0.55, 0.25)
    footings = Footings(court.lens, dots.spots, shows, is_missed, find_faces(court, found))
    placed = [footing for footing in footings.placed if is_within_apron(footing.cell)]
    occupied = {footing.cell for footing in placed}
    is_hidden = _is_hidden(court, found, footings)
    findings = Findings(hidden=cells_where(is_hidden) - occupied)
    findings.outside = cells_where(~court.lens.shows(dots.spots))
    findings.add_ball([footing for footing in placed if footing.face.name == BALL], spares)
    _add_players(findings, [footing for footing in placed if footing.face.name != BALL])
    if BALL not in findings.things or not is_on_court(findings.things[BALL]):
        # A ball that was not found may lie behind a tall piece.
        findings.unsure |= cells_where((dots.half < 0.5) & (footings.clearance < 2)) - occupied
    if BALL not in findings.things:  # it may have been taken for a part of the piece under it
        findings.unsure |= {_cell_of(ball) for ball in found.balls if ball.chance > 0.9} & occupied
    if len(findings.things) <= len(PLAYERS):
        findings.hidden |= _half_hidden(court, found, footings, is_hidden) - occupied
    return findings


def _cell_of(disc: Disc) -> Cell:
    return court_format.cell_at(*disc.point.tolist())


def _half_hidden(
    court: FlatCourt, found: Survey, footings: Footings, is_hidden: Flags
) -> set[Cell]:
    """Cells at a cover's edge that may hold what is missing: half a face can pass for a dot."""
    dots = court.dots
    is_covered = (is_hidden & court.lens.shows(dots.spots)).reshape(FILES + 2, RANKS + 2)
    is_beside = cv2.dilate(is_covered.astype(np.uint8), _NEAR).ravel() > 0
    is_doubtful = ~(dots.is_found & (dots.whole > 0.7)) & (footings.clearance > 0)
    for disc in found.counters + found.balls:
        if all(lengths(disc.point - one.face.point) > PIECE_RADIUS for one in footings.placed):
            is_doubtful |= lengths(dots.spots - disc.point) < court_format.CELL * 0.75
    return cells_where(is_beside & is_doubtful)


def _add_players(findings: Findings, pieces: list[Footing]) -> None:
    for piece in sorted(pieces, key=lambda piece: not is_on_court(piece.cell)):
        name, twin = piece.face.name, findings.things.get(piece.face.name)
        is_shared = sum(other.cell == piece.cell for other in pieces) > 1
        if name not in PLAYERS or is_shared:
            if is_shared or piece.cell not in {findings.things.get(BALL), *findings.spares}:
                findings.unsure |= {piece.cell, *piece.rivals}
        elif twin is None:
            findings.add(name, piece)
        elif is_on_court(piece.cell) or not is_on_court(twin):
            findings.unsure |= {piece.cell, twin}


def _is_hidden(court: FlatCourt, found: Survey, footings: Footings) -> Flags:
    """Dots that are gone with no piece to account for it, and those that such dots surround."""
    dots = court.dots
    is_gone = (dots.half < 0.3) & (footings.clearance > 7)
    is_gone |= (found.foreign_at(dots.spots) > 0.7) & ~(dots.is_found & (dots.whole > 0.7))
    is_gone |= ~court.lens.shows(dots.spots)
    grid = is_gone.reshape(FILES + 2, RANKS + 2).astype(np.uint8)
    return np.asarray(is_gone | (cv2.boxFilter(grid, -1, (3, 3), normalize=False).ravel() >= 6))
