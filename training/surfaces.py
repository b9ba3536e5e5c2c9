"""Tables, and the boards that lie on them."""

import string
from dataclasses import dataclass

import cv2
import numpy as np

from training import paint
from training.paint import CELL, Array, Rng, any_colour, hsv, noise, pixel, tinted


@dataclass(frozen=True)
class Surface:
    canvas: Array
    gloss: Array  # how much of a lamp's reflection each pixel shows
    colour: Array  # of the bare board


def grain(rng: Rng, size: int) -> Array:
    fine = noise(rng, size, rng.uniform(1.5, 6), rng.uniform(30, 300))
    rings = noise(rng, size, rng.uniform(15, 70), rng.uniform(150, 600))
    wood = rng.random() * fine + rng.random() * rings
    wood += rng.random() * np.sin(rings * np.float32(rng.uniform(3, 12)))
    return np.ascontiguousarray(wood.T) if rng.random() < 0.5 else wood


def cloth(rng: Rng, size: int) -> Array:
    """Plain, speckled, creased, striped or checked stuff."""
    shade = 1 + rng.uniform(0, 0.15) * noise(rng, size, rng.uniform(15, 90), rng.uniform(15, 90))
    shade += 0.3 * rng.random() ** 3 * noise(rng, size, rng.uniform(1.5, 7))
    stuff = tinted(shade, any_colour(rng))
    if rng.random() < 0.25:
        wave = np.sin(np.arange(size, dtype=np.float32) * rng.uniform(0.05, 0.6))
        bands = np.tile(np.clip((wave - rng.uniform(-0.3, 0.9)) * 6, 0, 1), (size, 1))
        bands = (bands + bands.T) / 2 if rng.random() < 0.4 else bands
        turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), 1.4)
        stuff = paint.mix(stuff, any_colour(rng), cv2.warpAffine(bands, turn, (size, size)))
    return stuff


def table(rng: Rng, size: int) -> Array:
    if rng.random() < 0.4:
        colour = hsv(rng.uniform(12, 42), rng.uniform(0.2, 0.8), rng.uniform(0.15, 0.9))
        shade = 1 + rng.uniform(0.02, 0.2) * grain(rng, size)
        if rng.random() < 0.3:  # planks or slats
            shade[:: int(rng.uniform(20, 110))] *= rng.uniform(0.1, 0.6)
        top = tinted(shade, colour)
    else:
        top = cloth(rng, size)
    picture = paint.to_bytes(top)
    for _ in range(rng.choice([0, 3, 10, 30])):
        _clutter(rng, picture)
    return paint.to_unit(picture)


def _clutter(rng: Rng, picture: Array) -> None:
    size = len(picture)
    colour = (any_colour(rng) * 255).tolist()
    spot = rng.uniform(0, size, 2)
    kind = rng.integers(5)
    if kind == 0:
        box = cv2.boxPoints((pixel(spot), pixel(rng.uniform(8, 250, 2)), rng.uniform(0, 180)))
        cv2.fillConvexPoly(picture, box.astype(np.int32), colour, cv2.LINE_AA)
    elif kind == 1:
        width = int(rng.choice([-1, 2, 6]))
        cv2.circle(picture, pixel(spot), int(rng.uniform(4, 80)), colour, width, cv2.LINE_AA)
    elif kind == 2:
        along = paint.heading(rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)])) * size
        width = int(rng.integers(1, 9))
        cv2.line(picture, pixel(spot - along), pixel(spot + along), colour, width, cv2.LINE_AA)
    elif kind == 3:
        cable = spot + np.cumsum(np.cumsum(rng.normal(0, 5, (16, 2)), 0), 0)
        width = int(rng.integers(1, 7))
        cv2.polylines(picture, [cable.astype(np.int32)], False, colour, width, cv2.LINE_AA)
    else:
        _write(rng, picture, spot, colour, 10, rng.uniform(0.4, 1.4))


