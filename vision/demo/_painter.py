"""Paints a table, a board and the things on it."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import BALL
from vision.demo._camera import SIZE, Camera, Matrix
from vision.kit import court_format, draw_piece, rasterise
from vision.sighting import Image

STONES = ("black", "white")
_SPRITE = 44  # pixels across a thing's picture
_SHADOW_FALL = np.array([0.45, 0.5])  # per mm of height: the lamp is at the far left

Layer = NDArray[np.float32]  # blue, green, red and opacity, the colours already multiplied by it


@dataclass(frozen=True)
class Thing:
    name: str
    spot: tuple[float, float]
    turn: float  # radians
    bottom: float = 0.0

    @property
    def radius(self) -> float:
        if self.name in STONES:
            return 11.5
        return (court_format.BALL if self.name == BALL else court_format.PIECE) / 2

    @property
    def top(self) -> float:
        return self.bottom + (2.0 if self.name == BALL else 3.5)


class Painter:
    """`board` is a flat picture of a board `size` mm large, and `thickness` mm thick."""

    def __init__(self, board: Image, size: tuple[float, float], thickness: float) -> None:
        self.camera = Camera(*size)
        outline = np.array([(0, 0), (size[0], 0), size, (0, size[1])], dtype=float)
        picture = self._table(size, -thickness)
        shadow = self.camera.pixels(outline + _SHADOW_FALL * (thickness + 2), -thickness)
        picture *= 1 - 0.6 * cv2.GaussianBlur(_mask(shadow), (0, 0), 2 + thickness / 2)[..., None]
        slab = np.vstack([self.camera.pixels(outline, level) for level in (0, -thickness)])
        picture += _mask(slab)[..., None] * (0.6 * board[2, 2] - picture)
        face = board.astype(np.float32)
        if thickness > 1:
            face *= _grain(board.shape[1], board.shape[0], 0.025, seed=2)[..., None]
        opaque = np.dstack([face, np.ones(board.shape[:2], np.float32)])
        _paste(picture, opaque, self.camera.plane(0) @ _placing(opaque, size, (0, 0)))
        self._empty = picture
        across, down = np.meshgrid(np.linspace(-0.8, 1.2, SIZE[0]), np.linspace(-0.5, 0.7, SIZE[1]))
        self._light = (0.97 - 0.13 * (across**2 + down**2)).astype(np.float32)[..., None]

    def paint(self, things: list[Thing]) -> Image:
        picture = self._empty.copy()
        for is_stacked in (False, True):
            layer = [thing for thing in things if (thing.bottom > 0) == is_stacked]
            for thing in layer:
                spot = thing.spot + _SHADOW_FALL * (thing.top - thing.bottom)
                self._stamp(picture, _shadow(), spot, 1.25 * thing.radius, thing.bottom)
            for thing in sorted(layer, key=lambda thing: thing.spot[1]):
                self._paint_thing(picture, thing)
        return np.asarray(cv2.convertScaleAbs(picture * self._light), np.uint8)

    def _paint_thing(self, picture: Layer, thing: Thing) -> None:
        spot = np.array(thing.spot)
        if thing.name in STONES:
            self._stamp(picture, _stone(thing.name), spot, thing.radius, thing.top)
            return
        for level in np.linspace(thing.bottom, thing.top, 4)[:-1]:
            self._stamp(picture, _edge(thing.name), spot, thing.radius, level)
        self._stamp(picture, _face(thing.name), spot, thing.radius, thing.top, thing.turn)

    def _stamp(
        self, picture: Layer, layer: Layer, at: Matrix, radius: float, level: float, turn: float = 0
    ) -> None:
        cos, sin = math.cos(turn), math.sin(turn)
        pose = np.array([[cos, -sin, at[0]], [sin, cos, at[1]], [0, 0, 1]])
        placing = _placing(layer, (2 * radius, 2 * radius), (-radius, -radius))
        _paste(picture, layer, self.camera.plane(level) @ pose @ placing)

    def _table(self, size: tuple[float, float], level: float) -> Layer:
        wood = _grain(900, 1400, 0.07, seed=1).T[..., None] * np.array([62, 88, 124], np.float32)
        placing = _placing(wood, (4 * size[0], 2.4 * size[1]), (-1.5 * size[0], -0.8 * size[1]))
        table = cv2.warpPerspective(wood, self.camera.plane(level) @ placing, SIZE)
        return np.asarray(table, np.float32)


def _placing(layer: Layer, size: tuple[float, float], origin: tuple[float, float]) -> Matrix:
    """From a layer's pixels to mm."""
    x, y = size[0] / layer.shape[1], size[1] / layer.shape[0]
    return np.array([[x, 0, origin[0] + x / 2], [0, y, origin[1] + y / 2], [0, 0, 1]])


