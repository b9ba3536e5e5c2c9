"""All that the compiled code reads and writes, as one record that is passed by pointer.

A *point* is `rank * ROW + file`, and a *side* is 0 for black or 1 for white. A score is for the
side to move: `SCORE_UNIT` times its log-odds of winning, or `WIN` less the plies to a five.
"""

from typing import Any

import numpy as np

from ai.gomoku.inputs import CROSSINGS, LINKS, RUN_PAIRS
from ai.gomoku.lanes import NARROW, WIDE
from ai.gomoku.margins import Margins
from ai.gomoku.shapes import CODES

Memory = Any  # a record of the type MEMORY

BLACK, WHITE, BLOCKED = 0, 1, 2
ROW, MOST_ROWS = 32, 20
POINTS = ROW * MOST_ROWS
MOST_STONES = MOST_ROWS**2
NOWHERE = POINTS - 1  # off every board
MOST_PLIES = 250

SCORE_UNIT = 200
WIN = 30_000
DECIDED = WIN - 2 * MOST_STONES

# What the mover faces: nothing urgent, a four-three next move, or an unstoppable four.
CALM, FACING_FOUR_THREE, FACING_THREE = range(3)

# The evaluation's sums have black's view in their first half, and white's in their second.
# The last lane of the whole board's sums carries the shapes' plain promise instead.
BOARD_UNIT, LINE_UNIT = 128, 256  # coarse enough that a crowded board of 20 lines fits in 16 bits
MOST_LINES = 6 * MOST_ROWS

# The policy's tables for one kind of danger, end to end. Its unit is POLICY_UNIT to a nat.
POLICY_UNIT = 128
THEIR_CODES = len(CODES)
RANK_PAIRS = THEIR_CODES + len(CODES)
NEAR_OUR_LAST = RANK_PAIRS + 256
NEAR_THEIR_LAST = NEAR_OUR_LAST + 256
POLICY_SIZE = NEAR_THEIR_LAST + 256

# The second look's inputs, end to end.
LOOK_UNIT = 1024
LOOK_RANKS = 0  # ours, then theirs
LOOK_NEARNESS = LOOK_RANKS + 2 * 16  # to our last stone, then to theirs
LOOK_THREATS = LOOK_NEARNESS + 2 * 16
LOOK_EDGES = LOOK_THREATS + 9 * 9
LOOK_NEIGHBOURS = LOOK_EDGES + 6 * 6
LOOK_RUNS = LOOK_NEIGHBOURS + 256
LOOK_LINKS = LOOK_RUNS + 2 * RUN_PAIRS  # by whose, the point's own grade, and nearness
LOOK_SIZE = LOOK_LINKS + 2 * 4 * 2 * LINKS
MOST_LOOK_INPUTS = 96

MOST_TABLE_ENTRIES = 1 << 22
REFUTED_ENTRIES = 1 << 18

_CHANGE = 4  # a point, its shapes before, its shapes after, and its two threats before

MEMORY = np.dtype(
    [
        # Read as vectors, so these come first, where they are aligned.
        ("threats", np.uint8, (2, POINTS)),
        ("board_sums", np.int16, (MOST_STONES + 1, WIDE)),
        ("line_sums", np.int16, (MOST_STONES + 1, MOST_LINES, WIDE)),
        ("hidden", np.float32, (2 * WIDE,)),
        # The fitted tables, by side.
        ("code_weights", np.int16, (2, len(CODES), WIDE)),
        ("crossing_weights", np.int16, (2, len(CROSSINGS), WIDE)),
        ("threat_weights", np.int16, (2, 512, WIDE)),  # the mover's threats, then the other's
        ("threat_biases", np.float32, (2, 512, NARROW)),
        ("board_head", np.float32, (2, WIDE, NARROW)),
        ("line_head", np.float32, (2, WIDE, NARROW)),
        ("output_weights", np.float32, (2, NARROW)),
        ("look_outputs", np.float32, (2, 3, NARROW)),
        ("look_weights", np.int16, (2, LOOK_SIZE, NARROW)),
        ("policy", np.int16, (2, 3, POLICY_SIZE)),
        # The networks' inputs.
        ("point_inputs", np.int64, (1 << 16,)),
        ("runs", np.uint16, (2, 2, 256)),
        ("links", np.uint8, (len(CROSSINGS),)),
        ("edges", np.uint8, (POINTS,)),
        (
            "lines_through",
            np.uint8,
            (POINTS, 4),
        ),  # rows of `line_sums`; the last if under five long
        ("line_count", np.int64),
        ("crossed", np.int64, (2 * 41 + 1, 3)),  # a point and side, its inputs before, and after
        ("look_inputs", np.uint16, (MOST_LOOK_INPUTS,)),
        # The position.
        ("key", np.int64),
        ("height", np.int64),  # how many stones lie
        ("summed", np.int64),  # the sums are right up to this height
        ("rows", np.int64),
        ("lines", np.int64, (4, 64)),  # two bits a point, with five points of edge before the first
        ("shapes", np.uint32, (POINTS,)),  # black's four, then white's, four bits each
        ("played", np.uint16, (MOST_STONES,)),
        ("played_by", np.uint16, (MOST_STONES,)),
        ("change_counts", np.uint16, (MOST_STONES,)),
        ("changes", np.uint32, (MOST_STONES, 41, _CHANGE)),
        # The rule.
        ("has_fouls", np.int64),
        ("window_mask", np.int64),
        ("reach_mask", np.int64),
        ("line_table", np.uint8, (1 << 20,)),
        ("code_table", np.uint16, (2, 1 << 16)),
        ("threat_table", np.uint8, (2, 1 << 16)),
        ("stone_keys", np.int64, (3, POINTS)),
        # Choosing moves.
        ("nearness", np.uint8, (2 * POINTS,)),  # by POINTS + one point - another
        ("is_in_line", np.uint8, (2 * POINTS,)),
        ("wanted", np.int64, (2, MOST_ROWS)),  # a bit for each point
        ("moves", np.int32, (MOST_PLIES, MOST_STONES)),  # merit << 10 | point
        ("history", np.int16, (2, 3, POINTS)),
        ("killers", np.uint16, (MOST_PLIES + 2,)),
        # The search.
        *((name, np.float64) for name in Margins._fields),
        ("stop", np.int64),
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("lean", np.float64, (2,)),  # (K1 - K2) / (K1 + K2) for the thinker, negated for the other
        ("noise", np.int64),
        ("salt", np.int64),
        ("root_count", np.int64),
        ("root_score", np.int64),
        ("standing", np.int64, (MOST_PLIES,)),  # the evaluation at each ply
        ("excluded", np.int64, (MOST_PLIES,)),  # one more than the point to do without, or 0
        ("best_lines", np.uint16, (MOST_PLIES + 2, MOST_PLIES + 2)),
        ("line_lengths", np.int64, (MOST_PLIES + 2,)),
        ("age", np.int64),
        ("table_mask", np.int64),
        ("table_address", np.int64),  # of `table`, or of another record's when threads share one
        ("refuted", np.int64, (REFUTED_ENTRIES,)),
        ("table", np.int64, (MOST_TABLE_ENTRIES,)),
    ],
    align=True,
)
