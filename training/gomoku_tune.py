"""Fits the gomoku engine by the commands and seeds that made the shipped weights.

    python -m training.gomoku_tune FOLDER

Run it in a clone. Each step's file is kept in FOLDER, and a step that is there is not done again.
The weights are then copied into the package. The margins are left in FOLDER/tuned.json.
"""

import argparse
import contextlib
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from ai.gomoku import weights
from rules.gomoku.position import RULES
from training.gomoku import steps

# The first games are the first release's: 1,000 for each seed, at 3,000 nodes a move.
_RELEASE, _RELEASE_SEEDS = "62ee6b2", range(100, 112)
_RELEASE_PLAYS = """
import sys, numpy
from ai.gomoku import weights
from training import gomoku_games
numpy.save(sys.argv[1], gomoku_games.play(weights.shipped(), 1000, 3000, int(sys.argv[2])))
"""

_UNTUNED = "--weights first.npz --margins untuned.json"
_TUNED = "--margins tuned.json"
RECIPE = {
    "first.npz": "fit release1*.npy --epochs 9 --seed 0",
    "early1.npy": f"play {_UNTUNED} --games 3000 --nodes 1500 --seed 1",
    "early2.npy": f"play {_UNTUNED} --games 3000 --nodes 1500 --seed 2",
    "tuned.json": f"tune {_UNTUNED} --games 5000 --nodes 4000 --seed 11",
    "second.npz": "fit release1*.npy tuned.npy early*.npy"
    " --weights first.npz --epochs 9 --haste 0.7 --seed 1",
    "late.npy": f"play --weights second.npz {_TUNED} --games 7000 --nodes 2000 --seed 21",
    "third.npz": "fit release1*.npy tuned.npy early*.npy late.npy"
    " --weights second.npz --epochs 12 --haste 0.5 --seed 2",
    "fourth.npz": "fit tuned.npy early*.npy late.npy"
    " --weights third.npz --epochs 6 --haste 0.1 --seed 3",
    "renju.npy": f"play --rule renju --weights third.npz {_TUNED}"
    " --games 5000 --nodes 1500 --seed 31",
    "renju.npz": "fit renju.npy --rule renju --weights fourth.npz --epochs 9 --haste 0.3 --seed 4",
    "standard.npy": f"play --rule standard --weights fourth.npz {_TUNED}"
    " --games 2500 --nodes 2000 --seed 41",
    "standard.npz": "fit standard.npy --rule standard"
    " --weights fourth.npz --epochs 3 --haste 0.03 --seed 5",
    **{
        f"deep{seed}.npy": f"play --weights fourth.npz {_TUNED}"
        f" --games 5000 --nodes 3000 --seed {seed}"
        for seed in (51, 52, 53)
    },
    "freestyle.npz": "fit deep*.npy --weights fourth.npz --epochs 6 --haste 0.3 --seed 6",
}


def _play_the_release(folder: Path) -> None:
    source, project = folder / "release", Path(__file__).parents[1]
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "-o", archive, _RELEASE], cwd=project, check=True)
    shutil.unpack_archive(archive, source)
    for seed in _RELEASE_SEEDS:
        if not (games := folder / f"release{seed}.npy").exists():
            command = [sys.executable, "-c", _RELEASE_PLAYS, str(games), str(seed)]
            subprocess.run(command, cwd=source, check=True)


def _expanded(command: str) -> Iterator[str]:
    for word in command.split():
        yield from sorted(map(str, Path().glob(word))) if "*" in word else [word]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(steps.__file__).with_name("untuned.json"), folder)
    _play_the_release(folder)
    with contextlib.chdir(folder):
        for name, command in RECIPE.items():
            if not Path(name).exists():
                print(f"{name}: {command}", flush=True)
                steps.main([*_expanded(command), "--out", name])
    for rule in RULES:
        shutil.copy(folder / f"{rule}.npz", weights.SHIPPED)


if __name__ == "__main__":
    main()
