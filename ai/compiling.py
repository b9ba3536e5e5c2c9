"""Compiles a function of one NumPy record and some numbers, or loads it from Numba's cache."""

import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types

Function = TypeVar("Function", bound=Callable[..., Any])

_TYPES = {int: types.int64, float: types.float64, bool: types.boolean, None: types.void}


def compile_now(
    function: Function, record: np.dtype[Any], sources: Iterable[Path], **options: bool
) -> Function:
    """The signature comes from the annotations: without one, cached recursion crashes.

    record: what an argument annotated `Any` is.
    sources: the other files whose code is compiled into it.
    """
    hints = function.__annotations__.values()
    *arguments, result = (_numba_type(hint, record) for hint in hints)
    # The cache watches only a function's own file, but is filed under its name.
    digest = zlib.crc32(b"".join(path.read_bytes() for path in (Path(__file__), *sources)))
    function.__qualname__ = f"v{digest:08x}.{function.__name__}"
    decorate = numba.njit(  # type: ignore[call-overload]
        result(*arguments),
        cache=True,
        error_model="numpy",
        no_cfunc_wrapper=True,
        _nrt=False,  # nothing is allocated, so counting references would only cost time
        **options,
    )
    return cast(Function, decorate(function))


def _numba_type(hint: Any, record: np.dtype[Any]) -> Any:
    if hint is Any:
        return numba.from_dtype(record)
    if parts := getattr(hint, "__args__", ()):
        return types.UniTuple(_TYPES[parts[0]], len(parts))  # type: ignore[no-untyped-call]
    return _TYPES[hint]
