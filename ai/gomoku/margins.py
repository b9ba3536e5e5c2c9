"""The search's margins. `training/gomoku/margins.py` tunes them by self-play.

Depths are in plies, scores in the evaluation's points, and doubt is the policy's log-odds of the
likeliest move against this one.
"""

from typing import NamedTuple


class Margins(NamedTuple):
    # Depth that a move costs or gains. A quiet move costs 1.
    block_gain: float = 0.33
    attack_cost: float = 0.75
    three_cost: float = 0.73
    four_three_cost: float = 1.35
    delay_cost: float = 1.02  # of a four that only puts off the answer to a threat
    known_gain: float = -0.05
    unknown_cost: float = 0.43
    raised_cost: float = 0.62
    three_reach: float = 0.01  # how far past the horizon an open three is still answered

    # The remembered move gains depth if no other comes this close to its score.
    singular_depth: float = 8.47
    singular_a_ply: float = 13.8
    singular_gain: float = 0.78

    # A position is left unsearched when it stands this far above beta, or below alpha.
    futility: float = 4.59
    futility_a_ply: float = 69.81
    futility_in_danger: float = 65.63
    improving_plies: float = 1.41
    razor: float = 63.15
    razor_a_ply: float = 66.63
    razor_depth: float = 1.79

    # Moves past either of these limits are not tried.
    width: float = 1.61
    width_a_ply: float = 0.65
    improving_width: float = 0.5
    doubt: float = 1.96
    doubt_a_ply: float = 0.5

    # Later moves are first searched less deeply.
    reduction: float = 0.29
    doubt_reduction: float = 0.68
    root_doubt: float = 1.11
    cut_reduction: float = 0.3
    principal_relief: float = 0.51
    danger_relief: float = -0.08
    least_reduced: float = 0.73

    # Move order.
    killer_odds: float = 0.38
    history_a_ply: float = 513.76
    looks: float = 3.0  # how many moves get a second look
    looks_a_ply: float = 2.0
