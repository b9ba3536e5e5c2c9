"""Threats in words. Quick enough to call while a page is drawn."""

from collections.abc import Sequence

from ai.connect6.windows import UNSTOPPABLE, Board, blocks, board_of
from rules.connect6.position import Position
from rules.gomoku.lines import other
from rules.gomoku.position import COLOUR_NAMES
from rules.text import Text

_FORCING = {
    1: Text("It threatens six, and one stone must block."),
    2: Text("It threatens six, and both stones must block."),
    UNSTOPPABLE: Text("It makes more threats than two stones can block."),
}


def warnings(position: Position) -> tuple[Text, ...]:
    """What the side to move must block."""
    board = board_of(position)
    needed, points = blocks(board.gaps(1 - board.side, 2))
    if position.outcome or not needed:
        return ()
    warning = Text(
        "{colour} threatens six next turn. Look at {points}.",
        colour=COLOUR_NAMES[other(position.to_move)],
        points=", ".join(board.grid.names[point] for point in points),
    )
    return (warning,)


def purposes(before: Board, after: Board, actions: Sequence[str]) -> tuple[Text, ...]:
    """What the turn that led from one board to the other does."""
    side = before.side
    if any(set(gap) <= set(map(before.grid.points.get, actions)) for gap in before.gaps(side, 2)):
        return (Text("This makes six in a row."),)
    said = []
    if len(after.gaps(1 - side, 2)) < len(before.gaps(1 - side, 2)):
        said.append(Text("This blocks a threat of six."))
    if needed := blocks(after.gaps(side, 2))[0]:
        said.append(_FORCING[needed])
    return tuple(said) or (Text("This builds lines where there is most room."),)
