"""Times the court's readers on one core at 1080p: `python -m benchmarks.court.speed`.

Frames are the demo table's, enlarged, with fresh noise and a drawn arm. Times are process CPU time.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads

import time

import cv2
import numpy as np

from rules.basketball.court import BALL, PLAYERS
from rules.cells import parse_cell
from vision.court import CourtEye, OwnSetEye, read_court, sees_court
from vision.demo import DemoTable
from vision.sighting import Frame

SIZE = 1920, 1080
FRAME_RATE = 10
MOVES = 12


def timed(call, *arguments):
    start = time.process_time()
    return call(*arguments), 1000 * (time.process_time() - start)


def picture(table, reach=0.0):
    image = cv2.resize(table.picture(), SIZE, interpolation=cv2.INTER_CUBIC)
    if reach:
        cv2.line(image, (900, 1200), (1000, int(1080 - 600 * reach)), (120, 150, 205), 170)
    return image


def play(eye, table):
    """Each move: an arm goes in and out, and then all is still for three seconds."""
    times = {"any frame": [], "a frame that is only compared": [], "a frame that is read": []}
    delays, clock, known = [], 0, None
    for move in range(MOVES):
        table.put(BALL, 0.3 + 0.035 * move, 0.62)
        waited = None
        for index, reach in enumerate([0.3, 0.6, 0.9, 1, 0.9, 0.6, 0.3] * (move > 0) + [0] * 30):
            clock += 1
            sighting, ms = timed(eye.look, Frame(picture(table, reach), clock / FRAME_RATE))
            is_read = sighting.view == "still" and sighting is not known
            known = sighting if is_read else known
            times["any frame"].append(ms)
            times["a frame that is read" if is_read else "a frame that is only compared"].append(ms)
            if is_read and waited is None and move > 0:
                waited = 1000 * (index - 6) / FRAME_RATE + ms
                delays.append(waited)
    return times | {"last frame with the arm to a still sighting": delays}


def report(name, times):
    print(f"{name:58} mean {np.mean(times):6.1f} ms   slowest {max(times):6.1f} ms")


def main():
    cv2.setNumThreads(1)
    table = DemoTable("basketball")
    spots = {name: (0.36 + 0.06 * (n % 5), 0.3 + 0.14 * (n // 5)) for n, name in enumerate(PLAYERS)}
    for name, spot in (spots | {BALL: (0.3, 0.62)}).items():
        table.put(name, *spot)
    sighting, first = timed(read_court, picture(table))
    assert len(sighting.things) == 11
    report("the first read of a process, with loading", [first])
    report("a cold read", [timed(read_court, picture(table))[1] for _ in range(30)])
    report("is there a court?", [timed(sees_court, picture(table))[1] for _ in range(30)])
    cells = np.float32([(0, 10), (17, 10), (17, 0), (0, 0)])
    plane = cv2.getPerspectiveTransform(cells, np.float32(sighting.corners))
    taps = {
        name: cv2.perspectiveTransform(np.float32([[parse_cell(cell)]]), plane)[0, 0].tolist()
        for name, cell in sighting.things
    }
    samples = {"red": taps["R1"], "blue": taps["B1"], BALL: taps.pop(BALL)}
    for kind, eye in (
        ("printed", CourtEye()),
        ("own set", OwnSetEye(sighting.corners, samples, taps)),
    ):
        for name, times in play(eye, table).items():
            report(f"{kind}: {name}", times)


if __name__ == "__main__":
    main()
