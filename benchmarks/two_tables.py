"""One service watching two boards: every pair, with a camera each and with both in one picture.

Run from the project's root: python -m benchmarks.two_tables
The cameras are loopback streams of rendered 1080p pictures at 10 frames a second. Both boards
change at the same moment, which is the worst case.
"""

import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.server import ThreadingHTTPServer
from itertools import combinations_with_replacement
from pathlib import Path

import cv2
import numpy as np

from benchmarks.hall import Film, filmed, report, wait_until
from benchmarks.soak import facts_of
from tests.support.serving import Served
from vision.demo import DemoTable
from vision.photos import to_jpeg
from vision.sighting import Image

CHANGES = 10
_PIECES = ("R1", "B1", "R2", "B2", "R3", "B3", "R4", "B4", "R5", "B5")
_THINGS = {"gomoku": ("black", "white") * 5, "basketball": _PIECES}
_COUNTED = {"gomoku": "moves", "basketball": "pieces"}


def side_by_side(tables: list[DemoTable]) -> list[bytes]:
    return [to_jpeg(np.hstack([_half(table.picture()) for table in tables])) for _ in range(3)]


def _half(picture: Image) -> Image:
    """The middle of the picture, where the board is, filling half of 1920 by 1080."""
    margin = picture.shape[1] // 12
    small = cv2.resize(
        picture[:, margin:-margin], None, fx=(zoom := 1152 / picture.shape[1]), fy=zoom
    )
    above = (1080 - len(small)) // 2
    return cv2.copyMakeBorder(small, above, 1080 - len(small) - above, 0, 0, cv2.BORDER_REPLICATE)


def stream(stack: ExitStack, film: type[Film]) -> str:
    server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), film))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    stack.callback(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}/"


def seconds_until_seen(served: Served, game: str, count: int, since: float) -> float:
    wait_until(lambda: len(served.get("/api/state")[_COUNTED[game]]) == count)
    return time.monotonic() - since


def measure(games: tuple[str, ...], is_one_picture: bool) -> None:
    tables = [DemoTable(game) for game in games]
    films = [type("OwnFilm", (Film,), {}) for _ in range(2 - is_one_picture)]

    def show() -> float:
        reels = [side_by_side(tables)] if is_one_picture else list(map(filmed, tables))
        time.sleep(0.5 + random.random() / 10)
        for film, jpegs in zip(films, reels, strict=True):
            film.jpegs = jpegs
        return time.monotonic()

    show()
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        urls = [stream(stack, film) for film in films]
        first, second = (f"left:{urls[0]}", f"right:{urls[0]}") if is_one_picture else urls
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        served = stack.enter_context(Served(data, first, more=("--second-camera", second)))
        panels, delays = (served, served.second_table()), []
        for panel, game in zip(panels, games, strict=True):
            panel.do("new", game=game, options={"level": "practice"} if game != "gomoku" else {})
            wait_until(lambda panel=panel: panel.get("/api/health")["camera"] == "watching")
        started, (_, spent) = time.monotonic(), facts_of(served.process.pid)
        for number in range(CHANGES):
            for table, game in zip(tables, games, strict=True):
                table.put(
                    _THINGS[game][number], 0.38 + 0.06 * (number % 5), 0.35 + 0.2 * (number // 5)
                )
            delays += pool.map(seconds_until_seen, panels, games, [number + 1] * 2, [show()] * 2)
        megabytes, spent_now = facts_of(served.process.pid)
        cores = (spent_now - spent) / (time.monotonic() - started)
    cameras = "one picture" if is_one_picture else "a camera each"
    report(f"{' and '.join(games)}, {cameras}: {cores:.2f} cores, {megabytes:.0f} MB; seen", delays)


if __name__ == "__main__":
    for pair in combinations_with_replacement(_THINGS, 2):
        measure(pair, is_one_picture=False)
        measure(pair, is_one_picture=True)
