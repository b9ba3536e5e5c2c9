"""Reads one photo, knowing nothing beforehand."""

from vision.sighting import Corners, Image, Sighting
from vision.stones._position import Position, around
from vision.stones._search import NoBoard, check_hints, find, find_at


def read_stones(image: Image, lines: int | None = None, corners: Corners | None = None) -> Sighting:
    """The stones on the board in a photo: `still`, or `lost` with the reason.

    Without `corners`, a1 is at the bottom left of the picture; with them, at the fourth.
    Raises `BadInput` for lines or corners that no board has.
    """
    check_hints(lines, corners)
    try:
        survey = find(image, lines) if corners is None else find_at(image, corners, lines)
    except NoBoard as complaint:
        return Sighting("lost", reason=complaint.text)
    position = Position.of(survey.checked(image))
    maybe_held = position.stones & around(position.hidden & survey.in_picture)
    likely_a_finger = maybe_held & position.unsure
    return position.hiding(likely_a_finger).doubting(maybe_held).sighting(survey.grid)
