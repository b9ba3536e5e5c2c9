"""The walk-up challenge at the table."""

from collections.abc import Sequence
from dataclasses import replace

from referee.games.basketball import BASKETBALL_PLUG
from referee.games.boards import COURT
from referee.games.box_score import box_score
from referee.games.plug import Change, Notice, Plug, Reading
from referee.match import Match
from rules.basketball.notation import spell
from rules.cells import parse_cell
from rules.challenge.game import CHALLENGE
from rules.challenge.state import Challenge, Stage
from rules.game import Call
from rules.text import Text
from vision.sighting import Sighting


class _Follower:
    """Nobody may be at the panel, so every doubt is one that a hand on the board can settle."""

    def __init__(self) -> None:
        self._is_rewound = False
        self._last: Sighting | None = None

    def read(self, match: Match, sighting: Sighting) -> Reading:
        if match.is_closed:
            return Reading()
        challenge: Challenge = match.state
        # After an undo the old picture would lay the position again, and block the way back.
        if self._is_rewound and challenge.stage == Stage.LAYING and self._is_same(sighting):
            return Reading()
        self._is_rewound, self._last = self._is_rewound and self._is_same(sighting), sighting
        sure = {name: cell for name, cell in sighting.things if cell not in sighting.unsure}
        seen = {name: parse_cell(cell) for name, cell in sure.items()}
        change = None if seen == challenge.seen else Change((spell("see", seen),))
        return Reading(change, _doubt(challenge, sighting, frozenset(sure)))

    def _is_same(self, sighting: Sighting) -> bool:
        return self._last is not None and self._last.things == sighting.things

    def after_undo(self) -> None:
        self._is_rewound = True

    def after_typed(self, before: Challenge, actions: Sequence[str]) -> None:
        self._is_rewound = False

    def dismiss(self) -> None:
        self._is_rewound = False

    def needs_picture(self, match: Match) -> bool:
        challenge: Challenge = match.state
        return challenge.heeds_camera and not match.is_closed


def _doubt(challenge: Challenge, sighting: Sighting, sure: frozenset[str]) -> Notice | None:
    if not (challenge.heeds_camera and sighting.unsure) or challenge.laid.keys() <= sure:
        return None
    if sighting.hidden:
        return Notice("unsure", Text("Something hides part of the court."), sighting.hidden)
    text = Text("The camera is unsure. Put each piece in the middle of its cell.")
    return Notice("unsure", text, sighting.unsure)


def _button_action(challenge: Challenge, button: str) -> str:
    return "shoot" if button == "shoot" and challenge.stage == Stage.STEPPING else "end"


def _cue_of(call: Call) -> str | None:
    return "win" if call["call"] == "finish" else BASKETBALL_PLUG.cue_of(call)


CHALLENGE_PLUG = Plug(
    rules=CHALLENGE,
    title=Text("Three-shot challenge"),
    side_names={"red": Text("Visitor")},
    presets={},
    first_options={},
    board=COURT,
    new_follower=_Follower,
    whose_turn=CHALLENGE.to_move,
    button_action=_button_action,
    without_sightings=lambda challenge: replace(challenge, seen=None),
    cue_of=_cue_of,
    timing=lambda challenge: None,
    seats=lambda challenge: {"red": "red"},
    tally=box_score,
    is_for_two=False,
)
