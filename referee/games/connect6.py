"""Connect6 at the table: gomoku's board, follower and clocks, with its own rules."""

from dataclasses import replace

from ai.connect6.threats import warnings
from referee.games.gomoku import GOMOKU_PLUG
from referee.games.plug import Opponent, Preset
from rules.connect6.game import CONNECT6
from rules.connect6.position import Position
from rules.errors import Refused
from rules.text import Text


def _button_action(position: Position, button: str) -> str:
    raise Refused("Connect6 needs no buttons: just put down your stones.")


CONNECT6_PLUG = replace(
    GOMOKU_PLUG,
    rules=CONNECT6,
    title=Text("Connect6"),
    presets={
        "friendly": Preset(Text("Connect6"), Text("Two stones a turn. Six in a row wins."), {}),
        "club": Preset(
            Text("Club Connect6"),
            Text("Ten minutes each, and five seconds a turn."),
            {"minutes": 10, "increment": 5},
        ),
    },
    button_action=_button_action,
    cue_of=lambda call: "win" if call["call"] == "six" else GOMOKU_PLUG.cue_of(call),
    opponent=Opponent(
        "ai.connect6.player", (Text("Gentle"), Text("Steady"), Text("Strong")), warnings=warnings
    ),
)
