"""The states that a match has been through."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.game import Game
from storage.entries import Entry


class States(Sequence[Any]):
    """The start, and what each play led to. One that is not known is replayed when first wanted.

    plays: the match's own list, which it keeps up. known: some states, by their place.
    """

    def __init__(self, game: Game[Any], plays: Sequence[Entry], known: Mapping[int, Any]) -> None:
        self._game, self._plays = game, plays
        self._states = [known.get(place) for place in range(len(plays) + 1)]

    def __len__(self) -> int:
        return len(self._states)

    def __getitem__(self, place: int | slice) -> Any:
        states, wanted = self._states, range(len(self._states))[place]
        if isinstance(wanted, range):
            return [self[each] for each in wanted]
        known = wanted
        while states[known] is None:
            known -= 1
        for at in range(known, wanted):
            states[at + 1] = self._game.apply_all(states[at], self._plays[at]["actions"]).state
        return states[wanted]

    def go_on_from(self, place: int, reached: Sequence[Any]) -> None:
        """`reached` take the place of all that came after."""
        self._states[place + 1 :] = reached
