"""Evidence for a move that does not rest on the reader: how the picture changed.

A stone has been put down, or taken off, if some earlier picture differs from the present one on
that point and not around it. A stone in the fingers has a hand beside it and an arm beyond.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones._classes import COVERED, EMPTY
from vision.stones._grid import Grid, places
from vision.stones._networks import Array
from vision.stones._position import around
from vision.stones._relief import LOGS, SIDE, Relief, most_in_cells
from vision.stones._survey import RING

UNREAD = -1  # the class of a point that has changed since it was read

_MOMENTS, _APART = 12, 0.5  # how many are kept, and the seconds between those amid movement
_REDRAWN = 2  # of the latest, which are also tried under the present grid
_BEFORE_A_MOVE = 4  # of the latest: each pause of a hand adds one
_FRESH = 0.5  # seconds for which one picture of a still board is used
# Differences of log colour. The faintest of 900 rendered hands made one of 0.1.
_STRANGE, _LEAST_STONE, _PLAIN_STONE = 0.05, 0.012, 0.15
_NOISE_FOR_PROOF, _MOST_NOISE = 0.05, 0.12

# In cells from a stone's middle. Fingers cross the first ring, and the stone's shadow does not.
_BESIDE, _BEYOND = (1.2, 1.6), (2.5, 4.5)
_FINGER, _HAND = 2, 4  # cells from a stone to a cover that may be holding it
_RESTED = 3  # and to one that changes its rings by leaving


class Moment:
    """`take` gives the board and its ring, squared up. Most moments are never looked at."""

    def __init__(
        self, grid: Grid, take: Callable[[], Image], classes: Array, in_picture: Array
    ) -> None:
        self._view: Image | Callable[[], Image] = take
        self.grid, self.classes, self.in_picture = grid, classes, in_picture

    def view(self) -> Image:
        if callable(self._view):
            self._view = self._view()  # which lets go of the whole frame
        return self._view

    def under(self, grid: Grid) -> "Moment":
        """The same picture squared up by another grid, which may since have been put right."""
        side = len(self.in_picture)
        at = self.grid.places(grid.pixels(places(side + 2, side + 2, -RING - 1))) + RING
        at = np.nan_to_num(at).clip(-side, 2 * side).astype(np.float32)
        sources = cv2.resize((at + 0.5) * SIDE - 0.5, None, fx=SIDE, fy=SIDE)
        xs, ys = cv2.split(sources[SIDE:-SIDE, SIDE:-SIDE])
        view: Any = cv2.remap(self.view(), xs, ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        columns, rows = at[1:-1, 1:-1].round().astype(int).clip(-1, side).transpose(2, 0, 1) + 1
        classes = np.pad(self.classes, RING + 1, constant_values=UNREAD)[rows, columns]
        in_picture = np.pad(self.in_picture, 1)[rows, columns]
        return Moment(grid, lambda: view, classes[RING:-RING, RING:-RING], in_picture)


class Verdicts(NamedTuple):
    """For the points that were asked about. With no picture to go by, a point is in none."""

    proven: Array  # it changed, and nothing reaches for it
    alone: (
        Array  # it is proven by a clear change, and is no shadow of a neighbour that came with it
    )
    unproven: Array  # its surroundings changed too, or it did not change at all

    @staticmethod
    def none(lines: int) -> "Verdicts":
        return Verdicts(*np.zeros((3, lines, lines), bool))


class _Change:
    """How the board differs between two moments in any colour, the light aside."""

    def __init__(self, now: Moment, before: Moment) -> None:
        self.in_view = now.in_picture & before.in_picture
        ratios = (_means(now.view()) + 1.0) / (_means(before.view()) + 1.0)
        gains = np.median(ratios[self.in_view], 0)
        # The darker picture is brightened, so that both are burnt out in the same places.
        new, old = (
            _logs(cv2.transform(moment.view(), np.diag(np.maximum(gain, 1))))
            for moment, gain in ((now, 1 / gains), (before, gains))
        )
        padded = cv2.copyMakeBorder(_means(new - old), 2, 2, 2, 2, cv2.BORDER_REFLECT_101)
        shadows = cv2.resize(cv2.medianBlur(padded, 5)[2:-2, 2:-2], new.shape[:2])
        new = new - shadows
        blue, green, red = cv2.split(Relief(new).excess(Relief(old), smoothing=4))
        self._pixels = np.maximum(np.maximum(blue, green), red)
        self.cells = most_in_cells(self._pixels)
        self.noise = min(1.5 * float(np.median(self.cells[self.in_view])), _MOST_NOISE)

    def reach(self, middle: Array, others: Array, covered: Array) -> tuple[float, float]:
        """How plainly something stretches from beside a stone to farther off, or out of the view.

        `others` are the points where stones have come or gone. Farther off, they are no sign of a
        hand. Beside the stone one may be a misread finger, so only the second figure excuses it.
        """
        steps = (np.arange(len(self._pixels), dtype=np.float32) + 0.5) / SIDE - RING - 0.5
        squares = (steps - middle[0]) ** 2 + (steps[:, None] - middle[1]) ** 2
        is_beside = (squares > _BESIDE[0] ** 2) & (squares < _BESIDE[1] ** 2)
        if (beside := self._most(is_beside)) < _STRANGE:
            return beside, beside
        is_last = _in_pixels(around(np.pad(~self.in_view, 1, constant_values=True))[1:-1, 1:-1])
        is_beyond = (squares > _BEYOND[0] ** 2) | (is_last & (squares > _BESIDE[1] ** 2))
        others, covered = np.pad(others, RING), np.pad(covered, RING)
        is_telling = self.in_view & (covered | ~around(others))
        is_beyond &= (squares < _BEYOND[1] ** 2) & _in_pixels(is_telling)
        beyond = self._most(is_beyond)
        on_others = around(_in_pixels(others), SIDE // 2)
        return min(beside, beyond), min(self._most(is_beside & ~on_others), beyond)

    def is_confined_to(self, point: Array) -> bool:
        """Whether the picture has plainly changed on this point, and only there and next to it."""
        on_it, least = np.pad(point, RING), _STRANGE + min(self.noise, _NOISE_FOR_PROOF)
        elsewhere = self.cells[self.in_view & ~around(on_it)]
        return bool(elsewhere.max(initial=0) < least < self.cells[on_it].min())

    def _most(self, pixels: Array) -> float:
        return float(self._pixels[pixels].max(initial=0))


class Arrivals:
    def __init__(self) -> None:
        self._past: deque[Moment] = deque(maxlen=_MOMENTS)
        self._latest: Moment | None = None
        self._now: Moment | None = None
        self._changes: dict[Moment, _Change] = {}
        self._redrawn: dict[Moment, Moment] = {}
        self._kept_at = self._now_at = -math.inf
        self._is_quiet = False

    def note_movement(self, time: float) -> None:
        """Of a quiet spell only the last moment is kept, and of fidgeting only a few."""
        if self._latest and (self._is_quiet or time - self._kept_at >= _APART):
            self._latest.view()
            self._past.append(self._latest)
            self._kept_at = time
        self._latest = self._now = None

    def see(self, moment: Moment, time: float, is_quiet: bool) -> None:
        self._latest, self._is_quiet = moment, is_quiet
        if self._now is None or time - self._now_at >= _FRESH:
            self._now, self._now_at, self._changes, self._redrawn = moment, time, {}, {}

    def shows_one_more_stone(self, classes: Array) -> bool:
        """Whether the board and its ring are as they lately were, but for one stone.

        Then whatever moved has gone, for a hand that had only paused would differ from the board.
        """
        for before in islice(reversed(self._past), _BEFORE_A_MOVE):
            point = before.classes != classes
            is_one_stone = before.classes[point].tolist() == [EMPTY] and classes[point] != COVERED
            if is_one_stone and self._change_since(before).is_confined_to(point):
                return True
        return False

    def judge(self, points: Array, classes: Array, known: Array, offsets: Array) -> Verdicts:
        """Whether these points have truly changed from their `known` classes.

        `offsets` lead from each point to the middle of its stone.
        """
        verdicts = Verdicts.none(len(known))
        for row, column in np.argwhere(points).tolist() if self._now and points.any() else ():
            verdict = self._verdict(
                row, column, classes, known[row, column], offsets[row, column].clip(-0.5, 0.5)
            )
            for table, is_so in zip(verdicts, verdict, strict=True):
                table[row, column] = is_so
        return verdicts

    def _verdict(
        self, row: int, column: int, classes: Array, known: int, offset: Array
    ) -> tuple[bool, ...]:
        assert self._now
        # A picture that fits badly all over must not excuse what a better one shows.
        is_unproven, noise, least_reach = False, math.inf, math.inf
        covered = classes == COVERED
        # An arm that rested beside the point in every picture, and has gone, explains the change.
        has_arm_left = not around(covered, _HAND)[row, column] and len(self._past) > _REDRAWN
        # An older picture may have the same hand in the same place, from an earlier move.
        is_hand_new = False
        for before in self._earlier(self._now):
            if (was := before.classes[row, column]) not in (known, UNREAD):
                continue
            is_hand_new |= was == known and _is_newly_touching(before.classes, covered)[row, column]
            change = self._change_since(before)
            if change.noise > (noise := min(noise, change.noise)) + _STRANGE:
                continue
            others = (before.classes != classes) & (before.classes != UNREAD)
            others &= (before.classes != COVERED) & ~covered
            others[row, column] = False
            is_all_shown = change.in_view[row : row + 5, column : column + 5].all()
            reach, lenient = change.reach(offset + np.array([column, row]), others, covered)
            least = _PLAIN_STONE if was == UNREAD else _LEAST_STONE + change.noise / 2
            stone = change.cells[row + RING, column + RING] - lenient
            # Just after the light has changed, an unread picture may be the only one that fits.
            is_unproven |= was != UNREAD or stone >= least
            has_arm_left = has_arm_left and around(before.classes == COVERED, _RESTED)[row, column]
            if stone < least:
                continue
            # Where the point was unread, the stone may have been there already, in a hand.
            is_free = reach < _STRANGE + min(noise, _NOISE_FOR_PROOF) and not is_hand_new
            is_free = (
                is_free and not _has_hand_come(before.classes == COVERED, covered)[row, column]
            )
            if was != UNREAD and is_all_shown and is_free:
                return True, stone > _STRANGE and not around(others)[row, column], False
            least_reach = min(least_reach, lenient)
        is_excused = has_arm_left and least_reach < math.inf
        return False, False, is_unproven and least_reach > _STRANGE + noise and not is_excused

    def _change_since(self, before: Moment) -> _Change:
        assert self._now
        if before not in self._changes:
            self._changes[before] = _Change(self._now, before)
        return self._changes[before]

    def _earlier(self, now: Moment) -> Iterator[Moment]:
        for age, before in enumerate(reversed(self._past)):
            yield before
            if age < _REDRAWN and before.grid is not now.grid:
                if before not in self._redrawn:
                    self._redrawn[before] = before.under(now.grid)
                if (self._redrawn[before].in_picture & now.in_picture).mean() > 0.5:
                    yield self._redrawn[before]


def _has_hand_come(was_covered: Array, covered: Array) -> Array:
    """A hand of the board's own colour changes little, and less if it was in both pictures."""
    new = covered & ~around(was_covered)
    near: Array = around(new, _FINGER) | (around(new, _HAND) & around(was_covered, 2 * _HAND))
    return near


def _is_newly_touching(classes_before: Array, covered: Array) -> Array:
    """The points next to a cover that surely was not there before."""
    return around(covered & ~around((classes_before == COVERED) | (classes_before == UNREAD)))


def _logs(view: Array) -> Array:
    return cv2.LUT(view, LOGS)


def _in_pixels(cells: Array) -> Array:
    return cells.repeat(SIDE, 0).repeat(SIDE, 1)


def _means(view: Array) -> Array:
    return cv2.resize(view, None, fx=1 / SIDE, fy=1 / SIDE, interpolation=cv2.INTER_AREA)
