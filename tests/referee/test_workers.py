import os
import sys
import time
from concurrent.futures import CancelledError
from contextlib import closing
from pathlib import Path

import pytest

from referee.workers import Workers
from rules.errors import BadInput, Refused
from tests.support import eventually

HERE = "tests.referee.test_workers"


def until_stopped(control):
    control.report(0.5)
    while not control.should_stop():
        time.sleep(0.01)


def deaf(control):
    control.report(0.5)
    time.sleep(600)


def own_process(control):
    print("what a library prints is no message")
    return os.getpid()


def until_there(control, path):
    control.report(0.5)
    while not path.exists():
        time.sleep(0.01)
    return os.getpid()


@pytest.fixture(scope="module")
def workers():
    with closing(Workers()) as opened:
        yield opened


def test_work_is_done_in_another_process_and_its_error_comes_back_whole(workers):
    assert workers.call("os:getpid") not in (None, os.getpid())
    with pytest.raises(BadInput, match="size must be a whole number from 1 to 2"):
        workers.call("rules.options:whole_number", "size", 3, 1, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="Linux chooses what to kill")
def test_a_worker_is_the_first_to_go_when_memory_runs_out(workers):
    assert workers.call(Path.read_text, Path("/proc/self/oom_score_adj")) == "1000\n"


def test_a_worker_that_dies_is_told_of_and_replaced(workers):
    with pytest.raises(Refused):
        workers.call("os:_exit", 3)
    assert workers.call("math:gcd", 12, 18) == 6


@pytest.mark.parametrize("work", ["until_stopped", "deaf"])
def test_a_task_reports_its_progress_and_can_be_cancelled(workers, work, monkeypatch):
    monkeypatch.setattr("referee.workers._SECONDS_TO_OBEY", 0.2)
    task = workers.start(f"{HERE}:{work}")
    eventually(lambda: task.progress == 0.5)
    task.cancel()
    with pytest.raises(CancelledError):
        task.future.result(30)


def test_a_lane_beside_another_shares_its_process_and_does_not_hold_it_up(workers):
    review = workers.start(until_stopped, lane="guest", beside="host")
    eventually(lambda: review.progress == 0.5)
    host = workers.start(own_process, lane="host").future.result(30)
    review.cancel()
    assert workers.start(own_process, lane="guest", beside="host").future.result(30) == host


def test_work_starts_again_when_its_process_is_killed_for_a_neighbour(
    workers, monkeypatch, tmp_path
):
    monkeypatch.setattr("referee.workers._SECONDS_TO_OBEY", 0.05)
    first = workers.start(own_process, lane="host").future.result(30)
    review = workers.start(until_there, tmp_path / "go", lane="guest", beside="host")
    stuck = workers.start(deaf, lane="host")
    eventually(lambda: review.progress == stuck.progress == 0.5)
    stuck.cancel()
    with pytest.raises(CancelledError):
        stuck.future.result(30)
    (tmp_path / "go").touch()
    assert review.future.result(30) != first


def test_a_worker_is_not_killed_for_being_slow_to_load(workers, monkeypatch, tmp_path):
    monkeypatch.setattr("referee.workers._SECONDS_TO_OBEY", 0.2)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "slow.py").write_text(
        "import pathlib, time\npathlib.Path(__file__ + '.loading').touch()\n"
        "time.sleep(0.5)\nwork = id"
    )
    process = workers.call("os:getpid", lane="slow")
    task = workers.start("slow:work", lane="slow")
    eventually((tmp_path / "slow.py.loading").exists)
    task.cancel()
    assert workers.call("os:getpid", lane="slow") == process


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_a_process_stays_for_the_longest_wait_that_was_asked_for(monkeypatch):
    monkeypatch.setattr("referee.workers._IDLE_POLL_SECONDS", 0.01)
    with closing(Workers()) as own:
        brief = own.call("os:getpid", idle_seconds=0)
        eventually(lambda: not Path(f"/proc/{brief}").exists())
        kept = own.call("os:getpid", idle_seconds=600)
        own.call("os:getpid", idle_seconds=0)
        time.sleep(0.1)
        assert own.call("os:getpid") == kept != brief
