"""`boardside prepare`."""

from argparse import Namespace

from boardside.commands import DONE
from games.registry import PLUGS
from station.preparing import prepare


def run(args: Namespace) -> int:
    prepare(None, *PLUGS.players_of(PLUGS))
    print("The computer players are ready.")
    return DONE
