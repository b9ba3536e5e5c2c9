"""Half-gammon at the table. It is played on the panel alone."""

from collections.abc import Sequence
from typing import Any

from referee.games.plug import Opponent, Plug, Preset, Reading
from referee.match import Match
from rules.errors import Refused
from rules.game import Call
from rules.halfgammon.game import HALF_GAMMON
from rules.halfgammon.position import COLOUR_NAMES, COLOURS, VARIANT_NAMES, Position
from rules.text import Text
from vision.sighting import Sighting

_CUES = {"hit": "made", "no_move": "missed"}
_PRESETS = {
    "half": Preset(VARIANT_NAMES["half"], Text("12 points, 8 checkers, dice from 1 to 3."), {}),
    "mini": Preset(
        VARIANT_NAMES["mini"],
        Text("16 points, 10 checkers, dice from 1 to 4."),
        {"variant": "mini"},
    ),
}


class _NoCamera:
    def read(self, match: Match, sighting: Sighting) -> Reading:
        return Reading()

    def after_undo(self) -> None: ...

    def after_typed(self, before: Any, actions: Sequence[str]) -> None: ...

    def dismiss(self) -> None: ...

    def needs_picture(self, match: Match) -> bool:
        return False


def _button_action(position: Position, button: str) -> str:
    raise Refused("Move the checkers on the panel.")


def _cue_of(call: Call) -> str | None:
    return "win" if "winner" in call else _CUES.get(call["call"])


HALF_GAMMON_PLUG = Plug(
    rules=HALF_GAMMON,
    title=VARIANT_NAMES["half"],
    side_names=COLOUR_NAMES,
    presets=_PRESETS,
    first_options={},
    board=None,
    new_follower=_NoCamera,
    whose_turn=HALF_GAMMON.to_move,
    button_action=_button_action,
    without_sightings=lambda position: position,
    cue_of=_cue_of,
    timing=lambda position: None,
    seats=lambda position: {colour: colour for colour in COLOURS},
    tally=lambda calls: [],
    opponent=Opponent(
        "ai.halfgammon.player",
        (Text("Gentle"), Text("Strong")),
        groundwork="ai.halfgammon.table:build_in_worker",
    ),
)
