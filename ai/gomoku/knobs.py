"""The search's margins, with the values that their tuning starts from.

Depths are in plies, scores in the evaluation's points, and doubt is the policy's log-odds of the
likeliest move against this one.
"""

KNOBS = {
    # Depth that a move costs or gains.
    "block_gain": 0.25,
    "three_cost": 0.75,
    "four_three_cost": 0.9,
    "known_gain": 0.1,
    "unknown_cost": 0.7,
    "raised_cost": 0.5,
    # A position is left unsearched when it stands this far above beta, or below alpha.
    "futility": 20.0,
    "futility_a_ply": 50.0,
    "improving_plies": 0.7,
    "razor": 40.0,
    "razor_a_ply": 50.0,
    "razor_depth": 2.5,
    # Moves past either of these limits are not tried.
    "width": 2.0,
    "width_a_ply": 1.2,
    "improving_width": 0.6,
    "doubt": 2.0,
    "doubt_a_ply": 0.6,
    # Later moves are first searched less deeply.
    "reduction": 0.55,
    "doubt_reduction": 0.5,
    "cut_reduction": 0.7,
    "principal_relief": 0.7,
    "least_reduced": 0.5,
    # Move order.
    "killer_odds": 0.7,
    "history_a_ply": 300.0,
}
