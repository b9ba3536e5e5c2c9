"""The physical boards that a camera can follow. Several games may be played on one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rules.basketball.court import BALL, FILES, PLAYERS, RANKS
from rules.cells import Cell
from rules.errors import BadInput
from rules.game import Json
from rules.gomoku.position import LARGEST, SMALLEST
from rules.options import named_values, whole_number
from rules.text import plain
from vision.court import CourtEye, OwnSetEye, read_court, sees_court
from vision.sighting import Corners, Eye, Image, Pixel, Sighting
from vision.stones import StoneEye, read_stones

_MARKS = {"black": "X", "white": "O"}


@dataclass(frozen=True)
class RealBoard:
    """name: that of the game which is started when the camera finds this board.

    cells: how many files and ranks the board has in a sighting.
    read_photo: one picture, with its count of lines and its corners if people gave them.
    photo_facts: that sighting as `boardside read` prints it.
    new_eye: takes a calibration, corners and the options that people chose.
    own_set: an eye for people's own board, from its corners and a tap on each piece.
    """

    name: Literal["gomoku", "basketball"]
    cells: Callable[[Sighting], tuple[int, int]]
    read_photo: Callable[[Image, int | None, Corners | None], Sighting]
    photo_facts: Callable[[Sighting], Json]
    new_eye: Callable[[Json | None, Corners | None, Mapping[str, Any]], Eye]
    own_set: Callable[[Corners, Mapping[str, Pixel]], Eye] | None
    is_in_view: Callable[[Image], bool]


def _rows_of_stones(sighting: Sighting) -> Json:
    lines = range(sighting.lines or 0)
    marks = {point: _MARKS[colour] for colour, point in sighting.things}
    rows = ["".join(marks.get(str(Cell(file, rank)), ".") for file in lines) for rank in lines]
    return {"lines": sighting.lines, "rows": rows[::-1]}


def _stone_eye(calibration: Json | None, corners: Corners | None, asked: Mapping[str, Any]) -> Eye:
    sizes = [value for option, value in asked.items() if plain(option) == "size"]
    lines = whole_number("size", sizes[0], SMALLEST, LARGEST) if sizes else None
    return StoneEye(lines=lines, corners=corners, calibration=calibration)


def _sees_grid(image: Image) -> bool:
    # The court is a grid too.
    return not sees_court(image) and read_stones(image).view == "still"


def _court_eye(calibration: Json | None, corners: Corners | None, asked: Mapping[str, Any]) -> Eye:
    if calibration and calibration.get("set") == "own":
        return OwnSetEye.from_calibration(calibration)
    return CourtEye(corners=corners, calibration=calibration)


def _own_court(corners: Corners, taps: Mapping[str, Pixel]) -> Eye:
    pieces = named_values("pieces", taps, (*PLAYERS, BALL))
    if len(pieces) <= len(PLAYERS):
        raise BadInput("Tap all ten pieces and the ball.")
    samples = {"red": pieces["R1"], "blue": pieces["B1"], BALL: pieces.pop(BALL)}
    return OwnSetEye(corners, samples, pieces)


GRID = RealBoard(
    name="gomoku",
    cells=lambda sighting: (sighting.lines or 0, sighting.lines or 0),
    read_photo=read_stones,
    photo_facts=_rows_of_stones,
    new_eye=_stone_eye,
    own_set=None,
    is_in_view=_sees_grid,
)
COURT = RealBoard(
    name="basketball",
    cells=lambda sighting: (FILES, RANKS),
    read_photo=lambda image, lines, corners: read_court(image, corners),
    photo_facts=lambda sighting: {"pieces": dict(sorted(sighting.things))},
    new_eye=_court_eye,
    own_set=_own_court,
    is_in_view=sees_court,
)
BOARDS: dict[str, RealBoard] = {board.name: board for board in (GRID, COURT)}
