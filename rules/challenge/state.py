"""Where a challenge stands."""

from dataclasses import dataclass
from enum import StrEnum, auto

from rules.basketball.odds import Odds
from rules.basketball.state import Layout, State
from rules.challenge.positions import position


class Stage(StrEnum):
    LAYING = auto()
    STEPPING = auto()
    SHOOTING = auto()  # the draw is due
    REVIEW = auto()  # the best step is on show
    OVER = auto()


@dataclass(frozen=True)
class Round:
    """shot: None if the ball was stolen. expected: in hundredths of a point."""

    laid: Layout
    shot: Odds | None
    points: int = 0
    expected: int = 0


@dataclass(frozen=True)
class Challenge:
    """laid: this round's position, in the pieces that the visitor chose for it.

    seen: what the camera last showed; None with no camera.
    is_by_touch: this round was begun on the panel, whatever the camera shows.
    """

    set_number: int
    stage: Stage
    laid: Layout
    court: State
    rounds: tuple[Round, ...] = ()
    seen: Layout | None = None
    is_by_touch: bool = False

    @property
    def round_index(self) -> int:
        return len(self.rounds) - (self.stage in (Stage.REVIEW, Stage.OVER))

    @property
    def wanted(self) -> Layout:
        return position(self.set_number, self.round_index)

    @property
    def has_moved(self) -> bool:
        """By the journal: a seen step enters it only with its shot."""
        return self.court.layout != self.laid or bool(self.court.walks)

    @property
    def heeds_camera(self) -> bool:
        is_open = self.stage == Stage.STEPPING and not (self.is_by_touch or self.has_moved)
        return is_open or self.stage == Stage.LAYING

    @property
    def watched(self) -> Layout | None:
        """The picture by which the step is to be judged, if there is one."""
        return self.seen if self.stage == Stage.STEPPING and self.heeds_camera else None

    @property
    def points(self) -> int:
        return sum(played.points for played in self.rounds)

    @property
    def expected(self) -> int:
        return sum(played.expected for played in self.rounds)


def in_points(hundredths: int) -> str:
    """Chances go in tens, so one decimal is exact."""
    return f"{hundredths / 100:.1f}"
