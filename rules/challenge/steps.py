"""One team step against defenders who stand still, under the beginners' rules."""

from dataclasses import dataclass
from functools import lru_cache

from rules.basketball.camera.judging import CLEAN, judge_done
from rules.basketball.court import BALL, CELLS, zone
from rules.basketball.odds import Odds, odds_of
from rules.basketball.setups import start
from rules.basketball.shooting import possible_shots
from rules.basketball.state import Layout, Seen, State, Verdict
from rules.cells import Cell

_SUB_STEPS = 2


@dataclass(frozen=True)
class Step:
    actions: tuple[str, ...]
    shot: Odds


def court_with(layout: Layout) -> State:
    pieces = {name: str(cell) for name, cell in layout.items()}
    return start({"level": "beginner"}, {"offence": "red", "pieces": pieces})


def worth(shot: Odds) -> int:
    """Its expected points, in hundredths."""
    return shot.value * shot.chance


def best_shot(court: State) -> Odds | None:
    return max(possible_shots(court), key=worth, default=None)


def judged(court: State, moved: Layout) -> Verdict:
    """What ending the team step would bring, with these pieces seen elsewhere."""
    seen = court.copy()
    seen.seen = Seen(moved)
    return judge_done(seen)


def best_step(layout: Layout) -> Step:
    """Of the steps that are worth most, the one with the shortest walk."""
    return _best_step(frozenset(layout.items()))


@lru_cache(maxsize=128)
def _best_step(pieces: frozenset[tuple[str, Cell]]) -> Step:
    court = court_with(dict(pieces))
    # The defenders alone set the odds, so only the shooter and the ball need move.
    shots = [
        odds_of(court.options, court.players | {name: stand}, name, ball)
        for name, home in court.team("red").items()
        for stand in CELLS
        if home.distance(stand) <= _SUB_STEPS
        for ball in sorted(zone(stand))
    ]

    def merit(shot: Odds) -> tuple[int, int, int]:
        return (
            -worth(shot),
            _apart(court.players[shot.shooter], shot.stand),
            _apart(shot.stand, shot.ball),
        )

    for shot in sorted(shots, key=merit):
        verdict = judged(court, {shot.shooter: shot.stand, BALL: shot.ball})
        if verdict.name == CLEAN:
            return Step(verdict.actions[:-1], shot)
    raise AssertionError("standing still is always a clean step")


def _apart(one: Cell, other: Cell) -> int:
    return abs(one.file - other.file) + abs(one.rank - other.rank)
