"""The court's geometry, and the names of the teams and pieces."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from rules.cells import Cell

Team = Literal["red", "blue"]

FILES, RANKS = 18, 11
TEAMS: tuple[Team, Team] = ("red", "blue")
BALL = "ball"
PLAYERS = tuple(f"{letter}{number}" for letter in "RB" for number in range(1, 6))
CELLS = tuple(Cell(file, rank) for file in range(FILES) for rank in range(RANKS))


def team_of(player: str) -> Team:
    return "red" if player[0] == "R" else "blue"


def opponent(team: Team) -> Team:
    return "blue" if team == "red" else "red"


def is_on_court(cell: Cell) -> bool:
    return 0 <= cell.file < FILES and 0 <= cell.rank < RANKS


def is_within_apron(cell: Cell) -> bool:
    """On the court, or one cell outside its lines."""
    return -1 <= cell.file <= FILES and -1 <= cell.rank <= RANKS


def is_front_court(team: Team, cell: Cell) -> bool:
    return (cell.file >= FILES // 2) == (team == "red")


def throw_in_file(team: Team) -> int:
    """The last file of the team's back court."""
    return FILES // 2 - (team == "red")


@cache
def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The eight cells around `cell`, on the court or not."""
    return tuple(cell.shifted(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)


@cache
def zone(cell: Cell) -> frozenset[Cell]:
    """The court cells that a player on `cell` reaches. Outside the lines he reaches none."""
    if not is_on_court(cell):
        return frozenset()
    return frozenset(filter(is_on_court, (cell, *neighbours(cell))))


def block_of_cells(corner: Cell, opposite: Cell) -> frozenset[Cell]:
    files, ranks = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return frozenset(
        cell
        for cell in CELLS
        if files[0] <= cell.file <= files[1] and ranks[0] <= cell.rank <= ranks[1]
    )


def facing(team: Team, cell: Cell) -> Cell:
    """`cell` for red, and its mirror image in the centre line for blue."""
    return cell if team == "red" else Cell(FILES - 1 - cell.file, cell.rank)


@dataclass(frozen=True)
class Court:
    """The lines at the end that red attacks. Blue's end is their mirror image."""

    red_basket: Cell = Cell(16, 5)  # noqa: RUF009 (a Cell is immutable)
    red_two_point: frozenset[Cell] = block_of_cells(Cell(12, 1), Cell(17, 9))
    red_key: frozenset[Cell] = block_of_cells(Cell(14, 4), Cell(17, 6))

    def basket(self, team: Team) -> Cell:
        """The basket that `team` attacks."""
        return facing(team, self.red_basket)

    def is_two_point(self, team: Team, cell: Cell) -> bool:
        return facing(team, cell) in self.red_two_point

    def is_key(self, team: Team, cell: Cell) -> bool:
        """Whether `cell` is in the three-second area of the team's front court."""
        return facing(team, cell) in self.red_key

    def is_behind_backboard(self, team: Team, cell: Cell) -> bool:
        return facing(team, cell).file > self.red_basket.file
