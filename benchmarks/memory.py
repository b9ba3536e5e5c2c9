"""The most memory that all of Boardside takes: a camera, the top level, a review and a PDF at once.

Run from the project's root, on Linux: python -m benchmarks.memory GAME [--release FOLDER]
FOLDER is another version's source, to measure in this one's place. The PDF has Chinese names, which
is the costly kind. Run `boardside prepare` first, or the figure is that of compiling.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from benchmarks.filming import Scene, filming
from benchmarks.small_pi import Peak
from benchmarks.soak import MATCHES_A_ROUND, script
from games.registry import PLUGS
from rules.basketball.game import BASKETBALL
from rules.cells import Cell
from tests.support.serving import Served

NAMES = "範例小明", "範例小美"
PATIENCE_SECONDS, LEAST_SECONDS, TURNS = 120, 18, 4  # the server prepares its players after 15 s
_BASKETBALL = {"level": "advanced"}
_QUIET_POINTS = [str(Cell(file, rank)) for file in range(3, 12, 2) for rank in range(3, 12, 2)]


def until(check: Callable[[], object], pause: float = 0.1) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not check():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)


def play_by_touch(served: Served, game: str) -> tuple[int, list[str]]:
    """A named match of 50 actions. Gives its number and its actions."""
    _, actions = script(0 if game == "gomoku" else MATCHES_A_ROUND)
    names = dict(zip(PLUGS[game].rules.sides, NAMES, strict=True))
    options = _BASKETBALL if game == "basketball" else {}
    served.do("new", game=game, options=options, names=names, draws="card")
    served.do("aside", aside=True)
    for action in actions:
        verb, *words = action.split()
        body = {"actions": [action], "method": "card", "numbers": "".join(words)}
        served.do("draw" if verb == "draw" else "act", **body)
    return served.get("/api/state")["match"], actions


def review(served: Served, game: str, number: int) -> None:
    if game == "basketball":
        until(lambda: NAMES[0].encode() in served.request("GET", f"/matches/{number}/review"))
        return
    with served.connect() as connection:
        headers = {"Cookie": served.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", "/analysis/review", f"match={number}", headers)
        address = connection.getresponse().getheader("Location")
    until(lambda: served.get(f"{address}/progress")["done"])
    assert b"<svg" in served.request("GET", address)


def gomoku_turns(served: Served, scene: Scene, played: list[str]) -> Iterator[None]:
    """Against the top level, by camera. The game starts again when it is over."""
    rng = random.Random(0)
    while True:
        served.do("new", game="gomoku", computer={"side": "white", "level": 5})
        served.do("aside", aside=False)
        scene.lay_stones(moves := [])
        while not served.get("/api/state")["winner"]:
            until(lambda: served.get("/api/health")["camera"] == "watching")
            time.sleep(0.5)
            mine = [*moves, rng.choice([it for it in _QUIET_POINTS if it not in moves])]
            scene.lay_stones(mine)
            until(lambda mine=mine: len(served.get("/api/state")["moves"]) > len(mine))
            *seen, _ = moves = served.get("/api/state")["moves"]
            assert seen == mine
            scene.lay_stones(moves)
            yield


def basketball_turns(served: Served, scene: Scene, played: list[str]) -> Iterator[None]:
    """The top level gives a hint for the position on the court, again and again."""
    state = BASKETBALL.apply_all(BASKETBALL.start(_BASKETBALL, None), played).state
    scene.lay(state.layout.items())
    served.do("aside", aside=False)
    while True:
        until(lambda: served.get("/api/health")["camera"] == "watching")
        served.do("hint")
        until(lambda: "stop-thinking" not in str(served.get("/api/parts/referee")["parts"]))
        yield


@contextmanager
def serving(source: Path, camera: str) -> Iterator[Served]:
    command = "env", f"PYTHONPATH={source.absolute()}", sys.executable, "-m", "boardside"
    with tempfile.TemporaryDirectory() as data, Served(data, camera, command=command) as served:
        yield served


def measure(game: str, source: Path, has_review: bool) -> Peak:
    with (
        filming(game) as scene,
        serving(source, scene.url) as served,
        Peak(served.process.pid) as peak,
        ThreadPoolExecutor() as others,
    ):
        began = time.monotonic()
        number, played = play_by_touch(served, game)
        turns = (gomoku_turns if game == "gomoku" else basketball_turns)(served, scene, played)
        next(turns)
        pdf = others.submit(served.request, "GET", f"/matches/{number}/scorecard.pdf")
        errands = [pdf, *([others.submit(review, served, game, number)] if has_review else [])]
        for count, _ in enumerate(turns):
            is_over = count >= TURNS and time.monotonic() > began + LEAST_SECONDS
            if is_over and all(errand.done() for errand in errands):
                break
        errands[-1].result()
        assert pdf.result().startswith(b"%PDF")
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("gomoku", "basketball"))
    parser.add_argument("--release", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    source = asked.release or Path(__file__).parents[1]
    # The first release could not review basketball.
    has_review = asked.game == "gomoku" or (source / "web_panel/reviews.py").exists()
    print(f"{asked.game}: {measure(asked.game, source, has_review)}")


if __name__ == "__main__":
    main()
