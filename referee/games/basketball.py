"""Probability Basketball Chess at the table."""

from collections.abc import Mapping
from typing import Any

from referee.games.box_score import TURNOVERS_AND_FOULS, box_score
from referee.games.piece_follower import PieceFollower
from referee.games.plug import Plug, Preset
from rules.basketball.court import BALL, FILES, PLAYERS, RANKS, TEAMS
from rules.basketball.game import BASKETBALL, without_sightings
from rules.basketball.prompts import TEAM_NAMES
from rules.basketball.shooting import likely_shots
from rules.basketball.state import Phase, State
from rules.errors import BadInput
from rules.game import Call, Json
from rules.options import named_values
from rules.text import Text
from vision.court import CourtEye, OwnSetEye, read_court, sees_court
from vision.sighting import Corners, Eye, Pixel, Sighting

_PRESETS = {
    "practice": Preset(
        Text("Shot practice"), Text("Put pieces anywhere, and shoot."), {"level": "practice"}
    ),
    "five_minutes": Preset(
        Text("Five minutes"),
        Text("Beginners' rules and about three attacks a side, for a queue."),
        {
            "level": "beginner",
            "shot_clock": 2,
            "periods": 1,
            "clock": "steps",
            "match_steps": 18,
            "overtime_steps": 6,
        },
    ),
    "beginner": Preset(
        Text("Beginner"), Text("Move, pass and shoot. First to 21."), {"level": "beginner"}
    ),
    "intermediate": Preset(
        Text("Intermediate"),
        Text("Direct passes, collisions and the clocks."),
        {"level": "intermediate"},
    ),
    "advanced": Preset(
        Text("Advanced"), Text("Blocks, fouls, rebounds and fast breaks."), {"level": "advanced"}
    ),
}
_DONE_CHOOSES = {
    Phase.ANSWER: "allow",
    Phase.BREAK_OR_RESTART: "restart",
    Phase.SHOOT_OR_RESTART: "restart",
}
_CUES = {
    **dict.fromkeys(TURNOVERS_AND_FOULS, "foul"),
    "steal": "missed",
    "blocked": "missed",
    "period_end": "period",
}


def _photo_facts(sighting: Sighting) -> Json:
    return {"pieces": dict(sorted(sighting.things))}


def _new_eye(calibration: Json | None, corners: Corners | None, asked: Mapping[str, Any]) -> Eye:
    if calibration and calibration.get("set") == "own":
        return OwnSetEye.from_calibration(calibration)
    return CourtEye(corners=corners, calibration=calibration)


def _own_set(corners: Corners, taps: Mapping[str, Pixel]) -> Eye:
    pieces = named_values("pieces", taps, (*PLAYERS, BALL))
    if len(pieces) <= len(PLAYERS):
        raise BadInput("Tap all ten pieces and the ball.")
    samples = {"red": pieces["R1"], "blue": pieces["B1"], BALL: pieces.pop(BALL)}
    return OwnSetEye(corners, samples, pieces)


def _whose_turn(state: State) -> str | None:
    if state.phase in (Phase.PRACTICE, Phase.JUMP_BALL, Phase.OVER, Phase.WHISTLE_OR_WAVE):
        return None
    if state.free_throws:
        return state.free_throws.team
    return BASKETBALL.to_move(state) or (
        state.defence if state.phase == Phase.ANSWER else state.offence
    )


def _button_action(state: State, button: str) -> str:
    if button == "done":
        return "end" if state.time_out else _DONE_CHOOSES.get(state.phase, "end")
    if state.phase == Phase.PRACTICE and len(shots := likely_shots(state)) == 1:
        return f"shoot {shots[0].shooter}"
    return "shoot"


def _cue_of(call: Call) -> str | None:
    if "made" in call:
        return "made" if call["made"] else "missed"
    return _CUES.get(call["call"])


BASKETBALL_PLUG = Plug(
    rules=BASKETBALL,
    title=Text("Probability Basketball Chess"),
    side_names=TEAM_NAMES,
    presets=_PRESETS,
    first_options={"level": "practice"},
    cells=lambda sighting: (FILES, RANKS),
    read_photo=lambda image, lines, corners: read_court(image, corners),
    photo_facts=_photo_facts,
    new_eye=_new_eye,
    own_set=_own_set,
    is_in_view=sees_court,
    new_follower=PieceFollower,
    whose_turn=_whose_turn,
    button_action=_button_action,
    without_sightings=without_sightings,
    cue_of=_cue_of,
    timing=lambda state: None,
    seats=lambda state: {team: team for team in TEAMS},
    tally=box_score,
)
