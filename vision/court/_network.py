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
from vision.court._changes import BLOCK, WHOLE, Box, Glance, Look
from vision.court._flat import FlatView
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

# For a second look.
_BLOCK_IN = BLOCK * 2 // 3
_BLOCK_OUT = _BLOCK_IN // STRIDE
_SWAY, _CONTEXT = 2, 3  # blocks over which a change alters the answers, and that they then need
_MOST_PARTS = 0.7  # of the view, beyond which the parts save too little

_LOCK = threading.Lock()  # a cv2 network keeps its input and output inside itself


@dataclass(frozen=True, eq=False)
class Disc:
    point: Points  # the centre of its top, in the flat view's mm
    chance: float
    shift: float  # mm from there back to its foot, going by the side that shows
    spread: float  # the likely error of `shift`


@dataclass(frozen=True, eq=False)
class Survey:
    counters: list[Disc]
    balls: list[Disc]  # the printed ball, or any counter that lies on another
    foreign: Levels  # the chance, here and there, that a hand or a sleeve is in the way
    lens: Lens
    answers: Levels  # the network's own
    seen: Look  # how each block looked when its answers were given
    boxes: list[Box]  # where the answers are new

    @property
    def is_partial(self) -> bool:
        return self.boxes != [WHOLE]

    def foreign_at(self, points: Points) -> Levels:
        xs, ys = np.round((points - FLAT_ORIGIN) * SCALE / STRIDE).astype(int).T
        height, width = self.foreign.shape
        return np.asarray(self.foreign[ys.clip(0, height - 1), xs.clip(0, width - 1)])


def prepared(picture: Image) -> Levels:
    """Log brightness less its local mean, in each colour: the light's strength and tint cancel."""
    levels = log_levels(picture)
    return np.asarray(levels - cv2.blur(levels, (49, 49)), np.float32).transpose(2, 0, 1)


def survey(view: FlatView, least: float) -> Survey:
    """Everything in a flat view whose chance is at least `least`, the likeliest first."""
    answers = _run(prepared(_going_in(view, WHOLE)), _lean(view.lens, WHOLE))
    return _gathered(answers, least, view.lens, Glance(view.rough).look, [WHOLE])


def survey_again(view: FlatView, least: float, since: Survey) -> Survey | None:
    """As `survey`, looking only at what has changed. None if the lens or most of the view has."""
    if since.lens is not view.lens:
        return None
    now = Glance(view.rough)
    boxes = now.changes(since.seen, _SWAY)
    if sum(box.widened(_CONTEXT).area for box in boxes) > _MOST_PARTS * WHOLE.area:
        return None
    answers = since.answers.copy()
    for box in boxes:
        answers[:, *box.span(_BLOCK_OUT)] = _answers_in(view, now, box)
    return _gathered(answers, least, view.lens, now.pasted_on(since.seen, boxes), boxes)


def _gathered(answers: Levels, least: float, lens: Lens, seen: Look, boxes: list[Box]) -> Survey:
    counters, balls = (_discs(answers[at : at + 5], least) for at in (COUNTERS, BALLS))
    return Survey(counters, balls, _chance(answers[FOREIGN]), lens, answers, seen, boxes)


def _answers_in(view: FlatView, now: Glance, box: Box) -> Levels:
    wide = box.widened(_CONTEXT)
    # As `prepared`, but the local mean reaches beyond the box, so it is the rough view's.
    levels = log_levels(_going_in(view, wide)) - now.light(wide, _BLOCK_IN)
    answers = _run(levels.transpose(2, 0, 1), _lean(view.lens, wide))
    return answers[:, *box.span(_BLOCK_OUT, within=wide)]


def _going_in(view: FlatView, box: Box) -> Image:
    flat = view.part(*box.span(BLOCK))
    size = flat.shape[1] * 2 // 3, flat.shape[0] * 2 // 3
    return np.asarray(cv2.resize(flat, size, interpolation=cv2.INTER_AREA), np.uint8)


def _lean(lens: Lens, box: Box) -> Levels:
    return lens.lean(_places()[box.span(_BLOCK_OUT)]).transpose(2, 0, 1).astype(np.float32)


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


def _discs(maps: Levels, least: float) -> list[Disc]:
    """Neighbouring outputs vote for one centre, each by its chance."""
    voters = np.flatnonzero(maps[PRESENCE] > math.log(least / (2 - least)))  # half that chance
    votes = maps.reshape(len(maps), -1)[:, voters].T
    chances = _chance(votes[:, PRESENCE])
    points = _places().reshape(-1, 2)[voters] + votes[:, OFFSET] * STRIDE / SCALE
    discs: list[Disc] = []
    is_left = np.ones(len(points), bool)
    voted = np.column_stack([np.ones(len(points)), points, votes[:, (SHIFT, SHIFT_SPREAD)]])
    shares = chances[:, None] * voted
    for best in np.argsort(-chances)[: np.count_nonzero(chances >= least)].tolist():
        if is_left[best] and len(discs) < 60:
            gaps = lengths(points - points[best])
            sums = (gaps < 2.5) @ shares
            x, y, shift, spread = (sums[1:] / sums[0]).tolist()
            chance = float(chances[best])
            discs.append(Disc(np.array([x, y]), chance, shift * SHIFT_UNIT, math.exp(spread)))
            is_left &= gaps > 9
    return discs


def _chance(logits: Levels) -> Levels:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


@cache
def _network() -> cv2.dnn.Net:
    weights = Path(__file__).with_name("discs.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
