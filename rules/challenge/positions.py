"""The set positions. Every set is worth the same at best, so that all visitors rank together.

In each, R1 has the ball and is tempted to drive for the basket. Stored matches name their set by
its number, so no set may ever change.
"""

from functools import cache

from rules.basketball.court import RANKS
from rules.basketball.notation import parse_layout
from rules.basketball.state import Layout
from rules.cells import Cell

_BY_ROUND = (
    (  # the team-mate is free to reach the basket
        "R1=l3 R2=q3 B1=n3 B2=m5 ball=l2",
        "R1=k9 R2=o9 B1=l10 B2=n7 ball=l8",
        "R1=k2 R2=n5 B1=m3 B2=n7 ball=k3",
        "R1=k10 R2=q9 B1=q4 B2=m9 ball=k9",
    ),
    (  # a step back makes it a three
        "R1=m6 R2=q5 B1=p7 B2=p5 ball=n5",
        "R1=n3 R2=q4 B1=p4 B2=p6 ball=n4",
        "R1=p3 R2=p6 B1=p5 B2=p8 ball=o3",
        "R1=o9 R2=o5 B1=p7 B2=p5 ball=n8",
    ),
    (  # both at once: the team-mate is free for a three
        "R1=o4 R2=k10 B1=p6 B2=p4 ball=n3",
        "R1=l6 R2=k10 B1=m7 B2=n4 ball=l5",
        "R1=o8 R2=k7 B1=p9 B2=p6 ball=n7",
        "R1=l8 R2=k3 B1=m9 B2=n6 ball=l7",
    ),
)
_UNMIRRORED = 4
ROUNDS, SETS = len(_BY_ROUND), 2 * _UNMIRRORED


@cache
def position(set_number: int, round_index: int) -> Layout:
    """Sets count from 1. The later half are mirror images, from side line to side line."""
    is_mirrored, index = divmod(set_number - 1, _UNMIRRORED)
    layout = parse_layout(_BY_ROUND[round_index][index].split())
    if not is_mirrored:
        return layout
    return {name: Cell(cell.file, RANKS - 1 - cell.rank) for name, cell in layout.items()}
