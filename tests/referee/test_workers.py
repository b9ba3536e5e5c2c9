import os
import time
from concurrent.futures import CancelledError
from contextlib import closing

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


@pytest.fixture(scope="module")
def workers():
    with closing(Workers()) as opened:
        yield opened


def test_work_is_done_in_another_process_and_its_error_comes_back_whole(workers):
    assert workers.call("os:getpid") not in (None, os.getpid())
    with pytest.raises(BadInput, match="size must be a whole number from 1 to 2"):
        workers.call("rules.options:whole_number", "size", 3, 1, 2)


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