def _write(
    rng: Rng, picture: Array, spot: Array, colour: list[float], letters: int, scale: float
) -> None:
    text = "".join(rng.choice(list(string.ascii_uppercase + string.digits * 2), letters))
    cv2.putText(picture, text, pixel(spot), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, 1, cv2.LINE_AA)


def _board_colour(rng: Rng) -> tuple[Array, float]:
    """The colour of a board, and the strength of its grain."""
    kind = rng.random()
    if kind < 0.62:
        colour = hsv(rng.uniform(22, 50), rng.uniform(0.15, 0.8), rng.uniform(0.5, 0.95))
        return colour, 0.11 * rng.random() ** 2
    if kind < 0.85:
        return hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.7, 0.97)), 0
    if kind < 0.92:
        return hsv(rng.uniform(8, 35), rng.uniform(0.4, 0.8), rng.uniform(0.3, 0.6)), 0.07
    return hsv(rng.uniform(0, 360), rng.uniform(0.2, 0.8), rng.uniform(0.35, 0.9)), 0


def _rule(size: int, middle: float, width: float) -> Array:
    """How much of each pixel across a line is inked."""
    return np.clip(width / 2 + 0.5 - abs(np.arange(size) - middle), 0, min(width, 1))


def _ruling(rng: Rng, size: int, first: int, lines: int) -> Array:
    """The grid: lines that differ a little in weight, and often a bolder or doubled border."""
    width = rng.uniform(0.6, 1.7) if rng.random() < 0.75 else rng.uniform(1.5, 3.2)
    border = width * rng.choice([1, 1, 1.6, 2.5])
    last = first + (lines - 1) * CELL
    span = _rule(size, (first + last) / 2, last - first + border).astype(np.float32)
    uneven = rng.uniform(0, 0.25)
    rules = np.zeros((2, size), np.float32)
    for axis in (0, 1):
        for index in range(lines):
            weight = (border if index in (0, lines - 1) else width) * rng.lognormal(0, uneven)
            rules[axis] += _rule(size, first + index * CELL + rng.normal(0, uneven * 2), weight)
    ink: Array = np.maximum(np.outer(span, rules[0]), np.outer(rules[1], span))
    if rng.random() < 0.2:
        gap = int(rng.uniform(0.12, 0.6 if rng.random() < 0.8 else 1.1) * CELL)
        cv2.rectangle(ink, (first - gap,) * 2, (last + gap,) * 2, 1, int(rng.integers(1, 5)))
    return ink


def _markings(rng: Rng, size: int, first: int, lines: int) -> Array:
    """Star points, coordinates, a maker's name, and specks of dirt."""
    marks = np.zeros((size, size), np.uint8)
    radius = round(rng.uniform(1.5, 4.5 if rng.random() < 0.7 else 6.5) * 4)
    for star in rng.integers(1, lines - 1, (rng.choice([0, 5, 9]), 2)):
        cv2.circle(marks, pixel((first + star * CELL) * 4), radius, 255, -1, cv2.LINE_AA, 2)
    if rng.random() < 0.35:
        gap, scale = rng.uniform(0.45, 1.1), rng.uniform(0.3, 0.6)
        for axis, side in rng.permutation([(0, 0), (0, 1), (1, 0), (1, 1)])[: rng.choice([2, 4])]:
            for index in range(lines):
                place = np.roll([index, lines - 1 + gap if side else -gap], axis)
                spot = first + place * CELL + np.array([-12, 10]) * scale
                _write(rng, marks, spot, [255], int(rng.integers(1, 3)), scale)
    if rng.random() < 0.2:
        spot = np.array([rng.uniform(0, size), first - rng.uniform(0.3, 1) * CELL])
        _write(rng, marks, spot, [255], 8, 0.5)
    for _ in range(rng.choice([0, 0, 4, 20])):
        spot = rng.uniform(0, size, 2)
        tone, width = rng.uniform(30, 180), int(rng.integers(1, 4))
        cv2.line(marks, pixel(spot), pixel(spot + rng.normal(0, 4, 2)), tone, width, cv2.LINE_AA)
    return paint.to_unit(marks)


