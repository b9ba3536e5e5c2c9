"""Follows a found board through video: where it is, what moves, and what has changed.

The reader network runs only where the board has changed since it last looked.
"""

from collections import deque
from functools import cached_property

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones import _networks as networks
from vision.stones._classes import EMPTY
from vision.stones._grid import Grid, places, project
from vision.stones._networks import CELL, Array
from vision.stones._survey import Survey
from vision.stones._top_view import TopView, halved

RING = 2  # cells watched beyond the outer lines, and shown to the reader around any it reads
BOARD = np.s_[RING:-RING, RING:-RING]

_LOGS = np.log(np.arange(256, dtype=np.float32) + 20)
_SIDE = CELL // 2  # pixels to a cell, where frames are compared
_WOBBLE = np.ones((3, 3), np.uint8)
_MOVING, _CHANGED = 0.12, 0.07  # differences of log brightness
_SLIPPED = 0.04  # cells
_SWEPT = 5  # cells each way, in one step of a sweep
_BACKGROUNDS = 3  # ways that the table around the board has lately looked


class _Glance:
    """One frame's top view, in the forms in which frames are compared."""

    def __init__(self, grey: Array) -> None:
        self.grey = grey
        logs = cv2.LUT(halved(self.grey), _LOGS)
        # Exposure, flicker and soft shadows vary slowly over the picture, and are left out.
        self._relief = logs - cv2.blur(logs, (2 * _SIDE + 1, _SIDE + 1))
        self._low, self._high = cv2.erode(self._relief, _WOBBLE), cv2.dilate(self._relief, _WOBBLE)

    @cached_property
    def detail(self) -> Array:
        detail: Array = cv2.divide(self.grey, cv2.blur(self.grey, (CELL, CELL)), scale=128)
        return detail

    def differences(self, other: "_Glance") -> Array:
        """For each cell, beyond what a camera's wobble explains."""
        excess = np.maximum(self._excess_over(other), other._excess_over(self))
        return _most_in_cells(cv2.blur(excess, (2, 2)))

    def is_astir(self, other: "_Glance") -> bool:
        """Whether much of the board differs, by however little."""
        return bool((_most_in_cells(abs(self._relief - other._relief)) > _CHANGED).mean() > 0.2)

    def _excess_over(self, other: "_Glance") -> Array:
        excess: Array = np.maximum(self._relief - other._high, other._low - self._relief).clip(0)
        return excess


def _most_in_cells(values: Array) -> Array:
    return cv2.dilate(values, np.ones((_SIDE, _SIDE), np.uint8), anchor=(0, 0))[::_SIDE, ::_SIDE]


class Tracker:
    def __init__(self, image: Image, survey: Survey) -> None:
        self.lines = survey.lines
        self.shape, self._image = image.shape, image
        self._aim(survey.grid)
        self._now = self._before = self._read = _Glance(self._top_view.grey(image))
        self._answers = np.pad(survey.answers, ((RING, RING), (RING, RING), (0, 0)))
        self._sweeps = 0
        self._backgrounds = deque([self._read], _BACKGROUNDS)
        self.intruders: Array = np.zeros(self._answers.shape[:2], bool)

    def survey(self) -> Survey:
        return Survey(self.grid, self._answers[BOARD], self._top_view.in_picture[BOARD])

    def tones(self) -> Array:
        """The log brightness of what is on each point, against the bare points near it."""
        survey = self.survey()
        at = places(self.lines, self.lines) + survey.offsets.clip(-0.5, 0.5)
        x, y = ((at + RING + 0.5) * CELL).astype(int).transpose(2, 0, 1)
        tones = _LOGS[cv2.blur(self._now.grey, (7, 7))[y, x].astype(int)]
        bare = survey.chances[..., EMPTY] + 1e-4
        total, weight = (cv2.GaussianBlur(one, (0, 0), 0.8) for one in (tones * bare, bare))
        against_board: Array = tones - total / weight
        return against_board

    def follow(self, image: Image) -> Array:
        """Take in a frame, keeping the grid on the board. Returns the points that moved."""
        self._image = image
        self._before, self._now = self._now, _Glance(self._top_view.grey(image))
        if self._now.is_astir(self._read) and (grid := self._slipped_grid()):
            self._aim(grid)
            self._now = _Glance(self._top_view.grey(image))
        moving: Array = self._now.differences(self._before) > _MOVING
        return moving[BOARD]

    def read_changes(self) -> bool:
        """Bring the survey up to date with the last frame. Returns whether anything changed."""
        changed = self._now.differences(self._read) > _CHANGED
        if not changed[BOARD].any():
            return False
        self._read = self._now
        self._read_block(np.pad(changed[BOARD], RING), trust=1)
        self._look_for_intruders()
        return True

    def accept_surroundings(self) -> None:
        """Whatever lies around the board now is no hand about to put a stone down."""
        if self.intruders.any():
            self._backgrounds.append(self._now)
            self.intruders = np.zeros_like(self.intruders)

    def sweep(self) -> None:
        """Read the next block again, for changes too faint or too slow to have been noticed.

        The answers are averaged in, so that no one noisy frame decides a point.
        """
        across = -(-self.lines // _SWEPT)
        row, column = (_SWEPT * index for index in divmod(self._sweeps % across**2, across))
        block = np.zeros((self.lines, self.lines), bool)
        block[row : row + _SWEPT, column : column + _SWEPT] = True
        before = self.survey().chances
        self._read_block(np.pad(block, RING), trust=0.5)
        if abs(self.survey().chances - before).max() < 0.05:  # else this block is not yet decided
            self._sweeps += 1
        self._look_for_intruders()

    def _look_for_intruders(self) -> None:
        """Mark the cells of the outermost ring that look as they lately have not."""
        least = np.min([self._now.differences(known) for known in self._backgrounds], axis=0)
        self.intruders = least > _CHANGED  # a hand may be nearly as bright as the table
        self.intruders[1:-1, 1:-1] = False

    def _aim(self, grid: Grid) -> None:
        self.grid = grid
        side = self.lines + 2 * RING
        self._top_view = TopView(grid, places(side, side, -RING), self.shape)

    def _read_block(self, cells: Array, trust: float) -> None:
        left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
        x, y = left - RING, top - RING
        right, bottom = left + width, top + height
        view = self._top_view.of(self._image, slice(y, bottom + RING), slice(x, right + RING))
        answers = networks.run_reader(view, self._top_view.colour(self._image, RING))
        known = self._answers[top:bottom, left:right]
        known += trust * (answers[top - y : bottom - y, left - x : right - x] - known)

    def _slipped_grid(self) -> Grid | None:
        """The grid, if the board or the camera has moved a little since the last reading."""
        at = (places(6, 6) / 5 * (self.lines - 1)).round().reshape(-1, 2)
        spots = ((at + RING + 0.5) * CELL - 0.5).astype(np.float32)
        seen, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._read.detail, self._now.detail, spots, spots.copy(), winSize=(15, 15), maxLevel=1
        )
        shifts = (seen - spots) / CELL
        shifted = np.linalg.norm(shifts, axis=1) > _SLIPPED
        kept = followed.ravel() > 0
        if kept.sum() < 12 or shifted[kept].mean() < 0.5:
            return None
        slip, agree = cv2.findHomography(at[kept], (at + shifts)[kept], cv2.RANSAC, 0.05, None, 60)
        if slip is None or agree.sum() < len(at) / 2:
            return None
        return self.grid.moved(at, self.grid.pixels(project(slip, at)))
