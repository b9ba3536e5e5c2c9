"""The ribbon camera, through `rpicam-vid`. A child process keeps libcamera out of ours."""

import math
import re
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import IO

from rules.text import Text
from vision.sources.decoding import decoded
from vision.sources.newest import STALE_SECONDS, newest
from vision.sources.pi_settling import lock_arguments, settled_metadata, view_arguments
from vision.sources.source import FRAMES_A_SECOND, CameraFault, Frames

_PROGRAM = "rpicam-vid"
_PICTURES = ("--codec", "mjpeg", "--framerate", str(FRAMES_A_SECOND), "-q", "85", "--flush")
# A scan for focus is counted in frames, and may take over a hundred.
_SETTLING = ("--codec", "yuv420", "--framerate", "30", "--autofocus-mode", "auto", "-t", "6000")
_METADATA = ("--metadata", "-", "--metadata-format", "txt", "-o", "/dev/null")
_SENSOR = re.compile(r"^0 : \S+ \[(\d+)x(\d+)", re.MULTILINE)
_ANSWER_SECONDS = 10.0
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 2.0, 60.0
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_LONGEST_JPEG = 8_000_000


class PiCamera:
    """It settles on the light whenever it is opened, except after a fault, to be back sooner."""

    is_live = True

    def __init__(self) -> None:
        self._settled: tuple[list[str], float] | None = None

    def frames(self) -> Frames:
        settled, self._settled = self._settled or _settle(), None
        try:
            yield from _locked_frames(*settled)
        except CameraFault:
            self._settled = settled
            raise


class LateCamera:
    """Looks for a camera whose driver was not ready at the start, ever more seldom."""

    def __init__(self) -> None:
        self._is_found, self._wait = False, _FIRST_WAIT_SECONDS
        self._due = time.monotonic() + self._wait

    def has_come(self) -> bool:
        """It never waits: a look may take seconds, and counts from the next call."""
        if not self._is_found and time.monotonic() >= self._due:
            self._due = math.inf
            threading.Thread(target=self._look, name="ribbon camera", daemon=True).start()
        return self._is_found

    def _look(self) -> None:
        self._is_found, self._wait = is_attached(), min(2 * self._wait, _LONGEST_WAIT_SECONDS)
        self._due = time.monotonic() + self._wait


def _settle() -> tuple[list[str], float]:
    """The arguments that lock the settings, and a time within which this camera surely starts."""
    started = time.monotonic()
    view = view_arguments(*_sensor_size())
    with _briefly("-n", *view, *_SETTLING, *_METADATA) as said:
        chosen = settled_metadata(said)
    return [*view, *lock_arguments(chosen)], max(STALE_SECONDS, time.monotonic() - started)


def _locked_frames(locks: list[str], start_seconds: float) -> Frames:
    child = _start("-n", *_PICTURES, *locks, "-t", "0", "-o", "-")
    assert child.stdout is not None and child.stderr is not None
    last_words: deque[bytes] = deque(maxlen=1)
    listener = threading.Thread(target=last_words.extend, args=(child.stderr,), daemon=True)
    listener.start()
    read = partial(next, split_jpegs(child.stdout), None)
    with closing(newest(Text("The Pi camera"), read, child.stdout.close, start_seconds)) as jpegs:
        try:
            damage = CameraFault("The Pi camera sends damaged pictures. Check its ribbon cable.")
            yield from decoded(jpegs, damage)
        except CameraFault:
            with suppress(subprocess.TimeoutExpired):
                if child.wait(0.2):
                    listener.join(1)
                    raise _exit_fault(b"".join(last_words)) from None
            raise
        finally:
            child.kill()
            child.wait()
            listener.join(1)
            child.stderr.close()


def is_attached() -> bool:
    try:
        return bool(_sensor_size())
    except CameraFault:
        return False


def _sensor_size() -> tuple[int, int]:
    with _briefly("--list-cameras") as said:
        listing = b"".join(said)
    if not (sensor := _SENSOR.search(listing.decode(errors="replace"))):
        raise _exit_fault(listing)
    return int(sensor[1]), int(sensor[2])


def split_jpegs(stream: IO[bytes]) -> Iterator[bytes]:
    pending = b""
    while chunk := stream.read(1 << 16):
        *pictures, pending = (pending[-_LONGEST_JPEG:] + chunk).split(_JPEG_END)
        for picture in pictures:
            if (start := picture.rfind(_JPEG_START)) >= 0:
                yield picture[start:] + _JPEG_END


def _start(*arguments: str, buffer: int = 0) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen([_PROGRAM, *arguments], stdout=pipe, stderr=pipe, bufsize=buffer)
    except FileNotFoundError:
        raise CameraFault("rpicam-vid is missing. Install rpicam-apps-lite.") from None


@contextmanager
def _briefly(*arguments: str) -> Iterator[Iterator[bytes]]:
    """The lines that the program prints. It is ended with the block."""

    def lines() -> Iterator[bytes]:
        assert child.stdout is not None and child.stderr is not None
        yield from child.stdout
        complaints = child.stderr.read()
        if child.wait() == -signal.SIGKILL:
            raise CameraFault("The Pi camera does not answer. Check its ribbon cable.")
        if child.returncode:
            raise _exit_fault(complaints)

    with _start(*arguments, buffer=-1) as child:
        limit = threading.Timer(_ANSWER_SECONDS, child.kill)
        limit.daemon = True
        limit.start()
        try:
            yield lines()
        finally:
            limit.cancel()
            child.kill()


def _exit_fault(complaints: bytes) -> CameraFault:
    cause = complaints.decode(errors="replace").strip().rpartition("\n")[2]
    return CameraFault("The Pi camera cannot be opened: {cause}", cause=cause)
