"""How well plain counters on a home-made court are followed through rendered photos.

`python -m benchmarks.court.own_set`; rendering needs Mitsuba, and about 12 s a game.
"""

import argparse
from collections import Counter
from pathlib import Path

import cv2

from benchmarks.court.cache import FOLDER, cached
from benchmarks.court.own_scenes import EVENTS, OwnGame
from benchmarks.court.positions import errors
from vision.court import OwnSetEye
from vision.sighting import Frame


def follow(photos):
    """Each photo's event and grade. As a referee would, it mends the numbers that are in doubt."""
    taps = dict(photos[0][1]["taps"])
    samples = {"red": taps["R1"], "blue": taps["B1"], "ball": taps.pop("ball")}
    eye = OwnSetEye(photos[0][1]["corners"], samples, taps)
    for index, (photo, truth) in enumerate(photos):
        sighting, pieces = eye.look(Frame(photo, index, is_photo=True)), truth["pieces"]
        wrong = {cell for _, cell in errors(sighting, pieces)} - sighting.hidden
        doubts = sighting.unsure - sighting.hidden
        if sighting.view != "still":
            yield truth["event"], "lost"
        elif wrong:
            yield truth["event"], "wrong" if wrong - doubts else "unsure"
        else:
            yield truth["event"], "doubts" if doubts else "exact"
        for name, cell in pieces.items():
            if cell in doubts and any(
                n[0] == name[0] != "b" for n, c in sighting.things if c == cell
            ):
                eye.renumber(name, cell)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--cache", type=Path, default=FOLDER)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tallies = {event: Counter() for event in ("all", *EVENTS)}
    for seed in range(options.first, options.first + options.count):
        for event, mark in follow(cached(options.cache, f"own-{seed}", OwnGame(seed).photos)):
            tallies["all"][mark] += 1
            tallies[event][mark] += 1
            if mark != "exact":
                print(f"seed {seed}, {event}: {mark}")
    columns = "exact", "doubts", "unsure", "wrong", "lost"
    print(" " * 16, *(f"{column:>7}" for column in columns))
    for event, tally in tallies.items():
        print(f"{event:16}", *(f"{tally[column]:7}" for column in columns))
    print("doubts: exact, but some cell is listed unsure. unsure: every error is listed unsure.")


if __name__ == "__main__":
    main()
