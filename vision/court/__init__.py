"""Reads which basketball pieces stand where."""

from vision.court._eye import CourtEye
from vision.court._own_set_eye import OwnSetEye
from vision.court._reader import read_court, sees_court

__all__ = ["CourtEye", "OwnSetEye", "read_court", "sees_court"]
