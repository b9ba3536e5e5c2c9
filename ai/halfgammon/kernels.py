"""The race solver's inner loops. Sides are numbers here, and 0 has borne everything off.

The sides that `side` can reach with `throw` are `targets[bounds[n]:bounds[n + 1]]`, where n is
`side * throws + throw`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]
Values = NDArray[np.floating[Any]]
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _compiled(function: _Function) -> _Function:
    # No value is ever NaN, and saying so lets `max` become one vector instruction.
    return cast(_Function, numba.njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})(function))


@_compiled
def whole_plays(steps: Numbers, orders: Numbers, room: int) -> tuple[Numbers, Numbers]:
    """`bounds` and `targets`, or empty ones if they need more than `room`.

    steps: by side and die, the sides that one step reaches, and then -1.
    orders: by throw, the one or two orders in which its dice may be played, and then 0.
    """
    sides, throws = len(steps), len(orders)
    bounds, targets = np.zeros(sides * throws + 1, np.int64), np.empty(room, np.int32)
    now, following = np.empty(sides, np.int32), np.empty(sides, np.int32)
    met, kept = np.zeros(sides, np.int64), np.full(sides, -1, np.int64)
    filled = visit = 0
    for slot in range(sides * throws):
        for dice in orders[slot % throws]:
            now[0], count = slot // throws, 1 if dice[0] else 0
            for die in dice:
                if not die:
                    break
                visit, found = visit + 1, 0
                for side in now[:count]:
                    for reached in steps[side, die - 1]:
                        if reached >= 0 and met[reached] != visit:
                            met[reached], following[found] = visit, reached
                            found += 1
                now, following, count = following, now, found
            if filled + count > room:
                return bounds[:0], targets[:0]
            for side in now[:count]:
                if kept[side] != slot:
                    kept[side], targets[filled] = slot, side
                    filled += 1
        bounds[slot + 1] = filled
    return bounds, targets[:filled]


@_compiled
def expect(
    side: int,
    bounds: Numbers,
    targets: Numbers,
    chances: Values,
    values: Values,
    rows: Numbers,
    best: Values,
    total: Values,
) -> None:
    """Fill `total` with what `side` expects from a throw, in that many races at once.

    What it is worth to have reached a side is found in `values`, from `rows[side]` on.
    """
    width = len(total)
    total[:] = 0
    for throw in range(len(chances)):
        slot = side * len(chances) + throw
        for at in range(width):
            best[at] = -4
        for target in targets[bounds[slot] : bounds[slot + 1]]:
            row = values[rows[target] : rows[target] + width]
            for at in range(width):
                best[at] = max(best[at], row[at])
        for at in range(width):
            total[at] += chances[throw] * best[at]


@_compiled
def solve_batch(
    batch: Numbers,
    width: int,
    own: tuple[Numbers, Numbers],
    theirs: tuple[Numbers, Numbers],
    chances: Values,
    losses: Values,
    waiting: Values,
    rows: Numbers,
) -> Values:
    """Solve some sides, none of which can reach another, against the first `width` opponents.

    Gives their values when they are to throw, by opponent and then by side. Their values when
    the opponent is to throw go into `waiting`, which must have those of all that they can reach.
    losses: what each of them would lose if the game ended now.
    """
    count = len(batch)
    to_throw, best = (
        np.empty((width, count), waiting.dtype),
        np.empty(max(width, count), waiting.dtype),
    )
    total = np.empty(width, waiting.dtype)
    for index in range(count):
        expect(batch[index], own[0], own[1], chances, waiting, rows, best, total)
        to_throw[:, index] = total
    to_throw[0] = -losses
    # Turned on its side, the opponents' choice too runs along memory.
    answers, answer_rows = -to_throw.ravel(), np.arange(width) * count
    total = np.empty(count, waiting.dtype)
    for opponent in range(1, width):
        expect(opponent, theirs[0], theirs[1], chances, answers, answer_rows, best, total)
        for index in range(count):
            waiting[rows[batch[index]] + opponent] = -total[index]
    return to_throw
