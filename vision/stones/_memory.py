"""What an eye knows of its board between sightings, so that cell names stay with the board."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from vision.stones._classes import EMPTY
from vision.stones._grid import Grid, corner_places
from vision.stones._networks import Array
from vision.stones._position import Position
from vision.stones._survey import LEAST_LINES, MOST_LINES, Survey

_VERSION = 1
_MARKS = ".XO"


@dataclass(frozen=True)
class Memory:
    corners: Array  # in shares of the picture's width and height
    classes: Array  # as last seen for sure

    @staticmethod
    def blank(survey: Survey, shape: tuple[int, ...]) -> "Memory":
        corners = np.array(survey.grid.corners(survey.lines)) / shape[1::-1]
        return Memory(corners, np.full((survey.lines, survey.lines), EMPTY))

    @staticmethod
    def from_json(saved: object) -> "Memory | None":
        """None for anything but what `to_json` of this version wrote."""
        if not isinstance(saved, dict) or saved.get("version") != _VERSION:
            return None
        try:
            corners = np.array(saved["corners"], float).reshape(4, 2)
            classes = np.array([[_MARKS.index(mark) for mark in row] for row in saved["rows"]])
        except (KeyError, TypeError, ValueError):
            return None
        square = classes.shape == (len(classes),) * 2 and LEAST_LINES <= len(classes) <= MOST_LINES
        return Memory(corners, classes) if square and (abs(corners) < 10).all() else None

    @staticmethod
    def to_json(memory: "Memory | None") -> dict[str, Any]:
        if memory is None:
            return {"version": _VERSION}
        rows = ["".join(_MARKS[kind] for kind in row) for row in memory.classes]
        return {"version": _VERSION, "corners": memory.corners.round(5).tolist(), "rows": rows}

    @property
    def lines(self) -> int:
        return len(self.classes)

    def grid(self, shape: tuple[int, ...]) -> Grid:
        return Grid.through(corner_places(self.lines), self.corners * shape[1::-1])

    def after(self, position: Position, grid: Grid, shape: tuple[int, ...]) -> "Memory":
        corners = np.array(grid.corners(self.lines)) / shape[1::-1]
        return Memory(corners, np.where(position.unsure, self.classes, position.classes))

    def missing(self, position: Position) -> list[int]:
        """How many remembered stones are gone, for each quarter turn of the position."""
        return [
            int(((self.classes != EMPTY) & (classes != self.classes) & ~unsure).sum())
            for classes, unsure in (
                (np.rot90(position.classes, turn), np.rot90(position.unsure, turn))
                for turn in range(4)
            )
        ]

    def turn_of(self, survey: Survey, shape: tuple[int, ...]) -> int:
        """The quarter turns that give a board its old names: by its stones, or else its place."""
        before = self.corners * shape[1::-1]
        before = (before - before.mean(0)) / np.linalg.norm(before - before.mean(0))
        now = np.array(survey.grid.corners(self.lines))
        now = (now - now.mean(0)) / np.linalg.norm(now - now.mean(0))
        likeness = np.array([(np.roll(now, -turn, 0) * before).sum() for turn in range(4)])
        missing = np.array(self.missing(Position.of(survey)))
        # Stones speak only when nearly all are found: a swept board fits every turn badly.
        found = missing <= (self.classes != EMPTY).sum() / 3
        nearest = int(likeness.argmax())
        # A board that lies just as it lay was more likely played on than turned.
        margin = 2.5 if likeness[nearest] > 0.9998 else 0.5
        better = found & (missing < missing[nearest] - margin)
        return (
            int(np.where(better, likeness - 3 * missing, -np.inf).argmax())
            if better.any()
            else nearest
        )
