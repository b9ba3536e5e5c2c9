"""How long the rules take to judge a team step from its end position.

Run from the project's root: python -m benchmarks.team_steps
"""

import random
import statistics
import time
from collections.abc import Iterator

from rules.basketball.camera.judging import judge_done
from rules.basketball.court import BALL, CELLS, PLAYERS, is_front_court, is_on_court
from rules.basketball.game import BASKETBALL
from rules.basketball.notation import spell
from rules.basketball.state import Layout, Seen, State
from rules.cells import Cell
from rules.errors import BadInput
from tests.support.random_play import team_steps

OPTIONS = {"level": "advanced", "clock": "steps", "match_steps": 400}
CLIMBS, STEPS_A_CLIMB = 12, 250

Case = tuple[Layout, Layout]  # before, and as seen


def milliseconds(first: State, seen: Layout, repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        state = first.copy()
        state.seen = Seen({name: cell for name, cell in seen.items() if first.layout[name] != cell})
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
    pieces = {name: str(cell) for name, cell in case[0].items()}
    try:
        first = BASKETBALL.start(OPTIONS, {"offence": "red", "pieces": pieces})
    except BadInput:
        return 0.0
    return milliseconds(first, case[1], repeats)


def crowd(rng: random.Random) -> Case:
    """Ten players in a huddle, each attacker seen one cell along: the most routes there are."""
    middle = Cell(13, 5)
    cells = rng.sample(
        [c for c in CELLS if is_front_court("red", c) and c.distance(middle) <= 4], 10
    )
    before = dict(zip(PLAYERS, cells, strict=True)) | {BALL: cells[0]}
    seen = {name: before[name].shifted(*rng.choice(((0, 1), (1, 0)))) for name in PLAYERS[:5]}
    return before, before | seen | {BALL: rng.choice(cells[1:5])}


def nudged(rng: random.Random, case: Case) -> Case:
    before, seen = map(dict, case)
    name, shift = rng.choice(sorted(before)), (rng.randint(-1, 1), rng.randint(-1, 1))
    is_whole = name.startswith("B") or rng.random() < 0.5
    for layout in (before, seen) if is_whole else (seen,):
        layout[name] = layout[name].shifted(*shift)
    return (before, seen) if all(map(is_on_court, seen.values())) else case


def worst_case() -> Case:
    """The slowest position that hill climbing from crowds can find."""
    rng, found = random.Random(2), []
    for _ in range(CLIMBS):
        case = max((crowd(rng) for _ in range(40)), key=case_time)
        slowest = case_time(case, 2)
        for _ in range(STEPS_A_CLIMB):
            other = nudged(rng, case)
            if case_time(other) > slowest and (taken := case_time(other, 2)) > slowest:
                case, slowest = other, taken
        found.append(case)
    return max(found, key=lambda case: case_time(case, 3))


def main() -> None:
    steps = list(played_steps())
    attacks = [step for step in steps if step[0].to_move == step[0].offence]
    for title, group in (("all team steps", steps), ("attackers' only", attacks)):
        times = [milliseconds(*step) for step in group]
        print(
            f"{title} ({len(times)}): median {statistics.median(times):.2f} ms, "
            f"99th percentile {statistics.quantiles(times, n=100)[98]:.1f} ms, "
            f"most {max(times):.0f} ms"
        )
    before, seen = case = worst_case()
    print(f"worst constructed: {case_time(case, 3):.0f} ms")
    print(" ", spell("from", before))
    print(" ", spell("see", {name: cell for name, cell in seen.items() if before[name] != cell}))


if __name__ == "__main__":
    main()
