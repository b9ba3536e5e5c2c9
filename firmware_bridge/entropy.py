"""Secrets from the hardware generator, mixed with the operating system's."""

import hashlib
import os
import time
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

HARDWARE_GENERATOR = Path("/dev/hwrng")
_SAMPLE_BYTES = 1024
_DEADLINE_SECONDS = 0.5
# SP 800-90B cut-offs for 4 bits of entropy a byte, with one false alarm in 2^40.
_REPETITION_CUTOFF, _PROPORTION_CUTOFF, _PROPORTION_WINDOW = 11, 78, 512


@dataclass(frozen=True)
class Secret:
    """value: 32 bytes. source: `hwrng+urandom`, or `urandom` with the reason in `fault`."""

    value: bytes
    source: str
    fault: str | None = None


def new_secret(device: Path = HARDWARE_GENERATOR) -> Secret:
    """Never fails: without a healthy hardware generator the kernel's is used alone."""
    try:
        sample = _read_sample(device)
        fault = _health_fault(sample)
    except OSError as error:
        sample, fault = b"", f"{device}: {error.strerror}"
    if fault:
        return Secret(os.urandom(32), "urandom", fault)
    return Secret(hashlib.sha256(sample + os.urandom(32)).digest(), "hwrng+urandom")


def _read_sample(device: Path) -> bytes:
    # The Pi's driver makes a blocking read wait for ever on a generator that gives nothing.
    descriptor = os.open(device, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0))
    sample, deadline = b"", time.monotonic() + _DEADLINE_SECONDS
    try:
        while len(sample) < _SAMPLE_BYTES and time.monotonic() < deadline:
            try:
                sample += os.read(descriptor, _SAMPLE_BYTES - len(sample))
            except BlockingIOError:
                time.sleep(0.002)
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
