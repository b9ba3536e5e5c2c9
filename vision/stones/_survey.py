"""What the reader network says about a block of places, and what follows for the grid."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones import _networks as networks
from vision.stones._classes import BLACK, COVERED, EMPTY, WHITE
from vision.stones._grid import Grid, places
from vision.stones._networks import Array
from vision.stones._top_view import TopView, sides_of

LEAST_LINES, MOST_LINES = 9, 20
RING = 2  # cells watched beyond the outer lines, and shown to the reader around a block
_SIDES = 2, 0, 3, 1  # of `sides_of`, in the order of BORDERS
USUAL_LINES = (9, 13, 15, 19)
_CERTAIN = 0.98
_SUREST = 4  # no one logit outvotes a line of others


def read_block(
    image: Image, top_view: TopView, colour: Array, rows: slice, columns: slice
) -> Array:
    """The answers for some of a board's points. The top view has a `RING` around the board."""
    widened = (slice(span.start, span.stop + 2 * RING) for span in (rows, columns))
    answers = networks.run_reader(top_view.of(image, *widened), colour)
    return answers[RING:-RING, RING:-RING]


def share(points: Array) -> float:
    """Of those that are true."""
    return int(np.count_nonzero(points)) / points.size


def _flipped(table: Array) -> Array:
    """A view of it, as `Grid.flipped` names the points."""
    return table[::-1, ::-1].swapaxes(0, 1)


