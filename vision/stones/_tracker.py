"""Follows a found board through video: where it is, what moves, and what has changed.

The reader network runs only where the board has changed since it last looked, and on one small
block a frame. A point that has changed and is not yet read again is *stale*.
"""

from collections import deque
from functools import cached_property, partial

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones import _networks as networks
from vision.stones._arrivals import UNREAD, Moment
from vision.stones._classes import COVERED
from vision.stones._grid import Grid, places, project
from vision.stones._networks import CELL, Array
from vision.stones._position import around
from vision.stones._relief import CHANGED, LOGS, MOVING, SIDE, Relief
from vision.stones._survey import RING, Survey, read_block
from vision.stones._top_view import TopView, halved

BOARD = np.s_[RING:-RING, RING:-RING]

_SLIPPED, _JOLTED = 0.04, 0.15  # cells
_FAINT, _STANDING_OUT = 0.02, 4  # of log brightness, and times the noise
_BLOCK, _SWEPT = 5, 4  # cells each way that are read in one frame: after a change, and otherwise
_MOST_BLOCKS = 6  # a change that takes more is read at once, or the next cue would be late
_SHAKY, _STEADY = 20, 4  # frames: after a slip in which each is checked, and then between checks
_EARLIER = 2  # readings kept, to go back to where a hand has come and gone


class _Glance(Relief):
    """One frame's top view, in the forms in which frames are compared."""

    def __init__(self, grey: Array) -> None:
        self.grey = grey
        logs = cv2.LUT(halved(grey), LOGS)
        # Exposure, flicker and soft shadows vary slowly over the picture, and are left out.
        super().__init__(logs - cv2.blur(logs, (2 * SIDE + 1, SIDE + 1)))

    @cached_property
    def detail(self) -> Array:
        detail: Array = cv2.divide(self.grey, cv2.blur(self.grey, (CELL, CELL)), scale=128)
        return detail


