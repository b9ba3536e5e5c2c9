"""Running one of today's benchmarks on the first release's code."""

import importlib
import os
import subprocess
import sys
from pathlib import Path
from types import ModuleType


def run_in(release: Path, script: str, *arguments: object) -> None:
    """release: an unpacked 62ee6b2. Everything that the script imports comes from there."""
    command = [sys.executable, "-P", Path(script).resolve(), *map(str, arguments)]
    places = os.environ | {"PYTHONPATH": str(release.resolve())}
    subprocess.run(command, cwd=release, env=places, check=True)


def package_in(folder: Path, name: str) -> ModuleType:
    """Its vision code in this process, so that two versions can be timed on the same frames."""
    if not (folder / name.replace(".", "/")).is_dir():
        raise SystemExit(f"{folder} holds no {name}.")

    def take_out() -> dict[str, ModuleType]:
        names = [one for one in sys.modules if one.split(".")[0] in ("rules", "vision")]
        return {one: sys.modules.pop(one) for one in names}

    ours = take_out()
    sys.path.insert(0, str(folder.resolve()))
    theirs = importlib.import_module(name)
    sys.path.pop(0)
    take_out()
    sys.modules.update(ours)
    return theirs
