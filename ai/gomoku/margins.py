"""The search's margins.

Depths are in plies, scores in the evaluation's points, and doubt is the policy's log-odds of the
likeliest move against this one.
"""

# Depth that a move costs or gains.
BLOCK_GAIN = 0.25
THREE_COST = 0.75
FOUR_THREE_COST = 0.9
KNOWN_GAIN = 0.1
UNKNOWN_COST = 0.7
RAISED_COST = 0.5

# A position is left unsearched when it stands this far above beta, or below alpha.
FUTILITY = 20.0
FUTILITY_A_PLY = 50.0
IMPROVING_PLIES = 0.7
RAZOR = 40.0
RAZOR_A_PLY = 50.0
RAZOR_DEPTH = 2.5

# Moves past either of these limits are not tried.
WIDTH = 2.0
WIDTH_A_PLY = 1.2
IMPROVING_WIDTH = 0.6
DOUBT = 2.0
DOUBT_A_PLY = 0.6

# Later moves are first searched less deeply.
REDUCTION = 0.55
DOUBT_REDUCTION = 0.5
CUT_REDUCTION = 0.7
PRINCIPAL_RELIEF = 0.7
LEAST_REDUCED = 0.5

# Move order.
KILLER_ODDS = 0.7
HISTORY_A_PLY = 300.0
