"""`boardside prepare`."""

from argparse import Namespace

from ai.thinking import warm_up
from boardside.commands import DONE
from referee.games import all_players


def run(args: Namespace) -> int:
    warm_up(None, *all_players())
    print("The computer players are ready.")
    return DONE
