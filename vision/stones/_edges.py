"""Tells a board's own edges from the picture's, and from a line that merely seems the last."""

import cv2
import numpy as np

from vision.sighting import Image
from vision.stones import _networks as networks
from vision.stones._classes import EMPTY
from vision.stones._grid import places
from vision.stones._networks import CELL, Array
from vision.stones._survey import USUAL_LINES, Survey
from vision.stones._top_view import TopView

_OUTWARD = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])  # in the order of `Survey.borders`
_ROOM = 0.33  # cells that must show beyond a line, to see that the others stop at it
_LARGEST = max(USUAL_LINES)  # so many lines are no part of a larger board
_GOMOKU = 15  # lines
_LEAST_POINTS = 3
_MARGIN = 0.2, 0.3, 0.45  # cells out; a board may be narrow there, or have a thick or double line
_OTHER_COLOUR = 0.3  # the log of a ratio, in any channel
_FAINTEST = 0.45  # of a line's contrast inside the board, if it is to count as running on


def _within(pixels: Array, image: Image) -> Array:
    return np.asarray(((pixels >= 0) & (pixels <= np.subtract(image.shape[1::-1], 1))).all(-1))


def _from_side(table: Array, side: int) -> Array:
    """Indexed [inwards, along]."""
    lines = table if side % 2 else table.swapaxes(0, 1)
    return lines if side < 2 else lines[::-1]


def _runs_on(image: Image, survey: Survey, side: int, bare: Array) -> bool:
    """Whether the lines that meet an outer line at these bare points go on beyond it."""
    block = places(survey.lines, survey.lines)
    line = (block[:, :1], block[:1], block[:, -1:], block[-1:])[side]
    view = cv2.cvtColor(TopView(survey.grid, line, image.shape).of(image), cv2.COLOR_BGR2GRAY)
    cells = _from_side(view, side).reshape(CELL, -1, CELL)[:, bare].astype(float)

    def contrasts(rows: slice) -> Array:
        across = cells[rows].mean(0)
        beside = np.minimum(across[:, 3:6].mean(1), across[:, 10:13].mean(1))
        return np.asarray(beside - across[:, 6:10].min(1))

    least = max(_FAINTEST * float(np.median(contrasts(slice(11, 14)))), 2)
    return bool((contrasts(slice(3, 5)) > least).mean() > 0.35)


def has_phantom_lines(image: Image, survey: Survey) -> bool:
    """Whether every second line is missing: in very large cells, the finder sees extra points."""
    lines = survey.lines
    view = TopView(survey.grid, places(lines, lines), image.shape).of(image)
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(float)
    is_bare = survey.chances[..., EMPTY] > 0.5
    for levels, bare in (grey, is_bare), (grey.T, is_bare.T):
        across = levels[:, CELL::CELL].reshape(lines, CELL, -1)  # midway between points
        contrasts = (across[:, 2] + across[:, -3]) / 2 - across[:, 6:10].min(1)
        is_open = bare[:, 1:] & bare[:, :-1]
        halves = [contrasts[first::2][is_open[first::2]] for first in (0, 1)]
        if min(map(len, halves)) >= lines:
            faint, strong = sorted(float(np.median(half)) for half in halves)
            if faint < strong / 4:
                return True
    return False


def _seeming_edges(survey: Survey) -> list[bool | None]:
    """As `Survey.borders`, but one stretch of a line is not enough to make it the last."""
    edges = survey.borders()
    is_largest = survey.lines == _LARGEST
    needed = 0.5 if survey.lines in USUAL_LINES else 0.75
    for side in np.flatnonzero([bool(edge) for edge in edges]).tolist():
        is_seen = _from_side(survey.clear & survey.on_board, side)[0]
        votes = _from_side(survey.answers[..., networks.BORDERS], side)[0, is_seen, side]
        shown = _from_side(survey.in_picture, side)[0].sum()
        if not is_largest and (votes < 0).sum() > shown / 2:
            edges[side] = False
        elif (votes > (-1 if is_largest else 1)).sum() < needed * shown:
            edges[side] = None
    return edges


