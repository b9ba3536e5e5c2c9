"""A camera for a real server: a loopback stream of rendered 1080p pictures, ten a second."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http.server import ThreadingHTTPServer

import cv2

from benchmarks.hall import Film
from rules.cells import Cell, parse_cell
from vision.demo import DemoTable
from vision.photos import to_jpeg
from vision.sighting import Image

_SIZE, _SKIN, _REACHING_SECONDS = (1920, 1080), (120, 150, 205), 0.3


class Scene:
    def __init__(self, game: str) -> None:
        self._table, self.url = DemoTable(game), ""
        Film.jpegs = self._still()

    def change_board(self, game: str) -> None:
        self._table.lay(game)
        Film.jpegs = self._still()

    def lay(self, things: Iterable[tuple[str, Cell]]) -> float:
        """An arm reaches in, and leaves just these on the board. Gives the moment that it left."""
        before = self._picture()
        self._table.arrange(things)
        reaching = [_with_arm(before, 760), _with_arm(self._picture(), 520)]
        still = self._still()
        for jpeg in reaching:
            Film.jpegs = [jpeg]
            time.sleep(_REACHING_SECONDS)
        Film.jpegs = still
        return time.monotonic()

    def lay_stones(self, moves: list[str]) -> float:
        return self.lay((("black", "white")[n % 2], parse_cell(it)) for n, it in enumerate(moves))

    def _picture(self) -> Image:
        return cv2.resize(self._table.picture(), _SIZE)

    def _still(self) -> list[bytes]:
        return [to_jpeg(self._picture()) for _ in range(2)]


def _with_arm(picture: Image, reach: int) -> bytes:
    return to_jpeg(cv2.line(picture, (1250, 1200), (1000, reach), _SKIN, 170, cv2.LINE_AA))


@contextmanager
def filming(game: str) -> Iterator[Scene]:
    scene = Scene(game)
    with ThreadingHTTPServer(("127.0.0.1", 0), Film) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        scene.url = f"http://127.0.0.1:{server.server_port}/"
        try:
            yield scene
        finally:
            server.shutdown()
