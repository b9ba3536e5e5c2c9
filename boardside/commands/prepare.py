"""`boardside prepare`."""

from argparse import Namespace
from importlib import import_module

from boardside.commands import DONE
from referee.games import all_players


def run(args: Namespace) -> int:
    for player in all_players():
        import_module(player).warm_up()
    print("The computer players are ready.")
    return DONE
