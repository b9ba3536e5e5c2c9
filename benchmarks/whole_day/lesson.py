"""Thirty named children guess the chance of the shot under the camera, and then it is taken."""

import asyncio
import csv
import io
import re
import time
from collections import Counter

import openpyxl

from benchmarks.lesson import Page
from benchmarks.whole_day.room import CHILDREN, CLASS, Room, spelt
from rules.basketball.odds import Odds
from rules.challenge.positions import position
from rules.challenge.steps import best_step

QUESTIONS, THINKING_SECONDS = 6, 2.0
_TEAMS = {"red": [it.name for it in CHILDREN[:5]], "blue": [it.name for it in CHILDREN[5:10]]}


async def teach(room: Room) -> None:
    practice = {"options": {"level": "practice"}, "people": _TEAMS, "draws": "card"}
    match = (await room.order("do/new", game="basketball", **practice))["match"]
    teacher = room.page("/api/lesson", "1", room.served.cookie)
    await teacher.post("start/own", **{"class": CLASS})
    code = re.findall(r"data-code>(\d+)", (await room.get("/lesson")).decode())[0]
    screen = room.page("/api/lesson/screen", code)
    children = [room.page("/api/play/lesson", "pupil") for _ in CHILDREN]

    async def join(child: Page, person: str) -> None:
        await room.get(f"/play/lesson?code={code}", child.web)
        await child.post("join", code=code, person=person)
        await room.get("/play/lesson", child.web)

    joining = (join(child, it.id) for child, it in zip(children, CHILDREN, strict=True))
    await asyncio.gather(
        *(room.notes.timed("a child has joined, all at once", it) for it in joining)
    )
    points, right = Counter[str](), Counter[str]()
    with room.meanwhile(*(page.follow() for page in (teacher, screen, *children))):
        for number in range(QUESTIONS):
            shot = await _lay_a_shot(room, number)
            right += await _ask(room, teacher, screen, children, shot, number)
            await room.order("do/press", button="shoot")
            drawn = (1, 3, 10)[number // 2]
            await room.order("do/draw", method="card", numbers=str(drawn))
            scorer = _TEAMS["red"][int(shot.shooter[1]) - 1]
            points[scorer] += shot.value * (10 * drawn <= shot.chance)
    await teacher.post("do/end", at=teacher.page["at"])
    await room.order("do/close")
    await _check_papers(room, match, points, right)


async def _lay_a_shot(room: Room, number: int) -> Odds:
    shot = best_step(start := position(number + 1, number % 3)).shot
    layout = {**start, shot.shooter: shot.stand, "ball": shot.ball}
    left = await room.lay(layout.items())
    await room.scoreboard.has(lambda now: now["pieces"] == spelt(layout))
    room.notes.since(left, "moved pieces are on the scoreboard")
    return shot


async def _ask(
    room: Room, teacher: Page, screen: Page, children: list[Page], shot: Odds, number: int
) -> Counter[str]:
    """Gives who was right. Each child is right a different number of times from the next."""
    notes, began = room.notes, time.monotonic()
    await teacher.refresh()
    await teacher.do("add", kind="chance", is_real=True)
    at = teacher.page["at"]
    shown = await asyncio.gather(*(child.shows(at) for child in children))
    notes.delays["a question reaches a child"] += [moment - began for moment in shown]
    await asyncio.sleep(THINKING_SECONDS)
    are_right = [index % (QUESTIONS + 1) > number for index in range(len(children))]
    sent = (
        child.do("send", choice=str(shot.chance if is_right else (shot.chance + 50) % 100))
        for child, is_right in zip(children, are_right, strict=True)
    )
    await asyncio.gather(
        *(notes.timed("a child sees their answer, all at once", it) for it in sent),
        notes.timed("the big screen has all thirty", screen.shows(at, 'data-done="30"')),
    )
    await teacher.do("next")
    return Counter(it.name for it, is_right in zip(CHILDREN, are_right, strict=True) if is_right)


async def _check_papers(room: Room, match: int, points: Counter[str], right: Counter[str]) -> None:
    rows = csv.reader(io.StringIO((await room.get(f"/matches/{match}/scorecard.csv")).decode()))
    boxes = (row for row in rows if len(row) > 10 and re.fullmatch("[RB][1-5]", row[1]))
    room.notes.expect("points by name", Counter({it[2]: int(it[3]) for it in boxes}), points)
    report = await room.notes.timed("the lesson's report", room.get("/lesson/1/report.xlsx"))
    sheet = openpyxl.load_workbook(io.BytesIO(report)).worksheets[0]
    found = {name: (good, answered) for name, _, _, good, answered, *_ in [*sheet.values][1:]}
    room.notes.expect("answers", found, {it.name: (right[it.name], QUESTIONS) for it in CHILDREN})
