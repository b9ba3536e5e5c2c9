"""The engine's speed and memory, as a Gomocup manager would run it. Run it twice if it compiles.

python -m benchmarks.engine.speed
"""

import re
import resource
import subprocess
import time

from ai.gomoku.outside import RULE_CODES
from benchmarks.engine.peers import OURS
from rules.cells import parse_cell

POSITIONS = ("h8 i9 k6 g9 k9", "h8 h9 i11 j9 j7", "h8 i9 k7 i7 f8 g8 j8 h6", "l2 i3 h5")


def ask(engine: subprocess.Popen, *lines: str) -> str:
    print(*lines, sep="\n", file=engine.stdin, flush=True)
    return engine.stdout.readline()


def main() -> None:
    for rule, code in RULE_CODES.items():
        began = time.monotonic()
        with subprocess.Popen(
            OURS, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as engine:
            ask(engine, f"INFO rule {code}", "INFO timeout_turn 2000", "START 15")
            ready, nodes = time.monotonic(), 0
            for position in POSITIONS:
                cells = [parse_cell(name) for name in position.split()]
                stones = (
                    f"{file},{14 - rank},{1 + (len(cells) - index) % 2}"
                    for index, (file, rank) in enumerate(cells)
                )
                nodes += int(re.search(r"nodes (\d+)", ask(engine, "BOARD", *stones, "DONE"))[1])
                engine.stdout.readline()
            rate = nodes / (time.monotonic() - ready)
        print(f"{rule}: ready in {ready - began:.1f} s, {rate / 1e6:.2f}M nodes a second")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
