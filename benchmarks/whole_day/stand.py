"""Twelve phones queue for the challenge. The first few play it under the camera."""

import asyncio
import re
import time

from benchmarks.whole_day.room import Room, spelt
from rules.challenge.positions import ROUNDS, position
from rules.challenge.steps import best_step, worth
from tests.scorecards.reading_back import pdf_pages, unspaced

NICKNAMES = [f"訪客{letter}" for letter in "甲乙丙丁戊己庚辛壬癸子丑"]
VISITORS = 3


class Phone:
    def __init__(self, room: Room) -> None:
        self.web, self._told = room.page("/api", "").web, asyncio.Condition()
        self.status = {"tag": "", "stage": "", "words": "", "parts": {"place": ""}}

    async def follow(self) -> None:
        while True:
            address = f"/api/join/status?page&since={self.status['tag']}"
            async with self.web.get(address) as answer, self._told:
                self.status = await answer.json()
                self._told.notify_all()

    async def shows(self, pattern: str) -> str:
        async with self._told:
            found = await self._told.wait_for(
                lambda: re.search(pattern, self.status["parts"]["place"])
            )
        return found[1]


async def run(room: Room) -> None:
    await room.change_board("basketball")
    await room.order("stand/open", activity="challenge", initials=False, phones=True)
    phones = [Phone(room) for _ in NICKNAMES]
    for ticket, (phone, name) in enumerate(zip(phones, NICKNAMES, strict=True), 1):
        await room.get("/join", phone.web)
        async with phone.web.post("/api/join", json={"name": name}) as answer:
            room.notes.expect("joining the queue", answer.status, 200)
        await room.referee.post(f"stand/queue/{ticket}/approve")
    with room.meanwhile(*(phone.follow() for phone in phones)):
        saving = []
        for number, (phone, name) in enumerate(zip(phones[:VISITORS], NICKNAMES, strict=False)):
            began = time.monotonic()
            now = await room.order("stand/next")
            await asyncio.wait_for(phone.shows('data-stage="(playing)"'), 30)
            room.notes.since(began, "a phone says that it is their turn")
            room.notes.expect("the visitor", now["names"]["red"], name)
            await _visit(room, (await room.scorecard(now["match"]))["options"]["set"], number)
            saving.append(asyncio.create_task(_take_home(room, phone, name)))
        await asyncio.gather(*saving)
    ahead = [re.findall(r"\d+", phone.status["words"]) for phone in phones[VISITORS + 2 :]]
    wanted = [[str(count)] for count in range(2, len(phones) - VISITORS)]
    room.notes.expect("how many are ahead", ahead, wanted)
    await room.order("stand/close")


async def _visit(room: Room, set_number: int, number: int) -> None:
    """The best step of each round. Shoot is pressed as the hand leaves, or after the camera."""
    best = 0
    for index in range(ROUNDS):
        left = await room.lay((start := position(set_number, index)).items())
        await room.scoreboard.has(lambda now: now["phase"] == "stepping")
        room.notes.since(left, "the stand has seen a position laid")
        shot = best_step(start).shot
        left = await room.lay(
            (stepped := {**start, shot.shooter: shot.stand, "ball": shot.ball}).items()
        )
        if number % 2:
            await room.scoreboard.has(lambda now: now["pending"] == "clean")
        await room.referee.post("simulated/shoot")
        now = await room.scoreboard.has(lambda now: now["phase"] == "review")
        room.notes.since(left, "the stand's shot is called")
        room.notes.expect("the shot's position", now["pieces"], spelt(stepped))
        best += worth(shot)
        await asyncio.sleep(1)
        now = await room.order("do/press", button="done")
    room.notes.expect("the visit", (now["end"], now["expected"]), ("finished", best / 100))


async def _take_home(room: Room, phone: Phone, name: str) -> None:
    address = await asyncio.wait_for(phone.shows(r'href="(/stand/certificate/\d+/\w+)"'), 30)
    picture = await room.notes.timed("a souvenir", room.get(f"{address}/souvenir.png", phone.web))
    room.notes.expect("the souvenir", picture[:4], b"\x89PNG")
    (page,) = pdf_pages(await room.notes.timed("a certificate", room.get(address, phone.web)))
    room.notes.expect("the name on a certificate", name in unspaced(page), True)
