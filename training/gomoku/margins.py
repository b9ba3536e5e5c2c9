"""Tuning the search's margins by simultaneous perturbation (SPSA).

Every margin is nudged up or down at once. That version plays a pair of games against its mirror
image, and the margins move a little towards the winner.
"""

import random

import numpy as np

from ai.gomoku.margins import Margins
from ai.gomoku.weights import Weights
from training.gomoku import games, matches

# Each is large enough to show in a result. The second looks are left out: their cost is time, which
# a count of nodes does not see.
NUDGES = {
    "block_gain": 0.25,
    "attack_cost": 0.25,
    "three_cost": 0.25,
    "four_three_cost": 0.3,
    "delay_cost": 0.4,
    "known_gain": 0.12,
    "unknown_cost": 0.5,
    "raised_cost": 0.4,
    "three_reach": 0.5,
    "singular_depth": 1.5,
    "singular_a_ply": 6,
    "singular_gain": 0.4,
    "futility": 30,
    "futility_a_ply": 20,
    "futility_in_danger": 50,
    "improving_plies": 0.5,
    "razor": 40,
    "razor_a_ply": 30,
    "razor_depth": 1.2,
    "width": 1.2,
    "width_a_ply": 0.6,
    "improving_width": 0.5,
    "doubt": 0.7,
    "doubt_a_ply": 0.25,
    "reduction": 0.25,
    "doubt_reduction": 0.25,
    "root_doubt": 0.4,
    "cut_reduction": 0.5,
    "principal_relief": 0.5,
    "danger_relief": 0.6,
    "least_reduced": 0.4,
    "killer_odds": 0.5,
    "history_a_ply": 150,
}
_FIRST_STEP, _LAST_STEP = 0.05, 0.008  # in nudges, for winning both games


def tune(
    rule: str, weights: Weights, start: Margins, pairs: int, nodes: int, seed: int
) -> tuple[Margins, np.ndarray]:
    """The margins, and the moves of all the games."""
    chance, margins, played = random.Random(seed), start, []
    engines = [games.engine_for(rule, weights, nodes) for _ in range(2)]
    starts = games.openings(games.engine_for(rule, weights, nodes), chance, matches.MOST_UNEVEN)

    def moved(nudges: dict[str, float], share: float) -> Margins:
        return margins._replace(
            **{name: getattr(margins, name) + share * nudge for name, nudge in nudges.items()}
        )

    for step in np.linspace(_FIRST_STEP, _LAST_STEP, pairs).tolist():
        nudges = {name: chance.choice((-nudge, nudge)) for name, nudge in NUDGES.items()}
        for engine, share in zip(engines, (1, -1), strict=True):
            engine.set_margins(moved(nudges, share))
        results, moves = matches.pair(engines, next(starts), [nodes] * 2)
        margins = moved(nudges, step * (sum(results) - 1))
        played.append(moves)
    return margins, np.concatenate(played)
