"""Cuts scenes into what each network sees, with the answers it should give."""

from typing import Any

import cv2
import numpy as np

from training import paint
from training.paint import Array, Rng
from training.scenes import EITHER, Scene, project, similarity
from vision.stones import _networks as networks
from vision.stones._classes import COVERED, EMPTY

FINDER_SIDE = 128  # pixels
READER_SIDE = 10  # cells


def _photo(rng: Rng, scene: Scene) -> Any:
    """The scene's photo, in fresh colours and contrast."""
    photo: Any = cv2.imdecode(scene.photo, cv2.IMREAD_COLOR)
    saturation = rng.uniform(0.6, 1.3) if rng.random() < 0.93 else 0
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    if rng.random() < 0.1:  # coloured light, which phones make more garish still
        vivid = rng.uniform(1, 1.7)
        tint = paint.hsv(rng.uniform(0, 360), rng.uniform(0.3, 0.9), rng.uniform(1, 1.4))
        mixing = (vivid * np.eye(3) + (1 - vivid) / 3) * tint
    if saturation:
        mixing += rng.normal(0, 0.03, (3, 3))
    haze = 0.15 * rng.random() ** 3 if rng.random() < 0.7 else -0.08 * rng.random()
    curve = (np.arange(256) / 255) ** rng.lognormal(0, 0.2) * (1 - haze) + haze
    return cv2.LUT(cv2.transform(photo, mixing), (curve.clip(0, 1) * 255).astype(np.uint8))


def _turn(angle: float, mirrored: bool) -> Array:
    cos, sin = paint.heading(angle)
    turn: Array = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    return turn @ np.diag([-1 if mirrored else 1, 1, 1])


def _warp(photo: Array, warp: Array, side: int, border: int) -> Any:
    """Warp at twice the size and halve, as the product does, so that thin lines survive."""
    double = similarity(2, 0.5, 0.5) @ warp
    large = cv2.warpPerspective(photo, double, (2 * side, 2 * side), borderMode=border)
    return cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)


def finder_sample(rng: Rng, scene: Scene) -> tuple[Array, ...]:
    """The input, the heat map, and how much each of its pixels counts."""
    lines = len(scene.labels)
    middle = project(
        scene.homography, rng.uniform(0, lines - 1, 2) + np.array([[0, 0], [1, 0], [0, 1]])
    )
    narrow = np.linalg.svd(middle[1:] - middle[0], compute_uv=False)[1]
    pitch = np.exp(rng.triangular(np.log(7), np.log(11), np.log(38)))
    angle = rng.uniform(0, 2 * np.pi) if rng.random() < 0.5 else rng.normal(0, 0.1)
    warp = similarity(pitch / narrow, FINDER_SIDE / 2, FINDER_SIDE / 2)
    warp = warp @ _turn(angle, rng.random() < 0.5) @ similarity(1, *-middle[0])
    image = _warp(_photo(rng, scene), warp, FINDER_SIDE, cv2.BORDER_REPLICATE)
    places = np.indices((lines, lines))[::-1].transpose(1, 2, 0) + scene.offsets
    spots = project(warp @ scene.homography, places).reshape(-1, 2).astype(np.float32)
    ticks = np.arange(0, FINDER_SIDE, networks.FINDER_STRIDE, dtype=np.float32)
    across, down = np.exp(-((spots.T[..., None] - ticks) ** 2) / (2 * max(2.1, 0.13 * pitch) ** 2))
    labels = scene.labels.ravel()
    seen = (labels != COVERED) & (labels != EITHER)
    heat = np.minimum(down[seen].T @ across[seen], 1)
    either = (labels == EITHER) & scene.has_board
    weight = 1 - np.minimum(3 * down[either].T @ across[either], 1)
    return networks.finder_input(image), heat.astype(np.float32), weight.astype(np.float32)


def _misfit(rng: Rng, size: float) -> Array:
    """The error of a grid that is not yet fitted well, or is plain wrong."""
    error = np.eye(3)
    error[:2, :2] += rng.normal(0, 0.014 * size, (2, 2))
    error[:2, 2] = rng.normal(0, 0.11 * size, 2)
    return error


