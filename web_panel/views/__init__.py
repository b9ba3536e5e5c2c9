"""Each game as the panel draws it."""

from web_panel.views.basketball import BasketballView
from web_panel.views.challenge import ChallengeView
from web_panel.views.connect6 import Connect6View
from web_panel.views.gomoku import GomokuView
from web_panel.views.halfgammon import HalfGammonView
from web_panel.views.nim import NimView
from web_panel.views.scene import GameView

VIEWS: dict[str, GameView] = {
    "gomoku": GomokuView(),
    "basketball": BasketballView(),
    "challenge": ChallengeView(),
    "nim": NimView(),
    "halfgammon": HalfGammonView(),
    "connect6": Connect6View(),
}
