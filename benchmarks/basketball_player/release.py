"""Another release's top level, in a process that runs this file with that release's code."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ai.basketball import player
from ai.thinking import Brief

Timed = tuple[Sequence[str], float]  # actions, and the processor's seconds that they took
_SHARE_OF_TIME = 0.7  # as the player allows itself


def timed(
    choose: Callable[[Any, Brief], Sequence[str]],
    state: Any,
    level: int,
    seed: int,
    seconds: float,
    side: str,
) -> Timed:
    """Its limit is on the processor's clock too, so that a busy machine weakens nobody."""
    started = time.process_time()
    end = started + seconds * _SHARE_OF_TIME
    brief = Brief(level, seed, float("inf"), side, should_stop=lambda: time.process_time() >= end)
    return choose(state, brief), time.process_time() - started


def own_actions(state: Any, brief: Brief) -> Sequence[str]:
    return player.choose(state, brief).actions


class Release:
    def __init__(self, folder: Path) -> None:
        if not (folder / "ai/basketball/player.py").is_file():
            raise SystemExit(f"{folder} is not an unpacked release of Boardside.")
        self._process = subprocess.Popen(
            [sys.executable, __file__],
            env=os.environ | {"PYTHONPATH": str(folder.resolve())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def timed(self, *asked: Any) -> Timed:
        assert self._process.stdin and self._process.stdout
        pickle.dump(asked, self._process.stdin)
        self._process.stdin.flush()
        answer: Timed = pickle.load(self._process.stdout)
        return answer

    def close(self) -> None:
        self._process.communicate()


def _serve() -> None:
    assert Path(player.__file__).is_relative_to(os.environ["PYTHONPATH"])
    player.warm_up()
    while sys.stdin.buffer.peek():  # type: ignore[attr-defined]
        pickle.dump(timed(own_actions, *pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
