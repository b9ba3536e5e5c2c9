"""Whole scenes with their truth, as a camera at some angle would see them."""

from dataclasses import dataclass

import cv2
import numpy as np

from training import covers, light, paint, pieces, surfaces
from training.paint import CELL, Array, Rng
from vision.stones._classes import BLACK, COVERED, EMPTY, WHITE

APRON = 3  # cells of table around the grid
EITHER = -1  # the label of a point that is half covered
_NO_BOARD = 0.05  # the share of training scenes that show only a table


@dataclass(frozen=True)
class Scene:
    """Tables are indexed [row, column]. Places are (column, row), from the first intersection."""

    photo: Array  # as JPEG
    homography: Array  # from places to the photo's pixels
    labels: Array
    offsets: Array  # from each point to the middle of its stone, as seen, in cells
    has_board: bool


def camera(tilt: float, bearing: float, distance: float, roll: float = 0) -> Array:
    """From the plane, about its origin, to a picture in which the origin keeps its scale.

    The camera stands `tilt` from the vertical, in the direction `bearing`. Angles in radians.
    """

    def turn(angle: float) -> Array:
        cos, sin = paint.heading(angle)
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])

    tip = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    view: Array = turn(roll) @ tip @ turn(np.pi / 2 - bearing)
    return view


def similarity(scale: float, x: float = 0, y: float = 0) -> Array:
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]], float)


def project(homography: Array, places: Array) -> Array:
    flat = np.asarray(places, float).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, homography).reshape(np.shape(places))


def _position(rng: Rng, lines: int) -> Array:
    """Anything from an empty board to a full one, in groups as in go or scattered."""
    full = rng.choice(
        [0, 0.05, 0.15, 0.35, 0.6, 0.8, 0.95], p=[0.04, 0.13, 0.2, 0.2, 0.2, 0.17, 0.06]
    )
    crowd = paint.noise(rng, lines, 3) * rng.random() + rng.normal(0, 0.7, (lines, lines))
    side = paint.noise(rng, lines, 3) * rng.uniform(0, 2) + rng.normal(0, 0.5, (lines, lines))
    return np.where(crowd < np.quantile(crowd, full), np.where(side > 0, BLACK, WHITE), EMPTY)


def _placing(rng: Rng, labels: Array, stones: pieces.StoneSet) -> Array:
    """Careless offsets in pixels, with neighbours pushed apart until they only touch."""
    care = rng.choice([0.03, 0.06, 0.1, 0.14]) * CELL
    offsets = rng.normal(0, care, (*labels.shape, 2))
    offsets *= np.where(rng.random((*labels.shape, 1)) < 0.08, 2.2, 1)
    offsets += rng.normal(0, care / 2, 2)
    for _ in range(3):
        for axis, taken in ((0, labels != EMPTY), (1, (labels != EMPTY).T)):
            along = offsets[..., 0] if axis == 0 else offsets[..., 1].T
            squeeze = np.maximum(1.95 * stones.radius - CELL - np.diff(along), 0)
            squeeze *= taken[:, 1:] & taken[:, :-1]
            along[:, 1:] += squeeze / 2
            along[:, :-1] -= squeeze / 2
    limit = 0.36 * CELL
    seen = np.clip(offsets.clip(-limit, limit) + stones.parallax, -0.46 * CELL, 0.46 * CELL)
    placed: Array = np.round(seen - stones.parallax)
    return placed


def _lay_stones(
    rng: Rng, canvas: Array, stones: pieces.StoneSet, labels: Array, offsets: Array
) -> Array:
    """Paint the position, and some spare stones beside it. Returns where stones are."""
    lines = len(labels)
    laid = [
        ((np.array([x, y]) + APRON) * CELL + offsets[y, x], labels[y, x])
        for y, x in np.argwhere(labels != EMPTY)
    ]
    heap = rng.uniform(-2, lines + 1, 2)
    for place in heap + rng.normal(0, 3, (rng.choice([0, 0, 12, 40]), 2)):
        if abs(place - (lines - 1) / 2).max() > (lines - 1) / 2 + 1.1:
            laid.append(((place + APRON) * CELL, rng.choice([BLACK, WHITE])))
    laid.sort(key=lambda stone: -float(stone[0] @ stones.parallax))
    mask = np.zeros(canvas.shape[:2], np.float32)
    for spot, _ in laid:
        stones.shadow.paste(canvas, spot)
    for spot, colour in laid:
        stone = stones.any(rng, colour)
        stone.paste(canvas, spot)
        stone.mark(mask, spot)
    return mask


