"""A small network that finds round things in the flat view, and what does not belong there.

It says where faces are, not whose. `training/court_train.py` makes its weights.
"""

import math
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.court._arrays import Levels, Points, lengths
from vision.court._lens import FLAT_ORIGIN, FLAT_SCALE, Lens
from vision.court._picture import log_levels
from vision.sighting import Image

SCALE = FLAT_SCALE * 2 / 3  # pixels per mm going in
STRIDE = 4  # pixels going in for each one coming out
SHIFT_UNIT = 8.0  # mm

# The channels coming out: five for counters, five for balls, and one for hands and the like.
COUNTERS, BALLS, FOREIGN = 0, 5, 10
PRESENCE, OFFSET, SHIFT, SHIFT_SPREAD = 0, slice(1, 3), 3, 4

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
    shrink = SCALE / FLAT_SCALE
    small = cv2.resize(flat, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    xs, ys = (np.arange(0, side, STRIDE) for side in small.shape[1::-1])
    places = (np.dstack(np.meshgrid(xs, ys)) + 0.5) / SCALE - 0.5 / FLAT_SCALE + FLAT_ORIGIN
    with _LOCK:
        network = _network()
        network.setInput(np.ascontiguousarray(prepared(np.asarray(small, np.uint8))[None]), "view")
        network.setInput(
            np.ascontiguousarray(lens.lean(places).transpose(2, 0, 1)[None], "f"), "lean"
        )
        maps = np.array(network.forward()[0], np.float32)
    counters, balls = (_discs(maps[at : at + 5], places, least) for at in (COUNTERS, BALLS))
    return Survey(counters, balls, _chance(maps[FOREIGN]))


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
