"""Thirty devices play, ten of them against the computer, and the real table meets its top level."""

import asyncio
import random
import re
import time
from typing import Any

from benchmarks.play import GAMES, Device
from benchmarks.whole_day.room import CHILDREN, Room
from rules.cells import Cell, parse_cell
from tests.scorecards.reading_back import pdf_pages

PAIRS, AGAINST_COMPUTER, SECONDS = 10, 10, 60
_POINTS = [str(Cell(file, rank)) for file in range(4, 11) for rank in range(4, 11)]

Taken = dict[tuple[int, int], list[str]]  # by match and entry, the actions that were acknowledged


class Child(Device):
    """It thinks for about four seconds before each tap."""

    pause = 2.0, 6.0

    def __init__(self, room: Room, moved: dict[tuple[int, int], float], taken: Taken) -> None:
        delays = room.notes.delays["a device's move reaches the other"]
        super().__init__(f"http://127.0.0.1:{room.served.port}", moved, delays)
        self._notes, self._taken = room.notes, taken
        room.in_chinese(self.web)

    async def post(self, order: str, **body: Any) -> None:
        began = time.monotonic()
        async with self.web.post(f"/api/play/{order}", json=body) as answer:
            if answer.status != 409:  # which says that the other side was quicker
                self._notes.expect(f"a device's {order}", answer.status, 200)
            if order == "do/act" and answer.status == 200:
                self._taken[body["at"]] = body["actions"]
                self._notes.since(began, "a device's move is taken")


async def play(room: Room) -> Taken:
    moved: dict[tuple[int, int], float] = {}
    taken: Taken = {}
    devices = [Child(room, moved, taken) for _ in range(2 * PAIRS + AGAINST_COMPUTER)]
    for number, (host, guest) in enumerate(zip(devices[:PAIRS], devices[PAIRS:], strict=False)):
        await host.post("open", game=GAMES[number % 2], way="friend")
        await guest.post("join", code=re.findall(r"data-code>(\d+)", await host.first_page())[0])
    for number, alone in enumerate(devices[2 * PAIRS :]):
        await alone.post("open", game=GAMES[number % 2], way="computer", level=1 + number % 3)
    await asyncio.gather(room.change_board("gomoku"), *(one._refresh() for one in devices))
    with room.meanwhile(*(work() for one in devices for work in (one.follow, one.play))):
        until, rng = time.monotonic() + SECONDS, random.Random(0)
        first = await _meet_the_computer(room, rng, until)
        papers = asyncio.gather(_review(room, first), _print(room, first))
        while time.monotonic() < until:
            await _meet_the_computer(room, rng, until)
        await papers
    return taken


async def _meet_the_computer(room: Room, rng: random.Random, until: float) -> int:
    """By camera. Gives the match's number."""
    await room.lay(())
    given = {"computer": {"side": "white", "level": 5}, "names": {"black": CHILDREN[0].name}}
    now = await room.order("do/new", game="gomoku", **given)
    await room.notes.timed("the camera has found a board", room.camera_finds_the_board())
    while not now["winner"] and time.monotonic() < until:
        mine = [*now["moves"], rng.choice([it for it in _POINTS if it not in now["moves"]])]
        left = await room.lay(_stones(mine))
        await room.scoreboard.has(lambda now, mine=mine: len(now["moves"]) >= len(mine))
        room.notes.since(left, "a stone is on the scoreboard")
        answered = room.scoreboard.has(lambda now, mine=mine: now["winner"] or now["moves"] != mine)
        now = await room.notes.timed("the top level has answered", answered)
        room.notes.expect("the camera's moves", now["moves"][: len(mine)], mine)
        await room.lay(_stones(now["moves"]))
        await asyncio.sleep(1.5)
    if not now["seal"]:
        await room.order("do/close")
    return int(now["match"])


def _stones(moves: list[str]) -> list[tuple[str, Cell]]:
    return [(("black", "white")[n % 2], parse_cell(move)) for n, move in enumerate(moves)]


async def _review(room: Room, match: int) -> None:
    async def ready() -> None:
        while CHILDREN[0].name.encode() not in await room.get(f"/matches/{match}/review"):
            await asyncio.sleep(2)

    await room.notes.timed("a review, beside thirty games", ready())


async def _print(room: Room, match: int) -> None:
    asked = room.get(f"/matches/{match}/scorecard.pdf")
    first, *_ = pdf_pages(await room.notes.timed("a PDF, beside thirty games", asked))
    room.notes.expect("the name on the scorecard", CHILDREN[0].name in first, True)
