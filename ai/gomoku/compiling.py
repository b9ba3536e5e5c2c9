"""How the engine is compiled and cached, and the vector instructions that Numba lacks."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ai.gomoku.layout import LANES, MEMORY, MOST_ROWS, ROW

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Each of these may use those before it.
_SOURCES = (
    *("shapes", "layout", "compiling"),
    *("board", "moves", "forcing", "evaluation", "table", "margins", "search"),
)
_TYPES = {"int": types.int64, "float": types.float64, "bool": types.boolean, "None": types.void}


def kernel(*, inline: bool = False, public: bool = False) -> Callable[[_Function], _Function]:
    """Compile a function of the memory and some numbers. Python may call only `public` ones.

    The signature comes from the annotations: without one, cached recursion crashes.
    """

    def compiled(function: _Function) -> _Function:
        *arguments, result = (_numba_type(hint) for hint in function.__annotations__.values())
        # The cache watches only a function's own file, but is filed under its name.
        digest = _digest(function.__module__.rpartition(".")[2])
        function.__qualname__ = f"v{digest:08x}.{function.__name__}"
        decorate = numba.njit(  # type: ignore[call-overload]
            result(*arguments),
            cache=True,
            nogil=public,
            forceinline=inline,
            error_model="numpy",
            no_cpython_wrapper=not public,
            no_cfunc_wrapper=True,
            _nrt=False,
        )
        return cast(_Function, decorate(function))

    return compiled


def _numba_type(hint: Any) -> Any:
    if hint is Any:
        return numba.from_dtype(MEMORY)
    if parts := getattr(hint, "__args__", ()):
        return types.UniTuple(_numba_type(parts[0]), len(parts))  # type: ignore[no-untyped-call]
    return _TYPES[getattr(hint, "__name__", "None")]


def _digest(module: str) -> int:
    used = _SOURCES[: _SOURCES.index(module)]
    return zlib.crc32(b"".join(Path(__file__).with_stem(name).read_bytes() for name in used))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn a function that emits LLVM code into a call. Arrays reach it as their addresses."""

    def declared(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else context.cast(builder, value, kind, types.int64)
                for index, kind in enumerate(signature.args[0])
                for value in [builder.extract_value(packed[0], index)]
            ]
            return emit(builder, *values) or context.get_dummy_value()

        def typed(typing_context: Any, *arguments: Any) -> Any:
            packed = types.StarArgTuple.from_types(arguments)  # type: ignore[no-untyped-call]
            return result(packed), generate

        typed.__name__ = emit.__name__
        return intrinsic(typed)

    return declared


_WORD = ir.IntType(64)
_ROW = ir.VectorType(ir.IntType(8), ROW)
_SUMS = ir.VectorType(ir.IntType(16), 2 * LANES)


def _load(builder: Any, address: Any, vector: Any, index: Any = None) -> Any:
    address = builder.bitcast(address, vector.as_pointer())
    return builder.load(address if index is None else builder.gep(address, [index]), align=1)


@_instruction(types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))


@_instruction(types.int64)
def row_bits(builder: Any, threats: Any, row: Any, wanted: Any) -> Any:
    """A bit for each point of `row` whose threat is one of those `wanted`."""
    first = builder.insert_element(_ROW(None), builder.trunc(wanted, _ROW.element), _WORD(0))
    everywhere = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), ROW)(None))
    found = builder.and_(_load(builder, threats, _ROW, row), everywhere)
    hits = builder.icmp_unsigned("!=", found, _ROW(None))
    return builder.zext(builder.bitcast(hits, ir.IntType(ROW)), _WORD)


@_instruction(types.int64)
def union(builder: Any, threats: Any) -> Any:
    """Every threat on the board, as one byte."""
    found = _load(builder, threats, _ROW)
    for row in range(1, MOST_ROWS):
        found = builder.or_(found, _load(builder, threats, _ROW, _WORD(row)))
    reduce = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
        builder.module, ir.FunctionType(_ROW.element, [_ROW]), f"llvm.vector.reduce.or.v{ROW}i8"
    )
    return builder.zext(builder.call(reduce, [found]), _WORD)


@_instruction(types.void)
def shift_sums(builder: Any, target: Any, source: Any, weights: Any, old: Any, new: Any) -> None:
    """target = source - weights[old] + weights[new]"""
    less = builder.sub(_load(builder, source, _SUMS), _load(builder, weights, _SUMS, old))
    total = builder.add(less, _load(builder, weights, _SUMS, new))
    builder.store(total, builder.bitcast(target, _SUMS.as_pointer()), align=1)
