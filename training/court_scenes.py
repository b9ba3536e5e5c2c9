"""Paints small flat views of a court with counters, balls and hands on it, and labels them.

It shares no code with the benchmark's renderer, which therefore tests it fairly.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from rules.basketball.court import BALL, PLAYERS
from training.court_floors import (
    CELL,
    FINE,
    SIDE,
    any_colour,
    blotches,
    homemade_floor,
    printed_floor,
)
from vision.court._network import BALLS, COUNTERS, FOREIGN, SCALE, SHIFT_UNIT, STRIDE
from vision.kit import BACK, draw_piece, rasterise

UNKNOWN = -1.0  # a presence that is not taught either way
_PIXELS = np.arange(SIDE, dtype=np.float32)
_OUTPUTS = (np.arange(SIDE // 2 // STRIDE) * 2 * STRIDE + 0.5).astype(np.float32)


@dataclass
class Body:
    """An upright cylinder. Lengths are in the painting's pixels."""

    foot: np.ndarray
    radius: float
    bottom: float
    top: float
    side: np.ndarray
    face: str | np.ndarray  # a printed face's name, or a colour
    dome: float = 0.0

    @property
    def is_ball(self):
        return self.bottom > 0 or self.face is BALL


def paint_scene(seed):
    """A picture, how things lean in it, and the maps that the network should give for it."""
    rng = np.random.default_rng([7, seed])
    is_kit = rng.random() < 0.62
    floor, origin = printed_floor(rng) if is_kit else homemade_floor(rng)
    painting = _Painting(rng, floor, is_kit)
    bodies = _arrange(rng, origin % CELL, is_kit)
    painting.cast_shadows(bodies)
    for index, body in sorted(enumerate(bodies), key=lambda item: painting.order(item[1], bodies)):
        painting.add_body(index, body)
    if rng.random() < 0.3:
        painting.add_hand()
    return painting.photograph(), painting.lean, painting.labels(bodies)


def _arrange(rng, origin, is_kit):
    height = FINE * (rng.uniform(0.2, 4) if rng.random() < 0.45 else rng.uniform(4, 20))
    radius = FINE * (11 + (height > 8) * rng.choice([0, 0, 0, 1.5, 3]))
    radius = radius if is_kit else FINE * rng.uniform(7, 12.5)
    palette = [any_colour(rng) for _ in range(3)]
    dome = rng.choice([0, 0, 0.3, 1]) * (not is_kit)
    bodies, middle, spread = [], rng.uniform(0, 5, 2), rng.choice([1.0, 1.5, 4])
    for _ in range(rng.choice([0, 3, 8, 14, 22, 30])):
        cell = np.round(middle + spread * rng.standard_normal(2)) % 6
        foot = origin + CELL * (cell - 1) + FINE * rng.uniform(-8, 8, 2)
        colour = palette[rng.integers(3)]
        own_height = height if rng.random() < 0.9 else FINE * rng.uniform(0.2, 20)
        body = Body(foot, radius, 0, own_height, colour, colour, dome)
        if is_kit and rng.random() < 0.3:
            body = _ball(rng, foot, 0, height, colour)
        elif is_kit:
            body.face = [*PLAYERS, BACK, BACK, np.float32([245] * 3)][rng.integers(13)]
        elif rng.random() < 0.2:
            body.radius = FINE * rng.uniform(5.5, 12)
        if all(np.hypot(*(foot - b.foot)) > body.radius + b.radius - 3 for b in bodies):
            bodies.append(body)
            if not body.is_ball and body.radius > 8 * FINE and rng.random() < 0.2:
                bodies.append(_rider(rng, body, is_kit))
    return bodies


def _ball(rng, foot, bottom, usual_height, side):
    height = rng.choice([usual_height, FINE * rng.uniform(0.2, 3), FINE * rng.uniform(0.2, 15)])
    radius = FINE * (7.5 + (height > 8) * rng.choice([0, 0, 0, 0, 1.5]))
    return Body(foot, radius, bottom, bottom + height, side, BALL)


def _rider(rng, carrier, is_kit):
    foot, colour = carrier.foot + FINE * rng.normal(0, 2.2, 2), any_colour(rng)
    if is_kit:
        return _ball(rng, foot, carrier.top, carrier.top, colour)
    radius, top = carrier.radius * rng.uniform(0.5, 0.8), carrier.top + FINE * rng.uniform(1, 8)
    return Body(foot, radius, carrier.top, top, colour, colour, carrier.dome)


@cache
def _face(name):
    drawing = draw_piece(name)
    return rasterise(drawing, 1.5 * FINE).astype(np.float32), drawing.width / 2 * FINE


