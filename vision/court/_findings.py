"""Gathers what a reader has found, and turns it into a sighting."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from rules.basketball.court import BALL, CELLS, is_on_court, is_within_apron
from rules.cells import Cell
from rules.text import Text
from vision.court._arrays import Flags
from vision.court._footing import Footing
from vision.kit import court_format
from vision.sighting import Corners, Sighting


def cells_where(flags: Flags) -> set[Cell]:
    """`flags` runs along `DOTTED_CELLS`."""
    return {court_format.DOTTED_CELLS[index] for index in np.flatnonzero(flags)}


@dataclass
class Findings:
    things: dict[str, Cell] = field(default_factory=dict)
    unsure: set[Cell] = field(default_factory=set)
    hidden: set[Cell] = field(default_factory=set)
    outside: set[Cell] = field(default_factory=set)  # hidden by being out of the picture
    spares: frozenset[Cell] = frozenset()  # where balls lie that are not in play

    @property
    def is_covered(self) -> bool:
        return sum(map(is_on_court, self.hidden)) > len(CELLS) / 2

    @property
    def doubts(self) -> set[Cell]:
        return self.unsure | self.hidden

    @property
    def is_court_sure(self) -> bool:
        """Whether any doubts are beside the court, where a die or a pencil may lie all match."""
        return not any(map(is_on_court, self.doubts))

    def add(self, name: str, footing: Footing) -> None:
        self.things[name] = footing.cell
        self.unsure |= footing.doubts

    def add_ball(self, balls: list[Footing], spares: frozenset[Cell]) -> None:
        """The ball in play is the one on the court. One known to be spare stays so if it hides."""
        inside = [ball for ball in balls if is_on_court(ball.cell)]
        likely = [ball for ball in inside if not _is_on_a_line(ball) and ball.face.is_sure]
        likely = likely or inside or [ball for ball in balls if ball.cell not in spares]
        outside = frozenset(ball.cell for ball in balls if not is_on_court(ball.cell))
        self.spares = outside if inside else spares & (outside | self.hidden)
        if likely:
            self.add(BALL, max(likely, key=lambda ball: ball.face.score))
        if len(likely) > 1 or (likely and not inside and any(map(is_on_court, self.hidden))):
            self.unsure |= {cell for ball in likely for cell in (ball.cell, *ball.rivals)}

    def sighting(self, corners: Corners) -> Sighting:
        if self.is_covered:
            reason = Text("Most of the court is covered.")
            if len(self.outside) > len(self.hidden) / 2:
                reason = Text("Most of the court is out of the picture. Aim the camera at it.")
            return Sighting("covered", corners=corners, reason=reason)
        things = frozenset((name, str(cell)) for name, cell in self.things.items())
        unsure, hidden = _names(self.doubts), _names(self.hidden)
        return Sighting("still", things, unsure, hidden, corners)


def _is_on_a_line(ball: Footing) -> bool:
    x, y = ball.foot.tolist()
    along = min(x - court_format.LEFT, court_format.RIGHT - x)
    return bool(min(along, y - court_format.TOP, court_format.BOTTOM - y) < 4)


def _names(cells: Iterable[Cell]) -> frozenset[str]:
    return frozenset(str(cell) for cell in cells if is_within_apron(cell))
