"""Compiling the computer's players and cutting the Chinese font ahead of time, once.

Only to find that the players are compiled, a process must load all of Numba, which takes 150 MB.
So a note in the cache says what they were compiled from, and for what.
"""

import hashlib
import os
import re
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from ai import thinking
from printing import fonts
from storage.files import cache_folder, write_whole

_NOTE = "prepared"


def prepare(control: thinking.Control | None, *players: str) -> None:
    """players: at least those of the front games."""
    mark = _mark()
    thinking.warm_up(control, *players)
    fonts.cut_everyday_parts()
    with suppress(OSError):  # then it is only done again
        write_whole(cache_folder() / _NOTE, mark, 0o644)


def is_done() -> bool:
    try:
        return (cache_folder() / _NOTE).read_bytes() == _mark()
    except OSError:
        return False


def _mark() -> bytes:
    sources = sorted(Path(thinking.__file__).parent.rglob("*.py"))
    facts = [(path, path.stat().st_mtime_ns) for path in sources], _processor()
    compiler = sys.version, version("numba"), os.environ.get("NUMBA_CACHE_DIR")
    return hashlib.sha256(repr((facts, compiler)).encode()).hexdigest().encode()


def _processor() -> list[str]:
    """A card may be moved to another kind of Pi."""
    try:
        return re.findall(r"(?:CPU part|model name).*", Path("/proc/cpuinfo").read_text())[:1]
    except OSError:
        return []
