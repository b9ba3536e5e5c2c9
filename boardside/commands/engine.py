"""`boardside engine`: the gomoku engine, for Gomocup managers such as Piskvork."""

import argparse
import io
import sys

from ai.gomoku.protocol import Brain
from boardside.commands import DONE


def run(args: argparse.Namespace) -> int:
    lines = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
    Brain(lines, lambda answer: print(answer, flush=True)).run()
    return DONE
