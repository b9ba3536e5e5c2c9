"""The games that Boardside knows."""

from typing import Any

from rules.basketball.game import BASKETBALL
from rules.game import Game
from rules.gomoku.game import GOMOKU
from rules.options import one_of

GAMES: dict[str, Game[Any]] = {GOMOKU.name: GOMOKU, BASKETBALL.name: BASKETBALL}


def game_named(name: object) -> Game[Any]:
    return GAMES[one_of("game", name, tuple(GAMES))]
