"""Gomoku at the table."""

from collections.abc import Mapping

from ai.gomoku.threats import warnings
from referee.games.boards import GRID
from referee.games.plug import Opponent, Plug, Preset, Timing
from referee.games.stone_follower import StoneFollower
from rules.errors import Refused
from rules.game import Call
from rules.gomoku.game import GOMOKU
from rules.gomoku.lines import COLOURS, other
from rules.gomoku.position import COLOUR_NAMES, Position
from rules.text import Text

_CUES = {"five": "win", "resign": "win", "forbidden": "foul", "swap": "move"}
_PRESETS: dict[str, Preset] = {
    "freestyle": Preset(Text("Freestyle"), Text("Five or more in a row wins."), {}),
    "standard": Preset(Text("Standard"), Text("Exactly five wins."), {"rule": "standard"}),
    "renju": Preset(Text("Renju"), Text("Black has forbidden points."), {"rule": "renju"}),
    "swap2": Preset(
        Text("Club gomoku"),
        Text("Swap2, and ten minutes each."),
        {"rule": "standard", "opening": "swap2", "minutes": 10},
    ),
    "taraguchi": Preset(
        Text("Club renju"),
        Text("Taraguchi-10, with ten minutes and five seconds a move."),
        {"rule": "renju", "opening": "taraguchi-10", "minutes": 10, "increment": 5},
    ),
}


def _button_action(position: Position, button: str) -> str:
    raise Refused("Gomoku needs no buttons: just put down a stone.")


def _seats(position: Position) -> Mapping[str, str]:
    return {colour: other(colour) if position.is_swapped else colour for colour in COLOURS}


def _timing(position: Position) -> Timing | None:
    options = position.options
    if not options.minutes:
        return None
    return Timing(60 * options.minutes, options.increment, flag=f"flag {position.actor}")


def _cue_of(call: Call) -> str:
    return _CUES.get(call["call"], "period")


GOMOKU_PLUG = Plug(
    rules=GOMOKU,
    title=Text("Gomoku"),
    side_names=COLOUR_NAMES,
    presets=_PRESETS,
    first_options={},
    board=GRID,
    new_follower=StoneFollower,
    whose_turn=GOMOKU.to_move,
    button_action=_button_action,
    without_sightings=lambda position: position,
    cue_of=_cue_of,
    timing=_timing,
    seats=_seats,
    tally=lambda calls: [],
    opponent=Opponent(
        "ai.gomoku.player",
        (Text("First game"), Text("Gentle"), Text("Steady"), Text("Strong"), Text("Full strength")),
        has_aggression=True,
        takes_engine=True,
        warnings=warnings,
    ),
)
