"""Rendered gomoku games, with every disturbance, through the product's own eye and referee.

python -m benchmarks.stones_live [--moves 5000] [--seed N] [--results FILE] [--dense]
python -m benchmarks.stones_live --summary FILE...
python -m benchmarks.stones_live --replay SEED [--pictures DIR] [--dense]

A *wrong call* is a move that was not played, or a played one taken back. A *tap* is a move that
had not been called two seconds after the hands had gone, or a question that somebody had to
dismiss. Tables on which the product's set-up advice objects are not played on, and are counted.

Each seed is a table. With `--results`, a line is added for each, and a run that was stopped goes on
where it was. Give each process a file and a first seed of its own. `--dense` is for finding faults:
it disturbs every turn of shorter games, and adds deep bands of orange light.
"""

import argparse
import json
from collections import Counter, deque
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from games.registry import PLUGS
from referee.commands import Act, Dismiss
from referee.table import Table as Refereeing
from storage.journal import Journal
from training.players import Players
from training.table import FRAME_RATE, Table
from vision.advice import advise
from vision.sighting import Frame
from vision.stones import StoneEye

FIRST_SEED = 1_000_000  # beyond every training scene
MOVES_A_GAME, MOVES_A_DENSE_GAME = 40, 20
FRAMES_KEPT = 40  # before a fault, for `--pictures`
DISTURBED = 0.3  # the share of moves that a disturbance comes before
MOST_TAPS = 0.003  # for each move


class WrongCall(Exception):
    pass


class Game:
    def __init__(self, seed: int, is_dense: bool = False, pictures: Path | None = None) -> None:
        self._seed, self._is_dense, self._pictures = seed, is_dense, pictures
        self.tally, self.faults = Counter[str](), list[str]()
        self._frames: deque[Frame] = deque(maxlen=FRAMES_KEPT if pictures else 1)
        self._rng = rng = np.random.default_rng(seed)
        lines = int(rng.choice([15, 15, 15, 9, 13, 19]))
        size = (640, 480) if lines < 19 else (800, 600)
        self._table = Table(seed, lines, rng.uniform(0, 45), size, rng.choice([0, 0, 0.1, 0.25]))
        self._players, self._eye = Players(self._table, rng), StoneEye()
        self._referee = Refereeing(Journal(None), PLUGS)
        self._played: list[str] = []
        self._event = "set-up"
        self._frames.append(self._table.frame())

    def play(self, moves: int | None = None) -> None:
        moves = moves or (MOVES_A_DENSE_GAME if self._is_dense else MOVES_A_GAME)
        try:
            if not self._is_set_up():
                self.tally["tables refused at set-up"] += 1
                return
            self.tally["tables"] += 1
            while len(self._played) < moves:
                self._take_turn()
            self._sweep_clear()
        except WrongCall:
            self._note("wrong calls")

    def _is_set_up(self) -> bool:
        self._watch(self._players.wait(5))
        seen, lines = self._referee.sighting, self._table.lines
        if seen is None or seen.view != "still" or seen.corners is None:
            self._note("tables not found")
            return False
        return not advise(self._frames[-1].image, seen.corners, lines, lines)

    def _take_turn(self) -> None:
        players, self._event = self._players, "plain move"
        if self._rng.random() < DISTURBED or self._is_dense:
            more = ["bands", "held stone"] if self._is_dense else []
            self._event = str(self._rng.choice([*players.disturbances, "quick", "missed", *more]))
            self.tally[f"disturbance: {self._event}"] += 1
        if self._event == "quick":
            self._move()
        elif self._event == "missed":  # the camera stalls for a whole move
            self._move(is_seen=False)
        elif self._event == "bands":
            self._watch(players.roll_bands())
        elif self._event in players.disturbances:
            self._watch(players.disturbances[self._event]())
        self._move()
        for frames, seconds in (2, 0.2), (1, 0.3):
            self._watch(players.wait(frames))
            self.tally[f"turns called within {seconds} s"] += self._called() == self._played
        self.tally["turns"] += 1
        if not self._is_agreed() or self._rng.random() < 0.3:
            players.lift_arm()
        self._settle()

    def _move(self, is_seen: bool = True) -> None:
        for frame in self._players.move(self._players.free_point()):
            self._played = [self._table.name(point) for point in self._players.moves]
            self._watch([frame] if is_seen else [])
        self.tally["moves"] += 1

    def _settle(self) -> None:
        for _ in range(2 * FRAME_RATE):
            if self._is_agreed():
                return
            self._watch(self._players.wait(1))
        for move in self._played[len(self._called()) :]:
            self._note("taps")
            if move not in self._called():
                self._referee.do(Act((move,)))
        if self._referee.facts.notice:
            self._note("taps")
            self._referee.do(Dismiss())

    def _sweep_clear(self) -> None:
        """Taking the stones off may be called as take-backs, but as nothing else."""
        self._event = "sweep"
        self._watch(self._players.sweep_clear(), may_undo=True)
        self._watch(self._players.wait(5), may_undo=True)
        seen = self._referee.sighting
        if seen and seen.view == "still" and not {name for _, name in seen.things} - seen.unsure:
            self.tally["swept boards seen empty"] += 1

    def _watch(self, frames: Iterable[Frame], may_undo: bool = False) -> None:
        for frame in frames:
            self._frames.append(frame)
            before = len(self._called())
            self._referee.see(self._eye.look(frame))
            self.tally["frames"] += 1
            called = self._called()
            has_extra_stones = len(self._referee.match.state.stones) > len(called)
            if has_extra_stones or called != self._played[: len(called)]:
                raise WrongCall
            if len(called) < before and not may_undo:
                raise WrongCall

    def _called(self) -> list[str]:
        return [str(point) for point in self._referee.match.state.moves]

    def _is_agreed(self) -> bool:
        return self._called() == self._played and self._referee.facts.notice is None

    def _note(self, what: str) -> None:
        self.tally[what] += 1
        seen, notice = self._referee.sighting, self._referee.facts.notice
        self.faults.append(
            f"{what}: table {self._seed}, move {len(self._played)}, after {self._event}: "
            f"played {self._played[-2:]}, called {self._called()[-2:]}, "
            f"{notice.text if notice else seen and seen.view}"
        )
        if self._pictures:
            self._pictures.mkdir(parents=True, exist_ok=True)
            for frame in self._frames:
                name = f"{self._seed}-{round(frame.time * FRAME_RATE):04}.png"
                cv2.imwrite(str(self._pictures / name), frame.image)


