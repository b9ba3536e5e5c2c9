"""The engine's side of the Gomocup (Piskvork) protocol. `x,y` count from the top left, from 0.

Yixin-Board speaks a dialect, which is known by its `YX` commands and its `START` with two numbers.
"""

import random
import re
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.metadata import version
from itertools import takewhile
from queue import SimpleQueue

from ai.gomoku import shapes, weights
from ai.gomoku.balance import even_stone
from ai.gomoku.engine import Engine
from ai.gomoku.layout import MOST_ROWS
from ai.gomoku.outside import RULE_CODES
from ai.gomoku.position import Limits
from rules.cells import Cell
from rules.gomoku.lines import COLOURS, Colour, other

_OURS, _THEIRS, _BLOCKED = 1, 2, 3
_EXACT, _RENJU, _CARO = 1, 4, 8
_YIXINS_RENJU = 2  # to Gomocup, a continuous game
_SMALLEST = 5
_SPARE_SECONDS = 0.035  # for the answer to reach the manager, though the machine may stall
_MOVES_AHEAD = 14  # what is left of a match's time is shared among this many
_PROGRAM_BYTES = 170 << 20  # Python, Numba and the tables
_TABLE_BYTES_A_SECOND = 24 << 20
_DEFAULTS = {"timeout_turn": 5000, "timeout_match": 0, "time_left": 0, "max_memory": 0, "rule": 0}
_DEFAULTS |= {"max_node": 0, "max_depth": 0}


class _Mistake(Exception):
    """The manager is told, and nothing changes."""


