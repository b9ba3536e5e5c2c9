"""Times the court's readers on one core at 1080p: `python -m benchmarks.court.speed`.

Frames are the demo table's, enlarged, with fresh noise and a drawn arm. Times are process CPU time.
With `--release FOLDER`, the readers of the release unpacked there are given the same frames.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads

import argparse
import importlib
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from benchmarks.release import package_in
from rules.basketball.court import BALL, PLAYERS
from rules.cells import parse_cell
from vision.demo import DemoTable
from vision.sighting import Frame

SIZE = 1920, 1080
FRAME_RATE = 10
MOVES = 12
ARM, REST = [0.3, 0.6, 0.9, 1, 0.9, 0.6, 0.3], [0] * 30  # how far an arm reaches in each frame
SPOTS = {name: (0.36 + 0.06 * (n % 5), 0.3 + 0.14 * (n // 5)) for n, name in enumerate(PLAYERS)}


def timed(call, *arguments):
    start = time.process_time()
    return call(*arguments), 1000 * (time.process_time() - start)


def picture(table, reach=0.0):
    image = cv2.resize(table.picture(), SIZE, interpolation=cv2.INTER_CUBIC)
    if reach:
        cv2.line(image, (900, 1200), (1000, int(1080 - 600 * reach)), (120, 150, 205), 170)
    return image


def laid_table():
    table = DemoTable("basketball")
    for name, spot in (SPOTS | {BALL: (0.3, 0.62)}).items():
        table.put(name, *spot)
    return table


def own_set_up(sighting):
    cells = np.float32([(0, 10), (17, 10), (17, 0), (0, 0)])
    plane = cv2.getPerspectiveTransform(cells, np.float32(sighting.corners))
    taps = {
        name: cv2.perspectiveTransform(np.float32([[parse_cell(cell)]]), plane)[0, 0].tolist()
        for name, cell in sighting.things
    }
    return sighting.corners, {"red": taps["R1"], "blue": taps["B1"], BALL: taps.pop(BALL)}, taps


def make_move(table, move):
    """The ball and a player take turns to go about two cells."""
    if move % 2:
        table.put(BALL, 0.335 + 0.035 * move, 0.62)
    elif move:
        name = PLAYERS[move // 2 - 1]
        table.put(name, SPOTS[name][0], SPOTS[name][1] - 0.1)


def play(eyes, times):
    """Each move: an arm goes in and out, and then all is still for three seconds."""
    table, clock, known = laid_table(), 0, {}
    for move in range(MOVES + 1):
        make_move(table, move)
        before = dict(known)
        for index, reach in enumerate(ARM + REST if move else REST[:3]):
            clock += 1
            image = picture(table, reach)
            for (kind, version), eye in eyes.items():
                # A copy, so that the second eye does not find the frame readier than the first.
                sighting, ms = timed(eye.look, Frame(image.copy(), clock / FRAME_RATE))
                rows = {"any frame": ms}
                if sighting.view == "still" and sighting is not known.get(eye):
                    known[eye] = sighting
                    waited = 1000 * (index + 1 - len(ARM)) / FRAME_RATE + ms
                    rows |= {"the frame read after a move": ms, "from the arm to a reading": waited}
                else:
                    rows["a frame that is only compared"] = ms
                for row in rows if move else ():
                    times[f"{kind}: {row}"][version].append(rows[row])
        for eye in before:
            assert len(known[eye].things - before[eye].things) == 1 and not known[eye].unsure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    versions = {"today": importlib.import_module("vision.court")}
    if options.release:
        versions["release"] = package_in(options.release, "vision.court")
    table, times = laid_table(), defaultdict(lambda: defaultdict(list))
    for count in range(21):
        image = picture(table)
        for version, readers in versions.items():
            sighting, ms = timed(readers.read_court, image)
            assert len(sighting.things) == 11
            times["a cold read" if count else "the first read, with loading"][version].append(ms)
            times["is there a court?"][version].append(timed(readers.sees_court, image)[1])
    play({("printed", name): it.CourtEye() for name, it in versions.items()}, times)
    set_up = own_set_up(sighting)
    play({("own set", name): it.OwnSetEye(*set_up) for name, it in versions.items()}, times)
    print(f"{'mean ms (slowest)':40}", *(f"{version:>16}" for version in versions))
    for row, by_version in times.items():
        print(f"{row:40}", *(f"{np.mean(ms):8.1f} ({max(ms):5.1f})" for ms in by_version.values()))


if __name__ == "__main__":
    main()
