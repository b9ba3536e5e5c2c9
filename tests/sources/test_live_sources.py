"""Live cameras, against stand-ins: a script for rpicam-vid, and a stream on this machine."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.commands import SetCameraAside, Start
from station.watchdog import Watchdog
from tests.sources.stand_ins import Mjpeg, Rpicam
from tests.support import eventually
from vision.photos import to_jpeg
from vision.sources import capture, pi_camera
from vision.sources import newest as newest_module
from vision.sources.capture import SettingsLock, UsbCamera
from vision.sources.choosing import source_named
from vision.sources.newest import newest
from vision.sources.source import CameraFault

JPEG = to_jpeg(np.full((48, 64, 3), 90, np.uint8))


@pytest.fixture
def rpicam(tmp_path_factory, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in is a script")
    with closing(Rpicam(tmp_path_factory.mktemp("bin"), JPEG)) as camera:
        monkeypatch.setenv("PATH", f"{camera.folder}{os.pathsep}{os.environ['PATH']}")
        yield camera


@pytest.fixture
def stream():
    with closing(Mjpeg(JPEG)) as camera:
        yield camera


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


@pytest.mark.parametrize(("rate", "step"), [(10, 1), (15, 1), (30, 2), (60, 4)])
def test_a_frame_is_given_as_it_comes_or_not_at_all(monkeypatch, rate, step):
    made, allowed = [], threading.Semaphore(0)
    clock = SimpleNamespace(monotonic=lambda: made[-1] / rate)  # which cannot sleep
    monkeypatch.setattr(newest_module, "time", clock)

    def read():
        if not allowed.acquire(timeout=10) or len(made) > 3 * step:
            return None
        made.append(len(made))
        return made[-1]

    with closing(newest("Camera", read, lambda: None)) as frames:
        for number in range(4):
            allowed.release(step if number else 1)
            assert next(frames)[0] == number * step
        allowed.release()


def test_a_camera_that_stops_is_released_and_reported():
    released = []
    with pytest.raises(CameraFault, match="stopped"):
        list(newest("Camera", lambda: None, lambda: released.append(True)))
    assert released


def test_the_pi_camera_settles_and_then_runs_with_its_settings_locked(rpicam):
    with closing(source_named("pi").frames()) as frames:
        assert [frame.image.shape for frame in islice(frames, 2)] == [(48, 64, 3)] * 2
    assert "--mode 2304:1296:10:P --width 1920 --height 1080" in rpicam.runs()[-1]
    assert "--shutter 50000 --gain 1.60 --awbgains 1.8,1.5" in rpicam.runs()[-1]
    assert "--lens-position 2.1" in rpicam.runs()[-1]


def test_a_pi_camera_that_hangs_while_it_settles_is_given_up(rpicam, monkeypatch):
    monkeypatch.setattr(pi_camera, "_ANSWER_SECONDS", 0.2)
    rpicam.become("stalled")
    with pytest.raises(CameraFault, match="does not answer"):
        next(source_named("pi").frames())


def test_a_ribbon_camera_that_was_missed_at_the_start_is_found(rpicam, open_table, monkeypatch):
    monkeypatch.setattr(pi_camera, "_FIRST_WAIT_SECONDS", 0.05)
    monkeypatch.setattr("referee.camera.setup._LISTING_SECONDS", 0)
    monkeypatch.setattr("vision.sources.choosing._USB_CAMERAS", rpicam.folder)
    rpicam.become("missing")
    table = open_table("auto").table
    assert table.snapshot.is_demo
    rpicam.become("working")
    eventually(lambda: table.setup.name == "pi" and not table.snapshot.is_demo)


def test_a_hung_camera_is_reported_and_stops_the_beat_until_people_play_by_touch(
    rpicam, open_table, monkeypatch
):
    beats, mended = [], threading.Event()
    monkeypatch.setattr(Watchdog, "beat", lambda watchdog, table: beats.append(table))
    monkeypatch.setattr(pi_camera, "_settle", lambda: mended.wait() and ([], 5))
    monkeypatch.setattr("referee.camera.loop._HUNG_SECONDS", 0)
    table = open_table("pi").table

    def is_beating():
        table.run(beats.clear)
        table.run(lambda: None)
        return bool(beats)

    try:
        eventually(lambda: table.sighting and "stopped" in str(table.sighting.reason))
        assert not is_beating()
        table.run(lambda: table.do(SetCameraAside(True)))
        assert is_beating()
    finally:
        mended.set()


def test_the_pi_camera_gives_its_reason_and_settles_again_only_when_asked(rpicam):
    source = source_named("pi")
    frames = source.frames()
    next(frames)
    rpicam.become("missing")
    with pytest.raises(CameraFault, match="no cameras available"):
        list(frames)
    rpicam.become("working")
    for _ in range(2):
        with closing(source.frames()) as frames:
            next(frames)
    runs = [run for run in rpicam.runs() if run != "--list-cameras"]
    assert ["--metadata" in run for run in runs] == [True, False, False, True, False]


def test_a_missing_camera_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CameraFault, match="rpicam-apps"):
        next(source_named("pi").frames())
    with pytest.raises(CameraFault, match="/dev/video99"):
        next(source_named("/dev/video99").frames())


@pytest.mark.parametrize("kind", ["rpicam", "stream"])
def test_play_goes_on_while_a_camera_fails_and_it_is_opened_again(
    kind, request, open_table, monkeypatch
):
    monkeypatch.setattr("vision.sources.decoding._DAMAGED_SECONDS", 0.5)
    for module in (newest_module, pi_camera):
        monkeypatch.setattr(module, "STALE_SECONDS", 0.5)
    monkeypatch.setattr(capture, "_STREAM_SECONDS", 1)
    monkeypatch.setattr("referee.camera.loop._REOPEN_SECONDS", 0.05)
    stand_in = request.getfixturevalue(kind)
    stand_in.become("missing")
    running = open_table(stand_in.name)
    table, referee = running.table, running.client("referee")
    table.run(lambda: table.do(Start("gomoku", {}, {})))
    camera = table.setup.camera
    for move, trouble in enumerate(("missing", "missing", "garbage", "stalled"), 1):
        stand_in.become(trouble)
        eventually(lambda: camera.frame is None and table.sighting and table.sighting.reason)
        tap = {"at": list(table.snapshot.position), "actions": [f"h{move}"]}
        assert referee.post("/api/do/act", json=tap).status_code == 200
        stand_in.become("working")
        assert eventually(lambda: camera.frame).image.shape == (48, 64, 3)
    assert running.summary["moves"] == ["h1", "h2", "h3", "h4"]


def test_a_usb_camera_that_comes_back_under_another_number_is_followed(tmp_path, monkeypatch):
    def plug(number, socket):
        for link in list(tmp_path.glob("v4l/*/*")):
            link.unlink()
        (tmp_path / f"video{number}").touch()
        for name in (f"by-path/usb-{socket}-video-index0", "by-id/usb-C920-video-index0"):
            (link := tmp_path / "v4l" / name).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(f"../../video{number}")

    monkeypatch.setattr(capture, "_DEVICES", tmp_path)
    camera = UsbCamera(0)
    assert camera.path() == 0
    for number, socket in ((0, "left"), (2, "left"), (4, "right")):
        plug(number, socket)
        assert os.path.realpath(camera.path()) == str(tmp_path / f"video{number}")


class Capture:
    """A V4L2 camera whose picture changes to `locked_level` once its exposure is manual.

    Every other frame is damaged.
    """

    def __init__(self, locked_level):
        self.settings, self._locked_level = {cv2.CAP_PROP_EXPOSURE: 156}, locked_level
        self.get, self._frames = self.settings.get, count()

    def set(self, setting, value):
        cv2.VideoCapture().set(setting, value)  # the real one checks types, even unopened
        self.settings[setting] = value

    def grab(self):
        return True

    def retrieve(self):
        if next(self._frames) % 2 == 0:
            return False, None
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


def test_a_webcams_jpegs_are_decoded_only_when_wanted_and_a_damaged_one_is_passed_over(monkeypatch):
    settings, sent, decodings, imdecode = {}, [], [], cv2.imdecode

    def retrieve():
        time.sleep(0.002)
        sent.append(JPEG if len(sent) > 3 else b"damaged")
        is_raw = settings.get(cv2.CAP_PROP_CONVERT_RGB) == 0
        return is_raw, np.frombuffer(sent[-1], np.uint8)[None]

    webcam = SimpleNamespace(set=settings.__setitem__, get=settings.get, retrieve=retrieve)
    webcam.isOpened = webcam.grab = webcam.release = lambda: True
    monkeypatch.setattr(capture, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *arguments: webcam)
    monkeypatch.setattr(cv2, "imdecode", lambda *given: decodings.append(1) or imdecode(*given))
    with closing(UsbCamera(0).frames()) as frames:
        assert next(frames).image.shape == (48, 64, 3)
        eventually(lambda: len(sent) > 30)
    assert len(decodings) <= 5


def pretend(monkeypatch, system, is_allowed):
    """Gives the threads that open a webcam, and the settings that it is sent."""
    openers, settings = [], []

    def open_webcam(*arguments):
        openers.append(threading.current_thread())
        return SimpleNamespace(
            isOpened=lambda: is_allowed,
            set=lambda setting, value: settings.append(setting),
            get=lambda setting: 0,
            grab=lambda: False,
            release=lambda: None,
        )

    monkeypatch.setattr(capture, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(capture, "_has_asked_for", {})
    monkeypatch.setattr(cv2, "VideoCapture", open_webcam)
    return openers, settings


@pytest.mark.parametrize(("system", "place"), [("linux", 0), ("win32", 3)])
def test_mjpg_is_asked_for_first_on_linux_and_last_on_windows(monkeypatch, system, place):
    _, settings = pretend(monkeypatch, system, is_allowed=True)
    with pytest.raises(CameraFault, match="stopped"):
        next(UsbCamera(0).frames())
    assert settings.index(cv2.CAP_PROP_FOURCC) == place


def test_a_mac_is_asked_for_permission_once_and_a_refusal_is_explained(monkeypatch):
    openers, _ = pretend(monkeypatch, "darwin", is_allowed=False)
    for _ in range(2):
        with ThreadPoolExecutor() as thread, pytest.raises(CameraFault, match="privacy settings"):
            thread.submit(next, UsbCamera(0).frames()).result()
        capture.ask_for_permission()
    assert [opener is threading.main_thread() for opener in openers] == [False, True, False]