def _capsule(start, end, radius, softness=1.0):
    """A window on the painting, the coverage in it, and each pixel's offset from the axis."""
    low = np.clip(np.minimum(start, end) - radius - softness - 1, 0, SIDE).astype(int)
    high = np.clip(np.maximum(start, end) + radius + softness + 2, 0, SIDE).astype(int)
    window = np.s_[low[1] : high[1], low[0] : high[0]]
    x, y = _PIXELS[window[1]] - float(start[0]), _PIXELS[window[0], None] - float(start[1])
    dx, dy = (end - start).tolist()
    share = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6)).clip(0, 1)
    x, y = x - share * dx, y - share * dy
    return window, ((float(radius) - np.hypot(x, y)) / softness + 0.5).clip(0, 1), x, y


class _Painting:
    def __init__(self, rng, floor, is_kit):
        self.rng = rng
        self.ink = rng.uniform(0.35, 0.8) if is_kit and rng.random() < 0.35 else 1.0
        self.is_grey = is_kit and rng.random() < 0.35
        self.picture = self._printed(floor)
        self.lean = self._bearing(1.35 * rng.random() ** 0.8)
        self.owner = np.full((SIDE, SIDE), -1)
        self.foreign = np.zeros((SIDE, SIDE), np.float32)
        self.shade = np.ones((SIDE, SIDE), np.float32)

    def _bearing(self, length):
        angle = self.rng.uniform(0, 2 * np.pi)
        return length * np.array([np.cos(angle), np.sin(angle)])

    def _printed(self, colours):
        colours = colours.astype(np.float32)
        if self.is_grey:
            colours = cv2.cvtColor(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return 250 - (0.88 * self.ink) * (255 - colours)

    def order(self, body, bodies):
        """Far before near, and a rider straight after what it lies on."""
        index = next(index for index, other in enumerate(bodies) if other is body)
        return -float(bodies[index - (body.bottom > 0)].foot @ self.lean), body.bottom

    def cast_shadows(self, bodies):
        rng = self.rng
        for _ in range(rng.integers(0, 4)):
            fall, softness = self._bearing(rng.uniform(0, 1.5)), rng.choice([1, 1, 4, 12])
            shadow = np.zeros((SIDE, SIDE), np.float32)
            for body in bodies:
                ends = body.foot + fall * body.bottom, body.foot + fall * body.top
                window, cover, _, _ = _capsule(*ends, body.radius, softness)
                shadow[window] = np.maximum(shadow[window], cover)
            self.picture *= 1 - rng.uniform(0.05, 0.42) * shadow[..., None]
        closeness = rng.uniform(0, 0.3)
        for body in bodies:
            window, cover, _, _ = _capsule(body.foot, body.foot, body.radius, 1 + body.top)
            self.picture[window] *= 1 - 2 * closeness * cover[..., None]

    def add_body(self, index, body):
        rng, centre = self.rng, body.foot + self.lean * body.top
        if body.bottom > 0:
            rest = body.foot + self.lean * body.bottom
            fall = self._bearing(rng.uniform(0, 1)) * min(body.top - body.bottom, 10)
            window, cover, _, _ = _capsule(rest, rest + fall, body.radius, 3)
            self.picture[window] *= 1 - rng.uniform(0, 0.35) * cover[..., None]
        window, cover, x, y = _capsule(body.foot + self.lean * body.bottom, centre, body.radius)
        tint = self._bearing(0.2 / body.radius)
        wall = (rng.uniform(0.5, 0.95) + x * tint[0] + y * tint[1])[..., None] * body.side
        self._lay(window, cover, wall, -1)
        window, cover, x, y = _capsule(centre, centre, body.radius)
        plain = body.side if isinstance(body.face, str) else body.face
        self._lay(window, cover, self._top(plain, x / body.radius, y / body.radius, body), index)
        if isinstance(body.face, str):
            self._add_face(index, body.face, centre)

    def _top(self, colour, x, y, body):
        """Flat, ridged or domed."""
        glint, reach = self._bearing(self.rng.uniform(0.1, 0.6)), x * x + y * y
        shine = np.exp(-((x - glint[0]) ** 2 + (y - glint[1]) ** 2) / self.rng.uniform(0.02, 0.2))
        shade = 1 - body.dome * (0.3 * reach - 0.3 * (x * glint[0] + y * glint[1]))
        shade += (body.dome == 0.3) * 0.06 * np.cos(self.rng.uniform(6, 14) * reach)
        return shade[..., None] * colour + (body.dome * self.rng.uniform(0, 130) * shine)[..., None]

    def _add_face(self, index, name, centre):
        art, radius = _face(name)
        radius *= self.rng.uniform(0.96, 1.07)
        window, cover, x, y = _capsule(centre, centre, radius)
        if cover.size:
            cos, sin = self._bearing(len(art) / 2 / radius).tolist()
            middle = (len(art) - 1) / 2
            sources = middle + cos * x + sin * y, middle + cos * y - sin * x
            face = cv2.remap(art, *sources, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            self._lay(window, cover, self._printed(face) * self.rng.uniform(0.88, 1.04), index)

    def _lay(self, window, cover, colours, owner):
        self.picture[window] += cover[..., None] * (colours - self.picture[window])
        self.owner[window][cover > 0.5] = owner

    def add_hand(self):
        """A palm with fingers, or a sleeve, or a sheet of something."""
        rng = self.rng
        palm, pointing = rng.uniform(-40, SIDE + 40, 2), self._bearing(1)
        limbs = [(palm, palm - pointing * 300, rng.uniform(40, 85))]
        for finger in range(rng.integers(0, 6)):
            root = palm + (finger - 2) * 30 * pointing[::-1] * (1, -1)
            tip = root + (pointing + self._bearing(0.3)) * rng.uniform(70, 190)
            limbs.append((root, tip, rng.uniform(13, 21)))
        skin = np.float32([rng.uniform(0.5, 0.8), rng.uniform(0.72, 0.85), 1]) * rng.uniform(
            90, 250
        )
        colours = skin * (1 + 0.04 * blotches(rng, 12))
        if len(limbs) < 3 and rng.random() < 0.8:
            pattern = blotches(rng, rng.integers(2, 40), rng.integers(2, 40))
            mix = (pattern * rng.choice([0.05, 0.3, 5])).clip(0, 1)
            colours = any_colour(rng) * (1 - mix) + any_colour(rng) * mix
        fall, softness, roundness = (
            self._bearing(rng.uniform(5, 70)),
            rng.uniform(1, 30),
            rng.random(),
        )
        for start, end, radius in limbs:
            window, cover, _, _ = _capsule(start + fall, end + fall, radius, softness)
            self.shade[window] = np.minimum(self.shade[window], 1 - 0.3 * cover)
        self.picture *= self.shade[..., None]
        for start, end, radius in reversed(limbs):
            window, cover, x, y = _capsule(start, end, radius, 2)
            shade = 1 - 0.4 * roundness * (x * x + y * y).clip(0, radius**2) / radius**2
            self._lay(window, cover, colours[window] * shade[..., None], -1)
            self.foreign[window] = np.maximum(self.foreign[window], cover)

    def photograph(self):
        rng = self.rng
        picture = self.picture * np.exp(rng.uniform(0, 0.1) * blotches(rng, 3))
        if rng.random() < 0.4:  # the shadow of a head or an arm
            ends = rng.uniform(-150, SIDE + 150, (2, 2))
            window, cover, _, _ = _capsule(*ends, rng.uniform(15, 150), rng.choice([1, 1, 6, 30]))
            depth = rng.uniform(0.15, 0.55) + rng.normal(0, 0.04, 3)
            picture[window] *= (1 - cover[..., None] * depth).astype(np.float32)
        if rng.random() < 0.2:  # glare
            picture += (255 - picture) * (rng.uniform(0, 0.3) * blotches(rng, 3)).clip(0, 0.6)
        picture *= (rng.uniform(0.35, 1.25) * rng.uniform(0.85, 1.15, 3)).astype(np.float32)
        # The camera's own pixels may be coarser than the flat view's, more so one way.
        size = (SIDE / FINE * rng.uniform(0.75, 1.9) * rng.uniform(0.8, 1.1, 2)).astype(int)
        picture = cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA)
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.0))
        if rng.random() < 0.2:
            picture += rng.uniform(0.3, 1.2) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.5))
        noise = rng.standard_normal((*picture.shape[:2], rng.choice([1, 3])), np.float32)
        picture = (picture + 9 * rng.random() ** 2 * noise).clip(0, 255).astype(np.uint8)
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))]
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR)
        picture = cv2.resize(picture, (SIDE, SIDE))
        return cv2.resize(picture, (SIDE // 2, SIDE // 2), interpolation=cv2.INTER_AREA)

    def labels(self, bodies):
        """The network's channels; a shift's spread is learnt, so that channel stays empty."""
        maps = np.zeros((FOREIGN + 1, len(_OUTPUTS), len(_OUTPUTS)), np.float32)
        maps[FOREIGN] = self.foreign[:: 2 * STRIDE, :: 2 * STRIDE]
        areas = np.bincount(self.owner.ravel() + 1, minlength=len(bodies) + 1)[1:]
        for body, area in zip(bodies, areas, strict=True):
            centre = body.foot + self.lean * body.top
            x, y = np.meshgrid(centre[0] - _OUTPUTS, centre[1] - _OUTPUTS)
            gap = np.hypot(x, y) / FINE
            shown = area / (np.pi * body.radius**2)
            head = maps[BALLS:] if body.is_ball else maps[COUNTERS:]
            head[0][gap < 5.5] = UNKNOWN
            if shown > (0.3 if body.is_ball else 0.22):
                head[0][gap < 3.3] = 1
                head[1:3, gap < 5.5] = np.array([x, y])[:, gap < 5.5] / FINE * SCALE / STRIDE
                head[3][gap < 5.5] = np.hypot(*self.lean) * body.top / FINE / SHIFT_UNIT
        return maps
