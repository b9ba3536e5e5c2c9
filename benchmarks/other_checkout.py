"""Loads vision's code from another checkout, so that two versions can be timed in one run."""

import importlib
import sys
from pathlib import Path
from types import ModuleType


def package_in(folder: Path, name: str) -> ModuleType:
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
