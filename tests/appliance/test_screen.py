"""The keeper of the HDMI scoreboard, with other programs in the browser's place."""

import socket
from itertools import chain, repeat

import pytest

from systemd.appliance.screen import is_connected, run_while
from systemd.appliance.system import Failure
from tests.appliance.test_files import needs


def test_a_browser_is_ended_only_after_an_unbroken_silence():
    looks = chain([False] * 35, [True], [False] * 36, ["not looked at"])
    with pytest.raises(Failure, match="fallen silent"):
        run_while(["sleep", "600"], lambda: next(looks), 0.001)
    assert list(looks) == ["not looked at"]


def test_a_browser_that_ends_is_reported():
    with pytest.raises(Failure, match="status 1"):
        run_while(["false"], repeat(True).__next__, 0.001)


@needs("ss")
def test_a_listening_panel_is_not_a_connected_page():
    with socket.create_server(("127.0.0.1", 0)) as panel:
        port = panel.getsockname()[1]
        assert not is_connected(port)
        with socket.create_connection(("127.0.0.1", port)):
            assert is_connected(port)
