"""Instructions that Numba lacks, for bits, the board's threats and shared memory."""

from typing import Any

from llvmlite import ir
from numba import types

from ai.gomoku.lanes import call, instruction, load, spread
from ai.gomoku.layout import MOST_ROWS, ROW

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)


def _word(builder: Any, address: Any, index: Any) -> Any:
    return builder.gep(builder.inttoptr(address, _WORD.as_pointer()), [index])


@instruction(types.int64)
def shared_word(builder: Any, address: Any, index: Any) -> Any:
    """A word that other threads may write. It is read whole."""
    return builder.load_atomic(_word(builder, address, index), "unordered", 8)


@instruction(types.void)
def share_word(builder: Any, address: Any, index: Any, word: Any) -> None:
    builder.store_atomic(word, _word(builder, address, index), "unordered", 8)


@instruction(types.void)
def prefetch_word(builder: Any, address: Any, index: Any) -> None:
    to_read, to_keep, as_data = map(ir.IntType(32), (0, 3, 1))
    word = _word(builder, address, index)
    call(builder, "llvm.prefetch.p0", ir.VoidType(), word, to_read, to_keep, as_data)


@instruction(types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))


@instruction(types.int64)
def bit_length(builder: Any, bits: Any) -> Any:
    return builder.sub(_WORD(64), builder.ctlz(bits, ir.IntType(1)(0)))


@instruction(types.int64)
def row_bits(builder: Any, threats: Any, row: Any, wanted: Any) -> Any:
    """A bit for each point of `row` whose threat is one of those `wanted`."""
    everywhere = spread(builder, builder.trunc(wanted, _BYTE), ROW)
    found = builder.and_(load(builder, threats, ROW, row), everywhere)
    hits = builder.icmp_unsigned("!=", found, found.type(None))
    return builder.zext(builder.bitcast(hits, ir.IntType(ROW)), _WORD)


@instruction(types.int64)
def union(builder: Any, threats: Any) -> Any:
    """Every threat on the board, as one byte."""
    found = load(builder, threats, ROW, _WORD(0))
    for row in range(1, MOST_ROWS):
        found = builder.or_(found, load(builder, threats, ROW, _WORD(row)))
    return builder.zext(call(builder, f"llvm.vector.reduce.or.v{ROW}i8", _BYTE, found), _WORD)
