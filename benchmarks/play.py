"""Forty devices play at once, ten of them against the computer, beside the real table.

Run from the project's root, on Linux: python -m benchmarks.play [SECONDS]
Everything is on loopback. Each device asks what its page's script would, and taps what its page
offers, about once in two seconds of its turn. Half play basketball, and half gomoku.
"""

import asyncio
import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aiohttp import ClientSession, CookieJar

from tests.support.serving import Served

PAIRS, AGAINST_COMPUTER = 15, 10
GAMES = ("basketball", "gomoku")


class Device:
    """moved: when each position of a match was tapped at, for whoever sees it pass."""

    pause = 1.0, 3.0  # the seconds between its taps

    def __init__(self, url: str, moved: dict[tuple[int, int], float], delays: list[float]) -> None:
        self.web = ClientSession(url, cookie_jar=CookieJar(unsafe=True))
        self._moved, self._delays, self._random = moved, delays, random.Random(id(self))
        self._ui: dict[str, str] = {}
        self._page: dict[str, Any] = {}
        self._last_tap: object = None
        self.refused = 0

    async def post(self, order: str, **body: object) -> None:
        async with self.web.post(f"/api/play/{order}", json=body) as answer:
            self.refused += answer.status != 200

    async def first_page(self) -> str:
        async with self.web.get("/play") as answer:
            return await answer.text()

    async def follow(self) -> None:
        tag = ""
        while True:
            async with self.web.get(f"/api/play/status?page=game&since={tag}") as answer:
                tag = (await answer.json())["tag"]
            if tag != self._page.get("version"):
                await self._refresh()

    async def play(self) -> None:
        while True:
            await asyncio.sleep(self._random.uniform(*self.pause))
            shown = "".join(self._page["parts"].values())
            if 'data-awaited="over"' in shown:
                await self.post("again")
            elif taps := self._taps("buttons" if self._random.random() < 0.4 else "board"):
                await self._tap(self._random.choice(taps))

    def _taps(self, part: str) -> list[Any]:
        found = re.findall(r"data-tap='([^']*)'", self._page["parts"][part])
        return [tap for tap in map(json.loads, found) if tap["command"] != "hint"]

    async def _tap(self, tap: Any) -> None:
        if tap["command"]:
            self._last_tap = at = tuple(self._page["at"])
            self._moved[at] = time.monotonic()
            await self.post(f"do/{tap['command']}", at=at, **tap["body"])
        self._ui |= tap["ui"]
        await self._refresh()

    async def _refresh(self) -> None:
        async with self.web.get("/api/play/parts/game", params=self._ui) as answer:
            page = await answer.json()
        was, self._page = tuple(self._page.get("at", ())), page
        if was not in (tuple(page["at"]), self._last_tap) and (sent := self._moved.pop(was, None)):
            self._delays.append(time.monotonic() - sent)


async def seat_all(devices: list[Device]) -> None:
    for number in range(PAIRS):
        host, guest = devices[2 * number : 2 * number + 2]
        await host.post("open", game=GAMES[number % 2], way="friend")
        await guest.post("join", code=re.findall(r"data-code>(\d+)", await host.first_page())[0])
    for number, alone in enumerate(devices[2 * PAIRS :]):
        await alone.post("open", game=GAMES[number % 2], way="computer", level=1 + number % 3)


def real_calls(served: Served, seconds: float) -> list[float]:
    """From the referee's tap until a scoreboard has the new parts."""
    delays, until = [], time.monotonic() + seconds
    served.do("new", game="gomoku")
    while time.monotonic() < until:
        state = served.get("/api/state")
        at, began = [state["match"], state["entries"]], time.monotonic()
        body = {"actions": ["h8"]} if not state["moves"] else {}
        served.request("POST", f"/api/do/{'act' if body else 'undo'}", {"at": at, **body})
        served.get("/api/parts/scoreboard")
        delays.append(time.monotonic() - began)
        time.sleep(0.4)
    return delays


async def flood(device: Device, answers: Counter[int]) -> None:
    while True:
        async with device.web.get("/api/play/parts/game") as answer:
            await answer.read()
            answers[answer.status] += 1
        await asyncio.sleep(0.02)


def megabytes(pid: int) -> str:
    def family(parent: int) -> Iterator[int]:
        yield parent
        for children in Path(f"/proc/{parent}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from family(int(child))

    rollups = (Path(f"/proc/{one}/smaps_rollup").read_text() for one in family(pid))
    server, *workers = (int(re.findall(r"Pss: +(\d+)", text)[0]) // 1000 for text in rollups)
    return f"{server} MB and {sum(workers)} MB in workers"


def report(what: str, delays: list[float]) -> None:
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"{what}: median {median * 1000:.0f} ms, 95% {slow * 1000:.0f} ms, of {len(delays)}")


async def main(served: Served, seconds: float) -> None:
    report("The real table's call, alone", await asyncio.to_thread(real_calls, served, seconds / 3))
    before = megabytes(served.process.pid)
    moved: dict[tuple[int, int], float] = {}
    delays: list[float] = []
    url = f"http://127.0.0.1:{served.port}"
    *devices, flooder = (
        Device(url, moved, delays) for _ in range(2 * PAIRS + AGAINST_COMPUTER + 1)
    )
    await seat_all(devices)
    tasks = [asyncio.create_task(work()) for one in devices for work in (one.follow, one.play)]
    await asyncio.sleep(10)  # the computer's process starts
    delays.clear()
    report("The real table's call", await asyncio.to_thread(real_calls, served, seconds))
    report("A move reaches the other device", delays)
    print(f"Memory (PSS): {before}, then {megabytes(served.process.pid)}")

    await flooder.post("open", game="gomoku", way="same_device")
    answers = Counter[int]()
    tasks += [asyncio.create_task(flood(flooder, answers)) for _ in range(10)]
    await asyncio.sleep(3)  # it spends its burst
    delays.clear()
    report("Beside a flood, the call", await asyncio.to_thread(real_calls, served, seconds / 2))
    report("Beside a flood, a move", delays)
    print(
        f"The flood's answers: {dict(answers)}. Others refused: {sum(d.refused for d in devices)}"
    )
    for task in tasks:
        if not task.cancel():
            task.result()
    for device in (*devices, flooder):
        await device.web.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Served(folder) as running:
        asyncio.run(main(running, float(sys.argv[1]) if sys.argv[1:] else 60.0))
