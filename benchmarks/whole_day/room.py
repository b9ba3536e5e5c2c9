"""What every part of the day shares: the real table, its pages, and the notes that are kept."""

import asyncio
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import Any, TypeVar

from aiohttp import ClientSession

from benchmarks.filming import Scene
from benchmarks.lesson import Page
from rules.cells import Cell
from rules.game import Json
from storage.people import Person
from tests.support.serving import Served

ResultT = TypeVar("ResultT")

CLASS = "5A"
CHILDREN = [
    Person(f"c{number}", f"{family}範{given}", "", str(number), CLASS)
    for number, (family, given) in enumerate(
        ((family, given) for family in "陳林黃張李王" for given in "安平文美堃"), 1
    )
]
PAGES_PATIENCE = 8.0  # seconds, after which a page says that the table cannot be reached
_MOST_SECONDS = 90.0  # for any one thing


class Notes:
    def __init__(self) -> None:
        self.delays = defaultdict[str, list[float]](list)
        self.faults: list[str] = []
        self.checks = 0

    def expect(self, what: str, found: object, wanted: object) -> None:
        self.checks += 1
        if found != wanted:
            self.faults.append(f"{what}: {found!r:.300}, and not {wanted!r:.300}")

    def since(self, began: float, what: str) -> None:
        self.delays[what].append(time.monotonic() - began)

    async def timed(self, what: str, work: Awaitable[ResultT]) -> ResultT:
        began, result = time.monotonic(), await asyncio.wait_for(work, _MOST_SECONDS)
        self.since(began, what)
        return result

    def table(self) -> Iterator[str]:
        yield "| seconds until | times | median | slowest |\n| --- | --- | --- | --- |"
        for what, found in filter(itemgetter(1), self.delays.items()):
            yield f"| {what} | {len(found)} | {statistics.median(found):.2f} | {max(found):.2f} |"


class Scoreboard(Page):
    """It also knows how the match stands."""

    def __init__(self, served: Served) -> None:
        super().__init__(served, "/api", "scoreboard")
        self.state: Json = {}
        self._in_turn = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._in_turn:
            await super().refresh()
            async with self.web.get("/api/state") as answer, self._drawn:
                self.state = await answer.json()
                self._drawn.notify_all()

    async def has(self, check: Callable[[Json], object]) -> Json:
        async with asyncio.timeout(_MOST_SECONDS), self._drawn:
            await self._drawn.wait_for(lambda: check(self.state))
        return self.state


class Room:
    """The referee's phone and the scoreboard are open all day."""

    def __init__(self, served: Served, scene: Scene, notes: Notes) -> None:
        self.served, self.scene, self.notes = served, scene, notes
        self._sessions: list[ClientSession] = []
        self.referee = self.page("/api", "referee", served.cookie)
        self.scoreboard = Scoreboard(served)
        self.in_chinese(self.scoreboard.web)

    def page(self, base: str, name: str, cookie: str = "") -> Page:
        self.in_chinese((page := Page(self.served, base, name, cookie)).web)
        return page

    def in_chinese(self, web: ClientSession) -> None:
        web.headers["Accept-Language"] = "zh-TW"
        self._sessions.append(web)

    async def close(self) -> None:
        for web in self._sessions:
            await web.close()

    @contextmanager
    def meanwhile(self, *works: Coroutine[Any, Any, None]) -> Iterator[None]:
        """Each must go on until the block ends."""
        tasks = [asyncio.create_task(work) for work in works]
        try:
            yield
        finally:
            for task in [task for task in tasks if not task.cancel()]:
                task.result()

    async def get(self, address: str, web: ClientSession | None = None) -> bytes:
        async with (web or self.referee.web).get(address) as answer:
            assert answer.status == 200, (address, await answer.text())
            return await answer.read()

    async def scorecard(self, match: int) -> Any:
        return json.loads(await self.get(f"/matches/{match}/scorecard.json"))

    async def order(self, address: str, **body: object) -> Json:
        """A tap of the referee's. Gives how the match then stands on the scoreboard."""
        await self.referee.refresh()
        began = time.monotonic()
        await self.referee.post(address, at=self.referee.page["at"], **body)
        await self.referee.refresh()
        self.notes.since(began, "the referee's tap shows")
        await self.scoreboard.refresh()
        return self.scoreboard.state

    async def lay(self, things: Iterable[tuple[str, Cell]]) -> float:
        return await asyncio.to_thread(self.scene.lay, list(things))

    async def change_board(self, game: str) -> None:
        await asyncio.to_thread(self.scene.change_board, game)

    async def camera_finds_the_board(self) -> None:
        while b'"watching"' not in await self.get("/api/health"):
            await asyncio.sleep(0.3)


def spelt(layout: dict[str, Cell]) -> dict[str, str]:
    return {name: str(cell) for name, cell in layout.items()}
