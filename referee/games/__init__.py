"""Each game as the table sees it. Nothing outside this package asks which game is being played."""

from referee.games.basketball import BASKETBALL_PLUG
from referee.games.boards import RealBoard
from referee.games.challenge import CHALLENGE_PLUG
from referee.games.connect6 import CONNECT6_PLUG
from referee.games.gomoku import GOMOKU_PLUG
from referee.games.halfgammon import HALF_GAMMON_PLUG
from referee.games.nim import NIM_PLUG
from referee.games.plug import Plug
from rules.errors import BadInput

PLUGS: dict[str, Plug] = {
    plug.rules.name: plug
    for plug in (
        GOMOKU_PLUG,
        BASKETBALL_PLUG,
        CHALLENGE_PLUG,
        NIM_PLUG,
        HALF_GAMMON_PLUG,
        CONNECT6_PLUG,
    )
}


def board_of(game_name: str) -> RealBoard:
    if (board := PLUGS[game_name].board) is None:
        raise BadInput("This game is played on the panel, with no camera.")
    return board


def all_players() -> list[str]:
    return [plug.opponent.player for plug in PLUGS.values() if plug.opponent]
