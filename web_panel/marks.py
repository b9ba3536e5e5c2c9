"""The HTML of a board's marks is kept: a gomoku board has 225, and most stay from move to move."""

from collections.abc import Callable, Hashable

from markupsafe import Markup

from printing.languages import translate
from referee.scene import Board, Mark, Tap
from rules.cells import Cell
from rules.text import Text
from web_panel.context import language

_MOST_KEPT = 3000


class KeptMarks:
    def __init__(self) -> None:
        self._kept: dict[Hashable, str] = {}

    def __call__(self, board: Board, draw: Callable[[Board, Cell, Mark, bool], str]) -> Markup:
        """draw: is told whether the cell has a label too. Of the board it reads only `ranks`."""
        if len(self._kept) > _MOST_KEPT:
            self._kept = {}
        kept, tongue, drawn = self._kept, language(), []
        labelled = board.labels.keys() - {cell for _, cell in board.things}
        for cell, mark in board.marks.items():
            tap = mark.tap and _spelt(mark.tap, tongue)
            key = board.ranks, cell, cell in labelled, mark.style, tap
            if key not in kept:
                kept[key] = draw(board, cell, mark, cell in labelled)
            drawn.append(kept[key])
        return Markup("".join(drawn))


def _spelt(tap: Tap, tongue: str) -> str:
    return repr(
        [translate(it, tongue) if isinstance(it, Text) else it for it in vars(tap).values()]
    )
