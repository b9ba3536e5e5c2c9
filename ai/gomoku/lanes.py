"""Rows of 16 or 32 numbers that compiled code adds and multiplies at once, as vectors.

Numba's loops become vectors only when it can prove that their arrays do not overlap. These always
do. They name no processor's instructions, so LLVM picks AVX on x86 and NEON on Arm.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

WIDE, NARROW = 32, 16
SQUARE_SCALE = 4096

_numba: Any = extending  # which has no annotations
_INDEX = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, element: Any, count: int) -> None:
        self.element, self.count = element, count
        super().__init__(f"{count} x {element}")


@_numba.register_model(Lanes)
class _Model(_numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, models: Any, lanes: Lanes) -> None:
        element = models.lookup(lanes.element).get_value_type()
        super().__init__(models, lanes, ir.VectorType(element, lanes.count))


def _is_float(vector: Any) -> bool:
    return isinstance(vector.type.element, ir.FloatType)


def spread(builder: Any, number: Any, count: int) -> Any:
    """A vector with `number` in every lane."""
    first = builder.insert_element(ir.VectorType(number.type, count)(None), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, count)(None))


def _define(operators: tuple[Any, Any], instruction: str) -> None:
    """Lanes with lanes, or with one number. Whole numbers wrap round."""

    def typed(context: Any) -> Callable[[Any, Any], Any]:
        return lambda left, right: left if isinstance(left, Lanes) else None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (lanes, kind), (left, right) = signature.args, values
        if kind != lanes:
            right = spread(builder, context.cast(builder, right, kind, lanes.element), lanes.count)
        return getattr(builder, "f" * _is_float(left) + instruction)(left, right)

    for each in operators:
        _numba.type_callable(each)(typed)
        _numba.lower_builtin(each, Lanes, types.Any)(emit)


_define((operator.add, operator.iadd), "add")
_define((operator.sub, operator.isub), "sub")
_define((operator.mul, operator.imul), "mul")


def _operation(result: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Turn a function that emits LLVM code into a call. `result` gives its type from theirs.

    An array reaches it as its address, and a whole number as 64 bits.
    """

    def declared(emit: Callable[..., Any]) -> Any:
        def unpacked(context: Any, builder: Any, kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                address = context.make_array(kind)(context, builder, value).data
                return builder.bitcast(address, context.get_data_type(kind.dtype).as_pointer())
            is_whole = isinstance(kind, types.Integer)
            return context.cast(builder, value, kind, types.int64) if is_whole else value

        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = [
                unpacked(context, builder, kind, builder.extract_value(packed[0], index))
                for index, kind in enumerate(signature.args[0])
            ]
            return emit(builder, *values) or context.get_dummy_value()

        def typed(typing_context: Any, *arguments: Any) -> Any:
            packed = types.StarArgTuple.from_types(arguments)  # type: ignore[no-untyped-call]
            return result(*arguments)(packed), generate

        typed.__name__ = emit.__name__
        return _numba.intrinsic(typed)

    return declared


def instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """An operation whose result is always of one type."""
    return _operation(lambda *_: result)


_lane_by_lane = _operation(lambda first, *_: first)


def load(builder: Any, address: Any, count: int, row: Any) -> Any:
    rows = builder.bitcast(address, ir.VectorType(address.type.pointee, count).as_pointer())
    return builder.load(builder.gep(rows, [row]), align=1)


def call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """One of LLVM's own functions."""
    kind = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, name)  # type: ignore[no-untyped-call]
    return builder.call(function, values)


@_operation(lambda array, _: Lanes(array.dtype, WIDE))
def wide(builder: Any, array: Any, row: Any) -> Any:
    """A row of a contiguous array, counted as if all its rows lay end to end."""
    return load(builder, array, WIDE, row)


@_operation(lambda array, _: Lanes(array.dtype, NARROW))
def narrow(builder: Any, array: Any, row: Any) -> Any:
    return load(builder, array, NARROW, row)


@instruction(types.void)
def put(builder: Any, array: Any, row: Any, vector: Any) -> None:
    rows = builder.bitcast(array, vector.type.as_pointer())
    builder.store(vector, builder.gep(rows, [row]), align=1)


@_lane_by_lane
def zeros_like(builder: Any, vector: Any) -> Any:
    return vector.type(None)


def _where_positive(builder: Any, vector: Any, condition: Any) -> Any:
    compare = builder.fcmp_ordered if _is_float(condition) else builder.icmp_signed
    return builder.select(compare(">", condition, condition.type(None)), vector, vector.type(None))


@_lane_by_lane
def where_positive(builder: Any, vector: Any, condition: Any) -> Any:
    """`vector`, with 0 in the lanes where `condition` is not above 0."""
    return _where_positive(builder, vector, condition)


@_lane_by_lane
def rectified(builder: Any, vector: Any) -> Any:
    return _where_positive(builder, vector, vector)


@_lane_by_lane
def add_square(builder: Any, sums: Any, vector: Any) -> Any:
    """sums + vector² / SQUARE_SCALE, for 16 bits, where vector is from 0 to 11,000.

    It stops at the greatest number, and does not wrap.
    """
    count = vector.type.count
    # The high half of a product is one instruction, so the factors are first made larger.
    larger = builder.shl(vector, spread(builder, vector.type.element(2), count))
    long = builder.zext(larger, ir.VectorType(_INDEX, count))
    high = builder.lshr(builder.mul(long, long), spread(builder, _INDEX(16), count))
    return call(
        builder, f"llvm.sadd.sat.v{count}i16", sums.type, sums, builder.trunc(high, sums.type)
    )


@_operation(lambda lanes: Lanes(types.float32, lanes.count))
def floats(builder: Any, vector: Any) -> Any:
    return builder.sitofp(vector, ir.VectorType(ir.FloatType(), vector.type.count))


@instruction(types.float32)
def total(builder: Any, vector: Any) -> Any:
    """The sum of floats, by halves. The order is fixed, so every processor gives the same."""
    while (half := vector.type.count // 2) > 0:
        low, high = (
            builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, half)(list(lanes)))
            for lanes in (range(half), range(half, 2 * half))
        )
        vector = builder.fadd(low, high)
    return builder.extract_element(vector, _INDEX(0))
