"""What a move, an undo and a restart cost in a short match and in a long one.

Run from the project's root: python -m benchmarks.long_match [--entries 300 3000] [--release FOLDER]
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from rules.basketball.game import BASKETBALL
from tests.support.random_play import random_action
from tests.support.running import Bridge, MockFactory, RunningTable, Settings, Station

IS_RELEASE = Station.__module__ == "referee.station"
if IS_RELEASE:
    from referee.journal import Journal
    from referee.refereeing import Referee

    from referee.table import resume
else:
    from games.registry import PLUGS
    from referee.commands import Start
    from referee.table import Table
    from storage.journal import Journal

_MATCHES = {
    "practice": {"level": "practice"},
    "match": {"level": "advanced", "periods": 1, "clock": "steps", "match_steps": 1000},
}
_ROUNDS, _RESTARTS = 9, 5
_PROGRAM = """
import pathlib, sys
from tests.support.running import RunningTable
running = RunningTable(pathlib.Path(sys.argv[1]))
assert running.client("referee").get("/api/parts/referee").status_code == 200
running.close()
"""
Figures = dict[str, float]


def _match_at(table: Any) -> Any:
    return (table.referee if IS_RELEASE else table).match


def _play(match: Any, rng: random.Random) -> None:
    if BASKETBALL.draw_due(match.state):
        match.draw("generator", (), "panel")
    elif match.state.options.is_practice:
        match.play(["setup R3=o6 B5=o7 ball=p5", "shoot R3"], "panel")
    else:
        match.play([random_action(rng, match.state)], "panel")


def _milliseconds(work: Callable[[], object]) -> float:
    """Of the processor, so that neither the disk nor a busy machine counts."""
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def _median(work: Callable[[], float]) -> float:
    return statistics.median(work() for _ in range(_RESTARTS))


def in_play(running: RunningTable, entries: int, rng: random.Random) -> Figures:
    """The match has an overruled score in it, and ends with an undo."""
    table, client = running.table, running.client("referee")
    match = _match_at(table)

    def grow() -> None:
        while len(match.entries) < entries:
            _play(match, rng)
        match.play([f"overrule score red {match.state.score['red'] + 1}"], "panel")

    def show(page: str) -> None:
        assert client.get(f"/api/parts/{page}").status_code == 200

    def undo() -> None:
        assert client.post("/api/do/undo", json={"at": table.snapshot.position}).status_code == 200
        show("referee")

    def move() -> None:
        table.run(partial(_play, match, rng))
        show("referee")

    table.run(grow)
    steps = {
        "a move and its page": move,
        "the scorekeeper's page": partial(show, "scorekeeper"),
        "the scoreboard": partial(show, "scoreboard"),
        "an undo and its page": undo,
    }
    times: dict[str, list[float]] = {what: [] for what in steps}
    for _ in range(_ROUNDS):
        table.run(lambda: [_play(match, rng) for _ in range(3)])
        show("referee")
        for what, step in steps.items():
            times[what].append(_milliseconds(step))
    return {what: statistics.median(each) for what, each in times.items()}


def _reopen_table(data: Path) -> float:
    started = time.process_time()
    with closing(Journal(data)) as journal:
        if IS_RELEASE:
            Referee(journal, resume(journal), lambda cue: None)
        else:
            Table(journal, PLUGS).take_snapshot()
        return 1000 * (time.process_time() - started)


def _reopen_station(data: Path) -> float:
    settings = Settings()
    with closing(Bridge(settings.wiring, 1, lambda chip: MockFactory())) as bridge:
        started = time.process_time()
        with closing(Station(data, settings, bridge, ["none"])) as station:
            taken = time.process_time() - started
            station.stop()
    return 1000 * taken


def _start_program(data: Path) -> float:
    before = os.times()
    subprocess.run([sys.executable, "-c", _PROGRAM, data], check=True)
    return 1000 * (sum(os.times()[2:4]) - sum(before[2:4]))


def restarts(data: Path) -> Figures:
    """The table is its journal and match alone. The station also checks every database."""
    return {
        "reopening the table": _median(partial(_reopen_table, data)),
        "reopening the station": _median(partial(_reopen_station, data)),
        "from Python's start to a page": _start_program(data),
    }


def measure(options: dict[str, Any], lengths: list[int]) -> list[Figures]:
    rng, found = random.Random(1), []
    with tempfile.TemporaryDirectory() as folder:
        with closing(RunningTable(data := Path(folder))) as running:
            table = running.table
            if IS_RELEASE:
                table.run(partial(table.start_match, "basketball", options, {}))
            else:
                table.run(partial(table.do, Start("basketball", options, {})))
        for entries in lengths:
            with closing(RunningTable(data)) as running:
                figures = in_play(running, entries, rng)
            found.append(figures | restarts(data))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, nargs=2, default=[300, 3000])
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="measure 62ee6b2 instead")
    asked = parser.parse_args()
    lengths = sorted(asked.entries)
    if asked.release:
        from benchmarks.release import run_in  # which the release itself lacks

        run_in(asked.release, __file__, "--entries", *lengths)
        return
    for name, options in _MATCHES.items():
        short, long = measure(options, lengths)
        print(f"{name}, at {lengths[0]} and {lengths[1]} entries")
        for what, took in short.items():
            ratio = long[what] / took
            print(f"  {what}: {took:.1f} and {long[what]:.1f} ms, {ratio:.1f} times", flush=True)


if __name__ == "__main__":
    main()
