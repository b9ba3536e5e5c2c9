"""The ribbon camera, through `rpicam-vid`. A child process keeps libcamera out of ours."""

import re
import shutil
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from typing import IO

import cv2
import numpy as np

from rules.text import Text
from vision.sighting import Frame
from vision.sources.newest import STALE_SECONDS, newest
from vision.sources.source import FRAMES_A_SECOND, CameraFault, Frames

_PROGRAM = "rpicam-vid"
_PICTURE = ("-n", "--codec", "mjpeg", "--width", "1920", "--height", "1080")
# Without a mode, libcamera may choose one that crops the sensor. It takes the nearest it has.
_FULL_VIEW = ("--mode", "2304:1296:10:P", "--framerate", str(FRAMES_A_SECOND))
_METADATA = ("--metadata", "-", "--metadata-format", "txt", "-o", "/dev/null")
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_LONGEST_JPEG = 8_000_000
# Lamps flicker at twice the mains' 50 or 60 Hz. These microseconds hold whole cycles of both.
_FLICKER_FREE_SHUTTER, _LEAST_GAIN = 50_000, 1.2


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


def _settle() -> tuple[list[str], float]:
    """The arguments that lock the settings, and a time within which this camera surely starts."""
    started = time.monotonic()
    locks = lock_arguments(_run(*_PICTURE, *_FULL_VIEW, "-t", "1500", *_METADATA))
    return locks, max(STALE_SECONDS, time.monotonic() - started)


def _locked_frames(locks: list[str], start_seconds: float) -> Frames:
    child = _start(*_PICTURE, *_FULL_VIEW, *locks, "-t", "0", "-q", "85", "--flush", "-o", "-")
    assert child.stdout is not None and child.stderr is not None
    last_words: deque[bytes] = deque(maxlen=1)
    listener = threading.Thread(target=last_words.extend, args=(child.stderr,), daemon=True)
    listener.start()
    read = partial(next, split_jpegs(child.stdout), None)
    with closing(newest(Text("The Pi camera"), read, child.stdout.close, start_seconds)) as jpegs:
        try:
            yield from _decoded(jpegs)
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


def _decoded(jpegs: Iterator[tuple[bytes, float]]) -> Frames:
    damaged_since = None
    for jpeg, moment in jpegs:
        image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        damaged_since = (damaged_since or moment) if image is None else None
        if image is not None:
            yield Frame(np.asarray(image, np.uint8), moment)
        elif damaged_since and moment - damaged_since > STALE_SECONDS:
            raise CameraFault("The Pi camera sends damaged pictures. Check its ribbon cable.")


def is_attached() -> bool:
    if not shutil.which(_PROGRAM):
        return False
    try:
        return "Available cameras" in _run("--list-cameras")
    except CameraFault:
        return False


def lock_arguments(metadata: str) -> list[str]:
    """The arguments that hold what automatic mode chose for the last frame of `metadata`."""
    chosen = dict(re.findall(r"^(\w+)=(\d+(?:\.\d+)?|\[.+\])$", metadata, re.MULTILINE))
    arguments = []
    if "ExposureTime" in chosen and "AnalogueGain" in chosen:
        shutter, gain = chosen["ExposureTime"], chosen["AnalogueGain"]
        if (slow_gain := float(shutter) * float(gain) / _FLICKER_FREE_SHUTTER) >= _LEAST_GAIN:
            shutter, gain = str(_FLICKER_FREE_SHUTTER), f"{slow_gain:.2f}"
        arguments += ["--shutter", shutter, "--gain", gain]
    if "ColourGains" in chosen:
        arguments += ["--awbgains", ",".join(re.findall(r"[\d.]+", chosen["ColourGains"]))]
    if "LensPosition" in chosen:
        arguments += ["--autofocus-mode", "manual", "--lens-position", chosen["LensPosition"]]
    return arguments


def split_jpegs(stream: IO[bytes]) -> Iterator[bytes]:
    pending = b""
    while chunk := stream.read(1 << 16):
        *pictures, pending = (pending[-_LONGEST_JPEG:] + chunk).split(_JPEG_END)
        for picture in pictures:
            if (start := picture.rfind(_JPEG_START)) >= 0:
                yield picture[start:] + _JPEG_END


def _start(*arguments: str) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen([_PROGRAM, *arguments], stdout=pipe, stderr=pipe, bufsize=0)
    except FileNotFoundError:
        raise CameraFault("rpicam-vid is missing. Install rpicam-apps-lite.") from None


def _run(*arguments: str) -> str:
    with _start(*arguments) as child:
        try:
            said, complaints = child.communicate(timeout=10)
        except subprocess.TimeoutExpired:
            child.kill()
            raise CameraFault("The Pi camera does not answer. Check its ribbon cable.") from None
    if child.returncode:
        raise _exit_fault(complaints)
    return said.decode(errors="replace")


def _exit_fault(complaints: bytes) -> CameraFault:
    cause = complaints.decode(errors="replace").strip().rpartition("\n")[2]
    return CameraFault("The Pi camera cannot be opened: {cause}", cause=cause)
