"""USB cameras and network streams, through OpenCV."""

import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np

from rules.text import Text
from vision.sighting import Image
from vision.sources.decoding import decoded, picture_in
from vision.sources.newest import newest
from vision.sources.source import CameraFault, Frames

_SETTLE_SECONDS, _CHECK_SECONDS = 3.0, 1.0
_V4L2_MANUAL_EXPOSURE, _V4L2_AUTO_EXPOSURE = 1, 3
_STREAM_SECONDS = 3.0  # to connect, and again for the first picture
_MOST_DAMAGED_FRAMES = 15
_DEVICES = Path("/dev")
_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}
_MJPG = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
_PICTURE = (
    (cv2.CAP_PROP_FRAME_WIDTH, 1920),
    (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
    (cv2.CAP_PROP_FPS, 15),
)
_has_asked_for: dict[int | str, bool] = {}  # the cameras that macOS would not open


@dataclass
class UsbCamera:
    device: int | str
    is_live = True

    def __post_init__(self) -> None:
        self._lasting_names: list[Path] = []

    def path(self) -> int | str:
        """Where the camera is now. A replugged one may come back under another number.

        So once it has been seen, it is looked for in the same socket, and then by its identity.
        """
        if str(self.device).startswith(str(_DEVICES / "v4l")):
            return self.device
        if not self._lasting_names:
            named = f"video{self.device}" if isinstance(self.device, int) else self.device
            node = (_DEVICES / named).resolve()
            links = [*_DEVICES.glob("v4l/by-path/*"), *_DEVICES.glob("v4l/by-id/*")]
            self._lasting_names = [link for link in links if link.resolve() == node]
        if not self._lasting_names:
            return self.device
        return str(next(filter(Path.exists, self._lasting_names), self._lasting_names[0]))

    def frames(self) -> Frames:
        is_linux = sys.platform == "linux"
        capture = cv2.VideoCapture(self.path(), _BACKENDS.get(sys.platform, cv2.CAP_ANY))
        name = Text("Camera {device}", device=self.device)
        if not capture.isOpened():
            raise _unopened(name, self.device)
        # Most cameras offer fast 1080p only as MJPG. V4L2 chooses among the sizes of the format
        # that is set, while DirectShow forgets the format at each change of size or rate.
        for setting, value in (*_PICTURE, _MJPG) if sys.platform == "win32" else (_MJPG, *_PICTURE):
            capture.set(setting, value)
        if is_linux and _is_mjpg(capture):
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # so that it hands over the JPEGs
        read = SettingsLock(capture).read if is_linux else lambda: _read(capture)
        yield from _frames(name, newest(name, read, capture.release))


def ask_for_permission() -> None:
    """Call it often from the main thread, the only one from which macOS shows its question."""
    for device, has_asked in _has_asked_for.copy().items():
        if not has_asked:
            _has_asked_for[device] = True
            cv2.VideoCapture(device).release()


def _unopened(name: Text, device: int | str) -> CameraFault:
    system = sys.platform
    if system == "linux":
        return CameraFault("{name} cannot be opened. Is it plugged in, and free?", name=name)
    if system == "darwin":
        _has_asked_for.setdefault(device, False)
    return CameraFault(
        "{name} cannot be opened. Plug it in, and allow the use of cameras in this computer's "
        "privacy settings.",
        name=name,
    )


@dataclass(frozen=True)
class Stream:
    url: str
    is_live = True

    def frames(self) -> Frames:
        limit = int(_STREAM_SECONDS * 1000)
        timeouts = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit)
        capture = cv2.VideoCapture(self.url, cv2.CAP_FFMPEG, timeouts)
        host = urlsplit(self.url).hostname  # the rest of the URL may hold a password
        name = Text("The stream from {host}", host=host)
        if not capture.isOpened():
            raise CameraFault("{name} cannot be opened. Check its address.", name=name)
        if _is_mjpg(capture):
            capture.set(cv2.CAP_PROP_FORMAT, -1)  # so that it hands over the JPEGs
        packets = newest(name, lambda: _read(capture), capture.release, _STREAM_SECONDS)
        yield from _frames(name, packets)


def _is_mjpg(capture: cv2.VideoCapture) -> bool:
    return capture.get(cv2.CAP_PROP_FOURCC) == _MJPG[1]


def _frames(name: Text, packets: Generator[tuple[Image, float], None, None]) -> Frames:
    with closing(packets):
        yield from decoded(packets, CameraFault("{name} has stopped sending pictures.", name=name))


class SettingsLock:
    """Reads a V4L2 camera, and fixes its exposure, colour and focus once they have settled.

    Otherwise every hand that reaches in would change how the whole board looks.
    """

    def __init__(self, capture: cv2.VideoCapture, clock: Callable[[], float] = time.monotonic):
        self._capture, self._clock = capture, clock
        self._due: float | None = clock() + _SETTLE_SECONDS
        self._settled_brightness: float | None = None
        self._set_automatic(True)

    def read(self) -> Image | None:
        packet = _read(self._capture)
        is_due = self._due is not None and self._clock() >= self._due
        if packet is None or not is_due or (image := picture_in(packet)) is None:
            return packet
        brightness = float(image[::8, ::8].mean())
        if self._settled_brightness is None:
            exposure = self._capture.get(cv2.CAP_PROP_EXPOSURE)
            self._set_automatic(False)
            self._capture.set(cv2.CAP_PROP_EXPOSURE, exposure)
            self._settled_brightness, self._due = brightness, self._clock() + _CHECK_SECONDS
            return image
        # Some cameras do not report the exposure they chose, and jump when it is fixed.
        if abs(brightness - self._settled_brightness) > 0.2 * self._settled_brightness:
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _V4L2_AUTO_EXPOSURE)
        self._due = None
        return image

    def _set_automatic(self, is_automatic: bool) -> None:
        mode = _V4L2_AUTO_EXPOSURE if is_automatic else _V4L2_MANUAL_EXPOSURE
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, mode)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, float(is_automatic))
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, float(is_automatic))


def _read(capture: cv2.VideoCapture) -> Image | None:
    """The next whole frame. A long cable damages one now and then, which is no cause to reopen."""
    for _ in range(_MOST_DAMAGED_FRAMES):
        if not capture.grab():
            return None
        with suppress(cv2.error):
            has_frame, image = capture.retrieve()
            if has_frame:
                return np.asarray(image, np.uint8)
    return None
