"""Secrets from the hardware generator, mixed with the operating system's."""

import hashlib
import os
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

HARDWARE_GENERATOR = Path("/dev/hwrng")
_SAMPLE_BYTES = 1024
_DEADLINE_SECONDS = 0.5
# SP 800-90B cut-offs for 4 bits of entropy a byte, with one false alarm in 2^40.
_REPETITION_CUTOFF, _PROPORTION_CUTOFF, _PROPORTION_WINDOW = 11, 78, 512
_reading = threading.Lock()


@dataclass(frozen=True)
class Secret:
    """value: 32 bytes. source: `hwrng+urandom`, or `urandom` with the reason in `fault`.

    trouble: that reason in a word: `missing`, `forbidden` or `stuck`.
    """

    value: bytes
    source: str
    fault: str | None = None
    trouble: str | None = None


def new_secret(device: Path | None = None) -> Secret:
    """Never fails: without a healthy hardware generator the kernel's is used alone."""
    device = device or HARDWARE_GENERATOR
    try:
        sample = _sample_in_time(device)
    except OSError as error:
        trouble = "forbidden" if isinstance(error, PermissionError) else "missing"
        return Secret(os.urandom(32), "urandom", f"{device}: {error.strerror}", trouble)
    if fault := _health_fault(sample):
        return Secret(os.urandom(32), "urandom", fault, "stuck")
    return Secret(hashlib.sha256(sample + os.urandom(32)).digest(), "hwrng+urandom")


def _sample_in_time(device: Path) -> bytes:
    """The sample, or less of it.

    Even a non-blocking read waits for a lock, which the kernel's own reader holds for as long as
    the generator gives nothing. So a thread reads, and no second one follows it into that wait.
    """
    sample: Future[bytes] = Future()

    def read() -> None:
        try:
            sample.set_result(_read_sample(device))
        except OSError as error:
            sample.set_exception(error)
        finally:
            _reading.release()

    if _reading.acquire(timeout=_DEADLINE_SECONDS):
        threading.Thread(target=read, name="hwrng", daemon=True).start()
        with suppress(TimeoutError):
            return sample.result(_DEADLINE_SECONDS)
    return b""


def _read_sample(device: Path) -> bytes:
    descriptor = os.open(device, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0))
    sample, deadline = b"", time.monotonic() + _DEADLINE_SECONDS
    try:
        while len(sample) < _SAMPLE_BYTES and time.monotonic() < deadline:
            more = b""
            with suppress(BlockingIOError):
                more = os.read(descriptor, _SAMPLE_BYTES - len(sample))
            sample += more
            if not more:
                time.sleep(0.0003)
    finally:
        os.close(descriptor)
    return sample


def _health_fault(sample: bytes) -> str | None:
    """These tests catch a stuck generator. They do not prove randomness."""
    if len(sample) < _SAMPLE_BYTES:
        return "the hardware generator gave too few bytes in time"
    if any(len(list(run)) >= _REPETITION_CUTOFF for _, run in groupby(sample)):
        return "the hardware generator failed the repetition test"
    for start in range(0, len(sample), _PROPORTION_WINDOW):
        if sample.count(sample[start], start, start + _PROPORTION_WINDOW) >= _PROPORTION_CUTOFF:
            return "the hardware generator failed the proportion test"
    return None
