"""Reads black and white stones on an ordinary board of 9 to 20 lines, with no markers."""

from vision.stones._eye import StoneEye
from vision.stones._photo import read_stones

__all__ = ["StoneEye", "read_stones"]
