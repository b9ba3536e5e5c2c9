"""How long the rules take to judge a team step from its end position.

Run from the project's root: python -m benchmarks.team_steps [--climbs 4] [--release FOLDER]
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rules.basketball.camera.judging import judge_done
from rules.basketball.court import BALL, CELLS, PLAYERS, is_front_court, is_on_court, neighbours
from rules.basketball.game import BASKETBALL
from rules.basketball.notation import parse_layout, spell
from rules.basketball.state import Layout, Seen, State
from rules.cells import Cell
from rules.errors import BadInput
from tests.support.random_play import team_steps

OPTIONS = {"level": "advanced", "clock": "steps", "match_steps": 400}
STEPS_A_CLIMB = 250
# The slowest that climbs have found, in the first release's search and in this one.
HARDEST = (
    (
        "R1=j8 R2=o3 R3=q5 R4=q7 R5=q2 B1=o7 B2=r5 B3=l3 B4=o6 B5=l8 ball=k7",
        "R1=i8 R2=o4 R3=q6 R4=q8 R5=q1 ball=r7",
    ),
    (
        "R1=j9 R2=p2 R3=j6 R4=q10 R5=n2 B1=r6 B2=m7 B3=n6 B4=j3 B5=k2 ball=j9",
        "R1=j10 R2=o2 R3=k6 R4=q11 R5=n3 ball=p4",
    ),
)


class Case(NamedTuple):
    """is_restless: whoever ends where he began was seen on every cell around it meanwhile."""

    before: Layout
    seen: Layout
    is_restless: bool = False

    def __str__(self) -> str:
        moved = {name: cell for name, cell in self.seen.items() if self.before[name] != cell}
        return f"{spell('from', self.before)} {spell('to', moved)}"


def milliseconds(first: State, seen: Layout, repeats: int = 1, is_restless: bool = False) -> float:
    moved = {name: cell for name, cell in seen.items() if first.layout[name] != cell}
    standing = first.players.keys() - moved.keys() if is_restless else ()
    visited = frozenset((name, cell) for name in standing for cell in neighbours(seen[name]))
    times = []
    for _ in range(repeats):
        state = first.copy()
        state.seen = Seen(moved, visited=visited)
        started = time.process_time()
        judge_done(state)
        times.append(1000 * (time.process_time() - started))
    return min(times)


def played_steps() -> Iterator[tuple[State, Layout]]:
    """Team steps from random matches; in a third of them the ball is then put anywhere."""
    rng = random.Random(1)
    for _ in range(12):
        for first, last in team_steps(rng, OPTIONS, 4000):
            is_astray = first.to_move == first.offence and rng.random() < 1 / 3
            yield first, last.layout | ({BALL: rng.choice(CELLS)} if is_astray else {})


def case_time(case: Case, repeats: int = 1) -> float:
    pieces = {name: str(cell) for name, cell in case.before.items()}
    try:
        first = BASKETBALL.start(OPTIONS, {"offence": "red", "pieces": pieces})
    except BadInput:
        return 0.0
    return milliseconds(first, case.seen, repeats, case.is_restless)


def known_cases() -> Iterator[Case]:
    for before, moved in ([parse_layout(words.split()) for words in two] for two in HARDEST):
        yield Case(before, {**before, **moved})


def crowd(rng: random.Random, is_restless: bool) -> Case:
    """Ten players in a huddle, and each attacker with the most routes there are."""
    middle = Cell(13, 5)
    cells = rng.sample(
        [c for c in CELLS if is_front_court("red", c) and c.distance(middle) <= 4], 10
    )
    before = dict(zip(PLAYERS, cells, strict=True)) | {BALL: cells[0]}
    shifts = ((0, 0),) if is_restless else ((0, 1), (1, 0))
    seen = {name: before[name].shifted(*rng.choice(shifts)) for name in PLAYERS[:5]}
    ball = rng.choice([cell for cell in CELLS if cell.distance(cells[1]) <= 2])
    return Case(before, before | seen | {BALL: ball}, is_restless)


def nudged(rng: random.Random, case: Case) -> Case:
    before, seen = dict(case.before), dict(case.seen)
    name, shift = rng.choice(sorted(before)), (rng.randint(-1, 1), rng.randint(-1, 1))
    is_whole = name.startswith("B") or rng.random() < 0.5
    for layout in (before, seen) if is_whole else (seen,):
        layout[name] = layout[name].shifted(*shift)
    return Case(before, seen, case.is_restless) if all(map(is_on_court, seen.values())) else case


def climbed(rng: random.Random, is_restless: bool) -> Case:
    """The slowest position that hill climbing from a crowd can find."""
    case = max((crowd(rng, is_restless) for _ in range(40)), key=case_time)
    slowest = case_time(case, 2)
    for _ in range(STEPS_A_CLIMB):
        other = nudged(rng, case)
        if case_time(other) > slowest and (taken := case_time(other, 2)) > slowest:
            case, slowest = other, taken
    return case


def measure(climbs: int) -> None:
    steps = list(played_steps())
    attacks = [step for step in steps if step[0].to_move == step[0].offence]
    for title, group in (("all team steps", steps), ("attackers' only", attacks)):
        times = [milliseconds(*step) for step in group]
        print(
            f"{title} ({len(times)}): median {statistics.median(times):.2f} ms, "
            f"99th percentile {statistics.quantiles(times, n=100)[98]:.1f} ms, "
            f"most {max(times):.0f} ms"
        )
    for case in known_cases():
        print(f"known to be hard: {case_time(case, 3):.1f} ms, {case}", flush=True)
    rng = random.Random(2)
    for title, is_restless in (("climbed", False), ("climbed, restless", True)) if climbs else ():
        found = (climbed(rng, is_restless) for _ in range(climbs))
        case = max(found, key=lambda case: case_time(case, 3))
        print(f"{title}: {case_time(case, 3):.1f} ms, {case}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--climbs", type=int, default=0, help="search for slower positions")
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="measure 62ee6b2 instead")
    asked = parser.parse_args()
    if asked.release:
        from benchmarks.release import run_in  # which the release itself lacks

        run_in(asked.release, __file__, "--climbs", asked.climbs)
    else:
        measure(asked.climbs)


if __name__ == "__main__":
    main()
