"""A game of half-gammon as it stands, and how one is started."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.errors import BadInput
from rules.game import Outcome
from rules.halfgammon.moves import Dice, Sides, Step
from rules.halfgammon.variants import HALF, MINI, VARIANTS, Side, Variant
from rules.options import named_values, one_of
from rules.text import Text

COLOURS = ("black", "white")
COLOUR_NAMES = {"black": Text("Black"), "white": Text("White")}
VARIANT_NAMES = {HALF.name: Text("Half-gammon"), MINI.name: Text("Mini-gammon")}
ENDS = ("single", "gammon", "backgammon")


@dataclass(frozen=True)
class Turn:
    """colour: None for the opening throw, where each side has one of the dice."""

    colour: str | None
    thrown: Dice = ()
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Position:
    """dice: those still to be played. With none, a throw is due."""

    variant: Variant
    checkers: Mapping[str, Side]
    turn: Turn
    dice: Dice = ()
    last_turn: Turn | None = None
    outcome: Outcome | None = None
    points_won: int = 0

    @property
    def mover(self) -> str:
        assert self.turn.colour is not None
        return self.turn.colour

    @property
    def sides(self) -> Sides:
        return Sides(self.checkers[self.mover], self.checkers[other(self.mover)])


def other(colour: str) -> str:
    return COLOURS[colour == COLOURS[0]]


def start(options: Mapping[str, Any], given: Mapping[str, Any] | None) -> Position:
    asked = named_values("options", options, ("variant",))
    variant = VARIANTS[one_of("variant", asked.get("variant", HALF.name), tuple(VARIANT_NAMES))]
    if given is None:
        return Position(variant, dict.fromkeys(COLOURS, variant.start), Turn(None))
    laid = named_values("start", given, (*COLOURS, "bar", "to_move"))
    bar = named_values("bar", laid.get("bar", {}), COLOURS)
    checkers = {
        colour: variant.read_side(colour, laid.get(colour, []), bar.get(colour, 0))
        for colour in COLOURS
    }
    for point in range(1, variant.bar):
        if point in checkers["black"] and variant.facing(point) in checkers["white"]:
            raise BadInput("Both sides have checkers on black's point {point}.", point=point)
    mover = one_of("to_move", laid.get("to_move", COLOURS[0]), COLOURS)
    if all(_is_shut_out(variant, checkers[own], checkers[other(own)]) for own in COLOURS):
        raise BadInput("Neither side could ever come in from the bar.")
    return Position(variant, checkers, Turn(mover))


def _is_shut_out(variant: Variant, side: Side, against: Side) -> bool:
    entries = range(1, variant.faces + 1)
    return side[0] == variant.bar and all(against.count(point) > 1 for point in entries)
