"""The HDMI scoreboard: a browser that is ended, and so restarted, whenever its page is dead.

Chromium never leaves a load that failed or a tab that crashed. A live page always has a connection
to the panel.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from .system import PORT, Failure, run

_LOOK_SECONDS, _MOST_SILENT_LOOKS = 5.0, 36
# In a busy boot Chromium's parts need more than their usual 15 s to find each other.
_BROWSER = """cage -- chromium --ozone-platform=wayland --kiosk --incognito --no-first-run
    --noerrdialogs --disable-background-networking --autoplay-policy=no-user-gesture-required
    --ipc-connection-timeout=90"""


def show(language: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    address = f"http://localhost:{PORT}/language/{language}?then=/scoreboard"
    run_while([*_BROWSER.split(), address], lambda: is_connected(PORT), _LOOK_SECONDS)


def is_connected(port: int) -> bool:
    """Whether a program on this machine has called that port."""
    return bool(run("ss", "-Htn", "state", "established", "dport", "=", f":{port}").strip())


def run_while(command: Sequence[str], is_alive: Callable[[], bool], every: float) -> None:
    # Cage must not be the unit's own process: with no screen, Bookworm's waits for PAM's child.
    with subprocess.Popen(command, start_new_session=True) as browser:
        try:
            silent_looks = 0
            while silent_looks < _MOST_SILENT_LOOKS:
                with suppress(subprocess.TimeoutExpired):
                    raise Failure(f"The browser ended with status {browser.wait(every)}.")
                silent_looks = 0 if is_alive() else silent_looks + 1
            raise Failure("The scoreboard's page has fallen silent.")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(browser.pid, signal.SIGKILL)