class _ReadAhead(Iterator[str]):
    """The manager's lines, read on a thread so that `YXSTOP` is heard during a search."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._waiting: SimpleQueue[str | None] = SimpleQueue()
        self._stops_heard = self._stops_passed_on = 0
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()

    def has_stop(self) -> bool:
        return self._stops_heard > self._stops_passed_on

    def __next__(self) -> str:
        if (line := self._waiting.get()) is None:
            self._waiting.put(None)
            raise StopIteration
        self._stops_passed_on += line.strip().upper() == "YXSTOP"
        return line

    def _read(self, lines: Iterator[str]) -> None:
        try:
            for line in lines:
                self._stops_heard += line.strip().upper() == "YXSTOP"
                self._waiting.put(line)
        finally:
            self._waiting.put(None)


class Brain:
    def __init__(self, lines: Iterator[str], say: Callable[[str], None], threads: int = 1) -> None:
        self._lines, self._say, self._threads = _ReadAhead(lines), say, threads
        self._is_yixin = False
        self._info = dict(_DEFAULTS)
        self._engine: Engine | None = None
        self._built_for: tuple[str, int, int] | None = None
        self._size = (0, 0)
        self._stones: dict[Cell, int] = {}  # whose, in the order of play
        self._asked = 0.0
        for rule in RULE_CODES:  # now, because a rule is named while the clock runs
            shapes.line_table(rule)
            shapes.point_tables(has_fouls=rule == "renju")
            weights.shipped(rule)

    def run(self) -> None:
        handlers: dict[str, Callable[[str], None]] = {
            "START": self._start_as_told,
            "RECTSTART": lambda size: self._start(*_numbers(size, 2)),
            "RESTART": lambda _: self._start(*self._started()),
            "INFO": self._note,
            "ABOUT": lambda _: self._say(f'name="Boardside", version="{version("boardside")}"'),
            "BEGIN": lambda _: self._move(),
            "TURN": self._turn,
            "BOARD": self._board,
            "PLAY": self._play,
            "TAKEBACK": self._take_back,
            "SWAP2BOARD": self._swap2,
            "YXBOARD": lambda _: self._lay(),
            "YXSHOWFORBID": lambda _: self._show_forbidden(),
            "YXHASHCLEAR": lambda _: self._ready().forget(),
            "YXSHOWINFO": lambda _: None,
            "YXSTOP": lambda _: None,  # the search has heard it already
        }
        for line in self._lines:
            self._asked = time.monotonic()
            command, _, rest = " ".join(line.split()).partition(" ")
            if command.upper() == "END":
                return
            self._is_yixin |= command.upper().startswith("YX")
            try:
                if handler := handlers.get(command.upper()):
                    handler(rest)
                elif command:
                    self._say(f"UNKNOWN {command[:40]}")
            except _Mistake as mistake:
                self._say(f"ERROR {mistake}")

    def _start_as_told(self, size: str) -> None:
        if " " not in size:
            self._start(*_numbers(size, 1) * 2)
            return
        # Yixin-Board gives a point's row first, and restarts before a move, with the clock running.
        columns, rows = _numbers(size.replace(" ", ","), 2)
        time_left = self._info["time_left"]
        self._start(rows, columns)
        self._is_yixin, self._info["time_left"] = True, time_left

    def _start(self, width: int, height: int) -> None:
        if not _SMALLEST <= min(width, height) <= max(width, height) <= MOST_ROWS:
            raise _Mistake(f"a board has {_SMALLEST} to {MOST_ROWS} lines")
        self._size, self._stones = (width, height), {}
        self._info["time_left"] = self._info["timeout_match"]
        self._ready().forget()
        self._say("OK")

    def _started(self) -> tuple[int, int]:
        if not self._size[0]:
            raise _Mistake("send START first")
        return self._size

    def _note(self, rest: str) -> None:
        key, _, value = rest.lower().partition(" ")
        if key not in self._info:
            return
        (number,) = _numbers(value, 1)
        if key == "rule" and number & _CARO:
            raise _Mistake("the rules are freestyle, standard and renju, not caro")
        if key == "max_memory" and 0 < number < _PROGRAM_BYTES:
            self._say(
                f"MESSAGE the engine needs {_PROGRAM_BYTES >> 20} MB, which is over the limit"
            )
        self._info[key] = number
        if key == "timeout_match":
            self._info["time_left"] = number

    def _turn(self, rest: str) -> None:
        self._stones[self._empty_cell(rest, self._stones)] = _THEIRS
        self._move()

    def _play(self, rest: str) -> None:
        self._answer(self._empty_cell(rest, self._stones))

    def _take_back(self, rest: str) -> None:
        if not self._stones.pop(self._empty_cell(rest, {}), None):
            raise _Mistake(f"there is no stone on {rest}")
        self._say("OK")

    def _board(self, _: str) -> None:
        self._lay()
        self._move()

    def _lay(self) -> None:
        stones: dict[Cell, int] = {}
        for line in self._until_done():
            point, _, whose = line.rpartition(",")
            if whose.strip() not in ("1", "2", "3"):
                raise _Mistake(f"{line[:40]} is not x,y,1 or x,y,2 or x,y,3")
            stones[self._empty_cell(point, stones)] = int(whose)
        self._stones = stones

    def _show_forbidden(self) -> None:
        engine, _ = self._set_up()
        cells = engine.empty_cells() if len(self._stones) % 2 == 0 else []
        forbidden = (cell for cell in cells if engine.is_forbidden(cell, "black"))
        points = (f"{cell.file:02}{self._size[1] - 1 - cell.rank:02}" for cell in forbidden)
        self._say(f"FORBID {''.join(points)}.")

    def _swap2(self, _: str) -> None:
        stones: dict[Cell, int] = {}
        for index, line in enumerate(self._until_done()):
            stones[self._empty_cell(line, stones)] = _OURS if index % 2 else _THEIRS
        if len(stones) not in (0, 3, 5):
            raise _Mistake("swap2 has 0, 3 or 5 stones")
        self._stones = stones
        engine, colour = self._set_up()
        if not stones:
            for index in range(3):
                colour, allowed = COLOURS[index % 2], engine.empty_cells()
                cell = even_stone(engine, colour, allowed, self._limits(), random.Random())
                engine.place(cell, colour)
                stones[cell] = _THEIRS if index % 2 else _OURS
            self._say(" ".join(map(self._written, stones)))
        elif (thought := engine.think(colour, self._limits())).score >= 0:
            self._answer(thought.move)
        else:
            self._stones = {cell: _OURS + _THEIRS - whose for cell, whose in stones.items()}
            self._say("SWAP")

    def _until_done(self) -> list[str]:
        lines = takewhile(lambda line: line.strip().upper() != "DONE", self._lines)
        return [line.strip() for line in lines if line.strip()]

    def _empty_cell(self, text: str, stones: dict[Cell, int]) -> Cell:
        (width, height), (across, down) = self._started(), _numbers(text, 2)
        if not (0 <= across < width and 0 <= down < height):
            raise _Mistake(f"{across},{down} is off the board")
        if (cell := Cell(across, height - 1 - down)) in stones:
            raise _Mistake(f"there is already a stone on {across},{down}")
        return cell

    def _written(self, cell: Cell) -> str:
        return f"{cell.file},{self._size[1] - 1 - cell.rank}"

    def _move(self) -> None:
        engine, colour = self._set_up()
        if len(self._stones) == len(engine.cells):
            raise _Mistake("the board is full")
        thought = engine.think(colour, self._limits())
        self._say(f"MESSAGE depth {thought.depth} score {thought.score} nodes {thought.nodes}")
        self._answer(thought.move)

    def _answer(self, cell: Cell) -> None:
        self._stones[cell] = _OURS
        self._info["time_left"] -= round(1000 * (time.monotonic() - self._asked))
        self._say(self._written(cell))

    def _ready(self) -> Engine:
        code = self._info["rule"]
        is_renju = code & _RENJU or (self._is_yixin and code == _YIXINS_RENJU)
        rule = "renju" if is_renju else "standard" if code & _EXACT else "freestyle"
        wanted = rule, *self._started()
        if self._engine is None or wanted != self._built_for:
            self._engine, self._built_for = Engine(*wanted, threads=self._threads), wanted
        useful = self._info["timeout_turn"] * _TABLE_BYTES_A_SECOND // 1000
        allowed = self._info["max_memory"] - _PROGRAM_BYTES if self._info["max_memory"] else useful
        self._engine.limit_table(min(useful, allowed))
        return self._engine

    def _set_up(self) -> tuple[Engine, Colour]:
        engine, whose = self._ready(), list(self._stones.values())
        ours: Colour = "white" if whose.count(_THEIRS) > whose.count(_OURS) else "black"
        colours = {_OURS: ours, _THEIRS: other(ours), _BLOCKED: None}
        engine.set_up([(cell, colours[owner]) for cell, owner in self._stones.items()])
        return engine, ours

    def _limits(self) -> Limits:
        allowed = self._info["timeout_turn"] / 1000
        if self._info["timeout_match"]:
            allowed = min(allowed, self._info["time_left"] / 1000 / _MOVES_AHEAD)
        left = 0.98 * allowed - _SPARE_SECONDS - (time.monotonic() - self._asked)
        limits = Limits(seconds=left) if left > 0.002 else Limits(nodes=1000)
        if not self._is_yixin:
            return limits
        nodes, depth = self._info["max_node"], self._info["max_depth"]  # its levels of strength
        return replace(
            limits,
            nodes=min(nodes, limits.nodes) if nodes > 0 else limits.nodes,
            depth=min(depth, limits.depth) if depth > 0 else limits.depth,
            should_stop=self._lines.has_stop,
        )


def _numbers(text: str, count: int) -> list[int]:
    parts = text.split(",")
    if len(parts) != count or not all(re.fullmatch(r" *-?[0-9]{1,18} *", part) for part in parts):
        raise _Mistake(f"'{text[:40]}' is not {'a number' if count == 1 else 'x,y'}")
    return [int(part) for part in parts]