def _cut(rng: Rng, image: Array, on_board: Array) -> Array:
    """Black out what a photo's edge would cut off. Returns the points that remain."""
    points = np.indices((READER_SIDE, READER_SIDE)).transpose(1, 2, 0) + 0.5
    low, high = points[on_board].min(0), points[on_board].max(0)
    if rng.random() < 0.4:  # cropped to the outer lines
        low = np.where(low > 1, low - rng.uniform(-0.05, 0.15), -1)
        high = np.where(high < READER_SIDE - 1, high + rng.uniform(-0.05, 0.15), READER_SIDE + 1)
        top, left = (low * networks.CELL).astype(int).clip(0)
        bottom, right = (high * networks.CELL).astype(int)
        image[:top] = image[bottom:] = image[:, :left] = image[:, right:] = 0
        return np.ones_like(on_board)
    way = paint.heading(rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1))
    edge = (points[on_board] @ way).max() + rng.uniform(-2, 1.5)
    ticks = (np.arange(len(image)) + 0.5) / networks.CELL
    image[np.add.outer(ticks * way[0], ticks * way[1]) > edge] = 0
    remain: Array = points @ way < edge + 0.1
    return remain


def reader_sample(rng: Rng, scene: Scene) -> tuple[Array, ...]:
    """The input; each point's class, offset and place on the board; and which of these count."""
    lines, half = len(scene.labels), (READER_SIDE - 1) / 2
    apron = 2 if rng.random() < 0.8 else 4
    turn = _turn(rng.integers(4) * np.pi / 2, rng.random() < 0.5).round()
    centre = similarity(1, *(rng.integers(-apron, lines + apron + 1 - READER_SIDE, 2) + half))
    to_places = centre @ turn @ similarity(1, -half, -half)
    is_wrong = rng.random() < 0.06
    misfit = _misfit(rng, 6 if is_wrong else rng.choice([0.3, 0.3, 0.9]))
    misfitted = centre @ turn @ misfit @ similarity(1, -half, -half)
    to_pixels = similarity(networks.CELL, *[(networks.CELL - 1) / 2] * 2)
    warp = to_pixels @ np.linalg.inv(scene.homography @ misfitted)
    image = _warp(_photo(rng, scene), warp, READER_SIDE * networks.CELL, cv2.BORDER_REPLICATE)

    points = np.indices((READER_SIDE, READER_SIDE))[::-1].transpose(1, 2, 0)
    exact = project(misfitted if is_wrong else to_places, points)
    places = exact.round().astype(int)
    inside: Any = ((places >= 0) & (places < lines)).all(-1)
    on_board = inside & scene.has_board & (abs(exact - places).max(-1) < 0.3)
    x, y = places.clip(0, lines - 1).transpose(2, 0, 1)
    remain = (
        _cut(rng, image, inside) if rng.random() < 0.2 and inside.any() else np.ones_like(on_board)
    )
    labels = np.where(on_board & remain, scene.labels[y, x], EITHER)
    offsets = project(np.linalg.inv(misfitted), places + scene.offsets[y, x]) - points
    outward = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)]) @ turn[:2, :2].T
    borders = [on_board & ((places + way < 0) | (places + way >= lines)).any(-1) for way in outward]
    clear = (labels != COVERED) & (labels != EITHER)
    colour = (
        networks.board_colour(image[::5, ::5]) * rng.lognormal(0, 0.15) * rng.lognormal(0, 0.04, 3)
    )
    return (
        networks.reader_input(image, colour),
        labels.astype(np.int64),
        offsets.transpose(2, 0, 1).astype(np.float32),
        np.where(labels == EMPTY, 1, 0.6 * clear).astype(np.float32),
        np.array([on_board, *borders], np.float32),
        (remain * np.where(labels == COVERED, 0.2, 1)).astype(np.float32),
    )
