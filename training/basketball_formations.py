"""Breeds the top level's attacking set-ups, and prints them for `ai/basketball/formations.py`.

A set-up is tried against the player's own defence, and scores the shot that one team step then
secures. Half of the defences mind only the shot at once, as many people do.

Run from the project's root: python -m training.basketball_formations [--help]
"""

import argparse
from collections.abc import Sequence
from random import Random
from statistics import fmean

from ai.basketball import player
from ai.basketball.ball import weigh
from ai.basketball.formations import laid_out
from ai.basketball.lookahead import plan_walk
from ai.basketball.model import line_up, model_of
from ai.basketball.strength import STRENGTHS
from ai.search.problem import Budget
from ai.thinking import Brief
from rules.basketball.court import CELLS, Court, is_front_court, throw_in_file, zone
from rules.basketball.game import BASKETBALL
from rules.basketball.notation import spell
from rules.cells import Cell

Formation = tuple[Cell, ...]  # the ball, the thrower-in and the other four, for red

_LEVELS = {"simple": ("beginner",), "direct": ("intermediate", "advanced")}
_STANDS = [c for c in CELLS if is_front_court("red", c) and c.distance(Court.red_basket) <= 6]
_LINE = [cell for cell in CELLS if cell.file == throw_in_file("red")]
_SHOT_AT_ONCE = 0.15  # its weight: against a clock, it may be all that there is time for
_PARENTS, _CHILDREN, _KEPT = 10, 20, 4


def tried(formation: Formation, levels: Sequence[str], rng: Random) -> float:
    """The mean over each level, with and without time to walk."""
    points = []
    for level, shot_clock in ((level, clock) for level in levels for clock in (1, 4)):
        state = BASKETBALL.start({"level": level, "shot_clock": shot_clock}, None)
        state = BASKETBALL.apply(state, "draw 1").state
        state = BASKETBALL.apply(state, spell("see", laid_out(state, _words(formation)))).state
        brief = Brief(len(STRENGTHS), rng.getrandbits(31), float("inf"), "blue")
        state = BASKETBALL.apply_all(state, player.choose(state, brief).actions).state
        names = [line_up(state, "red"), line_up(state, "blue")]
        model = model_of(state, names, rng.getrandbits(31), STRENGTHS[-1].possession)
        weigh(model)
        at_once = model.shot_points
        walked = model.plan_points if plan_walk(model, Budget()) else 0
        points.append(max(at_once, walked) + _SHOT_AT_ONCE * at_once)
    return fmean(points)


def changed(formation: Formation, rng: Random) -> Formation:
    ball, thrower, *others = formation
    piece = rng.randrange(5)
    if piece == 4:
        thrower = rng.choice(_LINE)
        ball = rng.choice(sorted(c for c in zone(thrower) if not is_front_court("red", c)))
    else:
        steps = rng.choice((1, 2, 9))
        free = [c for c in _STANDS if c not in others and c.distance(others[piece]) <= steps]
        others[piece] = rng.choice(free or [others[piece]])
    return ball, thrower, *sorted(others)


def breed(levels: Sequence[str], generations: int, rng: Random) -> dict[Formation, list[float]]:
    """Each formation that was tried, with its scores. The best come first."""
    middle = _LINE[len(_LINE) // 2]
    pool = [(middle.shifted(-1, 0), middle, *rng.sample(_STANDS, 4)) for _ in range(3 * _CHILDREN)]
    scores: dict[Formation, list[float]] = {}
    for _ in range(generations):
        for formation in pool:
            scores.setdefault(formation, []).append(tried(formation, levels, rng))
        # One good score may be luck, so a newcomer has to do better than a proven formation.
        ranked = sorted(scores, key=lambda one: 0.1 / len(scores[one]) ** 0.5 - fmean(scores[one]))
        parents = ranked[:_PARENTS]
        pool = parents + [changed(rng.choice(parents), rng) for _ in range(_CHILDREN)]
    return {formation: scores[formation] for formation in ranked}


def _words(formation: Formation) -> str:
    return " ".join(map(str, formation))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passes", choices=_LEVELS)
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    kept: list[Formation] = []
    bred = breed(_LEVELS[asked.passes], asked.generations, Random(asked.seed))
    for formation, scores in bred.items():
        is_new = all(set(formation[2:]) != set(other[2:]) for other in kept)
        if is_new and len(kept) < _KEPT:
            kept.append(formation)
            print(f'"{_words(formation)}",  # {fmean(scores):.2f} in {len(scores)} tries')


if __name__ == "__main__":
    main()
