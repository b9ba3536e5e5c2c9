"""How the engine is compiled and cached."""

from collections.abc import Callable
from pathlib import Path

from ai.compiling import Function, compile_now
from ai.gomoku.layout import MEMORY

# Each of these may use those before it.
_SOURCES = (
    *("shapes", "inputs", "lanes", "margins", "layout", "instructions", "compiling"),
    *("board", "moves", "forcing", "evaluation", "second_look", "table", "selection", "search"),
)


def kernel(*, inline: bool = False, public: bool = False) -> Callable[[Function], Function]:
    """Compile a function of the memory and some numbers. Python may call only `public` ones."""

    def compiled(function: Function) -> Function:
        used = _SOURCES[: _SOURCES.index(function.__module__.rpartition(".")[2])]
        sources = map(Path(__file__).with_stem, used)
        options = {"nogil": public, "forceinline": inline, "no_cpython_wrapper": not public}
        return compile_now(function, MEMORY, sources, **options)

    return compiled
