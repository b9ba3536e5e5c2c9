"""What a computer player is asked, and what it answers.

A game's player is a module with `choose(state, brief) -> Advice`, for whoever is to act, and
`warm_up()`, which does ahead of time whatever would make a first answer slow.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, Protocol

from rules.text import Text


def _never() -> bool:
    return False


@dataclass(frozen=True)
class Brief:
    """level: from 1, the gentlest.

    side: whom it plays, where both sides act at once, as in a set-up.
    aggression: how much its own chances count against the other side's (K1/K2).
    engine: the command of an outside engine to ask instead.
    should_stop: once it is true the answer is no longer wanted, and any will do.
    """

    level: int
    seed: int = 0
    seconds: float = 1.0
    side: str = ""
    aggression: float = 1.0
    engine: tuple[str, ...] = ()
    should_stop: Callable[[], bool] = _never


@dataclass(frozen=True)
class Advice:
    """Actions to play in order, up to the next draw or the other side's turn, and why."""

    actions: tuple[str, ...]
    reasons: tuple[Text, ...] = ()


class Control(Protocol):
    def should_stop(self) -> bool: ...


def think(control: Control, player: str, state: Any, brief: Brief) -> Advice:
    """What a worker runs, so that only it imports the player and its compiler."""
    advice: Advice = import_module(player).choose(
        state, replace(brief, should_stop=control.should_stop)
    )
    return advice


def warm_up(control: Control | None, *players: str) -> None:
    for player in players:
        import_module(player).warm_up()
