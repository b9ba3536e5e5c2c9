"""The two networks, and what they are fed. `training/` makes their weights.

The *finder* marks every point of a grid in a photo, bare or under a stone. The *reader* looks at
the board squared up, `CELL` pixels to a cell, and answers for each point.
"""

import threading
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.sighting import Image

Array = NDArray[Any]

FINDER_STRIDE = 4
CELL = 16

# The reader's answers for a point.
CLASSES = slice(0, 4)  # logits, numbered as in `_classes`
OFFSET = slice(4, 6)  # to the crossing of the lines, or to the middle of the stone, in cells
ON_BOARD = 6  # a logit
BORDERS = slice(7, 11)  # logits of being on the left, top, right and bottom line
ANSWERS = 11

_FINDER_LOGS = np.log(np.arange(256, dtype=np.float32) + 16)

_loaded = threading.local()  # a cv2.dnn network may not be shared between threads


def finder_input(image: Image) -> Array:
    """Log colour less its surroundings', so that neither exposure nor tint matters."""
    height, width = image.shape[:2]
    planes = np.empty((3, height, width), np.float32)
    for levels, logs in zip(cv2.split(image), planes, strict=True):
        cv2.LUT(levels, _FINDER_LOGS, logs)
        coarse = cv2.resize(logs, (width // 16, height // 16), interpolation=cv2.INTER_AREA)
        logs -= cv2.resize(cv2.blur(coarse, (3, 3)), (width, height))
    return planes


def board_colour(sample: Array) -> Array:
    """The typical colour among some of a board's pixels, leaving out black stones and the void."""
    pixels = sample.reshape(-1, 3).astype(float)
    brightness = pixels @ np.ones(3)
    is_lit = brightness >= 0.7 * brightness.mean()
    colour = is_lit @ pixels / np.count_nonzero(is_lit)
    floored: Array = np.maximum(colour, 0.3 * colour.max() + 4)
    return floored


def reader_input(top_view: Image, colour: Array) -> Array:
    tables = np.log(np.arange(256) / colour[:, None] * 0.75 + 0.25).astype(np.float32) * 2
    planes = np.empty((3, *top_view.shape[:2]), np.float32)
    for levels, table, plane in zip(cv2.split(top_view), tables, planes, strict=True):
        cv2.LUT(levels, table, plane)
    return planes


def _folded(planes: Array) -> Array:
    """Each pair of rows as six channels, with a row of zeros at each end: see `training.fold`."""
    _, height, width = planes.shape
    folded = np.empty((1, 6, height // 2 + 1, width), np.float32)
    upper, lower = folded[0, :3], folded[0, 3:]
    upper[:, 0], upper[:, 1:] = 0, planes[:, 1::2]
    lower[:, :-1], lower[:, -1] = planes[:, ::2], 0
    return folded


def _run(name: str, planes: Array) -> Array:
    if not hasattr(_loaded, name):
        # From bytes, because OpenCV on Windows cannot open a path that is not ASCII.
        weights = np.fromfile(Path(__file__).with_name(f"{name}.onnx"), np.uint8)
        setattr(_loaded, name, cv2.dnn.readNetFromONNX(weights))
    network = getattr(_loaded, name)
    network.setInput(_folded(planes))
    return np.array(network.forward()[0])


def let_go_of_finder() -> None:
    """This thread's holds 15 MB, and a board that has been found does not need it."""
    vars(_loaded).pop("finder", None)


def sigmoid(logits: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


def run_finder(image: Image) -> Array:
    """A heat map of grid points. Its pixel (x, y) is the image's (x, y) * FINDER_STRIDE."""
    height, width = image.shape[:2]
    padded: Any = cv2.copyMakeBorder(image, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
    return sigmoid(_run("finder", finder_input(padded))[0])


def run_reader(top_view: Image, colour: Array) -> Array:
    """The answers, indexed [row, column, answer]."""
    return _run("reader", reader_input(top_view, colour)).transpose(1, 2, 0)
