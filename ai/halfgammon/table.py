"""Every race's equity, at one byte each, in a file in the cache folder.

The file is a header (a mark, the version and the SHA-256 of the rest), and then a signed byte for
each race, in the order of `RaceIndex`. Reading it needs no Numba.
"""

import hashlib
import mmap
import os
import struct
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from ai.halfgammon.ranking import RaceIndex
from rules.halfgammon.variants import HALF, Side, Variant

STEPS_A_POINT = 42  # the most that keep -3 to 3 in a byte, with whole points exact
_MARK, _VERSION = b"Boardside races\0", 1
_HEADER = struct.Struct("<16sI32s")


class RaceTable:
    def __init__(self, variant: Variant, content: mmap.mmap) -> None:
        self._index, self._bytes = RaceIndex(variant), memoryview(content)[_HEADER.size :].cast("b")

    def equity(self, mover: Side, opponent: Side) -> float:
        """To the mover, before the throw. Whether this is an unfinished race is not checked."""
        return self._bytes[self._index.place(mover, opponent)] / STEPS_A_POINT


def table_path(variant: Variant) -> Path:
    """Each version has a name of its own, so that a later Boardside's is left alone."""
    folder = os.environ.get("CACHE_DIRECTORY") or user_cache_path("boardside", appauthor=False)
    return Path(folder) / f"races-{variant.name}-{_VERSION}.bin"


def open_table(variant: Variant) -> RaceTable | None:
    """None if it has not been built, or is damaged. It is checked once, and again if it changes."""
    path = table_path(variant)
    try:
        facts = path.stat()
        is_whole = facts.st_size == _HEADER.size + variant.races
        return _checked(variant, path, facts.st_ino, facts.st_mtime_ns) if is_whole else None
    except OSError:
        return None


@lru_cache(maxsize=1)
def _checked(variant: Variant, path: Path, *edition: int) -> RaceTable | None:
    with path.open("rb") as file:
        header = _HEADER.unpack(file.read(_HEADER.size))
        if header != (_MARK, _VERSION, hashlib.file_digest(file, "sha256").digest()):
            return None
        return RaceTable(variant, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def build_table(variant: Variant, report: Callable[[int], object]) -> None:
    """Build it, unless it is there. `report` is told how many more races have been solved.

    The file gets its name only when it is whole, so the work may be stopped at any moment.
    """
    path = table_path(variant)
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if open_table(variant):
            return
        from ai.halfgammon.solving import all_races  # it loads Numba

        index, table = RaceIndex(variant), np.empty(variant.races, np.int8)
        for mover, equities in all_races(variant):
            first = index.row(mover)
            table[first : first + len(equities)] = np.rint(equities * STEPS_A_POINT)
            report(len(equities))
        draft = path.with_suffix(".part")
        with draft.open("wb") as file:
            file.write(_HEADER.pack(_MARK, _VERSION, hashlib.sha256(table.data).digest()))
            file.write(table.data)
        draft.replace(path)


def build_in_worker(control: object) -> None:
    build_table(HALF, lambda solved: None)
