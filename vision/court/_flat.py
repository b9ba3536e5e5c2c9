"""A picture's flat view, worked out only where it is asked for."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from rules.basketball.court import FILES
from vision.court._arrays import Levels, Pixels, lengths
from vision.court._lens import CORNER_SPOTS, Lens
from vision.court._picture import Picture, greyed, log_levels
from vision.sighting import Image

ROUGH = 3  # flat pixels along a side of each rough one
_FINE_CELL = 28  # pixels, from which a picture has more detail than the rough view can hold


@dataclass(frozen=True, eq=False)
class FlatView:
    picture: Picture
    lens: Lens

    def part(self, rows: slice | Pixels, columns: slice | Pixels) -> Image:
        """What `lens.flatten(picture.image)[rows, columns]` would be."""
        return self._sampled([source[rows, columns] for source in self._sources])

    def tiles(self, corners: Pixels, side: int) -> Levels:
        """The log brightness of the squares with these top left corners, one below another."""
        xs, ys = corners.T
        squares = (np.lib.stride_tricks.sliding_window_view(s, (side, side)) for s in self._sources)
        return log_levels(greyed(self._sampled([s[ys, xs].reshape(-1, side) for s in squares])))

    @cached_property
    def rough(self) -> Image:
        """All of it, small. A fine picture is halved first, or its thin lines would shimmer."""
        corners = self.lens.pixels(CORNER_SPOTS)
        cell = lengths(corners[[0, 3]] - corners[[1, 2]]).mean() / (FILES - 1)
        image = self.picture.half if cell >= _FINE_CELL else self.picture.image
        return self.lens.flatten(image, ROUGH)

    @property
    def _sources(self) -> list[Levels]:
        return self.lens.sources(self.picture.size[0])

    def _sampled(self, sources: list[Levels]) -> Image:
        xs, ys = sources
        return np.asarray(cv2.remap(self.picture.image, xs, ys, cv2.INTER_LINEAR), np.uint8)
