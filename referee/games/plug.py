"""What the table needs from a game, beyond its rules."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from referee.games.boards import RealBoard
from referee.match import Match
from rules.cells import Cell
from rules.game import Call, Game, Json
from rules.text import Text
from vision.sighting import Sighting


@dataclass(frozen=True)
class Restart:
    """A new match. `seen` gives the options that people left to the camera."""

    game: str
    seen: Json
    start: Json | None = None


@dataclass(frozen=True)
class Change:
    """What the board shows to have happened: `undo` plays taken back, then each of `actions`."""

    actions: tuple[str, ...] = ()
    undo: int = 0
    restart: Restart | None = None


@dataclass(frozen=True)
class Offer:
    label: Text
    change: Change

    @property
    def key(self) -> str:
        """Tells this offer from any that has since taken its place."""
        return hashlib.sha256(repr(self.change).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Notice:
    """Something that the camera sees and cannot settle. It is shown, and never journalled.

    dismissal: the label of the button that carries on regardless, if there is one.
    any_numbers: look-alike pieces may be numbered as the eye guesses, with no question asked.
    """

    kind: str
    text: Text
    cells: frozenset[str] = frozenset()
    offers: tuple[Offer, ...] = ()
    dismissal: Text | None = None
    is_foul: bool = False
    any_numbers: bool = False


@dataclass(frozen=True)
class Reading:
    change: Change | None = None
    notice: Notice | None = None


class Follower(Protocol):
    """Compares still sightings with one match."""

    def read(self, match: Match, sighting: Sighting) -> Reading: ...

    def after_undo(self) -> None:
        """Play nothing until the board matches the journal again."""

    def after_typed(self, before: Any, actions: Sequence[str]) -> None:
        """People played `actions` on the panel, from the state `before`."""

    def dismiss(self) -> None:
        """People have seen the notice, and want to carry on."""

    def needs_picture(self, match: Match) -> bool:
        """Whether a button would judge the board now."""


@dataclass(frozen=True)
class Preset:
    """is_contest: whether someone can win it, as a tournament needs."""

    title: Text
    about: Text
    options: Json
    is_contest: bool = True


@dataclass(frozen=True)
class Timing:
    """flag: the action to play if the time of whoever is to act runs out."""

    seconds: int
    increment: int
    flag: str


@dataclass(frozen=True)
class Sharing:
    """A set-up that both sides make in one action.

    part_of: from a state, an action and a side, the cell of each piece that is the side's to place.
    seen_first: if the side places second, what has been seen of the other's whole part.
    """

    is_due: Callable[[Any], bool]
    part_of: Callable[[Any, str, str], Mapping[str, str]]
    seen_first: Callable[[Any, str], object]


@dataclass(frozen=True)
class Opponent:
    """player: a module as `ai.thinking` describes. levels: the name of each, gentlest first.

    preset: the one that a quick game against it uses; else the game's first.
    piece_of: actions in a row that give the same are shown as one move.
    warnings: the threats against whoever is to move. It must be quick.
    groundwork: long work, as `module:function`, that makes it stronger. Play does not wait for it.
    """

    player: str
    levels: tuple[Text, ...]
    has_aggression: bool = False
    takes_engine: bool = False
    preset: str = ""
    piece_of: Callable[[str], object] = lambda action: object()
    sharing: Sharing | None = None
    warnings: Callable[[Any], tuple[Text, ...]] | None = None
    groundwork: str = ""


@dataclass(frozen=True)
class Plug:
    """A game at the table.

    board: what it is played on under the camera; None if it is played on the panel alone.
    whose_turn: the side whose lamp is lit.
    button_action: what Done or Shoot plays, when no draw is due. Raises `Refused`.
    without_sightings: the state with nothing seen that is unjudged.
    seats: for each side, the side that its people began with. Names and clocks go by that.
    tally: each player's figures, from the calls that stand.
    demo_layout: what stands on the demo table at the start.
    is_for_two: whether it is a match between two sides, as a tournament needs.
    """

    rules: Game[Any]
    title: Text
    side_names: Mapping[str, Text]
    presets: Mapping[str, Preset]
    first_options: Json
    board: RealBoard | None
    new_follower: Callable[[], Follower]
    whose_turn: Callable[[Any], str | None]
    button_action: Callable[[Any, str], str]
    without_sightings: Callable[[Any], Any]
    cue_of: Callable[[Call], str | None]
    timing: Callable[[Any], Timing | None]
    seats: Callable[[Any], Mapping[str, str]]
    tally: Callable[[Iterable[Call]], list[Json]]
    demo_layout: Callable[[Any], Iterable[tuple[str, Cell]]] = lambda state: ()
    is_for_two: bool = True
    opponent: Opponent | None = None
