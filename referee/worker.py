"""Inside a worker process, and what passes between it and `Workers` on its standard streams.

It imports little, since every worker pays for that.
"""

import gc
import logging
import os
import pickle
import pkgutil
import queue
import signal
import struct
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum, auto
from pathlib import Path
from typing import IO

from referee import allocator
from rules.errors import BoardsideError

_log = logging.getLogger(__name__)
_HEAD = struct.Struct("<BHQ")
_PROGRESS_STEP = 0.005
OWN_LANE = 0


class Word(IntEnum):
    ORDER = auto()
    STOP = auto()
    BEGUN = auto()  # its modules are loaded, so from now on it can obey a STOP
    PROGRESS = auto()
    RESULT = auto()
    ERROR = auto()


class Line:
    """One end. Each message is about the task that a lane has in hand."""

    def __init__(self, heard: IO[bytes], told: IO[bytes]) -> None:
        self._heard, self._told, self._lock = heard, told, threading.Lock()

    def send(self, word: Word, lane: int, pickled: bytes = b"") -> None:
        with self._lock:
            self._told.writelines((_HEAD.pack(word, lane, len(pickled)), pickled))
            self._told.flush()

    def __iter__(self) -> Iterator[tuple[Word, int, bytes]]:
        """Until the other end has gone."""
        while len(head := self._heard.read(_HEAD.size)) == _HEAD.size:
            word, lane, length = _HEAD.unpack(head)
            if len(pickled := self._heard.read(length)) == length:
                yield Word(word), lane, pickled


class Control:
    """The first argument of work that is given to `Workers.start`."""

    def __init__(self, line: Line, lane: int) -> None:
        self._line, self._lane, self._reported = line, lane, 0.0
        self._is_stopped = False

    def report(self, fraction: float) -> None:
        if abs(fraction - self._reported) >= _PROGRESS_STEP:
            self._reported = fraction
            self._line.send(Word.PROGRESS, self._lane, pickle.dumps(fraction))

    def should_stop(self) -> bool:
        return self._is_stopped

    def stop(self) -> None:
        self._is_stopped = True


_Orders = queue.SimpleQueue[tuple[bytes, Control]]


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # the camera comes first
    with suppress(OSError):  # on Linux, when memory runs out, this goes before the server
        Path("/proc/self/oom_score_adj").write_text("1000")
    allocator.share_one_heap()
    line = Line(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    # So that nothing which a library reads or prints is taken for a message.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    own = _Orders()
    threading.Thread(target=_listen, args=(line, own), daemon=True).start()
    _work(line, OWN_LANE, own)


def _listen(line: Line, own: _Orders) -> None:
    """The process ends with its parent, whatever it is doing."""
    orders, controls = defaultdict(_Orders, {OWN_LANE: own}), dict[int, Control]()
    for word, lane, pickled in line:
        if word == Word.STOP:
            controls[lane].stop()
            continue
        if lane not in orders:
            threading.Thread(target=_work, args=(line, lane, orders[lane]), daemon=True).start()
        controls[lane] = Control(line, lane)
        orders[lane].put((pickled, controls[lane]))
    os._exit(0)


def _work(line: Line, lane: int, orders: _Orders) -> None:
    try:
        while True:
            modules = len(sys.modules)
            _do(line, lane, *orders.get())
            if orders.empty():
                gc.collect()
                if len(sys.modules) > modules:  # they stay, so later collections need not look
                    gc.freeze()
                allocator.give_back()
    except BrokenPipeError:
        os._exit(0)
    except BaseException:
        _log.exception("A worker could not answer")
        os._exit(1)


def _do(line: Line, lane: int, pickled: bytes, control: Control) -> None:
    work = None
    try:
        work, arguments, has_control = pickle.loads(pickled)
        function = pkgutil.resolve_name(work) if isinstance(work, str) else work
        line.send(Word.BEGUN, lane)
        word, answer = Word.RESULT, pickle.dumps(function(*[control] * has_control, *arguments))
    except Exception as error:
        if not isinstance(error, BoardsideError):
            _log.exception("A worker could not do %s", work)
        word, answer = Word.ERROR, pickle.dumps(error)
    line.send(word, lane, answer)
