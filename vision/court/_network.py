"""A small network that finds round things in the flat view, and what does not belong there.

It says where faces are, not whose. `training/court_train.py` makes its weights.
"""

import math
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.court._arrays import Levels, Points, lengths
from vision.court._lens import FLAT_ORIGIN, FLAT_SCALE, FLAT_SIZE, Lens
from vision.court._picture import log_levels
from vision.sighting import Image

SCALE = FLAT_SCALE * 2 / 3  # pixels per mm going in
STRIDE = 4  # pixels going in for each one coming out
SHIFT_UNIT = 8.0  # mm
_SIZE = FLAT_SIZE[0] * 2 // 3, FLAT_SIZE[1] * 2 // 3

# The channels coming out: five for counters, five for balls, and one for hands and the like.
COUNTERS, BALLS, FOREIGN = 0, 5, 10
PRESENCE, OFFSET, SHIFT, SHIFT_SPREAD = 0, slice(1, 3), 3, 4

# For a second look, in blocks of pixels going in.
_BLOCK = 2 * STRIDE
_SWAY, _CONTEXT = 2, 3  # blocks over which a change alters the answers, and that they then need
_CHANGED = 0.03  # mean change of log brightness in a block, beyond twice the usual

_LOCK = threading.Lock()  # a cv2 network keeps its input and output inside itself


@dataclass(frozen=True, eq=False)
class Disc:
    point: Points  # the centre of its top, in the flat view's mm
    chance: float
    shift: float  # mm from there back to its foot, going by the side that shows
    spread: float  # the likely error of `shift`


@dataclass(frozen=True)
class Survey:
    counters: list[Disc]
    balls: list[Disc]  # the printed ball, or any counter that lies on another
    foreign: Levels  # the chance, here and there, that a hand or a sleeve is in the way

    def foreign_at(self, points: Points) -> Levels:
        xs, ys = np.round((points - FLAT_ORIGIN) * SCALE / STRIDE).astype(int).T
        height, width = self.foreign.shape
        return np.asarray(self.foreign[ys.clip(0, height - 1), xs.clip(0, width - 1)])


def prepared(picture: Image) -> Levels:
    """Log brightness less its local mean, in each colour: the light's strength and tint cancel."""
    levels = log_levels(picture)
    return np.asarray(levels - cv2.blur(levels, (49, 49)), np.float32).transpose(2, 0, 1)


def survey(flat: Image, lens: Lens, least: float) -> Survey:
    """Everything in a flat view whose chance is at least `least`, the likeliest first."""
    return Surveyor(lens).survey(flat, least)


class Surveyor:
    """Surveys flat views through one lens. After the first, only where they have changed."""

    def __init__(self, lens: Lens) -> None:
        self.lens = lens
        self._lean = np.ascontiguousarray(lens.lean(_places()).transpose(2, 0, 1), np.float32)
        self._known: tuple[Levels, Levels] | None = None  # what was last seen, and the answers

    def survey(self, flat: Image, least: float) -> Survey:
        view = prepared(np.asarray(cv2.resize(flat, _SIZE, interpolation=cv2.INTER_AREA), np.uint8))
        seen = _shrunk(view.transpose(1, 2, 0), 2)
        if self._known is None:
            self._known = seen, _run(view, self._lean)
        else:
            self._update(view, seen, *self._known)
        maps = self._known[1]
        counters, balls = (_discs(maps[at : at + 5], _places(), least) for at in (COUNTERS, BALLS))
        return Survey(counters, balls, _chance(maps[FOREIGN]))

    def _update(self, view: Levels, seen: Levels, known: Levels, maps: Levels) -> None:
        change = _shrunk(np.abs(seen - known), _BLOCK // 2).max(axis=-1)
        is_changed = change > _CHANGED + 2 * min(float(np.median(change)), _CHANGED)
        swayed = cv2.dilate(is_changed.astype(np.uint8), np.ones((2 * _SWAY + 1,) * 2))
        boxes = cv2.connectedComponentsWithStats(swayed)[2][1:, :4]
        if (boxes[:, 2:] + 2 * _CONTEXT).prod(axis=1).sum() > swayed.size * 0.7:
            boxes = np.array([(0, 0, *swayed.shape[::-1])])
        for box in boxes:
            low, high = box[:2], box[:2] + box[2:]
            start, end = np.maximum(low - _CONTEXT, 0), high + _CONTEXT
            answers = _run(
                view[:, *_span(start, end, 1)], self._lean[:, *_span(start, end, STRIDE)]
            )
            maps[:, *_span(low, high, STRIDE)] = answers[
                :, *_span(low - start, high - start, STRIDE)
            ]
            known[_span(low, high, 2)] = seen[_span(low, high, 2)]


def _span(low: NDArray[Any], high: NDArray[Any], shrink: int) -> tuple[slice, slice]:
    """The rows and columns between two corners given in blocks, in a picture `shrink` smaller."""
    (left, top), (right, bottom) = (corner * (_BLOCK // shrink) for corner in (low, high))
    return slice(top, bottom), slice(left, right)


def _shrunk(levels: Levels, times: int) -> Levels:
    small = cv2.resize(levels, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32)


@cache
def _places() -> Points:
    """Of the outputs, in mm."""
    xs, ys = (np.arange(0, side, STRIDE) for side in _SIZE)
    return np.asarray(
        (np.dstack(np.meshgrid(xs, ys)) + 0.5) / SCALE - 0.5 / FLAT_SCALE + FLAT_ORIGIN
    )


def _run(view: Levels, lean: Levels) -> Levels:
    with _LOCK:
        network = _network()
        network.setInput(np.ascontiguousarray(view[None]), "view")
        network.setInput(np.ascontiguousarray(lean[None]), "lean")
        return np.array(network.forward()[0], np.float32)


def _discs(maps: Levels, places: Points, least: float) -> list[Disc]:
    """Neighbouring outputs vote for one centre, each by its chance."""
    chances = _chance(maps[PRESENCE])
    ys, xs = np.nonzero(chances > least / 2)
    votes, chances = maps[:, ys, xs].T, chances[ys, xs]
    points = places[ys, xs] + votes[:, OFFSET] * STRIDE / SCALE
    discs: list[Disc] = []
    is_left = np.ones(len(points), bool)
    for best in np.argsort(-chances)[: np.count_nonzero(chances >= least)]:
        if is_left[best] and len(discs) < 60:
            gaps = lengths(points - points[best])
            weights = chances * (gaps < 2.5)
            shift, spread = weights @ votes[:, (SHIFT, SHIFT_SPREAD)] / weights.sum()
            centre = weights @ points / weights.sum()
            discs.append(
                Disc(centre, float(chances[best]), float(shift) * SHIFT_UNIT, math.exp(spread))
            )
            is_left &= gaps > 9
    return discs


def _chance(logits: Levels) -> Levels:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


@cache
def _network() -> cv2.dnn.Net:
    weights = Path(__file__).with_name("discs.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
