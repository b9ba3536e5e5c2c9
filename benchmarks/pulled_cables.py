"""How soon a real `boardside serve` recovers when its camera or its Arduino comes back.

Run from the project's root: python -m benchmarks.pulled_cables [ROUNDS]
The cameras are stand-ins that show rendered 720p pictures ten times a second: a script in place of
rpicam-vid, and a stream on loopback. The Arduino is the compiled sketch under simavr.
The exit status is 1 if any recovery takes 5 s.
"""

import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from rules.cells import parse_cell
from tests.bridge import uno
from tests.sources.stand_ins import Mjpeg, Rpicam
from tests.support import eventually
from tests.support.serving import Served
from vision.demo import DemoTable
from vision.photos import to_jpeg
from vision.stones import read_stones

TARGET_SECONDS = 5
# No five in a row comes of these, played in this order.
MOVES = [f"{file}{rank}" for rank in (4, 6, 8, 10) for file in "dfhjl"]
RPICAM_START_SECONDS = 0.5
LONG_ENOUGH_TO_NOTICE = 3.5
dice = random.Random(6)

Times = Iterator[tuple[str, float]]


class Game:
    """A gomoku match on the panel, and the rendered board on which the same stones are put."""

    def __init__(self) -> None:
        self.moves: list[str] = []
        self._board = DemoTable()
        picture = self._board.picture()
        corners = np.float32(read_stones(picture).corners) / np.float32(picture.shape[1::-1])
        cells = np.float32([(0, 14), (14, 14), (14, 0), (0, 0)])
        self._plane = cv2.getPerspectiveTransform(cells, corners)

    def put_stone(self) -> str:
        move = MOVES[len(self.moves)]
        spot = cv2.perspectiveTransform(np.float32([[parse_cell(move)]]), self._plane)[0, 0]
        self._board.put(("black", "white")[len(self.moves) % 2], *map(float, spot))
        self.moves.append(move)
        return move

    def jpeg(self) -> bytes:
        return to_jpeg(self._board.picture())

    def play_through_outage(self, served: Served) -> None:
        """Two moves by panel. The outage's length varies, to meet every phase of the retries."""
        for pause in (dice.uniform(0, 4), LONG_ENOUGH_TO_NOTICE):
            served.do("act", actions=[self.put_stone()])
            assert self.is_recorded(served)
            time.sleep(pause)

    def is_recorded(self, served: Served) -> bool:
        return bool(served.get("/api/state")["moves"] == self.moves)


def serve(data: Path, camera: str) -> Served:
    served = Served(data, camera)
    served.do("new", game="gomoku")
    return served


def level_of(served: Served, check: str) -> str:
    page = served.get("/api/checks")["parts"]["checks"]
    return next(
        word for word in ("fault", "note", "good") if f'"{word}" data-check="{check}"' in page
    )


def camera_round(data: Path, camera: Rpicam | Mjpeg) -> Times:
    """Timed until a stone that only the camera knows of is recorded as a move."""
    game = Game()
    camera.become("missing")
    with closing(camera), serve(data, camera.name) as served:
        for title, trouble in (
            ("missing at start", "missing"),
            ("unplugged", "missing"),
            ("garbage", "garbage"),
            ("hung", "stalled"),
        ):
            camera.become(trouble)
            game.play_through_outage(served)
            eventually(lambda: level_of(served, "camera") == "fault")
            game.put_stone()
            camera.show(game.jpeg())
            camera.become("working")
            back = time.monotonic()
            eventually(lambda: game.is_recorded(served))
            yield title, time.monotonic() - back


def arduino_round(data: Path, built: Path) -> Times:
    """Timed until the right turn lamp is lit, and a press of Undo has taken a move back."""
    game, socket = Game(), uno.Socket(built, data / "arduino")
    (data / "settings.toml").write_text(f'serial.device = "{socket.device}"')
    with serve(data, "none") as served:
        for title, trouble in (
            ("missing at start", socket.unplug),
            ("unplugged", socket.unplug),
            ("garbage", socket.send_garbage),
        ):
            trouble()
            game.play_through_outage(served)
            eventually(lambda: level_of(served, "serial") == "fault")
            served.do("act", actions=["a1"])
            socket.run_sketch()
            back = time.monotonic()
            eventually(lambda: socket.lit() == ["second"])
            socket.press("undo")
            eventually(lambda: game.is_recorded(served))
            yield title, time.monotonic() - back
    socket.unplug()


def main(rounds: int) -> int:
    seconds = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        tools = uno.build(Path(name))
        os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
        devices = {
            "Pi camera": lambda data: camera_round(
                data, Rpicam(tools, b"", RPICAM_START_SECONDS, gap=0.1)
            ),
            "stream": lambda data: camera_round(data, Mjpeg(b"", gap=0.1)),
            "Arduino": lambda data: arduino_round(data, tools),
        }
        for device, play_round in devices.items():
            for _ in range(rounds):
                for trouble, taken in play_round(Path(tempfile.mkdtemp(dir=name))):
                    seconds[device, trouble].append(taken)
    for (device, trouble), times in seconds.items():
        print(f"{device:10} {trouble:17} {min(times):.1f} to {max(times):.1f} s")
    return int(max(map(max, seconds.values())) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 3))
