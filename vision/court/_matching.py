"""Names a face by correlating it with the printed ones, turned every way."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from vision.court._arrays import Flags, Levels, Numbers, Points, distance_to_segment, lengths, ramp
from vision.court._lens import FLAT_ORIGIN, FLAT_SCALE, FLAT_SIZE
from vision.court._locate import FlatCourt
from vision.court._picture import greyed, log_levels
from vision.kit import draw_piece, rasterise

Capsule = tuple[Points, Points, float]  # what a cylinder hides: both ends, and its radius

_TURNS = 36
_ART_SCALE = 2 * FLAT_SCALE
_BLUR = 0.6  # mm: about what a webcam takes away
_TRIM = 0.7  # mm of the rim left out, since the camera blends it with whatever lies beyond
# Lines and dots can line up like a faint face. A real one is printed as boldly as the dots are.
_GAIN_PER_DOT_CONTRAST = 0.8
_NUDGE = 0.6  # mm between the centres that are tried
_TILE = 20  # flat pixels each way, which hold a face at every nudge


def plain_correlations(court: FlatCourt, points: list[Points], names: tuple[str, ...]) -> Numbers:
    """`correlations` at each of several points, with nothing ignored, in one pass of the faces."""
    if not points:
        return np.zeros((0, len(names)))
    offsets, faces, energy = _stencils(names)
    patches = _centred(_patches(court, np.array(points), offsets, reach=1))
    scores = _normalised(court, patches @ faces.T, _energy(patches)[:, None], energy)
    by_turn = scores.reshape(len(points), -1, len(names), _TURNS).max(axis=1)
    return np.asarray(by_turn.max(axis=-1), float)


def correlations(
    court: FlatCourt,
    point: Points,
    names: tuple[str, ...],
    ignored: Sequence[Capsule] = (),
    is_hard: bool = False,
) -> Numbers:
    """For each name, how well its face fits near `point`, at its best turn. 1 is perfect.

    For a face that `is_hard` it looks farther around, and allows for a shadow's edge across it.
    """
    offsets, faces, energy = _stencils(names)
    patches = _patches(court, point[None], offsets, reach=3 if is_hard else 1)
    # A sliver of a face matches anything, so too little of its pattern counts against it.
    least_energy = 0.08 * energy
    if ignored:
        shows = _outside(point + offsets, ignored)
        if np.count_nonzero(shows) < len(shows) / 8:
            return np.zeros(len(names))
        offsets, patches, faces = offsets[shows], patches[:, shows], _centred(faces[:, shows])
        energy = _energy(faces)
    patches = _centred(patches)
    fits = patches @ faces.T
    spread = (patches**2).sum(axis=1, keepdims=True)
    scores = _normalised(court, fits, spread, np.maximum(energy, least_energy))
    if is_hard:
        nuisances = _nuisances(offsets, patches[len(patches) // 2])
        seen, printed = patches @ nuisances, faces @ nuisances
        energy = np.maximum(energy - (printed**2).sum(axis=1), least_energy)
        spread = spread - (seen**2).sum(axis=1, keepdims=True)
        shaded = _normalised(court, fits - seen @ printed.T, spread, energy)
        scores = np.maximum(scores, shaded - 0.04)
    return np.asarray(scores.reshape(len(patches), len(names), _TURNS).max(axis=(0, 2)), float)


def _patches(court: FlatCourt, points: Points, offsets: Points, reach: int) -> Levels:
    """A row for each point and each nudge of it, up to `reach` nudges away."""
    steps = [_NUDGE * step for step in range(-reach, reach + 1)]
    nudges = np.array([(x, y) for y in steps for x in steps])
    middles, side = (points - FLAT_ORIGIN) * FLAT_SCALE, 2 * _TILE + 1
    corners = (np.round(middles).astype(int) - _TILE).clip(0, np.array(FLAT_SIZE) - side)
    # A face at the very edge of the view is moved in, or it would reach into the next tile.
    in_tiles = (middles - corners).clip(_TILE - 2, _TILE + 2)
    in_tiles[:, 1] += side * np.arange(len(points))
    centres = (in_tiles[:, None] + nudges * FLAT_SCALE).astype(np.float32)
    across = (offsets * FLAT_SCALE).astype(np.float32)
    xs, ys = (centres[..., axis].reshape(-1, 1) + across[:, axis] for axis in (0, 1))
    patches = cv2.remap(court.view.tiles(corners, side), xs, ys, cv2.INTER_LINEAR)
    return np.asarray(patches, np.float32)


def _centred(rows: Levels) -> Levels:
    return np.asarray(rows - rows.mean(axis=1, keepdims=True), np.float32)


def _energy(rows: Levels) -> Levels:
    return np.asarray(np.einsum("ij,ij->i", rows, rows), np.float32)


def _normalised(court: FlatCourt, fits: Levels, spread: Levels, energy: Levels) -> Levels:
    least_spread = (_GAIN_PER_DOT_CONTRAST * court.dots.contrast) ** 2 * energy
    return np.asarray(fits / np.sqrt(np.maximum(spread, least_spread) * energy))


def _nuisances(offsets: Points, patch: Levels) -> Levels:
    """Orthonormal columns for what is not print: a cap's edge, and the likeliest shadow's."""
    rim = ramp(lengths(offsets), 8.8, 10.3)
    cap = np.linalg.qr(np.column_stack([np.ones(len(rim)), rim, rim[:, None] * offsets]))[0]
    angles = np.arange(16) * np.pi / 16
    across = np.column_stack([np.cos(angles), np.sin(angles)]) @ offsets.T
    distances = (across[:, None] - np.arange(-7.5, 8, 1.25)[:, None]).reshape(-1, len(offsets))
    edges = distances.clip(-1, 1)
    edges -= edges @ cap @ cap.T
    best = np.argmax(np.abs(edges @ patch) / (np.linalg.norm(edges, axis=1) + 1e-6))
    slip = np.exp(-(distances[best] ** 2) / 2)  # lets the edge lie a little aside, or askew
    columns = np.column_stack([cap, edges[best], slip, slip[:, None] * offsets])
    return np.asarray(np.linalg.qr(columns)[0], np.float32)


def _outside(points: Points, capsules: Sequence[Capsule]) -> Flags:
    clear = [distance_to_segment(points, start, end) > radius for start, end, radius in capsules]
    return np.asarray(np.all(clear, axis=0))


@cache
def _stencils(names: tuple[str, ...]) -> tuple[Points, Levels, Levels]:
    """Places on a face, in mm; what is printed there, a row to a name and turn; their energy."""
    radius = draw_piece(names[0]).width / 2 - _TRIM
    steps = np.arange(-12, 13) * 0.9
    grid = steps + 1j * steps[:, None]
    offsets = grid[np.abs(grid) <= radius]
    turned = _ART_SCALE * offsets * np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)[:, None]
    rows = []
    for name in names:
        art = _blurred_art(name)
        xs, ys = (np.float32((len(art) - 1) / 2 + part) for part in (turned.real, turned.imag))
        rows.append(cv2.remap(art, np.asarray(xs), np.asarray(ys), cv2.INTER_LINEAR))
    faces = _centred(np.vstack(rows).astype(np.float32))
    return np.column_stack([offsets.real, offsets.imag]), faces, _energy(faces)


def _blurred_art(name: str) -> Levels:
    """The face on something darker than paper, as a shadow or a cap's edge is."""
    drawing = draw_piece(name)
    side = round(drawing.width * _ART_SCALE)
    grey = greyed(rasterise(drawing, side / drawing.width))
    steps = np.arange(side) - (side - 1) / 2
    grey[np.hypot(steps, steps[:, None]) > side / 2] = 170
    padded = np.pad(grey, 6, constant_values=170)
    return log_levels(np.asarray(cv2.GaussianBlur(padded, (0, 0), _BLUR * _ART_SCALE), np.uint8))