def proven_edges(image: Image, survey: Survey) -> list[bool | None]:
    """As `Survey.borders`, but None where the picture ends with the line.

    The reader may take the edge of the picture, or of a cover, for the board's. So unless all is
    plain, the lines themselves are looked at.
    """
    edges = _seeming_edges(survey)
    block = places(survey.lines, survey.lines)
    sureness = np.minimum(survey.sureness, survey.clear & survey.on_board)
    rim = np.concatenate([_from_side(sureness, side)[0] for side in range(4)])
    is_plain = survey.lines in USUAL_LINES and (rim < 0.9).sum() < _LEAST_POINTS
    for side in np.flatnonzero([bool(edge) for edge in edges]).tolist():
        line = _from_side(block, side)[0]
        beyond = line + np.multiply.outer([_ROOM, 1.2], _OUTWARD[side])[:, None]
        has_room, has_plenty = _within(survey.grid.pixels(beyond), image)
        has_room &= _from_side(survey.clear, side)[0]
        bare = has_room & (_from_side(survey.chances, side)[0, :, EMPTY] > 0.5)
        if has_room.sum() < _LEAST_POINTS:
            edges[side] = None
        elif survey.lines == _LARGEST or (is_plain and has_plenty.mean() > 0.6):
            continue
        elif bare.sum() >= _LEAST_POINTS:
            edges[side] = not _runs_on(image, survey, side, bare)
        elif not has_plenty.any():
            edges[side] = None
    return edges


def is_whole(image: Image, survey: Survey) -> bool:
    """Whether the edges in view leave no doubt of the board's size and place."""
    seeming, edges = _seeming_edges(survey), proven_edges(image, survey)
    if False in edges:
        return False
    if survey.lines not in USUAL_LINES:  # likelier a miscount
        return all(edges)
    # The board is square, so two opposite edges give its size.
    is_sized = survey.lines == _LARGEST or all(edges[::2]) or all(edges[1::2])
    is_placed = all(any(edges[axis::2]) or all(seeming[axis::2]) for axis in (0, 1))
    return is_sized and is_placed and seeming.count(True) >= 3


def ways_out(image: Image, survey: Survey) -> Array:
    """The pixels, outside the picture, of points that the lines in view may be leading to."""
    seen = survey.clear & survey.on_board
    at = places(*survey.answers.shape[1::-1])[seen]
    is_last = survey.answers[seen][:, networks.BORDERS] > 0
    next_points = survey.grid.pixels(at[:, None] + _OUTWARD)
    has_room = _within(survey.grid.pixels(at[:, None] + 0.8 * _OUTWARD), image)
    outside: Array = next_points[~_within(next_points, image) & ~(is_last & has_room)]
    return outside


def has_margins(image: Image, survey: Survey) -> bool:
    """Whether the board's own colour goes on beyond two opposite outer lines.

    Where covers end close to a square of lines, it does not, though the lines seem to stop there.
    """
    if survey.lines >= _GOMOKU:  # so large a square is far likelier a board with a narrow margin
        return True
    is_alike = []
    for side in range(4):
        line = _from_side(places(survey.lines, survey.lines), side)[0]
        between = (line[1:] + line[:-1]) / 2  # clear of the stones
        spots = between + np.multiply.outer([-0.5, *_MARGIN], _OUTWARD[side])[:, None]
        across, down = cv2.split(survey.grid.pixels(spots).astype(np.float32))
        colours = cv2.remap(image, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        levels = np.log(colours + 20.0)
        gaps = np.median(abs(levels[1:] - levels[0]).max(-1), axis=1)
        is_alike.append(gaps.min() < _OTHER_COLOUR)
    return all(is_alike[::2]) or all(is_alike[1::2])
