"""What each cue looks and sounds like.

Rhythm alone tells them apart, since an active buzzer has one pitch. A passive one adds the tune.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple


class Note(NamedTuple):
    hertz: int
    seconds: float
    rest: float = 0.06


@dataclass(frozen=True)
class Cue:
    """`lamps` are lit throughout, and for `linger` seconds more unless another cue is waiting.

    is_alarm: it takes the place of all other cues, and sounds in full even when muted.
    """

    lamps: tuple[str, ...]
    notes: tuple[Note, ...]
    linger: float = 1.5
    is_alarm: bool = False


# Small buzzers are faint below 1 kHz, and loudest from 2 to 3 kHz.
_C6, _E6, _G6, _A6, _C7, _E7, _G7 = 1047, 1319, 1568, 1760, 2093, 2637, 3136

CUES = {
    "move": Cue((), (Note(_C7, 0.03),), linger=0),
    "made": Cue(("made",), (Note(_G6, 0.08), Note(_C7, 0.08), Note(_E7, 0.25))),
    "missed": Cue(("missed",), (Note(_C6, 0.45),)),
    "foul": Cue(("foul",), (Note(_G7, 0.25, 0.1), Note(_G7, 0.25))),
    "refused": Cue(("foul",), (Note(_E6, 0.04, 0.05), Note(_C6, 0.04)), linger=0.3),
    "period": Cue((), (Note(_A6, 0.9),), linger=0),
    "win": Cue(
        ("made",), (Note(_G6, 0.1), Note(_C7, 0.1), Note(_E7, 0.1), Note(_G7, 0.6)), linger=3
    ),
    "help": Cue(("foul",), (Note(_E7, 0.35), Note(_C7, 0.1, 0.3)) * 2, linger=3),
    "not_saved": Cue(
        ("missed", "foul"), (Note(_G7, 0.2, 0.08), Note(_C7, 0.2, 0.08)) * 4, 5, is_alarm=True
    ),
    "shutdown": Cue(
        ("made", "missed", "foul"), (Note(_C7, 0.5), Note(_G6, 0.2), Note(_C6, 0.08)), linger=3
    ),
}

# Faster than any rhythm above, so that it cannot be taken for part of one.
_PURR = (*[Note(_C6, 0.015, 0.015)] * 5, Note(_C6, 0.015, 0.15))


def for_second_table(cue: Cue) -> Cue:
    """The same cue after a purr, and a fifth lower."""
    lower = (note._replace(hertz=note.hertz * 2 // 3) for note in cue.notes)
    return replace(cue, notes=(*_PURR, *lower))
