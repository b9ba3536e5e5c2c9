"""Seeded games on a home-made court with plain counters, as runs of still photos."""

from dataclasses import replace

import cv2
import numpy as np

from benchmarks.court import studio
from benchmarks.court.kit_scenes import PLAYERS, cell_name
from benchmarks.court.studio import Puck, Sheet

SIZE = 960, 540
MARGIN = 20  # mm
COLOURS = [  # red team, blue team, ball
    [(0.6, 0.03, 0.02), (0.02, 0.1, 0.55), (0.8, 0.3, 0.02)],
    [(0.015, 0.015, 0.015), (0.8, 0.8, 0.8), (0.7, 0.12, 0.03)],
    [(0.75, 0.6, 0.03), (0.02, 0.3, 0.08), (0.6, 0.04, 0.03)],
    [(0.5, 0.03, 0.05), (0.05, 0.3, 0.65), (0.8, 0.8, 0.75)],
]
GROUNDS = [(245, 245, 245), (150, 200, 230), (120, 170, 205), (190, 225, 190)]  # blue, green, red
EVENTS = ["start", "move", "nudge", "ball on a piece", "hand", "lamp", "turn"]


class OwnGame:
    """`photos` plays `EVENTS` in turn. After the first, one piece of each team moves in each."""

    def __init__(self, seed):
        self.rng = rng = np.random.default_rng(seed)
        self.cell = rng.uniform(22, 30)
        self.size = 18 * self.cell + 2 * MARGIN, 11 * self.cell + 2 * MARGIN
        self.court = studio.linear(self._draw_court())
        self.colours = dict(zip("RBb", COLOURS[seed % len(COLOURS)], strict=True))
        self.radius = self.cell * rng.uniform(0.33, 0.42)
        self.height = rng.uniform(7, 12) if rng.random() < 0.4 else rng.uniform(1.5, 5)
        self.slide, self.turn = np.zeros(2), 0.0
        self.cells, self.offsets = {}, {}
        low = rng.integers(0, (10, 5))
        for name in (*PLAYERS, "ball"):
            self._put(name, low, low + np.array([8, 6]))
        room_to_move = np.array(self.size) * 1.12
        self.camera = studio.aim_camera(rng, room_to_move, SIZE, rng.uniform(0, 35), 0.0)
        self.room = studio.furnish_room(rng, has_hard_shadow=rng.random() < 0.3)

    def photos(self):
        """Each photo, with what it shows. The first also says where a person taps, a little off."""
        for event in EVENTS:
            limbs = self._play(event)
            truth = {"event": event, "pieces": {n: cell_name(c) for n, c in self.cells.items()}}
            pucks = {name: self._puck(name) for name in self.cells}
            if event == "start":
                corners = [(*self._world(cell), 0) for cell in ((0, 10), (17, 10), (17, 0), (0, 0))]
                truth["corners"] = self._tap(corners)
                taps = self._tap([(*puck.centre, puck.top) for puck in pucks.values()])
                truth["taps"] = dict(zip(pucks, taps, strict=True))
            sheets = [Sheet(self.court, self.slide, self.size, self.turn)]
            scene = self.room, self.camera, sheets, list(pucks.values()), limbs
            yield studio.photograph(self.rng, *scene), truth

    def _play(self, event):
        rng = self.rng
        if event == "start":
            return []
        for name in (f"R{rng.integers(1, 6)}", f"B{rng.integers(1, 6)}", "ball"):
            self._put(name, np.array(self.cells[name]) - 2, np.array(self.cells[name]) + 3)
        if event == "nudge":
            self.slide, self.turn = rng.uniform(-25, 25, 2), rng.uniform(-4, 4)
        if event == "turn":
            self.slide, self.turn = rng.uniform(-10, 10, 2), rng.choice([15, -15, 180])
        if event == "lamp":
            self.room = replace(studio.furnish_room(rng, True), table=self.room.table)
        if event == "ball on a piece":
            self.cells["ball"], self.offsets["ball"] = self.cells["R1"], self.offsets["R1"] + 0.03
        return self._arm() if event == "hand" else []

    def _arm(self):
        """A sleeve, a palm and four fingers, resting on the court from its near side."""
        palm = np.array([self.rng.uniform(-180, 180), self.rng.uniform(-110, -60), 22])
        skin = np.array([0.55, 0.33, 0.22]) * self.rng.uniform(0.25, 1.1)
        wrist, elbow = palm + np.array([[0, -60, 5], [40, -300, 20]])
        limbs = [(wrist, elbow, 36, self.rng.uniform(0.02, 0.5, 3)), (palm, wrist, 30, skin)]
        for finger in np.linspace(-1, 1, 4):
            tip = palm + np.array([42 * finger, 85, -8])
            limbs.append((palm + np.array([20 * finger, 0, 5]), tip, 9, skin))
        return limbs

    def _put(self, name, low, high):
        while (
            cell := tuple(self.rng.integers(low, high).clip(0, (17, 10)))
        ) in self.cells.values():
            pass
        self.cells[name], self.offsets[name] = cell, self.rng.uniform(-0.1, 0.1, 2)

    def _puck(self, name):
        is_riding = name == "ball" and list(self.cells.values()).count(self.cells[name]) > 1
        bottom = self.height * is_riding
        radius, height = (0.7 * self.radius, 4) if name == "ball" else (self.radius, self.height)
        centre = self._world(self.cells[name] + self.offsets[name])
        return Puck(centre, radius, bottom, bottom + height, self.colours[name[0]])

    def _world(self, cell):
        point = complex(cell[0] - 8.5, cell[1] - 5) * self.cell * np.exp(1j * np.radians(self.turn))
        return self.slide + np.array([point.real, point.imag])

    def _tap(self, points):
        return (self.camera.project(points) + self.rng.normal(0, 1, (len(points), 2))).tolist()

    def _draw_court(self):
        rng = self.rng

        def at(file, rank):
            return round(3 * (MARGIN + file * self.cell)), round(3 * (MARGIN + rank * self.cell))

        shape = round(3 * self.size[1]), round(3 * self.size[0]), 3
        court = np.full(shape, GROUNDS[rng.integers(len(GROUNDS))], np.uint8)
        ink, paint = rng.integers(10, 90, 3).tolist(), rng.integers(110, 240, 3).tolist()
        for end, way in ((0, 1), (18, -1)):
            cv2.rectangle(court, at(end, 4), at(end + 4 * way, 7), paint, -1)
            cv2.circle(court, at(end + 1.5 * way, 5.5), round(1.2 * self.cell), (30, 90, 220), 4)
            axes = round(13.5 * self.cell), round(13.5 * self.cell)
            cv2.ellipse(court, at(end + 1.5 * way, 5.5), axes, 90 - 90 * way, -105, 105, ink, 4)
        for file in range(19):
            cv2.line(court, at(file, 0), at(file, 11), ink, 4 if file % 9 == 0 else 1)
        for rank in range(12):
            cv2.line(court, at(0, rank), at(18, rank), ink, 4 if rank % 11 == 0 else 1)
        cv2.circle(court, at(9, 5.5), round(4.5 * self.cell), ink, 4)
        return court
