"""Seeded positions on the printed court, built from the kit's written files alone."""

import json
from string import ascii_lowercase

import cv2
import numpy as np

from benchmarks.court import studio
from benchmarks.court.studio import Puck, Sheet

PLAYERS = [f"{team}{number}" for team in "RB" for number in range(1, 6)]
SHARES = {
    "crowded": 0.5,
    "caps": 0.4,
    "ball on a piece": 0.25,
    "face down": 0.12,
    "few pieces": 0.12,
    "outside the lines": 0.15,
    "marker covered": 0.3,
    "spare ball": 0.3,
    "askew sheets": 0.5,
    "faded": 0.2,
    "black and white": 0.2,
    "hard shadow": 0.35,
    "wide angle": 0.25,
    "mirrored": 0.1,
    "30 to 35 degrees": 0.35,
    "1280x720": 0.88,
}
CAP_COLOURS = [(0.8, 0.8, 0.8), (0.6, 0.04, 0.03), (0.03, 0.1, 0.5), (0.04, 0.35, 0.1), (0.03,) * 3]
CARD = (0.6, 0.55, 0.45)


def cell_name(cell):
    return f"{ascii_lowercase[cell[0]]}{cell[1] + 1}"


class KitScene:
    """One position: `photograph` renders it, and `truth` says what is there."""

    def __init__(self, kit, seed):
        self.kit, self.rng = kit, np.random.default_rng(seed)
        self.layout = json.loads((kit / "layout.json").read_text())
        self.traits = {trait for trait, share in SHARES.items() if self.rng.random() < share}
        self.ink = self.rng.uniform(0.45, 0.7) if "faded" in self.traits else 1.0
        self.cells, self.face_down, self.pucks = {}, [], []
        self.sheets = self._lay_sheets()
        self._place_players()
        self._place_ball()
        self._add_clutter()

    def truth(self):
        return {
            "pieces": {n: cell_name(c) for n, c in self.cells.items() if n not in self.face_down},
            "face_down": [cell_name(self.cells[name]) for name in self.face_down],
            "traits": sorted(self.traits),
        }

    def photograph(self, tilt=None):
        rng, traits = self.rng, self.traits
        usual_tilt = rng.uniform(30, 35) if "30 to 35 degrees" in traits else rng.uniform(0, 30)
        size = (1280, 720) if "1280x720" in traits else (1920, 1080)
        barrel = rng.uniform(0.08, 0.25) if "wide angle" in traits else 0.0
        camera = studio.aim_camera(
            rng, self.layout["size"], size, tilt or usual_tilt, barrel, "mirrored" in traits
        )
        room = studio.furnish_room(rng, "hard shadow" in traits)
        return studio.photograph(rng, room, camera, self.sheets, self.pucks)

    def _print(self, name, shrink):
        picture = cv2.imread(str(self.kit / name))
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        if "black and white" in self.traits:
            picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return studio.linear(255 - self.ink * (255.0 - picture))

    def _lay_sheets(self):
        board, (width, height) = self._print("board.png", 0.5), self.layout["size"]
        slip = 1.0 if "askew sheets" in self.traits else 0.0
        sheets = []
        for y, half in zip((1, -1), np.vsplit(board, 2), strict=True):
            for x, quarter in zip((-1, 1), np.hsplit(half, 2), strict=True):
                centre = (x * width / 4, y * height / 4) + slip * self.rng.uniform(-2, 2, 2)
                turn = slip * self.rng.uniform(-1, 1)
                sheets.append(Sheet(quarter, centre, (width / 2, height / 2), turn))
        return sheets

    def _spot(self, cell):
        """Where a cell's centre is in the world, on whichever sheet it is printed."""
        first, last = (np.array(self.layout["cells"][name]) for name in ("a1", "r11"))
        size = np.array(self.layout["size"])
        x, y = (first + (last - first) * np.array(cell) / (17, 10) - size / 2) * (1, -1)
        sheet = self.sheets[2 * int(y < 0) + int(x > 0)]
        local = complex(x - np.sign(x) * size[0] / 4, y - np.sign(y) * size[1] / 4)
        turned = local * np.exp(1j * np.radians(sheet.turn))
        return sheet.centre + np.array([turned.real, turned.imag])

    def _off_centre(self, most):
        angle = self.rng.uniform(0, 2 * np.pi)
        return most * np.sqrt(self.rng.random()) * np.array([np.cos(angle), np.sin(angle)])

    def _free_spot(self, cell, radius):
        """Up to 0.3 of a cell off its centre, touching nothing; None if there is no room."""
        for _ in range(30):
            spot = self._spot(cell) + self._off_centre(7.5)
            if all(np.hypot(*(spot - p.centre)) >= radius + p.radius for p in self.pucks):
                return spot
        return None

    def _stand(self, picture, spot, radius, bottom, height, side):
        """A printed disc on a base of card or a cap."""
        face = self._print(picture, 0.4)
        face_radius = self.layout["ball" if "ball" in picture else "piece"] / 2
        top = bottom + height
        self.pucks.append(Puck(spot, radius, bottom, top - 0.2, side))
        turn = self.rng.uniform(0, 360)
        self.pucks.append(Puck(spot, face_radius, top - 0.2, top, (0.7,) * 3, face, turn))

    def _place_players(self):
        rng, traits = self.rng, self.traits
        has_caps = "caps" in traits
        self.height = rng.uniform(8, 15) if has_caps else rng.uniform(0.5, 3)
        radius = self.layout["piece"] / 2 + has_caps * rng.choice([0, 0, 1.5, 3])
        sides = [CAP_COLOURS[rng.integers(5)] if has_caps else CARD for _ in "RB"]
        low = rng.integers(0, (14, 8)) if "crowded" in traits else np.array([0, 0])
        high = low + np.array((5, 4) if "crowded" in traits else (18, 11))
        names = list(rng.permutation(PLAYERS))[
            : rng.integers(1, 5) if "few pieces" in traits else 10
        ]
        if "face down" in traits:
            self.face_down = [str(name) for name in names[1:]]
        for index, name in enumerate(map(str, names)):
            for attempt in range(1000):
                is_jammed = attempt > 200
                cell = tuple(rng.integers(0, (18, 11)) if is_jammed else rng.integers(low, high))
                if "outside the lines" in traits and index == 1:
                    cell = [(cell[0], -1), (cell[0], 11), (-1, cell[1]), (18, cell[1])][
                        rng.integers(4)
                    ]
                spot = None if cell in self.cells.values() else self._free_spot(cell, radius)
                if spot is not None:
                    break
            self.cells[name] = cell
            picture = "back.png" if name in self.face_down else f"pieces/{name}.png"
            self._stand(picture, spot, radius, 0, self.height, sides[name[0] == "B"])

    def _place_ball(self):
        """With the first player: on him, or in his zone if there is room. It has a cap or not."""
        rng, radius = self.rng, self.layout["ball"] / 2
        height = self.height if rng.random() < 0.6 else rng.uniform(0.5, 3)
        side = CAP_COLOURS[rng.integers(5)] if height > 3 else CARD
        self.ball_base = height, side
        home = next(iter(self.cells.values()))
        if "ball on a piece" in self.traits:
            self.cells["ball"] = home
            spot = self.pucks[0].centre + self._off_centre(4)
            self._stand("pieces/ball.png", spot, radius, self.height, height, side)
            return
        for attempt in range(1000):
            reach = 1 + attempt // 30
            cell = tuple(np.clip(home + rng.integers(-reach, reach + 1, 2), 0, (17, 10)))
            spot = None if cell in self.cells.values() else self._free_spot(cell, radius)
            if spot is not None:
                break
        self.cells["ball"] = cell
        self._stand("pieces/ball.png", spot, radius, 0, height, side)

    def _add_clutter(self):
        rng, radius = self.rng, self.layout["ball"] / 2
        while "spare ball" in self.traits:
            cell = rng.integers(18), rng.choice([-1, -1, 11, -2.2, 12.2])
            spot = None if cell in self.cells.values() else self._free_spot(cell, radius)
            if spot is not None:
                self._stand("pieces/ball.png", spot, radius, 0, *self.ball_base)
                break
        if "marker covered" in self.traits:
            size = np.array(self.layout["size"])
            for _ in range(rng.integers(1, 3)):
                corner = (size / 2 - (22, 12)) * rng.choice([-1, 1], 2)
                self.pucks.append(Puck(corner, 25, 0, 2, tuple(rng.uniform(0.03, 0.7, 3))))
