"""A rendered table in front of a video camera, on which things can be made to happen."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import cv2
import numpy as np

from rules.cells import Cell
from training import covers, light, paint, pieces, surfaces
from training.paint import CELL, Array, Sprite
from training.scenes import APRON, camera, project, similarity
from vision.sighting import Frame
from vision.stones._classes import BLACK, WHITE

Point = tuple[int, int]  # column and row, from the top left
FRAME_RATE = 10


def _in_bytes(sprite: Sprite) -> Sprite:
    return Sprite(paint.to_bytes(sprite.colour), sprite.alpha)


class _Stone(NamedTuple):
    colour: int
    sprite: Sprite
    spot: Array


class Table:
    """Change its stones, hands, lamps or aim, then ask for the next `frame`.

    Angles are in degrees. `barrel` is the share by which a wide lens pulls the corners in.
    """

    def __init__(
        self,
        seed: int,
        lines: int = 15,
        tilt: float = 25,
        size: tuple[int, int] = (640, 480),
        barrel: float = 0,
    ) -> None:
        self.lines, self.size = lines, size
        self._stones: dict[Point, _Stone] = {}
        self.exposure, self.flicker = 1.0, 0.0
        self._rng = rng = np.random.default_rng(seed)
        self._side = (lines - 1 + 2 * APRON) * CELL
        lean = np.array([0, np.tan(np.radians(tilt))])
        surface = surfaces.board_on_table(rng, self._side, APRON * CELL, lines, lean)
        self._set = pieces.stone_set(rng, lean, surface.colour)
        if rng.random() < 0.3:
            sheen = 0.35 * light.glare(rng, self._side) * surface.gloss
            self._bare = paint.to_bytes(light.with_glare(rng, surface.canvas, sheen))
        else:
            self._bare = paint.to_bytes(surface.canvas)
        self._played = self._bare.copy()
        self._above: dict[int, list[tuple[Sprite, Array]]] = {}
        self._shadow: Array | None = None
        self._noise = rng.normal(0, rng.uniform(1, 4), (size[1] + 64, size[0], 3)).astype(np.int8)
        self._barrel, self._frames = barrel, 0
        self._view = self._framing(tilt)
        self._pose = np.eye(3)
        self._sharp: Array | None = None
        self.switch_lamps()
        self._aim()

    def things(self) -> frozenset[tuple[str, str]]:
        """The stones, as a sighting should name them."""
        return frozenset(
            ("black" if stone.colour == BLACK else "white", self.name(point))
            for point, stone in self._stones.items()
        )

    def name(self, point: Point) -> str:
        return str(Cell(point[0], self.lines - 1 - point[1]))

    def pixels(self, places: Any) -> Array:
        """Where places are in the picture, but for the lens's distortion."""
        return project(self._view @ self._pose, np.array(places) - (self.lines - 1) / 2)

    def scatter(self, count: int) -> None:
        for turn, index in enumerate(self._rng.permutation(self.lines**2)[:count].tolist()):
            self.put(divmod(index, self.lines), (BLACK, WHITE)[turn % 2])

    def _spot(self, place: Any) -> Array:
        spot: Array = (np.array(place, float) + APRON) * CELL
        return spot

    def put(self, point: Point, colour: int) -> None:
        offset = self._rng.normal(0, 0.07, 2).clip(-0.2, 0.2)
        sprite = _in_bytes(self._set.any(self._rng, colour))
        self._stones[point] = _Stone(colour, sprite, self._spot(point + offset))
        near = [other for at, other in self._stones.items() if math.dist(at, point) < 2]
        self._paint([self._stones[point]], near)

    def remove(self, *points: Point) -> None:
        for point in points:
            del self._stones[point]
        self._played = self._bare.copy()
        self._paint(self._stones.values(), self._stones.values())

    def reach(self, player: int, place: Any, holding: int | None = None) -> None:
        """Put a player's fingertip over a place, perhaps with a stone."""
        hand, shadow, way = self._arms[player]
        spot = self._spot(place)
        stone = [(_in_bytes(self._set.sprites[holding][0]), spot)] if holding else []
        self._above[player] = [(shadow, spot + 12), *stone, (hand, spot + way * 0.36 * CELL)]
        self._sharp = None

    def way_out(self, player: int) -> Array:
        return self._arms[player][2]

    def withdraw(self, player: int) -> None:
        self._above.pop(player, None)
        self._sharp = None

    def switch_lamps(self) -> None:
        lamps = light.lighting(self._rng, self._side) * np.exp(self._rng.normal(0, 0.1, 3))
        self._lamps = paint.to_bytes(
            cv2.resize(lamps / np.quantile(lamps[::8, ::8], 0.93) * 0.5, self.size)
        )
        self._sharp = None

    def cast_shadow(self, present: bool) -> None:
        self._shadow, self._sharp = None, None
        if present:
            shade = 1 - self._rng.uniform(0.2, 0.55) * light.shadow_mask(self._rng, self._side)
            self._shadow = paint.to_bytes(cv2.resize(paint.tinted(shade, np.ones(3)), self.size))

    def move_board(self, shift: Any = (0, 0), turn: float = 0) -> None:
        """Set where the board lies, in cells and degrees from where it began."""
        self._pose = similarity(1, *shift) @ camera(0, np.pi / 2, 1, np.radians(turn))
        self._aim()

    def move_camera(self, shift: Any, roll: float = 0) -> None:
        """Jolt the picture by this many pixels and degrees."""
        jolt = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), roll, 1)
        self._view = similarity(1, *shift) @ np.vstack([jolt, (0, 0, 1)]) @ self._view
        self._aim()

    def frame(self) -> Frame:
        if self._sharp is None:
            self._sharp = self._compose()
        width, height = self.size
        bands = np.sin(np.arange(height) * 25 / height + self._rng.uniform(0, 2 * np.pi))
        gains = np.round(128 * self.exposure * (1 + self.flicker * bands)).clip(0, 255)
        gains = np.repeat(gains.astype(np.uint8), width * 3).reshape(height, width, 3)
        noise = self._noise[self._rng.integers(64) :][:height]
        image: Any = cv2.add(
            cv2.multiply(self._sharp, gains, scale=1 / 128), noise, dtype=cv2.CV_8U
        )
        self._frames += 1
        return Frame(image, self._frames / FRAME_RATE)

    @cached_property
    def _arms(self) -> list[tuple[Sprite, Sprite, Array]]:
        """From the near side, the far side and the left."""
        return [self._arm(angle) for angle in (np.pi / 2, -np.pi / 2, np.pi)]

    def _arm(self, angle: float) -> tuple[Sprite, Sprite, Array]:
        angle += self._rng.normal(0, 0.4)
        hand = covers.hand(self._rng, self._side // 4 * 4, angle)
        return _in_bytes(hand), _in_bytes(covers.shadow_of(self._rng, hand)), paint.heading(angle)

    def _paint(self, shadows: Iterable[_Stone], stones: Iterable[_Stone]) -> None:
        for stone in shadows:
            _in_bytes(self._set.shadow).paste(self._played, stone.spot)
        for stone in stones:
            stone.sprite.paste(self._played, stone.spot)
        self._sharp = None

    def _framing(self, tilt: float) -> Array:
        """From cells about the board's middle to pixels, with room for it to be nudged."""
        view = camera(np.radians(tilt), np.pi / 2, 1.8 * self.lines, self._rng.normal(0, 0.04))
        outline = project(
            view, np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (self.lines / 2 + 2)
        )
        scale = (np.array(self.size) / np.ptp(outline, axis=0)).min()
        middle = (outline.min(0) + outline.max(0)) / 2
        framing: Array = similarity(scale, *(np.array(self.size) / 2 - middle * scale)) @ view
        return framing

    def _aim(self) -> None:
        width, height = self.size
        pixels = np.dstack(np.meshgrid(np.arange(0, width, 4) + 1.5, np.arange(0, height, 4) + 1.5))
        out = pixels - (width / 2, height / 2)
        spread = (out**2).sum(-1, keepdims=True) / (width**2 + height**2) * 4
        straight = pixels + out * self._barrel * spread
        middle = self._side / 2
        to_canvas = similarity(CELL, middle, middle) @ np.linalg.inv(self._view @ self._pose)
        self._map = cv2.resize(project(to_canvas, straight).astype(np.float32), self.size)
        self._sharp = None

    def _compose(self) -> Array:
        canvas = self._played.copy()
        for things in self._above.values():
            for sprite, spot in things:
                sprite.paste(canvas, spot)
        no_second_map: Any = None
        soft = cv2.GaussianBlur(canvas, (3, 3), 0)
        picture = cv2.remap(
            soft, self._map, no_second_map, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        if self._shadow is not None:
            picture = cv2.multiply(picture, self._shadow, scale=1 / 255)
        return cv2.multiply(picture, self._lamps, scale=1 / 128)
