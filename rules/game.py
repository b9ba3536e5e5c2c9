"""The one interface that every game has.

An *action* is a line of text such as `h8` or `shoot R3`. A *call* is what the referee announces,
as JSON with its name under `call`. Luck is an action too: when a draw is due, `draw 4` plays it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.errors import Refused
from rules.text import Text, joined

Json = dict[str, Any]
Call = dict[str, Any]
StateT = TypeVar("StateT")


@dataclass(frozen=True)
class Played(Generic[StateT]):
    """What an action brought.

    actions: what to record. They lead to the same match with no camera: a seen team step comes
        out as its sub-steps, and a mere sighting as nothing.
    takes_back: how many of the last recorded turns a sighting has opened again.
    """

    state: StateT
    actions: tuple[str, ...]
    calls: tuple[Call, ...] = ()
    takes_back: int = 0


@dataclass(frozen=True)
class DrawDue:
    """One number from 1 to `sides` is needed."""

    sides: int
    purpose: str
    question: Text
    follows_at_once: bool = False  # the action before it asked for it, as Shoot does
    is_one_die: bool = False  # a die of that many faces, read as it falls


@dataclass(frozen=True)
class Outcome:
    winner: str  # a side, or "draw"
    end: str


@dataclass(frozen=True)
class Game(Generic[StateT]):
    """A game's rules. No function changes the state that it is given.

    version: goes up when a fix makes the same actions bring other calls.
    sides: the one or two that every match has. more_sides: those that some options add.
    start: the state for some options and, if given, a position. Raises `BadInput`.
    options: every option in force, in the form that `start` takes.
    apply: raises `Refused`.
    legal_actions: actions that are not refused. Where there are too many to list, as for a
        set-up, one stands for its kind; a referee's interventions are left out.
    summary: the state as `boardside replay` prints it.
    describe: a recorded action in words; None where its call says it all.
    updated_call: a call that an earlier version made, as this one would make it.
    for_counting: the state as perft counts from it, where no repetition, move limit or dead
        position ends the game. Published counts go on through those.
    plain_state: an equal state that holds only typed data, for a game whose matches can be too long
        to replay at each restart. Its rules must all be in `rules/` or in its own folder there.
    """

    name: str
    version: int
    sides: tuple[str, ...]
    start: Callable[[Mapping[str, Any], Mapping[str, Any] | None], StateT]
    options: Callable[[StateT], Json]
    apply: Callable[[StateT, str], Played[StateT]]
    legal_actions: Callable[[StateT], list[str]]
    to_move: Callable[[StateT], str | None]
    draw_due: Callable[[StateT], DrawDue | None]
    outcome: Callable[[StateT], Outcome | None]
    summary: Callable[[StateT], Json]
    explain: Callable[[Call], Text]
    describe: Callable[[str], Text | None]
    updated_call: Callable[[Call], Call] = dict
    for_counting: Callable[[StateT], StateT] = lambda state: state
    more_sides: Callable[[Mapping[str, Any]], tuple[str, ...]] = lambda options: ()
    plain_state: Callable[[StateT], StateT] | None = None

    def sides_under(self, options: Mapping[str, Any]) -> tuple[str, ...]:
        """Raises `BadInput`."""
        return self.sides + self.more_sides(options)

    def sides_in(self, state: StateT) -> tuple[str, ...]:
        return self.sides_under(self.options(state))

    def apply_all(self, state: StateT, actions: Iterable[str]) -> Played[StateT]:
        """Play several actions as one. If any is refused, none is played."""
        recorded: list[str] = []
        calls: list[Call] = []
        takes_back = 0
        for action in actions:
            played = self.apply(state, action)
            state = played.state
            recorded += played.actions
            calls += played.calls
            takes_back += played.takes_back
        return Played(state, tuple(recorded), tuple(calls), takes_back)

    def in_words(self, actions: Iterable[str]) -> Text:
        return joined(list(filter(None, map(self.describe, actions))))

    def replay(self, state: StateT, actions: Iterable[str]) -> Json:
        """The summary after `actions`, or before the first that is refused."""
        calls: list[Call] = []
        refused = None
        for index, action in enumerate(actions):
            try:
                played = self.apply(state, action)
            except Refused as refusal:
                refused = {"index": index, "reason": str(refusal)}
                break
            state = played.state
            calls += played.calls
        return {"game": self.name, **self.summary(state), "calls": calls, "refused": refused}