def _marks(changes: Array) -> Array:
    """The changes that count. A glass stone on a pale board makes a faint one that stands out."""
    noise = np.partition(changes.ravel(), tenth := -changes.size // 10)[tenth]
    marks: Array = changes * (changes > min(max(_STANDING_OUT * noise, _FAINT), CHANGED))
    return marks


def _classes(answers: Array) -> Array:
    classes: Array = answers[..., networks.CLASSES].argmax(-1)
    return classes


def _has_lost_border(before: Array, now: Array) -> bool:
    """Whether points in plain view that were on an outer line no longer are."""
    is_lost = ((before[..., networks.BORDERS] > 2) & (now[..., networks.BORDERS] < -2)).any(-1)
    return bool((is_lost & (_classes(now) != COVERED)).sum() >= 2)


def _is_a_turn(similarity: Array) -> bool:
    """By more than a degree, with the size unchanged."""
    cos, sin = similarity[:, 0]
    return bool(abs(sin) > 0.02 and abs(np.hypot(cos, sin) - 1) < 0.02)


class Tracker:
    def __init__(self, image: Image, survey: Survey) -> None:
        self.lines = survey.lines
        self.shape, self._image = image.shape, image
        self._survey: Survey | None = None
        self._aim(survey.grid)
        self._now = self._read = self._glance()
        self._answers = survey.answers.copy()
        self._stale = np.zeros((self.lines, self.lines), np.float32)  # by how much each changed
        self._is_marked = self._stale > 0  # for a faint change since `_read`
        self._earlier: deque[tuple[_Glance, Array]] = deque(maxlen=_EARLIER)
        self._sweeps = 0
        self._unslipped = _SHAKY  # frames
        self.has_movement = False  # on the board or beside it
        self.was_jolted = False  # the board or the camera, since the frame before

    def survey(self) -> Survey:
        """The same object, for as long as nothing is read and the grid stays."""
        if self._survey is None:
            in_picture = self._top_view.in_picture[BOARD]
            self._survey = Survey(self.grid, self._answers.copy(), in_picture)
        return self._survey

    @property
    def grey(self) -> Array:
        """The last frame's top view."""
        return self._now.grey

    def moment(self) -> Moment:
        classes = _classes(self._answers)
        classes[self._stale > MOVING] = UNREAD
        take = partial(self._top_view.small, self._shrunk)
        return Moment(self.grid, take, classes, self._top_view.in_picture)

    def follow(self, image: Image) -> Array:
        """Take in a frame, keeping the grid on the board. Returns the points that moved."""
        self._image, self.was_jolted = image, False
        before, self._now = self._now, self._glance()
        changes = self._now.differences(before)
        if self._may_have_slipped(changes) and (grid := self._slipped_grid()):
            middle = np.full(2, (self.lines - 1) / 2)
            self.was_jolted = np.hypot(*self.grid.places(grid.pixels(middle)) - middle) > _JOLTED
            self._aim(grid)
            self._now, self._unslipped = self._glance(), 0
            changes = self._now.differences(before)
        is_moving: Array = changes > MOVING
        self.has_movement = bool(is_moving.any())
        return is_moving[BOARD]

    def _glance(self) -> _Glance:
        self._shrunk = self._top_view.shrunk(self._image)
        return _Glance(self._top_view.grey(self._shrunk))

    def _may_have_slipped(self, changes: Array) -> bool:
        """Optical flow is costly, and noise or a resting hand would call for it in every frame."""
        self._unslipped += 1
        is_quiet = np.count_nonzero(changes > CHANGED) < changes.size / 10
        is_due = self._unslipped < _SHAKY or self._unslipped % _STEADY == 0 or not is_quiet
        return is_due and self._now.is_astir(self._read)

    def note_changes(self) -> None:
        """Mark what the last frame has made stale."""
        changes = self._now.differences(self._read)[BOARD]
        marks = _marks(changes)
        if changes.max() <= CHANGED:  # `_read` stays, or a slow slip would never show against it
            self._stale = np.maximum(self._stale, marks * ~self._is_marked)
            self._is_marked |= marks > 0
            return
        self._is_marked[:] = False
        outgoing = self._read, self._answers.copy()
        is_worth_keeping = changes.max() > MOVING and self._stale.max() <= MOVING
        self._read, self._stale = self._now, np.maximum(self._stale, marks)
        _, _, *spans = cv2.boundingRect((self._stale > MOVING).view(np.uint8))
        if max(spans) > _BLOCK:
            self._go_back()
        if is_worth_keeping:
            self._earlier.append(outgoing)

    def is_behind(self, restless: Array) -> bool:
        """Whether a plain change is still unread, apart from those on `restless` points."""
        return bool((self._stale[~restless] > MOVING).any())

    def read_changes(self, restless: Array) -> bool:
        """Read the stalest block. Returns whether there was any."""
        stale = self._stale * ~restless
        if not stale.any():
            return False
        cells = stale > 0
        rows, columns = np.nonzero(stale > MOVING)
        blocks = set(zip(rows // _BLOCK, columns // _BLOCK, strict=True))
        if len(blocks) <= _MOST_BLOCKS and len(rows) < stale.size / 2:
            urgency = stale + (stale > MOVING) * _BLOCK**2
            sums = cv2.blur(urgency, (_BLOCK, _BLOCK), borderType=cv2.BORDER_CONSTANT)
            middle = np.zeros_like(cells)
            middle.flat[sums.argmax()] = True
            cells &= around(middle, _BLOCK // 2)
        self._read_block(cells, trust=1)
        return True

    def sweep(self) -> None:
        """Read the next block again, for changes too faint or too slow to have been noticed.

        The answers are averaged in, so that no one noisy frame decides a point.
        """
        across = -(-self.lines // _SWEPT)
        row, column = (_SWEPT * index for index in divmod(self._sweeps % across**2, across))
        block = np.zeros((self.lines, self.lines), bool)
        block[row : row + _SWEPT, column : column + _SWEPT] = True
        before = self.survey().chances
        self._read_block(block, trust=0.5)
        if abs(self.survey().chances - before).max() < 0.05:  # else this block is not yet decided
            self._sweeps += 1

    def _go_back(self) -> None:
        """Take up the answers of an earlier reading, if that leaves less to be read."""
        latest = _classes(self._answers)
        still_holds = (self._stale <= MOVING) & (latest != COVERED)
        for glance, answers in self._earlier:
            changes = self._now.differences(glance)[BOARD]
            # A glass stone that has come or gone since then may hardly show as a change.
            changes[still_holds & (_classes(answers) != latest)] = 1
            if (changes > MOVING).sum() < (self._stale > MOVING).sum():
                self._answers, self._stale, self._survey = answers.copy(), _marks(changes), None

    def _aim(self, grid: Grid) -> None:
        self.grid = grid
        self._survey = None
        side = self.lines + 2 * RING
        self._top_view = TopView(grid, places(side, side, -RING), self.shape)

    def _read_block(self, cells: Array, trust: float) -> None:
        left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
        block = np.s_[top : top + height, left : left + width]
        colour = self._top_view.colour(self._image, RING)
        answers = read_block(self._image, self._top_view, colour, *block)
        has_lost_border = _has_lost_border(self._answers[block], answers)
        self._answers[block] += trust * (answers - self._answers[block])
        self._survey = None
        if has_lost_border and (width, height) != self._stale.shape:
            # Faint lines that slid by a cell look unchanged, and old answers would hide the slide.
            self._stale[:] = 1
            self._earlier.clear()
        elif trust == 1:
            self._stale[block] = 0

    def _slipped_grid(self) -> Grid | None:
        """The grid, if the board or the camera has moved a little since the last reading."""
        at = (places(6, 6) / 5 * (self.lines - 1)).round().reshape(-1, 2)
        guess, roughly = at, None
        for tries in range(3):
            seen, kept = self._flow(at, guess)
            shifted = np.linalg.norm(seen - at, axis=1) > _SLIPPED
            if kept.sum() < 12 or shifted[kept].mean() < 0.5:
                return None
            slip, agree = cv2.findHomography(at[kept], seen[kept], cv2.RANSAC, 0.05, None, 60)
            if slip is not None and agree.sum() >= len(at) / 2:
                return self.grid.moved(at, self.grid.pixels(project(slip, at)))
            # The rim of a turning board slips by most of a cell. Its middle says which way.
            turn, agree = cv2.estimateAffinePartial2D(
                at[kept], seen[kept], None, cv2.RANSAC, 0.1, 200
            )
            if turn is None:
                break
            guess = at @ turn[:, :2].T + turn[:, 2]
            if tries and not _is_a_turn(turn):
                break
            if _is_a_turn(turn) and agree.sum() >= len(at) / 3:
                roughly = guess
        # A grid that only roughly keeps up is soon put right, and has kept the points' names.
        return None if roughly is None else self.grid.moved(at, self.grid.pixels(roughly))

    def _flow(self, at: Array, guess: Array) -> tuple[Array, Array]:
        """Where these places of the last reading are now, and which of them were followed."""
        spots, starts = np.ascontiguousarray((np.stack([at, guess]) + RING + 0.5) * CELL - 0.5, "f")
        seen, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._read.detail, self._now.detail, spots, starts,
            winSize=(15, 15), maxLevel=1, flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )  # fmt: skip
        return at + (seen - spots) / CELL, followed.ravel() > 0
