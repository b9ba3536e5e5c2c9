"""Reads black and white stones on an ordinary board of 9 to 20 lines, with no markers."""

from vision.stones._eye import StoneEye
from vision.stones._networks import let_go_of_finder
from vision.stones._photo import read_stones

__all__ = ["StoneEye", "let_go_of_finder", "read_stones"]
