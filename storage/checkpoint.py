"""A recent state of a table's match, so that a restart need not replay all of it.

The journal is still the match. A checkpoint is believed only if this very code made it from these
very entries. One that is missing, torn or out of date costs a replay, and nothing else.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

import rules
from rules.game import Game
from storage.entries import Entry

FILE_NAME, VERSION = "checkpoint.json", 1
LEAST_BEHIND, MOST_BEHIND = 16, 48  # in plays. It lags, so that an undo seldom goes past it


class _Stored(msgspec.Struct):
    version: int
    plays: int
    state: msgspec.Raw
    check: str


@cache
def _code_of(game: str) -> str:
    """It changes with any upgrade of the rules, whether or not their version went up."""
    home, digest = Path(rules.__file__).parent, hashlib.sha256()
    for path in sorted([*home.glob("*.py"), *(home / game).rglob("*.py")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class Checkpoint:
    """One match's. With no path, or in a game that has no `plain_state`, there never is one."""

    def __init__(self, path: Path | None, game: Game[Any]) -> None:
        self._path, self._plain_state = path, game.plain_state
        # Now, since an upgrade may replace the files while the old code is still running.
        self._code = _code_of(game.name) if path and game.plain_state else ""
        self._count = 0
        self._play: Entry | None = None

    def read(self, plays: Sequence[Entry], kind: type) -> dict[int, Any]:
        """Its state, by the number of `plays` that led to it. One that does not fit is removed."""
        if not self._path:
            return {}
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
            if 0 < stored.plays <= len(plays):
                play = plays[stored.plays - 1]
                if stored == self._stored(stored.plays, play, stored.state):
                    state: Any = msgspec.json.decode(stored.state, type=kind)
                    self._count, self._play = stored.plays, play
                    return {stored.plays: state}
        with suppress(OSError):
            self._path.unlink()
        return {}

    def follow(self, plays: Sequence[Entry], states: Sequence[Any]) -> None:
        """Write it afresh if it has fallen behind, or its play has been undone."""
        stands = not self._count or (
            self._count <= len(plays) and plays[self._count - 1] is self._play
        )
        is_recent = stands and len(plays) - self._count <= MOST_BEHIND
        if is_recent or len(plays) <= LEAST_BEHIND or not (self._path and self._plain_state):
            return
        self._count, self._play = len(plays) - LEAST_BEHIND, plays[-1 - LEAST_BEHIND]
        state = self._plain_state(states[self._count])
        # The play is saved, and must not seem to have failed. Nor need it wait for the card.
        with suppress(OSError, msgspec.MsgspecError):
            text = msgspec.json.encode(state)
            if msgspec.json.decode(text, type=type(state)) == state:
                stored = self._stored(self._count, self._play, msgspec.Raw(text))
                self._path.write_bytes(msgspec.json.encode(stored))

    def _stored(self, count: int, play: Entry, state: msgspec.Raw) -> _Stored:
        """The play's hash stands for every entry up to it."""
        source = f"{self._code} {count} {play['hash']} ".encode()
        return _Stored(VERSION, count, state, hashlib.sha256(source + bytes(state)).hexdigest())