def results_in(files: Iterable[Path]) -> dict[int, Any]:
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return {result["seed"]: result for result in map(json.loads, lines)}


def play_table(seed: int, is_dense: bool, pictures: Path | None = None) -> dict[str, Any]:
    game = Game(seed, is_dense, pictures)
    game.play()
    return {"seed": seed, "tally": game.tally, "faults": game.faults}


def play_tables(first_seed: int, moves: int, is_dense: bool, file: Path | None) -> list[Any]:
    kept = results_in([file] if file and file.exists() else [])
    results: list[Any] = []
    for seed in count(first_seed):
        if sum(result["tally"].get("moves", 0) for result in results) >= moves:
            break
        results.append(kept.get(seed) or play_table(seed, is_dense))
        if file and seed not in kept:
            with file.open("a", encoding="utf-8") as lines:
                print(json.dumps(results[-1]), file=lines)
    return results


def summarise(results: Iterable[Any]) -> bool:
    """Print the faults and the totals. Gives whether they are good enough."""
    tally = Counter({"wrong calls": 0, "taps": 0, "tables not found": 0})
    for result in results:
        tally.update(result["tally"])
        for fault in result["faults"]:
            print(fault)
    for name, number in sorted(tally.items()):
        print(f"{name}: {number}")
    return tally["wrong calls"] == 0 and tally["taps"] <= tally["moves"] * MOST_TAPS


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--moves", type=int, default=5000, help="at least this many")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first table")
    parser.add_argument("--results", type=Path, metavar="FILE", help="keep each table's result")
    parser.add_argument("--dense", action="store_true", help="disturb every turn")
    parser.add_argument("--summary", type=Path, nargs="+", metavar="FILE", help="add results up")
    parser.add_argument("--replay", type=int, metavar="SEED", help="play this table alone")
    parser.add_argument("--pictures", type=Path, help="for the frames before a replay's faults")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.summary:
        results = list(results_in(args.summary).values())
    elif args.replay is not None:
        results = [play_table(args.replay, args.dense, args.pictures)]
    else:
        results = play_tables(args.seed, args.moves, args.dense, args.results)
    return int(not summarise(results))


if __name__ == "__main__":
    raise SystemExit(main())
