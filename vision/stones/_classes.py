"""What can be on a point, numbered as the reader network numbers it."""

EMPTY, BLACK, WHITE, COVERED = range(4)
