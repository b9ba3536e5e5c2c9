"""What a match's standing plays add up to, at the same cost however long the match is."""

import threading
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Generic, TypeVar

from storage.entries import Entry, standing

T = TypeVar("T")
_DEEPEST_UNDO, _MOST_KEPT = 16, 512  # past these it only has to add up from the start again


class Fold(Generic[T]):
    """Like `reduce`, but it remembers where it stood after each recent play of a match in hand.

    Undo takes plays from the end, so those that stand before a play never change.
    step: must not change what it is given.
    needs_recount: whether a play changes what earlier ones added. Then `recount` is given it and
        all before it, once, in place of `step`.
    """

    def __init__(
        self,
        start: T,
        step: Callable[[T, Entry], T],
        needs_recount: Callable[[Entry], bool] = lambda play: False,
        recount: Callable[[list[Entry]], T] | None = None,
    ) -> None:
        self._start, self._step, self._lock = start, step, threading.Lock()
        self._needs_recount, self._recount = needs_recount, recount
        # By each play's id. The play is held too, so that no other can take that id.
        self._after: dict[int, tuple[Entry, T]] = {}

    def __call__(self, entries: Sequence[Entry]) -> T:
        plays = standing(entries)
        if not isinstance(entries, tuple):  # a scorecard's, which may be changed
            return self._recount(plays) if self._recount else reduce(self._step, plays, self._start)
        with self._lock:
            known, value = self._latest_known(plays)
            for place in range(known, len(plays)):
                value = self._step(value, play := plays[place])
                if place >= len(plays) - _DEEPEST_UNDO:
                    self._after[id(play)] = play, value
            while len(self._after) > _MOST_KEPT:
                del self._after[next(iter(self._after))]
            return value

    def _latest_known(self, plays: list[Entry]) -> tuple[int, T]:
        """How many of the plays need no step, and what they add up to."""
        for count in range(len(plays), 0, -1):
            play = plays[count - 1]
            if id(play) not in self._after and self._recount and self._needs_recount(play):
                self._after[id(play)] = play, self._recount(plays[:count])
            if id(play) in self._after:
                return count, self._after[id(play)][1]
        return 0, self._start
