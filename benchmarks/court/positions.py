"""How many rendered positions on the printed court are read exactly.

`python -m benchmarks.court.positions`; rendering needs Mitsuba, and about 4 s a position.
"""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path

import cv2

from benchmarks.court.cache import FOLDER, cached
from benchmarks.court.kit_scenes import SHARES, KitScene
from vision.court import read_court
from vision.kit import write_kit


def errors(sighting, pieces):
    """What is wrong or missing. The piece under the ball may be left out."""
    wanted = set(pieces.items())
    may_lack = {(name, cell) for name, cell in wanted if name != "ball" and cell == pieces["ball"]}
    return (sighting.things - wanted) | (wanted - may_lack - sighting.things)


def grade(sighting, truth):
    wrong = errors(sighting, truth["pieces"])
    face_down = set(truth["face_down"])
    must_doubt = {cell for _, cell in wrong} | face_down
    if sighting.view == "still" and must_doubt - sighting.unsure:
        return "wrong"
    return "unsure" if wrong or sighting.view != "still" else "exact"


def has_needless_doubt(sighting, truth):
    """Covered cells beside the court do not count: whatever covers a marker covers them too."""
    beside = {cell for cell in sighting.hidden if cell[0] in "zs" or cell[1:] in ("0", "12")}
    return bool(sighting.unsure - beside - set(truth["face_down"]))


def render(folder, seed, tilt):
    if not (folder / "kit").exists():
        write_kit("basketball", "a4", folder / "kit")
    scene = KitScene(folder / "kit", seed)
    return [(scene.photograph(tilt), scene.truth())]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--tilt", type=int, help="degrees off vertical, in place of 0 to 35")
    parser.add_argument("--cache", type=Path, default=FOLDER)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tallies = {trait: Counter() for trait in ("all", *SHARES)}
    for seed in range(options.first, options.first + options.count):
        name = f"kit-{seed}" + (f"-at-{options.tilt}" if options.tilt else "")
        [(photo, truth)] = cached(
            options.cache, name, partial(render, options.cache, seed, options.tilt)
        )
        sighting = read_court(photo)
        marks = ["positions", grade(sighting, truth)]
        marks += ["doubts"] * (marks[1] == "exact" and has_needless_doubt(sighting, truth))
        marks += ["all named"] * (sighting.things == set(truth["pieces"].items()))
        for trait in ("all", *truth["traits"]):
            tallies[trait].update(marks)
        if marks[1] != "exact":
            print(f"seed {seed}: {marks[1]}: {sorted(errors(sighting, truth['pieces']))}")
    columns = "positions", "exact", "unsure", "wrong", "doubts", "all named"
    print(" " * 18, *(f"{column:>10}" for column in columns))
    for trait, tally in tallies.items():
        print(f"{trait:18}", *(f"{tally[column]:10}" for column in columns))
    print("doubts: exact, but some cell is listed unsure. all named: even a piece under the ball.")


if __name__ == "__main__":
    main()