def _cover(rng: Rng, canvas: Array, stones: pieces.StoneSet) -> Array:
    """Put things over the board. Returns what they hide."""
    size = len(canvas)
    mask = np.zeros((size, size), np.float32)
    things = []
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        way, thing = paint.any_heading(rng), covers.bowl(rng, stones)
        rim = np.clip(2 * way, -1, 1) * (size / 2 - APRON * CELL)
        things.append((thing, size / 2 + rim + way * len(thing.alpha) * rng.uniform(0.15, 0.6)))
    if rng.random() < 0.1:
        things.append((covers.odd_object(rng), rng.uniform(0, size, 2)))
    if rng.random() < 0.4:
        angle, tip = rng.uniform(0, 2 * np.pi), rng.uniform(2 * CELL, size - 2 * CELL, 2)
        tip = np.round(tip / CELL) * CELL if rng.random() < 0.5 else tip
        grip = [
            (
                covers.hand(rng, size * 3 // 4, angle),
                tip + paint.heading(angle) * rng.uniform(4, 16),
            )
        ]
        if rng.random() < 0.55:
            grip.insert(int(rng.random() < 0.3), (stones.any(rng, rng.choice([BLACK, WHITE])), tip))
        things += grip
    for thing, spot in things:
        covers.shadow_of(rng, thing).paste(canvas, spot + rng.normal(0, 14, 2))
    for thing, spot in things:
        thing.paste(canvas, spot)
        thing.mark(mask, spot)
    return mask


def _labelled(labels: Array, offsets: Array, hidden: Array) -> Array:
    share = cv2.blur(hidden, (CELL * 5 // 8,) * 2)
    rows, columns = (np.indices(labels.shape) + APRON) * CELL
    x, y = (offsets * CELL).astype(int).transpose(2, 0, 1)
    there = share[rows + y, columns + x]
    return np.where(there > 0.55, COVERED, np.where(there > 0.25, EITHER, labels))


def _photograph(rng: Rng, canvas: Array, view: Array) -> tuple[Array, Array]:
    """The photo, and the homography to it from the canvas."""
    size, pitch = len(canvas), np.exp(rng.uniform(np.log(13), np.log(34)))
    stretch = np.diag([1, rng.uniform(0.92, 1.08), 1])
    warp = similarity(pitch) @ view @ stretch @ similarity(1 / CELL, *[-size / CELL / 2] * 2)
    outline = project(warp, np.array([(1, 1), (1, 15), (15, 1), (15, 15)]) * size / 16)
    warp = similarity(1, *-outline.min(0)) @ warp
    width, height = np.ptp(outline, axis=0).astype(int)
    if pitch < 28:
        canvas = paint.blur(canvas, 0.4 * CELL / pitch)
    picture = cv2.warpPerspective(canvas, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(40, 97))]
    return cv2.imencode(".jpg", light.develop(rng, picture), quality)[1], warp


def scene(seed: int, lines: int | None = None, tilt: float | None = None) -> Scene:
    """One scene. The networks see only a few cells at once, so small boards teach them enough."""
    rng = np.random.default_rng(seed)
    has_board = lines is not None or rng.random() > _NO_BOARD
    lines = lines or int(rng.integers(9, 12))
    tilt = np.radians(64 * rng.random() ** 1.15 if tilt is None else tilt)
    bearing = rng.uniform(0, 2 * np.pi)
    lean = paint.heading(bearing) * np.tan(tilt)
    size = (lines - 1 + 2 * APRON) * CELL
    surface = surfaces.board_on_table(rng, size, APRON * CELL, lines, lean)
    stones = pieces.stone_set(rng, lean, surface.colour)
    canvas, labels = surface.canvas, _position(rng, lines)
    if not has_board:
        canvas, labels = surfaces.table(rng, size), np.full_like(labels, EMPTY)
    placing = _placing(rng, labels, stones)
    under_stones = _lay_stones(rng, canvas, stones, labels, placing)
    if rng.random() < 0.4:
        gloss = surface.gloss * (1 - under_stones) + under_stones * 0.35 * rng.random() ** 2
        canvas = light.with_glare(rng, canvas, light.glare(rng, size) * gloss)
    if rng.random() < 0.06:  # a laser pointer
        spot = paint.pixel((rng.integers(0, lines, 2) + APRON) * CELL + rng.normal(0, 3, 2))
        cv2.circle(canvas, spot, int(rng.uniform(2, 6)), (0.6, *rng.permutation([0.5, 1.6])), -1)
    hidden = _cover(rng, canvas, stones)
    canvas *= light.lighting(rng, size)
    view = camera(tilt, bearing, rng.uniform(1.6, 4) * (lines + 4), rng.normal(0, 0.1))
    photo, warp = _photograph(rng, canvas, view)
    offsets = (placing + stones.parallax) / CELL * (labels != EMPTY)[..., None]
    homography = warp @ similarity(CELL, APRON * CELL, APRON * CELL)
    labels = _labelled(labels, offsets, hidden) if has_board else np.full_like(labels, EITHER)
    return Scene(photo, homography, labels, offsets.astype(np.float32), has_board)
