"""How the engine is compiled and cached, and the vector instructions that Numba lacks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ai.compiling import Function, compile_now
from ai.gomoku.layout import LANES, MEMORY, MOST_ROWS, ROW

# Each of these may use those before it.
_SOURCES = (
    *("shapes", "layout", "compiling"),
    *("board", "moves", "forcing", "evaluation", "table", "margins", "search"),
)


def kernel(*, inline: bool = False, public: bool = False) -> Callable[[Function], Function]:
    """Compile a function of the memory and some numbers. Python may call only `public` ones."""

    def compiled(function: Function) -> Function:
        used = _SOURCES[: _SOURCES.index(function.__module__.rpartition(".")[2])]
        sources = map(Path(__file__).with_stem, used)
        options = {"nogil": public, "forceinline": inline, "no_cpython_wrapper": not public}
        return compile_now(function, MEMORY, sources, **options)

    return compiled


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


def _word(builder: Any, address: Any, index: Any) -> Any:
    return builder.gep(builder.inttoptr(address, _WORD.as_pointer()), [index])


@_instruction(types.int64)
def shared_word(builder: Any, address: Any, index: Any) -> Any:
    """A word that other threads may write. It is read whole."""
    return builder.load_atomic(_word(builder, address, index), "unordered", 8)


@_instruction(types.void)
def share_word(builder: Any, address: Any, index: Any, word: Any) -> None:
    builder.store_atomic(word, _word(builder, address, index), "unordered", 8)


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
