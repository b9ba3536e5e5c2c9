"""The demo's pinhole camera. Points are in mm: x right, y towards the viewer, and a height."""

import math

import numpy as np
from numpy.typing import NDArray

SIZE = 1280, 720
_TILT = math.radians(20)
_TURN = math.radians(1.5)
_FOCAL = 1300.0

Matrix = NDArray[np.float64]


class Camera:
    """Looks at a board of this size from just far enough to show all of it."""

    def __init__(self, width: float, height: float) -> None:
        cos, sin = math.cos(_TURN), math.sin(_TURN)
        turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        cos, sin = math.cos(_TILT), math.sin(_TILT)
        rotation = np.array([[1, 0, 0], [0, cos, -sin], [0, -sin, -cos]]) @ turn
        distance = 1.1 * height * _FOCAL / SIZE[1]
        shift = np.array([0, 0, distance]) - rotation @ (width / 2, 0.545 * height, 0)
        lens = np.array([[_FOCAL, 0, SIZE[0] / 2], [0, _FOCAL, SIZE[1] / 2], [0, 0, 1]])
        self._projection = lens @ np.column_stack([rotation, shift])

    def plane(self, height: float) -> Matrix:
        """The homography from the level plane at `height` to pixels."""
        x, y, up, origin = self._projection.T
        return np.column_stack([x, y, origin + height * up])

    def pixels(self, points: Matrix, height: float) -> Matrix:
        seen = np.column_stack([points, np.ones(len(points))]) @ self.plane(height).T
        return np.asarray(seen[:, :2] / seen[:, 2:])

    def point_under(self, x: float, y: float, height: float = 0) -> tuple[float, float]:
        """The point shown at these fractions of the picture's width and height."""
        point = np.linalg.solve(self.plane(height), (x * SIZE[0], y * SIZE[1], 1))
        return float(point[0] / point[2]), float(point[1] / point[2])
