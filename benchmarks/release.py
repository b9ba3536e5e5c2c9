"""Running one of today's benchmarks on the first release's code."""

import os
import subprocess
import sys
from pathlib import Path


def run_in(release: Path, script: str, *arguments: object) -> None:
    """release: an unpacked 62ee6b2. Everything that the script imports comes from there."""
    command = [sys.executable, "-P", Path(script).resolve(), *map(str, arguments)]
    places = os.environ | {"PYTHONPATH": str(release.resolve())}
    subprocess.run(command, cwd=release, env=places, check=True)
