"""Finishing the day: what is saved must hold all that happened."""

import io
import json
import zipfile

from benchmarks.whole_day.games import Taken
from benchmarks.whole_day.room import Room
from benchmarks.whole_day.stand import NICKNAMES, VISITORS
from games.cards import verify
from storage.journal import SCREENS
from tests.scorecards.reading_back import pdf_pages, unspaced


async def finish(room: Room, taken: Taken) -> None:
    notes = room.notes
    await notes.timed("the page that finishes the day", room.get("/data"))
    content = await notes.timed("the day is saved", room.get("/data/everything.zip"))
    with zipfile.ZipFile(io.BytesIO(content)) as saved:
        names = saved.namelist()
        notes.expect("problems", saved.read("problems.txt") if "problems.txt" in names else "", "")
        cards = {
            name.removesuffix(".json").removeprefix("scorecards/"): json.loads(saved.read(name))
            for name in names
            if name.startswith("scorecards/") and name.endswith(".json")
        }
        pages = [unspaced(page) for page in pdf_pages(saved.read("certificates.pdf"))]
    named = [[name for name in NICKNAMES if name in page] for page in pages]
    notes.expect("the day's certificates", named, [[name] for name in NICKNAMES[:VISITORS]])
    for name, card in cards.items():
        notes.expect(f"scorecard {name}", verify(card).faults if card["seal"] else [], [])
    for (match, entry), actions in taken.items():
        card = cards.get(f"{SCREENS}-{match}", {"entries": []})
        # A tap may leave out what the rules can tell, such as who shoots.
        verbs = [it.split()[0] for one in card["entries"][entry:][:1] for it in one["actions"]]
        notes.expect(
            f"entry {entry} of a device's match {match}", verbs[:1], actions[0].split()[:1]
        )
    print(f"The day's {len(cards)} scorecards are checked for {len(taken)} moves from devices.")
