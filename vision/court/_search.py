"""Picks the printed court out of a frame, which may be large, and may show other courts too."""

from typing import NamedTuple

import numpy as np

from rules.text import Text
from vision.court._arrays import Points
from vision.court._locate import FlatCourt, find_court
from vision.court._markers import Markers, find_markers
from vision.court._picture import Picture, greyed
from vision.kit import court_format
from vision.sighting import Corners, Image

NO_COURT = Text("No court is in view. The camera must see the black squares along its sides.")
_TOO_SMALL = Text("The board is small in the picture. Move the camera closer.")
_ONLY_ANOTHER = Text("Only another table's court is in view. Uncover this table's.")

_LEAST_CELL, _AMPLE_CELL = 16, 32  # pixels
_SURROUND = np.array([(x, y) for x in (-0.2, 1.2) for y in (-0.2, 1.2)])  # in widths and heights


class Earlier(NamedTuple):
    """When the court was last seen."""

    image: Image
    middle: Points  # in the frame's pixels


def search(
    image: Image, corners: Corners | None, earlier: Earlier | None = None
) -> FlatCourt | Text:
    """The court, or why there is none. A small one's picture is only a part of the frame."""
    picture = Picture(image)
    courts = courts_in(image, picture)
    where = earlier.middle if earlier else None if corners is None else np.mean(corners, axis=0)
    markers = next((court for court in courts if where is not None and court.holds(where)), None)
    if markers is None and courts:
        # It may have been moved, but not to where another court already lay.
        before = earlier.image if earlier and earlier.image.shape == image.shape else None
        others = [] if before is None else courts_in(before, Picture(before))
        markers = next((c for c in courts if not any(o.holds(c.middle) for o in others)), None)
    if markers and markers.cell < _LEAST_CELL:
        return _TOO_SMALL
    if markers and picture.zoom > 1 and markers.cell < _AMPLE_CELL * picture.zoom:
        outline = markers.pixels(_SURROUND * (court_format.WIDTH, court_format.HEIGHT))
        (left, top), (right, bottom) = outline.min(0).clip(0), outline.max(0).clip(0)
        part = image[int(top) : int(bottom), int(left) : int(right)]
        picture = Picture(part, (int(left), int(top)))
    in_picture = markers and Markers(markers.printed, picture.from_frame(markers.seen))
    if court := find_court(picture, in_picture, corners):
        return court
    return _ONLY_ANOTHER if courts and markers is None else NO_COURT


def courts_in(image: Image, picture: Picture, thorough: bool = True) -> list[Markers]:
    """In the frame's pixels. A large photo is searched whole if it shows little when shrunk."""
    courts = find_markers(picture.grey, thorough)
    if picture.zoom > 1 and not (courts and courts[0].cell >= _AMPLE_CELL * 0.7):
        return find_markers(greyed(image))
    return [Markers(court.printed, picture.in_frame(court.seen)) for court in courts]
