"""How long `serve` takes to tell systemd that it is ready: python -m benchmarks.appliance.ready"""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_STARTS = 5


def seconds_to_ready(folder: Path) -> float:
    serve = ["serve", "--data", folder / "data", "--host", "127.0.0.1", "--port", "0"]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := str(folder / f"notify-{time.monotonic_ns()}"))
        systemd.settimeout(60)
        began = time.monotonic()
        with subprocess.Popen(
            [sys.executable, "-m", "boardside", *serve],
            env=os.environ | {"NOTIFY_SOCKET": address},
            stdout=subprocess.DEVNULL,
        ) as service:
            try:
                while systemd.recv(100) != b"READY=1":
                    pass
                return time.monotonic() - began
            finally:
                service.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        took = [seconds_to_ready(Path(folder)) for _ in range(_STARTS)]
    print(f"{_STARTS} starts: median {statistics.median(took):.1f} s, slowest {max(took):.1f} s")
