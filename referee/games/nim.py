"""Nim at the table."""

from dataclasses import replace

from referee.games.boards import GRID
from referee.games.nim_follower import NimFollower
from referee.games.nim_layout import demo_layout
from referee.games.plug import Opponent, Plug, Preset
from rules.errors import Refused
from rules.nim.game import NIM
from rules.nim.position import SIDE_NAMES, SIDES, VARIANT_NAMES, Position
from rules.text import Text

_PRESETS = {
    "classic": Preset(
        Text("Three, four, five"), Text("Take from one row. The last stone wins."), {}
    ),
    "misere": Preset(
        Text("Misère"),
        Text("Rows of 1, 3, 5 and 7. The last stone loses."),
        {"rows": "1 3 5 7", "misere": True},
    ),
    "pile": Preset(VARIANT_NAMES["pile"], Text("21 stones: take 1, 2 or 3."), {"variant": "pile"}),
    "lines": Preset(
        VARIANT_NAMES["lines"],
        Text("Take from the middle, and a line becomes two."),
        {"variant": "lines", "rows": "4 6 7"},
    ),
    "square": Preset(
        VARIANT_NAMES["square"], Text("16 stones, across or down."), {"variant": "square"}
    ),
    "triangle": Preset(
        VARIANT_NAMES["triangle"], Text("15 stones, in three directions."), {"variant": "triangle"}
    ),
}


def _button_action(position: Position, button: str) -> str:
    if button != "done":
        raise Refused("Take your stones, and then press Done.")
    return "end"


NIM_PLUG = Plug(
    rules=NIM,
    title=VARIANT_NAMES["nim"],
    side_names=SIDE_NAMES,
    presets=_PRESETS,
    first_options={},
    board=GRID,
    new_follower=NimFollower,
    whose_turn=NIM.to_move,
    button_action=_button_action,
    without_sightings=lambda position: replace(position, lifted=frozenset()),
    cue_of=lambda call: "win",
    timing=lambda position: None,
    seats=lambda position: {side: side for side in SIDES},
    tally=lambda calls: [],
    opponent=Opponent("ai.nim.player", (Text("Gentle"), Text("Perfect"))),
    demo_layout=demo_layout,
)
