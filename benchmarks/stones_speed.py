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
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any

import cv2
import numpy as np

import vision.stones
from benchmarks.release import package_in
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
        timed(name, version, stones.read_stones, image)


def read_cold(lines: int) -> None:
    for seed in range(FIRST_SEED, FIRST_SEED + 15):
        table = Table(seed, lines, size=SIZE)
        table.scatter(60)
        read(f"cold read, {lines} lines", table.frame().image)


def read_photos(labels: Path) -> None:
    for photo in map(json.loads, labels.read_text("utf-8").splitlines()):
        if photo["rows"]:
            read("cold read, real photos", cv2.imread(str(labels.parent / photo["file"])))


def track(lines: int, seed: int, version: str) -> None:
    """A brisk game: a move every second, a hand over the board for a third of it."""
    table, eye = Table(seed, lines, size=SIZE), versions[version].StoneEye()
    players, name = Players(table, np.random.default_rng(seed)), f"tracked frame, {lines} lines"
    for frame in players.wait(4):
        eye.look(frame)
    for _ in range(8):
        for frame in players.move(players.free_point()):
            timed(name, version, eye.look, frame)
        delays = []
        for waited, frame in enumerate(players.wait(7), 1):
            sighting = timed(name, version, eye.look, frame)
            if sighting.view == "still" and sighting.things == table.things():
                delays.append(waited * 1000 / FRAME_RATE)
        delay = min(delays, default=np.inf)
        milliseconds["last frame with a hand to the sighting", version].append(delay)


def watch_empty_table() -> None:
    picture = paint.to_bytes(surfaces.table(np.random.default_rng(FIRST_SEED), SIZE[0]))[: SIZE[1]]
    for version, stones in versions.items():
        eye = stones.StoneEye()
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
        for seed, version in product(range(FIRST_SEED, FIRST_SEED + 2), versions):
            track(lines, seed, version)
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
