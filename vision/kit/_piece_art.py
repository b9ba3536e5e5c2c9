"""The faces of the pieces. The reader matches these very drawings, so they are part of the format.

Red is light on dark and blue is dark on light, which needs no colour to tell apart. The rim
repeats the number as pips, which still show when the ball lies on the number.
"""

from rules.basketball.court import BALL, team_of
from vision.kit import court_format
from vision.kit._shapes import WHITE, Colour, Disc, Drawing, Point, Shape, Stroke, arc

BACK = "back"

RED: Colour = (200, 28, 40)
NAVY: Colour = (10, 32, 100)
ORANGE: Colour = (255, 164, 52)
_SKY: Colour = (140, 198, 250)
_SEAM: Colour = (40, 22, 12)
_SLATE: Colour = (70, 76, 84)

# Centre lines, drawn here because a font could change under us.
_DIGITS: dict[int, list[Point]] = {
    1: [(-2.2, -3.0), (0.5, -5.0), (0.5, 5.0)],
    2: [*arc((0, -2.3), 2.7, 190, 395), (-2.8, 5.0), (2.9, 5.0)],
    3: [*arc((-0.1, -2.7), 2.35, 205, 450), *arc((-0.1, 2.35), 2.7, 270, 520)],
    4: [(1.5, 5.0), (1.5, -5.0), (-3.6, 2.2), (3.4, 2.2)],
    5: [(2.5, -5.0), (-1.9, -5.0), *arc((-0.2, 1.9), 3.15, 228, 505)],
}


def draw_piece(name: str) -> Drawing:
    """A player, the ball, the players' common `BACK`, or a "black" or "white" stone."""
    if name == BALL:
        return _ball()
    if name == BACK:
        return _back()
    if name in ("black", "white"):
        shade = 25 if name == "black" else 255
        return _counter(court_format.PIECE, (shade, shade, shade), _SLATE, 0.3, [])
    return _player(name)


def _counter(size: float, fill: Colour, edge: Colour, rim: float, marks: list[Shape]) -> Drawing:
    centre, radius = (size / 2, size / 2), size / 2
    discs = [Disc(centre, radius, edge), Disc(centre, radius - rim, fill)]
    return Drawing(size, size, [*discs, *marks], ground=edge)


def _player(name: str) -> Drawing:
    fill, ink, edge = (RED, WHITE, RED) if team_of(name) == "red" else (_SKY, NAVY, NAVY)
    number, middle = int(name[1]), court_format.PIECE / 2
    marks: list[Shape] = [Stroke([(middle + x, middle + y) for x, y in _DIGITS[number]], 2.3, ink)]
    for pip in range(number):
        angle = 90 + 360 * pip / number
        marks.append(Stroke(arc((middle, middle), 8.8, angle - 9, angle + 9), 2.2, ink))
    return _counter(court_format.PIECE, fill, edge, 0.6, marks)


def _ball() -> Drawing:
    size, middle = court_format.BALL, court_format.BALL / 2
    seams = [
        [(middle, 0.9), (middle, size - 0.9)],
        [(0.9, middle), (size - 0.9, middle)],
        arc((middle - 11.0, middle), 7.0, -36, 36),
        arc((middle + 11.0, middle), 7.0, 144, 216),
    ]
    widths = 1.6, 1.6, 1.0, 1.0
    marks = [Stroke(seam, width, _SEAM) for seam, width in zip(seams, widths, strict=True)]
    return _counter(size, ORANGE, _SEAM, 0.8, list(marks))


def _back() -> Drawing:
    middle = court_format.PIECE / 2
    rings = [(8.6, WHITE), (6.0, _SLATE), (3.4, WHITE)]
    marks: list[Shape] = [Disc((middle, middle), radius, ink) for radius, ink in rings]
    return _counter(court_format.PIECE, _SLATE, _SLATE, 0, marks)
