"""A lesson, games on thirty devices, a stand and the day's end, with a camera, on a small Pi.

Run from the project's root, as root on Linux: python -m benchmarks.whole_day
The real server and its workers get 1 GB and a third of one core, which is two cores six times
slower. That needs version 1 of control groups: without, give --unlimited. Run `boardside prepare`
first. Everything is on loopback, and the club has a past of --matches. The status is 1 for any
wrong result, or any wait that a page or systemd would give up on.
"""

import argparse
import asyncio
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Awaitable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from benchmarks.filming import Scene, filming
from benchmarks.small_pi import Peak, limited
from benchmarks.soak import facts_of
from benchmarks.whole_day import ending, games, lesson, stand
from benchmarks.whole_day.room import CHILDREN, PAGES_PATIENCE, Notes, ResultT, Room
from storage.details import Seat
from storage.entries import chained
from storage.journal import Journal
from tests.scorecards.sample_matches import gomoku
from tests.support.serving import Served

MEGABYTES, CORES, MATCHES, A_DAY = 1000, 1 / 3, 20_000, 60
WATCHDOG_SECONDS, START_SECONDS, STOP_SECONDS = 30, 120, 90  # as in systemd/boardside.service
_TAPS = (
    "the referee's tap shows",
    "a device's move is taken",
    "a child sees their answer, all at once",
)


def write_the_past(folder: Path, count: int) -> None:
    game, now = gomoku().match, datetime.now().astimezone()
    with closing(Journal(folder)) as journal:
        journal.people.save(CHILDREN)
        for number in range(count):
            black, white = (Seat(CHILDREN[(number + n) % len(CHILDREN)].id) for n in (0, 7))
            when = now - timedelta(days=2 + (count - number) // A_DAY, seconds=number % A_DAY)
            stamp = {"time": when.isoformat(timespec="seconds")}
            opening, *rest = chained([], [entry | stamp for entry in game.entries])
            details = game.details.but(seats={"black": black, "white": white})
            journal.append(journal.add_match(opening, b"", details), rest, b"")


@contextmanager
def watchdog(notes: Notes) -> Iterator[str]:
    """Listens as systemd would. Gives the address."""
    fed: list[float] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear,
    ):
        ear.bind(address := f"{folder}/notify")

        def listen() -> None:
            while b"STOPPING" not in ear.recv(100):
                fed.append(time.monotonic())
            fed.append(time.monotonic())

        threading.Thread(target=listen, daemon=True).start()
        yield address
    notes.delays["the watchdog is fed again"] = [later - then for then, later in pairwise(fed)]


async def live_the_day(served: Served, scene: Scene, notes: Notes) -> None:
    room = Room(served, scene, notes)

    async def part(name: str, work: Awaitable[ResultT]) -> ResultT:
        began, (_, spent) = time.monotonic(), facts_of(served.process.pid)
        result = await work
        seconds, used = time.monotonic() - began, facts_of(served.process.pid)[1] - spent
        print(
            f"{name}: {seconds:.0f} s, and the server used {used / seconds:.2f} cores", flush=True
        )
        return result

    try:
        await notes.timed("the referee's first page", room.get("/referee"))
        await notes.timed("the club's first page", room.get("/ladder"))
        await room.scoreboard.refresh()
        with room.meanwhile(room.referee.follow(), room.scoreboard.follow()):
            await part("The lesson", lesson.teach(room))
            taken = await part("Games", games.play(room))
            await part("The stand", stand.run(room))
            await part("The day's end", ending.finish(room, taken))
    finally:
        await room.close()


def measure(asked: argparse.Namespace, notes: Notes) -> None:
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        write_the_past(data, asked.matches)
        scene = stack.enter_context(filming("basketball"))
        limits = None if asked.unlimited else stack.enter_context(limited(MEGABYTES, asked.cores))
        ear = stack.enter_context(watchdog(notes))
        setting = f"NOTIFY_SOCKET={ear}", f"PYTHONPATH={Path(__file__).parents[2]}"
        command = *(limits.command if limits else ()), "env", *setting, sys.executable
        began = time.monotonic()
        with Served(data, scene.url, command=(*command, "-m", "boardside")) as served:
            notes.since(began, "the server is ready")
            with Peak(served.process.pid) as peak:
                asyncio.run(live_the_day(served, scene, notes))
            began = time.monotonic()
        notes.since(began, "the server has stopped")
        print(f"Most memory: {peak}")
        log = data / "boardside.log"
        notes.expect("the log", log.read_text() if log.exists() else "", "")
        notes.expect("the server's status", served.process.returncode, 0)
        notes.expect("over the cap", peak.megabytes > MEGABYTES, False)
        notes.expect("processes killed for memory", limits.kills if limits else 0, 0)
    patience = dict.fromkeys(_TAPS, PAGES_PATIENCE) | {
        "the watchdog is fed again": WATCHDOG_SECONDS,
        "the server is ready": START_SECONDS,
        "the server has stopped": STOP_SECONDS,
    }
    for what, most in patience.items():
        notes.expect(
            f"over {most} s until {what}", max(notes.delays.get(what) or [0]) > most, False
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=MATCHES)
    parser.add_argument("--cores", type=float, default=CORES)
    parser.add_argument("--unlimited", action="store_true")
    notes = Notes()
    try:
        measure(parser.parse_args(), notes)
    finally:
        print(*notes.table(), *notes.faults, sep="\n")
    print(f"{notes.checks} checks, {len(notes.faults)} faults")
    return bool(notes.faults)


if __name__ == "__main__":
    sys.exit(main())
