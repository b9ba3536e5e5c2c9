"""Render training scenes: `python -m training.render FOLDER FIRST_SHARD SHARDS`."""

import argparse
import pickle
from pathlib import Path

import cv2

from training.scenes import Scene, scene

SHARD = 500


def load(folder: Path) -> list[Scene]:
    shards = sorted(folder.glob("*.pickle"))
    return [one for shard in shards for one in pickle.loads(shard.read_bytes())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("shards", type=int, help=f"of {SHARD} scenes, each seeded by its number")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(args.first, args.first + args.shards):
        scenes = [scene(seed) for seed in range(shard * SHARD, (shard + 1) * SHARD)]
        (args.folder / f"{shard:03}.pickle").write_bytes(pickle.dumps(scenes))


if __name__ == "__main__":
    main()
