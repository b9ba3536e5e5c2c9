"""What each cue looks and sounds like. Rhythm tells them apart, for those who cannot see a lamp."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    """`lamp` is lit throughout, and for `linger` seconds more unless another cue is waiting."""

    lamp: str | None
    rhythm: tuple[float, ...]  # seconds of buzzing, then of silence, and so on
    linger: float = 1.5


CUES = {
    "move": Cue(None, (0.03,), linger=0),
    "made": Cue("made", (0.08, 0.06, 0.08, 0.06, 0.25)),
    "missed": Cue("missed", (0.45,)),
    "foul": Cue("foul", (0.25, 0.1, 0.25)),
    "refused": Cue("foul", (0.04, 0.05, 0.04), linger=0.3),
    "period": Cue(None, (0.9,), linger=0),
    "win": Cue("made", (0.1, 0.06, 0.1, 0.06, 0.1, 0.06, 0.6), linger=3),
}
