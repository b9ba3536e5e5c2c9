"""A whole table under load: a 1080p camera, 500 spectators, a scoreboard and a referee.

Run from the project's root: python -m benchmarks.hall [--spectators N]
Everything is on loopback. The camera is a stream of rendered pictures at 10 frames a second.
The referee uses HTTPS. The crowd is a process of its own, so that it does not slow the timer.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import re
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import cv2

from rules.basketball.game import BASKETBALL
from tests.support.random_play import random_action
from tests.support.serving import Served
from vision.demo import DemoTable
from vision.photos import to_jpeg

SPECTATORS, ACTIONS, SECONDS_BETWEEN_ACTIONS, STONES = 500, 150, 0.4, 20
LONGEST_SECONDS = 600
OPTIONS = {"level": "advanced"}


class Film(BaseHTTPRequestHandler):
    jpegs: list[bytes]
    interval = 0.1  # seconds

    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while True:
                jpeg = random.choice(self.jpegs)
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(self.interval - time.monotonic() % self.interval)

    def log_message(self, *facts: Any) -> None:
        pass


def filmed(table: DemoTable) -> list[bytes]:
    return [to_jpeg(cv2.resize(table.picture(), (1920, 1080))) for _ in range(3)]


def fetch(connection: HTTPConnection, path: str, cookie: str = "", body: object = None) -> Any:
    headers = {"Cookie": cookie, "Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    content = response.read()
    assert response.status == 200, content
    return json.loads(content) if response.headers.get_content_subtype() == "json" else content


async def spectator(port: int, until: Callable[[], bool], polls: list[float]) -> None:
    """As the page does, on one connection. Notes how long each poll took, with its parts."""
    await asyncio.sleep(2 * random.random())
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    language, version = random.choice(("zh-TW", "zh-TW", "zh-CN", "en")), None

    async def get(path: str) -> bytes:
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: a\r\nAccept-Language: {language}\r\n\r\n".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))

    while not until():
        asked = time.monotonic()
        if (newest := json.loads(await get("/api/status"))["version"]) != version:
            await get("/api/parts/spectator")
            version = newest
        polls.append(time.monotonic() - asked)
        await asyncio.sleep(1)
    writer.close()


def crowd(port: int, count: int, is_over: Any) -> None:
    polls: list[float] = []
    start = time.monotonic()

    def until() -> bool:
        return is_over.value or time.monotonic() > start + LONGEST_SECONDS

    async def watch() -> None:
        await asyncio.gather(*(spectator(port, until, polls) for _ in range(count)))

    asyncio.run(watch())
    print(f"{count} spectators: {len(polls) / (time.monotonic() - start):.0f} polls a second")
    report("a spectator's poll, to the new page", polls)


@contextmanager
def crowded(served: Served, count: int) -> Iterator[None]:
    spawning = multiprocessing.get_context("spawn")
    is_over = spawning.RawValue("b", False)
    process = spawning.Process(target=crowd, args=(served.port, count, is_over))
    process.start()
    try:
        time.sleep(8)  # until all have come
        yield
    finally:
        is_over.value = True
        process.join()
    assert process.exitcode == 0


def scoreboard(served: Served, stop: threading.Event, shown: dict[int, float]) -> None:
    """Notes when it first had the parts for each length of the journal."""
    version, tag = None, ""
    with served.connect() as connection:
        while not stop.is_set():
            status = fetch(connection, f"/api/status?since={tag}")
            tag = status["tag"]
            if status["version"] != version:
                answer = fetch(connection, "/api/parts/scoreboard")
                version = answer["version"]
                shown.setdefault(answer["at"][1], time.monotonic())


def camera_view(served: Served, stop: threading.Event, pictures: list[int]) -> None:
    with served.connect_securely() as phone:
        while not stop.wait(0.15):
            pictures.append(len(fetch(phone, "/camera/picture.jpg?overlay", served.cookie)))


@contextmanager
def running(served: Served, *jobs: tuple[Callable[..., None], Any]) -> Iterator[None]:
    stop = threading.Event()
    threads = [threading.Thread(target=job, args=(served, stop, notes)) for job, notes in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def wait_until(check: Callable[[], object]) -> None:
    deadline = time.monotonic() + 30
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def play_match(served: Served, phone: HTTPConnection) -> Iterator[tuple[int, float, float]]:
    """For each action: the journal's length after it, when it was sent, and when it was on show."""
    rng, state = random.Random(1), BASKETBALL.start(OPTIONS, None)
    at = served.get("/api/parts/referee")["at"]
    for _ in range(ACTIONS):
        action = random_action(rng, state)
        state = BASKETBALL.apply(state, action).state
        verb, *words = action.split()
        body = {"at": at, "actions": [action], "method": "card", "numbers": "".join(words)}
        sent = time.monotonic()
        fetch(phone, "/api/do/" + ("draw" if verb == "draw" else "act"), served.cookie, body)
        at = fetch(phone, "/api/parts/referee?pick=ball", served.cookie)["at"]
        yield at[1], sent, time.monotonic()
        time.sleep(SECONDS_BETWEEN_ACTIONS * rng.uniform(0.5, 1.5))


def report(title: str, seconds: list[float]) -> None:
    median, tail = statistics.median(seconds), statistics.quantiles(seconds, n=20)[18]
    print(f"{title}: median {1000 * median:.0f} ms, 95th percentile {1000 * tail:.0f} ms")


def measure_load(served: Served, spectators: int) -> None:
    Film.jpegs = filmed(DemoTable("basketball"))
    served.do("new", game="basketball", options=OPTIONS, draws="card")
    wait_until(lambda: served.get("/api/health")["camera"] == "watching")
    shown: dict[int, float] = {}
    with (
        crowded(served, spectators),
        running(served, (scoreboard, shown), (camera_view, [])),
        served.connect_securely() as phone,
    ):
        actions = list(play_match(served, phone))
    report("referee's action, to the new page", [done - sent for _, sent, done in actions])
    delays = [min(shown[n] for n in shown if n >= at) - sent for at, sent, _ in actions]
    report("the same, to the scoreboard's new page", delays)
    print(f"  slowest to the scoreboard: {1000 * max(delays):.0f} ms")


def measure_stones(served: Served) -> None:
    table, delays = DemoTable(), []
    Film.jpegs = filmed(table)
    served.do("new", game="gomoku")
    wait_until(lambda: served.get("/api/health")["camera"] == "watching")
    for number in range(STONES):
        table.put(
            ("black", "white")[number % 2], 0.38 + 0.05 * (number % 6), 0.25 + 0.15 * (number // 6)
        )
        jpegs = filmed(table)
        time.sleep(0.5 + random.random() / 10)
        Film.jpegs, changed = jpegs, time.monotonic()
        wait_until(lambda number=number: len(served.get("/api/state")["moves"]) > number)
        delays.append(time.monotonic() - changed)
    report("a stone in the picture, to its cue", delays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spectators", type=int, default=SPECTATORS)
    spectators = parser.parse_args().spectators
    Film.jpegs = filmed(DemoTable())
    with ThreadingHTTPServer(("127.0.0.1", 0), Film) as film, tempfile.TemporaryDirectory() as data:
        threading.Thread(target=film.serve_forever, daemon=True).start()
        with Served(data, f"http://127.0.0.1:{film.server_port}/") as served:
            measure_stones(served)
            measure_load(served, spectators)
            status = Path(f"/proc/{served.process.pid}/status").read_text()
            print(f"most memory: {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB")
        film.shutdown()


if __name__ == "__main__":
    main()
