"""The games that Boardside knows."""

from typing import Any

from rules.basketball.game import BASKETBALL
from rules.challenge.game import CHALLENGE
from rules.connect6.game import CONNECT6
from rules.game import Game
from rules.gomoku.game import GOMOKU
from rules.halfgammon.game import HALF_GAMMON
from rules.nim.game import NIM
from rules.options import one_of

GAMES: dict[str, Game[Any]] = {
    game.name: game for game in (GOMOKU, BASKETBALL, CHALLENGE, NIM, HALF_GAMMON, CONNECT6)
}


def game_named(name: object) -> Game[Any]:
    return GAMES[one_of("game", name, tuple(GAMES))]
