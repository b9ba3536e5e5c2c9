"""Heavy work, in processes of its own: a busy Python thread would slow the camera and the panel.

A *lane* does its tasks in turn, in a process that starts with the first task and ends when it has
been idle for a while. Work is a function at a module's top level. Named as `module:function`, it is
imported only in the worker. A lane may run *beside* another, on a thread of that one's process, so
that both use one copy of an engine.
"""

import itertools
import logging
import math
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

from referee.worker import OWN_LANE, Line, Word
from referee.worker import Control as Control
from rules.errors import Refused

Work = str | Callable[..., Any]

_log = logging.getLogger(__name__)
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from referee.worker import serve; serve()"
_IDLE_SECONDS = 60.0
_SECONDS_TO_OBEY = 4.0  # after which a cancelled task's process is killed
_POLL_SECONDS, _IDLE_POLL_SECONDS = 0.02, 1.0


class Task:
    """`future` gives the result or the work's error; `CancelledError` if it was cancelled."""

    def __init__(self, work: Work, arguments: tuple[Any, ...], has_control: bool) -> None:
        self.order = work, arguments, has_control
        self.future: Future[Any] = Future()
        self.progress = 0.0
        self.is_cancelled = False
        self.idle_seconds = _IDLE_SECONDS

    def cancel(self) -> None:
        self.is_cancelled = True


class Workers:
    """idle_seconds: how long the process waits for more work after this."""

    def __init__(self) -> None:
        self._lanes: dict[str, _Lane] = {}
        self._homes = defaultdict[str, _Home](_Home)
        self._lock = threading.Lock()

    def call(
        self,
        work: Work,
        *arguments: Any,
        lane: str = "errands",
        idle_seconds: float = _IDLE_SECONDS,
    ) -> Any:
        """Wait for `work(*arguments)`, an errand of a few seconds such as a PDF."""
        return self._submit(Task(work, arguments, False), lane, idle_seconds).future.result()

    def start(
        self,
        work: Work,
        *arguments: Any,
        lane: str = "long",
        idle_seconds: float = _IDLE_SECONDS,
        can_wait: bool = False,
        beside: str = "",
    ) -> Task:
        """Queue `work(control, *arguments)`, and return at once. can_wait: others go before it.

        beside: the lane whose process this one shares. The work must seldom hold Python's lock.
        """
        return self._submit(Task(work, arguments, True), lane, idle_seconds, can_wait, beside)

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.close()
        for home in self._homes.values():
            home.close()

    def _submit(
        self, task: Task, lane: str, idle_seconds: float, can_wait: bool = False, beside: str = ""
    ) -> Task:
        task.idle_seconds = idle_seconds
        with self._lock:
            if lane not in self._lanes:
                number = OWN_LANE + 1 + len(self._lanes) if beside else OWN_LANE
                self._lanes[lane] = _Lane(lane, number, self._homes[beside or lane])
            self._lanes[lane].put(task, can_wait)
        return task


class _Process:
    """heard: what it has said, by lane."""

    def __init__(self) -> None:
        command = sys.executable, "-c", _PROGRAM, *sys.path
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._child.stdout and self._child.stdin
        self.line = Line(self._child.stdout, self._child.stdin)
        self.heard = defaultdict[int, queue.SimpleQueue[tuple[Word, bytes]]](queue.SimpleQueue)
        self.was_killed = False
        self._listener = threading.Thread(target=self._listen, name="worker's answers", daemon=True)
        self._listener.start()

    @property
    def is_alive(self) -> bool:
        return self._listener.is_alive() and not self.was_killed

    def kill(self) -> None:
        self.was_killed = True
        self._child.kill()
        self._listener.join()

    def _listen(self) -> None:
        with suppress(OSError), self._child:  # which closes the pipes, and waits for its end
            for word, lane, pickled in self.line:
                self.heard[lane].put((word, pickled))
        if self._child.wait() and not self.was_killed:
            _log.error("A worker ended with status %s", self._child.returncode)


class _Home:
    """The process of one lane, and of those beside it."""

    def __init__(self) -> None:
        self._lock, self._busy_lanes, self._kept_until = threading.Lock(), 0, 0.0
        self._process: _Process | None = None

    def enter(self) -> _Process:
        with self._lock:
            if not (self._process and self._process.is_alive):
                self._process = _Process()
            self._busy_lanes += 1
            return self._process

    def leave(self, idle_seconds: float) -> None:
        with self._lock:
            self._busy_lanes -= 1
            self._kept_until = max(self._kept_until, time.monotonic() + idle_seconds)

    def retire_if_idle(self) -> None:
        with self._lock:
            if not self._busy_lanes and time.monotonic() >= self._kept_until:
                self.close()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()


class _Interrupted(Exception):
    """The process was killed for another lane's task."""


class _Lane:
    def __init__(self, name: str, number: int, home: _Home) -> None:
        self._tasks: queue.PriorityQueue[tuple[bool, int, Task | None]] = queue.PriorityQueue()
        self._order = itertools.count()
        self._number, self._home, self._is_closing = number, home, False
        self._thread = threading.Thread(target=self._run, name=f"worker: {name}", daemon=True)
        self._thread.start()

    def put(self, task: Task | None, can_wait: bool) -> None:
        self._tasks.put((can_wait, next(self._order), task))

    def close(self) -> None:
        self._is_closing = True
        self.put(None, can_wait=True)
        self._thread.join()

    def _run(self) -> None:
        while self._take_one():
            pass

    def _take_one(self) -> bool:
        """Gives whether to go on."""
        try:
            *_, task = self._tasks.get(timeout=_IDLE_POLL_SECONDS)
        except queue.Empty:
            self._home.retire_if_idle()
            return True
        if task:
            try:
                task.future.set_result(self._result_of(task))
            except Exception as error:
                task.future.set_exception(error)
        return task is not None

    def _result_of(self, task: Task) -> Any:
        while not (task.is_cancelled or self._is_closing):
            try:
                word, answer = self._answer_to(task)
            except _Interrupted:
                continue
            except (EOFError, OSError):
                raise Refused("That failed inside Boardside; the log says why.") from None
            if task.is_cancelled:
                break
            if word == Word.ERROR:
                raise pickle.loads(answer)
            task.progress = 1.0
            return pickle.loads(answer)
        raise CancelledError

    def _answer_to(self, task: Task) -> tuple[Word, bytes]:
        process = self._home.enter()
        try:
            return self._await_answer(task, process)
        finally:
            self._home.leave(task.idle_seconds)

    def _await_answer(self, task: Task, process: _Process) -> tuple[Word, bytes]:
        heard, has_begun, is_told, obey_by = process.heard[self._number], False, False, math.inf
        self._tell(process, Word.ORDER, pickle.dumps(task.order))
        while process.is_alive or not heard.empty():
            if task.is_cancelled and not is_told:
                is_told = True
                self._tell(process, Word.STOP)
            # Loading takes a Pi many seconds, and the next task would only load it all again.
            if is_told and has_begun:
                obey_by = min(obey_by, time.monotonic() + _SECONDS_TO_OBEY)
            if self._is_closing or time.monotonic() > obey_by:
                process.kill()
                raise CancelledError
            try:
                word, pickled = heard.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if word in (Word.RESULT, Word.ERROR):
                return word, pickled
            has_begun = True
            if word == Word.PROGRESS:
                task.progress = pickle.loads(pickled)
        raise _Interrupted if process.was_killed else EOFError

    def _tell(self, process: _Process, word: Word, pickled: bytes = b"") -> None:
        with suppress(OSError, ValueError):  # it has ended, as its listener will say
            process.line.send(word, self._number, pickled)
