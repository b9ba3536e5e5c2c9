"""Reads one photo, knowing nothing beforehand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from rules.text import Text
from vision import advice
from vision.sighting import Corners, Image, Sighting
from vision.stones._bands import levelled
from vision.stones._edges import has_margins
from vision.stones._finding import Finding
from vision.stones._grid import places
from vision.stones._position import Position, around
from vision.stones._scrutiny import SEVERAL, position_of
from vision.stones._search import NoBoard, check_hints, choose, find_at, findings, lone_board
from vision.stones._survey import Survey

_HOPELESS = 0.12  # the share of the points in doubt, beyond which none can be trusted
_HOPELESS_WHEN_LOW = 14  # points in doubt
_LOW = 52  # degrees off vertical, from which the angle is the likely cause of many doubts


def read_stones(image: Image, lines: int | None = None, corners: Corners | None = None) -> Sighting:
    """The stones on the board in a photo: `still`, or `lost` with the reason.

    Without `corners`, a1 is at the bottom left of the picture; with them, at the fourth.
    Raises `BadInput` for lines or corners that no board has.
    """
    check_hints(lines, corners)
    try:
        return _read(image, lines, corners)
    except NoBoard as complaint:
        if (even := levelled(image)) is not None:
            with suppress(NoBoard):
                return _read(even, lines, corners)
        return Sighting("lost", reason=complaint.text)


def _read(image: Image, lines: int | None, corners: Corners | None) -> Sighting:
    found = (lone_board(image) or findings(image)) if corners is None else []
    survey = find_at(image, corners, lines) if corners else choose(found, image, lines)[0].survey
    outside = survey.grid.pixels(places(survey.lines, survey.lines))[~survey.in_picture]
    cut = advice.cut_off(outside, image.shape)
    if cut and corners is None and len(outside) >= survey.lines:
        raise NoBoard.because(cut)
    position = position_of(image, survey)
    causes = list(_causes_of_doubt(image, survey, position))
    if position.doubts >= _HOPELESS_WHEN_LOW and survey.slant()[0] > _LOW:
        raise NoBoard.because(advice.TOO_LOW)
    if position.doubts > _HOPELESS * survey.lines**2:
        unclear = Text("Too much of the board is unclear. Take another photo, from above.")
        raise NoBoard.because([*causes, unclear][0])
    if not (lines or corners or has_margins(image, survey)):
        hidden = Text("The board has no margin, so it may be part of a larger one. Show its edges.")
        raise NoBoard.because(advice.TOO_LOW if survey.slant()[0] > _LOW else hidden)
    maybe_held = position.stones & around(position.hidden & survey.in_picture)
    likely_a_finger = maybe_held & position.unsure
    sighting = position.hiding(likely_a_finger).doubting(maybe_held).sighting(survey.grid)
    others = [_mention(one, survey) for one in found if one.survey is not survey]
    notes = [cut, *causes, *others]
    return replace(sighting, notes=tuple(dict.fromkeys(filter(None, notes))))


def _causes_of_doubt(image: Image, survey: Survey, position: Position) -> Iterator[Text]:
    if position.doubts >= SEVERAL:
        if levelled(image) is not None:
            yield Text("The light falls in bands. Try another lamp, or daylight.")
        yield from advice.advise(image, survey.grid.corners(survey.lines), *[survey.lines] * 2)
    if (position.hidden & survey.in_picture).any():
        yield Text("Something covers part of the board.")


def _mention(other: Finding, read: Survey) -> Text:
    way = other.middle - np.mean(read.grid.corners(read.lines), axis=0)
    place = advice.place_at(np.round(way / abs(way).max()))
    return Text("Another board is in view, at the {place}. It was not read.", place=place)
