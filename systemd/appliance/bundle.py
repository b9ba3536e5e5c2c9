"""The offline bundle: one file that Python can run, with every wheel and Debian package in it."""

import json
import shutil
import sys
import tempfile
import zipapp
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import packages, wheels
from .system import SCRATCH, UNITS, Failure, run

_MANIFEST = "bundle.json"
_UNIT = "boardside-bundle.service"


@dataclass(frozen=True)
class Source:
    """What is being installed: a clone's `systemd/`, or an unpacked bundle."""

    files: Path
    wheels: Path | None = None
    archive: Path | None = None
    scoreboard: str | None = None


def make(files: Path, out: Path, suite: str, architecture: str, scoreboard: str | None) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        contents, python = Path(scratch, "contents"), Path(scratch, "venv/bin/python")
        shutil.copytree(files, contents, ignore=shutil.ignore_patterns("__pycache__"))
        print("Gathering wheels")
        run(sys.executable, "-m", "venv", python.parents[1])
        wheels.build(python, files.parent, contents / "wheels")
        wheels.download(python, files / wheels.PINNED, suite, architecture, contents / "wheels")
        print("Gathering Debian packages")
        screen = packages.SCOREBOARD if scoreboard else ()
        names = (*packages.BASE, *packages.HOTSPOT, *packages.BROKER, *screen)
        packages.gather(names, suite, architecture, contents / "archive")
        manifest = {"system": f"{suite} {architecture}", "scoreboard": scoreboard}
        (contents / _MANIFEST).write_text(json.dumps(manifest))
        zipapp.create_archive(contents, bundle := out / "boardside.pyz")
    (out / "vendor-data").write_text(first_boot_script((files / _UNIT).read_text()))
    print(f"Wrote {bundle} ({bundle.stat().st_size / 1e6:.0f} MB) and {out / 'vendor-data'}.")


def first_boot_script(unit: str) -> str:
    """cloud-init runs `vendor-data` once, beside the `user-data` that Imager wrote."""
    return (
        f"#!/bin/sh\ncat >{UNITS / _UNIT} <<'END'\n{unit}END\n"
        f"systemctl enable {_UNIT}\nsync\nsystemctl start --no-block {_UNIT}\n"
    )


@contextmanager
def opened(origin: Path, system: str) -> Iterator[Source]:
    """`origin` is the folder or the bundle that this program was run from."""
    if origin.is_dir():
        if not (origin.parent / "pyproject.toml").exists():
            raise Failure("Run the installer from a clone of Boardside, or from a bundle.")
        yield Source(origin)
        return
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        files = Path(scratch)
        try:
            with zipfile.ZipFile(origin) as bundle:
                manifest = json.loads(bundle.read(_MANIFEST))
                if manifest["system"] != system:
                    raise Failure(f"This bundle is for {manifest['system']}, not for {system}.")
                bundle.extractall(files)
        except zipfile.BadZipFile as error:
            raise Failure(f"{origin} is damaged ({error}). Copy it again.") from None
        yield Source(files, files / "wheels", files / "archive", manifest["scoreboard"])
