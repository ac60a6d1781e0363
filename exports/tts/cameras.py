"""Where the previewer looks from. The table is in inches, with x right, y up and z away."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SEATED_SIZE = (1620, 1000)
# Degrees below level, and the distance as a multiple of the board's depth.
_PITCH, _DISTANCE = 46, 2.0
_MARGIN = 0.96


@dataclass(frozen=True)
class Camera:
    """A matrix that takes (x, y, z, 1) to (across, down, nearness, divisor)."""

    matrix: Floats

    def project(self, points: Floats) -> Floats:
        """Return the pixel of each point, and a number that is greater for nearer ones."""
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        return np.divide(seen[..., :3], seen[..., 3:])

    def plane(self, height: float) -> Floats:
        """Return the matrix that takes (x, z, 1) on a level plane to a pixel."""
        rows = self.matrix[[0, 1, 3]]
        return np.column_stack([rows[:, 0], rows[:, 2], rows[:, 1] * height + rows[:, 3]])


def overhead(half_width: float, half_depth: float, pixels_an_inch: float) -> Camera:
    """Look straight down on the middle of the table, with no perspective."""
    across, down = (1, 0, 0, half_width), (0, 0, -1, half_depth)
    return Camera(
        np.vstack([np.array([across, down]) * pixels_an_inch, (0, 1, 0, 0), (0, 0, 0, 1)])
    )


def seated(board: Floats) -> Camera:
    """Look from the near side, so that the four corners of a board fill the picture."""
    sin, cos = math.sin(math.radians(_PITCH)), math.cos(math.radians(_PITCH))
    right, down, ahead = np.array([(1, 0, 0), (0, -cos, -sin), (0, -sin, cos)])
    eye = board.mean(axis=0) - ahead * _DISTANCE * np.ptp(board[:, 2])
    rows = [np.append(axis, -axis @ eye) for axis in (right, down, ahead)]
    matrix = np.vstack([rows[0], rows[1], (0, 0, 0, 1), rows[2]])
    corners, size = Camera(matrix).project(board)[:, :2], np.array(SEATED_SIZE)
    zoom = _MARGIN * min(size / np.ptp(corners, axis=0))
    shift = size / 2 - zoom * (corners.min(axis=0) + corners.max(axis=0)) / 2
    matrix[:2] = zoom * matrix[:2] + np.outer(shift, matrix[3])
    return Camera(matrix)
