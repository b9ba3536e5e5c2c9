"""The ribbon camera, through `rpicam-vid`. A child process keeps libcamera out of ours."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import IO

import cv2
import numpy as np

from rules.text import Text
from vision.sighting import Frame
from vision.sources.newest import newest
from vision.sources.source import FRAMES_A_SECOND, CameraFault, Frames

_PROGRAM = "rpicam-vid"
_PICTURE = ("-n", "--codec", "mjpeg", "--width", "1920", "--height", "1080")
# Without a mode, libcamera may choose one that crops the sensor. It takes the nearest it has.
_FULL_VIEW = ("--mode", "2304:1296:10:P", "--framerate", str(FRAMES_A_SECOND))
_METADATA = ("--metadata", "-", "--metadata-format", "txt", "-o", "/dev/null")
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_LONGEST_JPEG = 8_000_000


class PiCamera:
    is_live = True

    def frames(self) -> Frames:
        locks = lock_arguments(_run(*_PICTURE, *_FULL_VIEW, "-t", "1500", *_METADATA))
        command = [_PROGRAM, *_PICTURE, *_FULL_VIEW, *locks, "-t", "0", "-q", "85", "--flush"]
        child = subprocess.Popen(
            [*command, "-o", "-"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0
        )
        assert child.stdout is not None
        read = partial(next, split_jpegs(child.stdout), None)
        with closing(newest(Text("The Pi camera"), read, child.stdout.close)) as jpegs:
            try:
                for jpeg, moment in jpegs:
                    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
                    if image is not None:
                        yield Frame(np.asarray(image, np.uint8), moment)
            finally:
                child.kill()
                child.wait()


def is_attached() -> bool:
    if not shutil.which(_PROGRAM):
        return False
    try:
        return "Available cameras" in _run("--list-cameras")
    except CameraFault:
        return False


def lock_arguments(metadata: str) -> list[str]:
    """The arguments that hold what automatic mode chose for the last frame of `metadata`."""
    chosen = dict(re.findall(r"^(\w+)=(.+)$", metadata, re.MULTILINE))
    arguments = []
    if "ExposureTime" in chosen and "AnalogueGain" in chosen:
        arguments += ["--shutter", chosen["ExposureTime"], "--gain", chosen["AnalogueGain"]]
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


def _run(*arguments: str) -> str:
    try:
        done = subprocess.run([_PROGRAM, *arguments], capture_output=True, text=True, timeout=10)
    except FileNotFoundError:
        raise CameraFault("rpicam-vid is missing. Install rpicam-apps-lite.") from None
    except subprocess.TimeoutExpired:
        raise CameraFault("The Pi camera does not answer. Check its ribbon cable.") from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise CameraFault("The Pi camera cannot be opened: {cause}", cause=cause)
    return done.stdout
