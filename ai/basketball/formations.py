"""The top level's attacking set-ups, as `training/basketball_formations.py` found them."""

from rules.basketball.court import (
    BALL,
    CELLS,
    PLAYERS,
    RANKS,
    Court,
    facing,
    is_front_court,
    team_of,
)
from rules.basketball.state import Layout, State
from rules.cells import Cell, parse_cell

# python -m training.basketball_formations simple --generations 70 --seed 1
# python -m training.basketball_formations direct --generations 18 --seed 1
# By whether passes are direct. For red: the ball, the thrower-in and the other four.
FORMATIONS = {
    False: (
        "i9 i8 k1 l10 o2 r3",
        "i6 i6 l3 l10 o2 r3",
        "h5 i5 l3 m10 n11 r9",
        "i9 i8 l2 l10 o2 r3",
    ),
    True: ("h6 i6 k3 l1 m10 n2", "h6 i6 k3 m10 n2 q10", "i6 i5 k3 n2 n8 n9", "h6 i6 k3 l1 l11 n2"),
}


def laid_out(state: State, formation: str, is_mirrored: bool = False) -> Layout:
    """The attackers and the ball. On another court, the four keep their places by the basket."""
    ball, thrower, *others = (parse_cell(word) for word in formation.split())
    if is_mirrored:
        ball, thrower, *others = (Cell(f, RANKS - 1 - r) for f, r in (ball, thrower, *others))
    basket, usual = state.options.court.red_basket, Court.red_basket
    cells = [ball, thrower]
    for cell in others:
        wanted = cell.shifted(basket.file - usual.file, basket.rank - usual.rank)
        free = (cell for cell in CELLS if is_front_court("red", cell) and cell not in cells)
        cells.append(min(free, key=wanted.distance))
    names = [BALL, *(name for name in PLAYERS if team_of(name) == state.offence)]
    return {name: facing(state.offence, cell) for name, cell in zip(names, cells, strict=True)}
