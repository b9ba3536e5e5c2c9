"""Processor time on one core, for rendered 1920x1080 frames: python -m benchmarks.stones_speed"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np

from training import paint, surfaces
from training.players import Players
from training.table import FRAME_RATE, Table
from vision.sighting import Frame
from vision.stones import StoneEye, read_stones

SIZE = (1920, 1080)
FIRST_SEED = 3_000_000  # beyond every training scene

milliseconds: dict[str, list[float]] = defaultdict(list)


@contextmanager
def timed(name: str) -> Iterator[None]:
    start = time.process_time()
    yield
    milliseconds[name].append((time.process_time() - start) * 1000)


def read_cold(lines: int) -> None:
    for seed in range(FIRST_SEED, FIRST_SEED + 15):
        table = Table(seed, lines, size=SIZE)
        table.scatter(60)
        image = table.frame().image
        with timed(f"cold read, {lines} lines"):
            read_stones(image)


def track(lines: int, seed: int) -> None:
    """A brisk game: a move every second, a hand over the board for a third of it."""
    table, eye = Table(seed, lines, size=SIZE), StoneEye()
    players = Players(table, np.random.default_rng(seed))
    for frame in players.wait(4):
        eye.look(frame)
    for _ in range(8):
        for frame in players.move(players.free_point()):
            with timed(f"tracked frame, {lines} lines"):
                eye.look(frame)
        delays = []
        for waited, frame in enumerate(players.wait(7), 1):
            with timed(f"tracked frame, {lines} lines"):
                sighting = eye.look(frame)
            if sighting.view == "still" and sighting.things == table.things():
                delays.append(waited * 1000 / FRAME_RATE)
        milliseconds["last frame with a hand to the sighting"].append(min(delays, default=np.inf))


def watch_empty_table() -> None:
    picture = paint.to_bytes(surfaces.table(np.random.default_rng(FIRST_SEED), SIZE[0]))[: SIZE[1]]
    eye = StoneEye()
    for index in range(60 * FRAME_RATE):
        with timed("frame of a table with no board"):
            eye.look(Frame(picture, index / FRAME_RATE))


def main() -> None:
    cv2.setNumThreads(1)
    read_stones(Table(FIRST_SEED).frame().image)  # loads the networks
    for lines in (15, 19):
        read_cold(lines)
        for seed in range(FIRST_SEED, FIRST_SEED + 2):
            track(lines, seed)
    watch_empty_table()
    for name, times in sorted(milliseconds.items()):
        median, most, worst = np.percentile(times, [50, 95, 100], method="nearest")
        print(
            f"{name}: mean {np.mean(times):.1f} ms, median {median:.1f}, "
            f"95% within {most:.1f}, worst {worst:.1f}"
        )


if __name__ == "__main__":
    main()