def _paste(picture: Layer, layer: Layer, homography: Matrix) -> None:
    height, width = layer.shape[:2]
    corners = np.array([[(-1, -1), (width, -1), (width, height), (-1, height)]], dtype=float)
    seen = cv2.perspectiveTransform(corners, homography)[0]
    left, top = np.clip(seen.min(axis=0), 0, SIZE).astype(int).tolist()
    right, bottom = np.clip(seen.max(axis=0) + 1, 0, SIZE).astype(int).tolist()
    if left < right and top < bottom:
        to_window = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ homography
        warped = cv2.warpPerspective(layer, to_window, (right - left, bottom - top))
        window = picture[top:bottom, left:right]
        window[:] = window * (1 - warped[..., 3:]) + warped[..., :3]


def _mask(pixels: Matrix) -> Layer:
    mask = np.zeros(SIZE[::-1], np.uint8)
    hull = cv2.convexHull(np.round(pixels * 16).astype(np.int32))
    cv2.fillConvexPoly(mask, hull, 255, cv2.LINE_AA, 4)
    return (mask / 255).astype(np.float32)


def _grain(width: int, height: int, strength: float, seed: int) -> Layer:
    """Brightness around 1, in streaks that run down the picture."""
    rng = np.random.default_rng(seed)
    grain = np.ones((height, width), np.float32)
    for streaks in (25, 90, 300):
        noise = rng.standard_normal((5, streaks), np.float32)
        grain += 0.5 * strength * cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    return grain


def _unit_square() -> tuple[Matrix, Matrix]:
    steps = (np.arange(_SPRITE) + 0.5) / _SPRITE * 2 - 1
    x, y = np.meshgrid(steps, steps)
    return x, y


def _round(colours: NDArray[np.generic]) -> Layer:
    opacity = np.clip((1 - np.hypot(*_unit_square())) * _SPRITE / 2 + 0.5, 0, 1)[..., None]
    return np.dstack([colours.astype(float) * opacity, opacity]).astype(np.float32)


@cache
def _shadow() -> Layer:
    layer = np.zeros((_SPRITE, _SPRITE, 4), np.float32)
    layer[..., 3] = 0.38 * np.clip((1 - np.hypot(*_unit_square())) / 0.35, 0, 1)
    return layer


@cache
def _face(name: str) -> Layer:
    drawing = draw_piece(name)
    return _round(rasterise(drawing, _SPRITE / drawing.width))


@cache
def _edge(name: str) -> Layer:
    return _round(np.full((_SPRITE, _SPRITE, 3), 0.6 * _face(name)[_SPRITE // 2, 1, :3]))


@cache
def _stone(colour: str) -> Layer:
    x, y = _unit_square()
    dome = np.sqrt(np.clip(1 - 0.8 * (x**2 + y**2), 0, 1))
    lit = np.clip(0.85 * dome - 0.3 * x - 0.33 * y, 0, 1)
    shine = np.exp(-((x + 0.3) ** 2 + (y + 0.35) ** 2) / 0.07)
    grey = 14 + 26 * lit + 70 * shine if colour == "black" else 170 + 76 * lit + 10 * shine
    return _round(np.dstack([grey] * 3))
