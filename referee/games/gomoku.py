"""Gomoku at the table."""

from collections.abc import Mapping
from typing import Any

from referee.games.plug import Plug
from referee.games.stone_follower import StoneFollower
from rules.cells import Cell
from rules.errors import Refused
from rules.game import Call, Json
from rules.gomoku.game import COLOUR_NAMES, GOMOKU, Position
from rules.text import Text
from vision.court import sees_court
from vision.sighting import Corners, Eye, Image, Sighting
from vision.stones import StoneEye, read_stones

_MARKS = {"black": "X", "white": "O"}
_CUES = {"five": "win", "forbidden": "foul", "full": "period"}


def _photo_facts(sighting: Sighting) -> Json:
    lines = range(sighting.lines or 0)
    marks = {point: _MARKS[colour] for colour, point in sighting.things}
    rows = ["".join(marks.get(str(Cell(file, rank)), ".") for file in lines) for rank in lines]
    return {"lines": sighting.lines, "rows": rows[::-1]}


def _new_eye(calibration: Json | None, corners: Corners | None, asked: Mapping[str, Any]) -> Eye:
    lines = GOMOKU.start(asked, None).options.size if "size" in asked else None
    return StoneEye(lines=lines, corners=corners, calibration=calibration)


def _is_in_view(image: Image) -> bool:
    # The court is a grid too.
    return not sees_court(image) and read_stones(image).view == "still"


def _button_action(position: Position, button: str) -> str:
    raise Refused("Gomoku needs no buttons: just put down a stone.")


def _cue_of(call: Call) -> str:
    return _CUES[call["call"]]


GOMOKU_PLUG = Plug(
    rules=GOMOKU,
    title=Text("Gomoku"),
    side_names=COLOUR_NAMES,
    presets={"Freestyle": {}, "Standard": {"rule": "standard"}, "Renju": {"rule": "renju"}},
    first_options={},
    cells=lambda sighting: (sighting.lines or 0, sighting.lines or 0),
    read_photo=read_stones,
    photo_facts=_photo_facts,
    new_eye=_new_eye,
    is_in_view=_is_in_view,
    new_follower=StoneFollower,
    whose_turn=GOMOKU.to_move,
    button_action=_button_action,
    without_sightings=lambda position: position,
    cue_of=_cue_of,
    tally=lambda calls: [],
)
