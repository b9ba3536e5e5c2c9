"""Where the pieces are, by the camera's word."""

from dataclasses import dataclass

from rules.basketball.court import BALL, Team, team_of
from rules.basketball.state import Phase, State
from rules.cells import Cell


@dataclass(frozen=True)
class Picture:
    """layout: as last seen. missing: out of sight, and not just under the ball or a player."""

    layout: dict[str, Cell]
    missing: frozenset[str]

    @property
    def in_sight(self) -> dict[str, Cell]:
        return {name: cell for name, cell in self.layout.items() if name not in self.missing}


def picture_of(state: State) -> Picture:
    layout = {**state.layout, **state.seen.moved}
    unseen = state.seen.out_of_sight
    if state.phase != Phase.SETUP:
        unseen &= layout.keys()
    if len(unseen) != 1 or BALL not in layout:
        return Picture(layout, unseen)
    (name,) = unseen
    on_ball = [other for other in layout if other != BALL and layout[other] == layout[BALL]]
    if name == BALL and any(team_of(other) == state.offence for other in on_ball):
        return Picture(layout, frozenset())
    if name != BALL and on_ball in ([], [name]) and _may_be_under(state, name, layout[BALL]):
        return Picture({**layout, name: layout[BALL]}, frozenset())
    return Picture(layout, unseen)


def _may_be_under(state: State, player: str, ball: Cell) -> bool:
    if team_of(player) != state.offence:
        return False
    if state.phase == Phase.SETUP:
        return True
    return player in state.players and state.walk_of(player)[0].distance(ball) <= 2


def side_of(state: State, piece: str) -> Team:
    """Whose piece it is. The ball counts as the attackers'."""
    return state.offence if piece == BALL else team_of(piece)


def moved_by(state: State, team: Team, picture: Picture) -> dict[str, Cell]:
    """The team's pieces that are seen away from their cells."""
    official = state.layout
    return {
        name: cell
        for name, cell in picture.layout.items()
        if side_of(state, name) == team and official.get(name) != cell
    }
