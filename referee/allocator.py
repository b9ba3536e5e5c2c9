"""Keeps glibc from hoarding freed memory. With any other C library it does nothing."""

import ctypes
import sys

_M_ARENA_MAX = -8
_LIBRARY = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _LIBRARY if hasattr(_LIBRARY, "malloc_trim") else None


def share_one_heap() -> None:
    """Call it before any thread starts, or each keeps room for the most that it ever needed."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """Return the heap's free pages to the system."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
