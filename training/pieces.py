"""Sets of stones: lens-shaped, domed or flat; glass, slate or plastic."""

from dataclasses import dataclass

import numpy as np

from training import paint
from training.paint import CELL, Array, Rng, Sprite, hsv
from vision.stones._classes import BLACK, WHITE

REACH = CELL  # half the side of a stone's sprite


@dataclass(frozen=True)
class StoneSet:
    sprites: dict[int, list[Sprite]]  # a few of each colour
    shadow: Sprite
    parallax: Array  # from where a stone stands to where its middle is seen, in pixels
    radius: float

    def any(self, rng: Rng, colour: int) -> Sprite:
        return self.sprites[colour][rng.integers(len(self.sprites[colour]))]


@dataclass(frozen=True)
class _Finish:
    colour: Array
    ambient: float
    shine: float
    sharpness: float
    sheen: float  # the room, mirrored over the whole stone


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


def _trace(radius: float, half: float, centre: float, lean: Array) -> tuple[Array, Array]:
    """The normals and outline of a spheroid, by rays from the plane towards the camera."""
    y, x = np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1].astype(np.float32)
    axes = np.array([radius, radius, half], np.float32)
    start = np.dstack([x, y, np.full_like(x, -centre)]) / axes
    ray = _unit(np.array([*lean, 1], np.float32) / axes)
    nearest = start - (start @ ray)[..., None] * ray
    miss = np.linalg.norm(nearest, axis=-1)
    hit = nearest + np.sqrt(np.maximum(1 - miss**2, 0))[..., None] * ray
    alpha = np.clip((1 - miss) * radius + 0.5, 0, 1)
    alpha *= np.clip((hit[..., 2] * half + centre) * 2 + 1.5, 0, 1)
    return hit / axes, alpha.astype(np.float32)


def _shade(normals: Array, finish: _Finish, lamps: Array, lean: Array, board: Array) -> Array:
    view = _unit(np.array([*lean, 1], np.float32))
    up = normals[..., 2]
    direct = np.maximum(normals @ lamps.T, 0).mean(-1) / lamps[:, 2].mean()
    light = finish.ambient * (0.55 + 0.45 * up) + (1 - finish.ambient) * direct
    glint = np.exp((normals @ _unit(lamps + view).T - 1) * finish.sharpness).max(-1)
    rim = (1 - np.clip(normals @ view, 0, 1)) ** 3
    # A wide glint is a dim one: a lamp gives only so much light.
    glint *= min(1, 0.2 / max(float(glint[16:-16, 16:-16].mean()) * finish.shine, 1e-6))
    mirrored = finish.shine * glint + finish.sheen * (0.6 + rim)
    colour = light[..., None] * finish.colour + mirrored[..., None]
    bounce = (1 - up)[..., None] * 0.25 * board * finish.colour
    shaded: Array = (colour + bounce).astype(np.float32)
    return shaded


def _finishes(rng: Rng, board: Array, ambient: float) -> dict[int, _Finish]:
    sharpness = float(np.exp(rng.uniform(np.log(6), np.log(400))))
    shine = rng.uniform(0.05, 1) * min(1.3, 0.2 + sharpness / 70)
    white = hsv(rng.choice([50, 90, 220]), rng.uniform(0, 0.16), rng.uniform(0.75, 1.05))
    if rng.random() < 0.25:  # glass lets the board show through, and may be darker than it
        white = (white + (board - white) * rng.uniform(0.1, 0.45)) * rng.uniform(0.68, 1)
    black = hsv(rng.uniform(120, 260), rng.uniform(0, 0.45), rng.uniform(0.02, 0.22))
    black *= min(1, float(board.max()) * 1.3)
    return {
        BLACK: _Finish(black, ambient, shine, sharpness, 0.16 * rng.random() ** 2),
        WHITE: _Finish(
            white, ambient + (1 - ambient) * 0.6 * rng.random(), shine * 0.5, sharpness, 0
        ),
    }


def _shadow(rng: Rng, radius: float, height: float, lamps: Array, ambient: float) -> Sprite:
    y, x = np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1].astype(np.float32)
    soft, depth = rng.uniform(1, 3 + 5 * ambient), (1 - ambient) / len(lamps)
    dark = rng.uniform(0, 0.35) * np.clip((radius + 3 - np.hypot(x, y)) / 5, 0, 1)
    for lamp in lamps:
        dx, dy = np.clip(-lamp[:2] / lamp[2] * height, -15, 15)
        dark += depth * np.clip((radius - np.hypot(x - dx, y - dy)) / soft + 0.5, 0, 1)
    return Sprite(np.zeros((*x.shape, 3), np.float32), dark.clip(0, 0.95).astype(np.float32))


def _lamps(rng: Rng, lean: Array) -> tuple[Array, float]:
    """The directions of the lamps, and the share of the light that comes from everywhere."""
    if rng.random() < 0.15:  # one low lamp in a dark room
        places, ambient = [paint.any_heading(rng) * rng.uniform(0.7, 2.4)], rng.uniform(0.04, 0.3)
    else:
        places = [paint.any_heading(rng) * rng.uniform(0.1, 1.8) for _ in range(rng.integers(1, 4))]
        ambient = rng.uniform(0.3, 0.95)
        if rng.random() < 0.25:
            places[0] = -lean  # straight into the glare
    return _unit(np.array([(*place, 1) for place in places], np.float32)), ambient


def stone_set(rng: Rng, lean: Array, board: Array) -> StoneSet:
    """`lean` is how far the line of sight moves sideways for each unit that it rises."""
    radius = CELL * (rng.uniform(0.43, 0.52) if rng.random() < 0.75 else rng.uniform(0.31, 0.45))
    half = radius * rng.uniform(0.25, 0.5)
    centre = half * rng.choice([1, 1, 0.35])
    flatness = rng.uniform(2, 6) if rng.random() < 0.2 else 0
    lamps, ambient = _lamps(rng, lean)
    sprites: dict[int, list[Sprite]] = {BLACK: [], WHITE: []}
    finishes = _finishes(rng, board, ambient)
    for _ in range(2):
        normals, alpha = _trace(radius * rng.uniform(0.96, 1.03), half, centre, lean)
        normals[..., :2] *= (
            np.linalg.norm(normals[..., :2] * radius, axis=-1)[..., None] ** flatness
        )
        normals, moved = _unit(normals), _unit(lamps + rng.normal(0, 0.08, lamps.shape))
        moved[:, 2] = moved[:, 2].clip(0.3)
        for colour, finish in finishes.items():
            shaded = _shade(normals, finish, moved, lean, board) * rng.uniform(0.94, 1.05)
            sprites[colour].append(Sprite(shaded, alpha))
    shadow = _shadow(rng, radius, centre + half / 2, lamps, ambient)
    return StoneSet(sprites, shadow, -lean * max(centre, half * 0.6), radius)
