"""Live cameras, against stand-ins: a script for rpicam-vid, and a stream on this machine."""

import os
import sys
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count, islice

import cv2
import numpy as np
import pytest

from tests.support import eventually
from vision.photos import to_jpeg
from vision.sources.capture import SettingsLock
from vision.sources.choosing import source_named
from vision.sources.newest import newest
from vision.sources.source import CameraFault

JPEG = to_jpeg(np.full((48, 64, 3), 90, np.uint8))
RPICAM = """#!{python}
import pathlib, sys, time
here = pathlib.Path(__file__).parent
if "--metadata" in sys.argv:
    print("ExposureTime=100\\n\\nExposureTime=19990\\nAnalogueGain=2.5")
    print("ColourGains=[ 1.8, 1.5 ]\\nLensPosition=2.1\\n")
    sys.exit()
(here / "arguments").write_text(" ".join(sys.argv))
while True:
    sys.stdout.buffer.write(b"noise" + (here / "frame.jpg").read_bytes())
    sys.stdout.flush()
    time.sleep(0.02)
"""


def test_a_slow_reader_gets_the_newest_frame():
    numbers, made = count(), []

    def read():
        time.sleep(0.001)
        made.append(next(numbers))
        return made[-1]

    with closing(newest("Camera", read, lambda: None)) as frames:
        next(frames)
        eventually(lambda: len(made) > 50)
        assert next(frames)[0] >= 49


def test_a_camera_that_stops_is_released_and_reported():
    released = []
    with pytest.raises(CameraFault, match="stopped"):
        list(newest("Camera", lambda: None, lambda: released.append(True)))
    assert released


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")
def test_the_pi_camera_settles_and_then_runs_with_its_settings_locked(tmp_path, monkeypatch):
    (tmp_path / "frame.jpg").write_bytes(JPEG)
    (tmp_path / "rpicam-vid").write_text(RPICAM.format(python=sys.executable))
    (tmp_path / "rpicam-vid").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with closing(source_named("pi").frames()) as frames:
        assert [frame.image.shape for frame in islice(frames, 2)] == [(48, 64, 3)] * 2
    arguments = (tmp_path / "arguments").read_text()
    assert "--shutter 19990 --gain 2.5 --awbgains 1.8,1.5" in arguments
    assert "--lens-position 2.1" in arguments


def test_a_missing_camera_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CameraFault, match="rpicam-apps"):
        next(source_named("pi").frames())
    with pytest.raises(CameraFault, match="/dev/video99"):
        next(source_named("/dev/video99").frames())


class Mjpeg(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(JPEG)}\r\n\r\n"
        for _ in range(150):
            self.wfile.write(head.encode() + JPEG + b"\r\n")
            time.sleep(0.01)

    def log_message(self, *facts):
        pass


def test_a_stream_that_ends_is_opened_again_by_the_table(open_table):
    with HTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        camera = open_table(f"http://127.0.0.1:{server.server_port}/video").table.setup.camera
        assert eventually(lambda: camera.frame).image.shape == (48, 64, 3)
        eventually(lambda: camera.frame is None)
        eventually(lambda: camera.frame)
        server.shutdown()


class Capture:
    """A V4L2 camera whose picture changes to `locked_level` once its exposure is manual."""

    def __init__(self, locked_level):
        self.settings, self._locked_level = {cv2.CAP_PROP_EXPOSURE: 156}, locked_level
        self.get, self.set = self.settings.get, self.settings.__setitem__

    def read(self):
        is_manual = self.settings[cv2.CAP_PROP_AUTO_EXPOSURE] == 1
        return True, np.full((16, 16, 3), self._locked_level if is_manual else 120, np.uint8)


@pytest.mark.parametrize(("locked_level", "exposure_mode"), [(125, 1), (40, 3)])
def test_usb_settings_are_locked_unless_that_spoils_the_picture(locked_level, exposure_mode):
    capture, now = Capture(locked_level), [0]
    lock = SettingsLock(capture, lambda: now[0])
    lock.read()
    assert capture.settings[cv2.CAP_PROP_AUTO_WB]
    for now[0] in (4, 6):
        lock.read()
    assert not capture.settings[cv2.CAP_PROP_AUTO_WB]
    assert capture.settings[cv2.CAP_PROP_AUTO_EXPOSURE] == exposure_mode
