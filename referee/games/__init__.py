"""Each game as the table sees it. Nothing outside this package asks which game is being played."""

from referee.games.basketball import BASKETBALL_PLUG
from referee.games.gomoku import GOMOKU_PLUG
from referee.games.plug import Plug

PLUGS: dict[str, Plug] = {plug.rules.name: plug for plug in (GOMOKU_PLUG, BASKETBALL_PLUG)}
