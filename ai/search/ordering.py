"""The order in which to try actions, learnt from the cut-offs so far."""

from collections import Counter
from collections.abc import Sequence

KILLERS = 2


class Ordering:
    def __init__(self) -> None:
        self._killers: dict[int, tuple[str, ...]] = {}
        self._history: Counter[tuple[int, str]] = Counter()

    def arranged(self, actions: Sequence[str], sign: int, ply: int, hint: str | None) -> list[str]:
        """The table's action, this ply's killers, then by history. Ties keep their order."""
        killers, history = self._killers.get(ply, ()), self._history
        return sorted(
            actions, key=lambda one: (one != hint, one not in killers, -history[sign, one])
        )

    def note_cut_off(self, action: str, sign: int, ply: int, depth: int) -> None:
        killers = self._killers.get(ply, ())
        if action not in killers:
            self._killers[ply] = (action, *killers)[:KILLERS]
        self._history[sign, action] += depth * depth