@dataclass(frozen=True)
class Survey:
    """The answers for the places from (0, 0), indexed [row, column]."""

    grid: Grid
    answers: Array
    in_picture: Array

    @staticmethod
    def of(image: Image, grid: Grid, columns: int, rows: int) -> "Survey":
        """The network also sees a ring of cells around the block."""
        top_view = TopView(grid, places(columns + 2, rows + 2, first=-1), image.shape)
        view = top_view.of(image)
        answers = networks.run_reader(view, networks.board_colour(view[::5, ::5]))
        return Survey(grid, answers[1:-1, 1:-1], top_view.in_picture[1:-1, 1:-1])

    @property
    def lines(self) -> int:
        return len(self.answers)

    @cached_property
    def chances(self) -> Array:
        """Of each class. What is outside the picture counts as covered."""
        logits = self.answers[..., networks.CLASSES]
        odds = np.exp(logits - logits.max(-1, keepdims=True))
        chances: Array = odds / odds.sum(-1, keepdims=True)
        chances[~self.in_picture] = np.eye(4)[COVERED]
        return chances

    @cached_property
    def stone_chances(self) -> Array:
        chances: Array = self.chances[..., BLACK] + self.chances[..., WHITE]
        return chances

    @cached_property
    def likeliest(self) -> Array:
        """The class of each point."""
        classes: Array = self.chances.argmax(-1)
        return classes

    @cached_property
    def sureness(self) -> Array:
        """The chance of that class."""
        sureness: Array = self.chances.max(-1)
        return sureness

    @cached_property
    def clear(self) -> Array:
        return self.chances[..., COVERED] < 0.5

    @cached_property
    def on_board(self) -> Array:
        return self.answers[..., networks.ON_BOARD] > 0

    @property
    def offsets(self) -> Array:
        return self.answers[..., networks.OFFSET]

    def part(self, column: int, row: int, lines: int) -> "Survey":
        block = np.s_[row : row + lines, column : column + lines]
        return Survey(self.grid.shifted(column, row), self.answers[block], self.in_picture[block])

    def checked(self, image: Image) -> "Survey":
        """With a second opinion, from the board flipped over, around the points in doubt."""
        doubts = (self.sureness <= _CERTAIN) & self.clear
        if not doubts.any():
            return self
        left, top, width, height = cv2.boundingRect(_flipped(doubts).astype(np.uint8))
        side = self.lines + 2 * RING
        grid = self.fitted().flipped(self.lines)
        top_view = TopView(grid, places(side, side, -RING), image.shape)
        rows, columns = slice(top, top + height), slice(left, left + width)
        colour = top_view.colour(image, RING - 1)  # of the same cells as in `of`
        second = read_block(image, top_view, colour, rows, columns)
        answers = self.answers.copy()
        first = _flipped(answers)[rows, columns]
        for part in (networks.CLASSES, networks.ON_BOARD):
            first[..., part] = (first[..., part] + second[..., part]) / 2
        return Survey(self.grid, answers, self.in_picture)

    def fitted(self) -> Grid:
        """The grid through the crossings that were seen. Stones help, less their common shift."""
        return self._fitted

    @cached_property
    def _fitted(self) -> Grid:
        usable = self.clear & self.on_board
        if usable.sum() < 20:
            return self.grid
        at = places(*self.answers.shape[1::-1])[usable]
        offsets, chances = self.offsets[usable], self.chances[usable]
        stones = self.stone_chances[usable] > 0.5
        if stones.any() and (~stones).sum() >= 10:
            offsets[stones] -= np.median(offsets[stones], 0) - np.median(offsets[~stones], 0)
        weights, pixels = 0.1 + chances[:, EMPTY], self.grid.pixels(at + offsets)
        misses = np.linalg.norm(Grid.through(at, pixels, weights).places(pixels) - at, axis=1)
        return Grid.through(at, pixels, weights / (1 + (misses / 0.1) ** 2))

    def drift(self, other: Grid) -> float:
        """How many cells `other` lies from this grid, where they differ most."""
        at = places(*self.answers.shape[1::-1])[self.clear & self.on_board]
        return float(abs(self.grid.places(other.pixels(at)) - at).max()) if len(at) else 0

    def likeliest_square(self) -> tuple[int, int, int]:
        """The first column, first row and lines of the square that best fits the answers."""
        votes = self.answers[..., networks.ON_BOARD :].clip(-_SUREST, _SUREST)
        votes = votes * (self.in_picture * np.where(self.clear, 1, 0.3))[..., None]
        sums = np.pad(votes.cumsum(0).cumsum(1), ((1, 0), (1, 0), (0, 0)))

        def total(vote: int, x: Array, y: Array, width: int, height: int) -> Array:
            table, right, bottom = sums[..., vote], x + width, y + height
            block: Array = table[bottom, right] - table[y, right] - table[bottom, x] + table[y, x]
            return block

        rows, columns = votes.shape[:2]
        squares = []
        for n in range(2, min(rows, columns) + 1):
            y, x = np.indices((rows - n + 1, columns - n + 1)).reshape(2, -1)
            merit = total(0, x, y, n, n) + total(1, x, y, 1, n) + total(2, x, y, n, 1)
            merit += total(3, x + n - 1, y, 1, n) + total(4, x, y + n - 1, n, 1)
            merit += n * (n in USUAL_LINES)  # decides only when an edge can hardly be seen
            best = merit.argmax()
            squares.append((merit[best], (int(x[best]), int(y[best]), n)))
        return max(squares)[1]

    def borders(self) -> list[bool | None]:
        """Whether the lines end at the left, top, right and bottom; None where that is hidden."""
        return list(self._borders)

    @cached_property
    def _borders(self) -> list[bool | None]:
        chances = sides_of(networks.sigmoid(self.answers[..., networks.BORDERS]))
        shown, least = sides_of(self.clear & self.on_board), max(4, self.lines // 4)

        def is_border(index: int, line: int) -> bool | None:
            seen = chances[_SIDES[index]][line, :, index][shown[_SIDES[index]][line]]
            return bool(seen.mean() > 0.35) if len(seen) >= least else None

        # The bare table can pass for a cover, but then the line next to it is seen to be the last.
        outer = [is_border(index, 0) for index in range(4)]
        return [False if it is None and is_border(i, 1) else it for i, it in enumerate(outer)]

    def slant(self) -> tuple[float, float]:
        """Degrees off vertical, and pixels across a cell the short way, amid the board."""
        steps = self.grid.steps(np.full(2, (self.lines - 1) / 2))
        long, short = np.linalg.svd(steps, compute_uv=False)
        return float(np.degrees(np.arccos(short / long))), float(short)

    def shows_grid(self) -> bool:
        """Whether the points in view are points of a board."""
        return share(self.clear) > 0.15 and share(self.on_board[self.clear]) > 0.85

    def is_off_centre(self) -> bool:
        """Whether many bare crossings lie well off their places: a cheap hint to fit afresh."""
        misses = np.linalg.norm(self.offsets[self.chances[..., EMPTY] > 0.5], axis=-1)
        return bool((misses > 0.15).sum() > 3)

    def is_mostly_covered(self) -> bool:
        return share(self.clear) < 0.4
