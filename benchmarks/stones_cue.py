"""From the moment that a hand leaves the board to the move's cue, through a real `serve`.

python -m benchmarks.stones_cue [--rate 10] [--release FOLDER]

The camera is a loopback stream of rendered 1080p pictures. The hand leaves at moments that are
spread evenly between two frames. With `--release`, the release unpacked there is timed instead.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from benchmarks.hall import Film, wait_until
from benchmarks.two_tables import stream
from tests.support.serving import Served
from training.players import Players
from training.table import Table
from vision.photos import to_jpeg

SEED, MOVES = 3_000_000, 20
_SECONDS_A_MOVE = 0.6  # from the hand's leaving to the next hand

# Runs `boardside` from the folder that is given, and notes the time of each move's cue.
_SERVE = """
import runpy, sys, time
sys.path.insert(0, sys.argv.pop(1))
from firmware_bridge.signals import Signals
def cue(signals, name, cue=Signals.cue):
    cue(signals, name)
    if name == "move":
        now = time.monotonic()
        with open("cues", "a") as cues:
            print(now, file=cues)
Signals.cue = cue
runpy.run_module("boardside", run_name="__main__")
"""

Reel = list[bytes]


def film_game() -> tuple[Reel, list[tuple[Reel, Reel]]]:
    """The empty board, and for each move the pictures with a hand and those after it."""
    table = Table(SEED, size=(1920, 1080))
    players = Players(table, np.random.default_rng(SEED))

    def at_rest() -> Reel:
        return [to_jpeg(frame.image) for frame in players.wait(3)]

    def with_hand() -> Reel:
        return [to_jpeg(frame.image) for frame in players.move(players.free_point())]

    return at_rest(), [(with_hand(), at_rest()) for _ in range(MOVES)]


def play(with_hand: Reel, after: Reel, phase: float) -> float:
    """Gives when the hand left, which is this share of the way from one frame to the next."""
    for jpeg in with_hand:
        Film.jpegs = [jpeg]
        time.sleep(0.1)
    time.sleep((phase * Film.interval - time.monotonic()) % Film.interval)
    Film.jpegs, left_at = after, time.monotonic()
    time.sleep(_SECONDS_A_MOVE)
    return left_at


def measure(root: Path) -> list[float]:
    Film.jpegs, moves = film_game()
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        command = sys.executable, "-c", _SERVE, str(root)
        served = stack.enter_context(Served(data, stream(stack, Film), command=command))
        served.do("new", game="gomoku")
        wait_until(lambda: served.get("/api/health")["camera"] == "watching")
        time.sleep(1)
        left_at = [play(*move, (number + 0.5) / MOVES) for number, move in enumerate(moves)]
        wait_until(lambda: len(served.get("/api/state")["moves"]) == MOVES)
        cues = [float(line) for line in (data / "cues").read_text("utf-8").split()]
    return [min(cue for cue in cues if cue > moment) - moment for moment in left_at]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rate", type=float, default=10, help="frames a second")
    parser.add_argument("--release", type=Path, default=Path(__file__).parents[1], metavar="FOLDER")
    args = parser.parse_args()
    Film.interval = 1 / args.rate
    delays = [1000 * seconds for seconds in measure(args.release.resolve(strict=True))]
    print(
        f"the hand leaves, to the cue: mean {statistics.mean(delays):.0f} ms, "
        f"median {statistics.median(delays):.0f}, worst {max(delays):.0f}"
    )


if __name__ == "__main__":
    main()
