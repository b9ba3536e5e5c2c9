"""The vector operations give NumPy's answers, and compile to NEON for a Pi."""

import re

import numpy as np
import pytest
from llvmlite import binding as llvm
from numba import njit

from ai.gomoku import instructions as ask
from ai.gomoku import lanes
from ai.gomoku.layout import MOST_ROWS, ROW


@njit(_nrt=False, no_cfunc_wrapper=True)
def every_operation(whole, real, threats, words):
    a, b = lanes.wide(whole, 0), lanes.wide(whole, 1)
    lanes.put(whole, 2, a + b - lanes.rectified(b) + lanes.zeros_like(a))
    lanes.put(whole, 3, lanes.add_square(lanes.rectified(a), lanes.rectified(b)))
    scaled = lanes.floats(lanes.narrow(whole, 1)) * 0.5
    lanes.put(real, 1, lanes.where_positive(scaled * lanes.narrow(real, 0), scaled))
    address = np.int64(words.ctypes.data)
    ask.prefetch_word(address, 1)
    ask.share_word(address, 1, ask.shared_word(address, 0) + 1)
    bits = ask.row_bits(threats, 2, 6)
    ends = ask.lowest_bit(bits), ask.bit_length(bits)
    return lanes.total(lanes.narrow(real, 0)), ask.union(threats), bits, ends


@pytest.fixture
def arrays():
    chance = np.random.default_rng(0)
    threats = np.zeros((MOST_ROWS, ROW), np.uint8)
    threats[2, [3, 9, 31]], threats[-1, 0] = (2, 8, 4), 64
    whole = chance.integers(-(2**15), 2**15, (4, lanes.WIDE), np.int16)
    whole[1] //= 3
    return whole, chance.normal(size=(2, lanes.NARROW)).astype("f4"), threats, np.array([41, 0])


def test_each_operation_gives_numpys_answer(arrays):
    whole, real, _, words = arrays
    found = every_operation(*arrays)
    a, b = whole[:2]
    unlimited = np.maximum(a, 0) + (np.maximum(b, 0).astype(int) ** 2 // lanes.SQUARE_SCALE)
    assert unlimited.max() >= 2**15
    assert whole[2].tolist() == (a + b - np.maximum(b, 0)).tolist()
    assert whole[3].tolist() == np.minimum(unlimited, 2**15 - 1).tolist()
    assert real[1] == pytest.approx(np.maximum(a[lanes.NARROW :], 0) / 2 * real[0])
    assert found == (pytest.approx(real[0].sum(), abs=1e-5), 78, 1 << 3 | 1 << 31, (3, 32))
    assert words.tolist() == [41, 42]


def test_they_compile_to_vectors_for_a_pi_4(arrays):
    every_operation(*arrays)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("aarch64-unknown-linux-gnu")
    machine = target.create_target_machine(cpu="cortex-a72")
    module = llvm.parse_assembly(every_operation.inspect_llvm(every_operation.signatures[0]))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    assembly = machine.emit_assembly(module)
    for instruction in (r"sqadd\s+v\d+\.8h", r"smax\s+v\d+\.8h", r"fmul\s+v\d+\.4s", "prfm"):
        assert re.search(instruction, assembly), instruction
