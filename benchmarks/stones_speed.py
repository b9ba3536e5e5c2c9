"""Processor time on one core, for rendered 1920x1080 frames.

python -m benchmarks.stones_speed [--release FOLDER] [--photos LABELS.jsonl]

With `--release`, the release unpacked there is given the same pictures. With `--photos`, real
photos of boards are read too.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import cv2
import numpy as np

import vision.stones
from benchmarks.other_checkout import package_in
from training import paint, surfaces
from training.players import Players
from training.table import FRAME_RATE, Table
from vision.sighting import Frame, Image, Sighting

SIZE = (1920, 1080)
FIRST_SEED = 3_000_000  # beyond every training scene

versions: dict[str, ModuleType] = {"now": vision.stones}
milliseconds: dict[tuple[str, str], list[float]] = defaultdict(list)


def timed(name: str, version: str, call: Callable[[Any], Sighting], given: Any) -> Sighting:
    start = time.thread_time()
    sighting = call(given)
    milliseconds[name, version].append((time.thread_time() - start) * 1000)
    return sighting


def read(name: str, image: Image) -> None:
    for version, stones in versions.items():
        timed(name, version, stones.read_stones, image.copy())


def look(name: str, eyes: dict[str, Any], frame: Frame) -> dict[str, Sighting]:
    """Each eye has a fresh copy, so that none finds the picture in the cache after another."""
    return {
        version: timed(name, version, eye.look, Frame(frame.image.copy(), frame.time))
        for version, eye in eyes.items()
    }


def new_eyes() -> dict[str, Any]:
    return {version: stones.StoneEye() for version, stones in versions.items()}


def read_cold(lines: int) -> None:
    for seed in range(FIRST_SEED, FIRST_SEED + 15):
        table = Table(seed, lines, size=SIZE)
        table.scatter(60)
        read(f"cold read, {lines} lines", table.frame().image)


def read_photos(labels: Path) -> None:
    for photo in map(json.loads, labels.read_text("utf-8").splitlines()):
        if photo["rows"]:
            read("cold read, real photos", cv2.imread(str(labels.parent / photo["file"])))


def track(lines: int, seed: int) -> None:
    """A brisk game: a move every second, a hand over the board for a third of it."""
    table, eyes = Table(seed, lines, size=SIZE), new_eyes()
    players, name = Players(table, np.random.default_rng(seed)), f"tracked frame, {lines} lines"
    for frame in players.wait(4):
        for eye in eyes.values():
            eye.look(frame)
    for _ in range(8):
        for frame in players.move(players.free_point()):
            look(name, eyes, frame)
        seen = [look(name, eyes, frame) for frame in players.wait(7)]
        for version in versions:
            delays = (
                waited * 1000 / FRAME_RATE
                for waited, sightings in enumerate(seen, 1)
                if (sightings[version].view, sightings[version].things) == ("still", table.things())
            )
            delay = min(delays, default=np.inf)
            milliseconds["last frame with a hand to the sighting", version].append(delay)


def watch_empty_table() -> None:
    picture = paint.to_bytes(surfaces.table(np.random.default_rng(FIRST_SEED), SIZE[0]))[: SIZE[1]]
    for version, eye in new_eyes().items():
        for index in range(60 * FRAME_RATE):
            frame = Frame(picture, index / FRAME_RATE)
            timed("frame of a table with no board", version, eye.look, frame)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--release", type=Path, metavar="FOLDER")
    parser.add_argument("--photos", type=Path, metavar="LABELS.jsonl")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.release:
        versions["release"] = package_in(args.release, "vision.stones")
    for stones in versions.values():
        stones.read_stones(Table(FIRST_SEED).frame().image)  # loads the networks
    for lines in (15, 19):
        read_cold(lines)
        for seed in range(FIRST_SEED, FIRST_SEED + 2):
            track(lines, seed)
    watch_empty_table()
    if args.photos:
        read_photos(args.photos)
    for (name, version), times in sorted(milliseconds.items()):
        median, most, worst = np.percentile(times, [50, 95, 100], method="nearest")
        print(
            f"{name}, {version}: mean {np.mean(times):.1f} ms, median {median:.1f}, "
            f"95% within {most:.1f}, worst {worst:.1f}"
        )


if __name__ == "__main__":
    main()