def _face(rng: Rng, size: int, first: int, lines: int) -> Surface:
    colour, strength = _board_colour(rng)
    shade = 1 + rng.uniform(0, 0.025) * noise(rng, size, 40)
    if strength:
        shade += strength * grain(rng, size)
    if rng.random() < 0.25:  # the hinge of a folding board, or a crease
        seam = first + (lines // 2 + rng.choice([0, 0, 0.5, rng.random()])) * CELL
        dark = _rule(size, seam, rng.uniform(1, 4)) * rng.uniform(-0.2, 0.8)
        shade *= 1 - dark - (np.arange(size) > seam) * rng.normal(0, 0.05)
    ink = np.maximum(_ruling(rng, size, first, lines), _markings(rng, size, first, lines))
    wear = 1 + 0.3 * rng.random() ** 2 * noise(rng, size, rng.uniform(8, 80))
    ink = np.clip(ink * wear * min(1, rng.uniform(0.35, 1.4)), 0, 1)
    ink_colour = hsv(rng.uniform(0, 360), rng.random() ** 2, rng.uniform(0, 0.3) * colour.max())
    if colour.max() < 0.6 and rng.random() < 0.2:
        ink_colour = hsv(50, rng.uniform(0, 0.5), 0.95)
    sparkle = noise(rng, size, rng.uniform(2, 4), rng.uniform(2, 14))
    gloss = 1 + ink * rng.uniform(-0.95, 0.6) + 0.3 * rng.random() ** 2 * sparkle
    return Surface(paint.mix(tinted(shade, colour), ink_colour, ink), gloss, colour)


def board_on_table(rng: Rng, size: int, first: int, lines: int, lean: Array) -> Surface:
    """A board whose first intersection is at (first, first). `lean` points to the camera."""
    canvas, face = table(rng, size), _face(rng, size, first, lines)
    margin = rng.uniform(0.3, 1.2) if rng.random() < 0.75 else rng.uniform(1, 3.4)
    margins = np.maximum(margin + rng.normal(0, rng.choice([0.03, 0.03, 0.4]), 4), 0.2) * CELL
    left, top = (first - margins[:2]).clip(0).astype(int)
    right, bottom = (first + (lines - 1) * CELL + margins[2:]).astype(int)
    outline = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    if rng.random() < 0.7:
        foot = outline + lean * CELL * rng.uniform(0.1, 1.5)
        shadow = np.zeros((size, size), np.float32)
        cv2.fillConvexPoly(shadow, (foot + rng.normal(0, 8, 2)).astype(np.int32), 1)
        canvas *= (1 - rng.uniform(0, 0.7) * paint.blur(shadow, rng.uniform(4, 9)))[..., None]
        sides = cv2.convexHull(np.vstack([outline, foot]).astype(np.int32))
        cv2.fillConvexPoly(canvas, sides, (face.colour * rng.uniform(0.25, 1)).tolist())
    if rng.random() < 0.15:  # a frame, or tape
        width = int(rng.uniform(4, 30))
        cv2.polylines(canvas, [outline.astype(np.int32)], True, any_colour(rng).tolist(), width)
    inside = np.s_[top:bottom, left:right]
    gloss = np.full((size, size), rng.random(), np.float32)
    canvas[inside], gloss[inside] = face.canvas[inside], face.gloss[inside]
    if rng.random() < 0.12:
        for corner in outline:
            _fiducial(
                rng, canvas, corner + np.sign(corner - size / 2) * rng.uniform(0.2, 0.8) * CELL
            )
    return Surface(canvas, gloss, face.colour)


def _fiducial(rng: Rng, canvas: Array, spot: Array) -> None:
    bits = np.pad(np.pad(rng.integers(0, 2, (4, 4)), 1), 1, constant_values=1)
    shade = np.kron(bits, np.ones((4, 4))).astype(np.float32) * 0.8 + 0.1
    paint.Sprite(tinted(shade, np.ones(3)), np.ones_like(shade)).paste(canvas, spot)
