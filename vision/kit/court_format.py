"""Format 1 of the printed court: what a reader relies on, in mm from the top left.

Printed courts outlive releases, so nothing here may change, and nor may the pieces' faces.
A new design takes new marker codes, which is how a reader tells the formats apart.
"""

import numpy as np
from numpy.typing import NDArray

from rules.basketball.court import FILES, RANKS
from rules.cells import Cell

VERSION = 1

# Halving the board either way cuts along a grid line, and a quarter fits both A4 and Letter.
WIDTH, HEIGHT = 510.0, 384.0
CELL = 25.0
LEFT, TOP = 30.0, 42.0
RIGHT, BOTTOM = LEFT + FILES * CELL, TOP + RANKS * CELL

PIECE, BALL = 22.0, 15.0  # diameters
DOT = 4.0  # every cell has a dot at its centre, which shows when nothing stands there
DOTTED_CELLS = tuple(
    Cell(file, rank) for file in range(-1, FILES + 1) for rank in range(-1, RANKS + 1)
)

MARKER = 19.8  # a side: four bits and a black border
MARKER_CENTRES = tuple(
    (x, y) for y in (13.4, 353.0) for x in (30.0, 130.0, 230.0, 280.0, 380.0, 480.0)
)
# However they are turned or mirrored, any two differ in five bits or more.
MARKER_CODES = (
    *(0x65D1, 0x59FC, 0xC3C8, 0x760C, 0xD599, 0x9E82),
    *(0x263A, 0xA7B0, 0x86CB, 0xAF0C, 0xB1D8, 0xB9B4),
)


def centre_of(cell: Cell) -> tuple[float, float]:
    return LEFT + (cell.file + 0.5) * CELL, BOTTOM - (cell.rank + 0.5) * CELL


def cell_at(x: float, y: float) -> Cell:
    """The cell that holds this point. It may be far off the court."""
    return Cell(int((x - LEFT) // CELL), int((BOTTOM - y) // CELL))


def marker_bits(marker: int) -> NDArray[np.uint8]:
    """The 4x4 bits inside a marker's border, row by row from the top: 1 is white."""
    bits = (MARKER_CODES[marker] >> np.arange(15, -1, -1)) & 1
    return bits.reshape(4, 4).astype(np.uint8)
