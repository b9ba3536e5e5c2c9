"""Python's packages: the pinned list, and Boardside's own wheel."""

import json
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from .system import SCRATCH, run

PINNED = "wheels.txt"
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
MACHINES = {"arm64": "aarch64", "amd64": "x86_64"}
_GLIBCS = range(17, 37)  # up to Bookworm's
_NOT_SOURCE = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "*.pyz")


def build(python: str | Path, clone: Path, folder: Path) -> None:
    """From a copy, since setuptools leaves files behind and packs stale ones."""
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        copy = shutil.copytree(clone, Path(scratch, "source"), symlinks=True, ignore=_NOT_SOURCE)
        run(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, copy)


def download(python: Path, pinned: Path, suite: str, architecture: str, folder: Path) -> None:
    target = _wheels_for(suite, architecture)
    run(python, "-m", "pip", "download", *target, "--no-deps", "-r", pinned, "--dest", folder)


def pin(clone: Path) -> None:
    """Lists the newest wheels that suit Bookworm on a Pi. Trixie gets the same versions."""
    wanted = tomllib.loads((clone / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    dry_run = ("--dry-run", "--ignore-installed", "--target", SCRATCH, "--quiet", "--report", "-")
    target = _wheels_for("bookworm", "arm64")
    report = json.loads(run(sys.executable, "-m", "pip", "install", *dry_run, *target, *wanted))
    chosen = sorted("{name}=={version}".format(**w["metadata"]).lower() for w in report["install"])
    lines = ["# Written by `python systemd pin`.", *chosen]
    (clone / "systemd" / PINNED).write_text("\n".join(lines) + "\n")


def _wheels_for(suite: str, architecture: str) -> list[str]:
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in _GLIBCS)]
    platforms = [f"--platform={tag}_{MACHINES[architecture]}" for tag in tags]
    return ["--only-binary=:all:", f"--python-version={PYTHONS[suite]}", *platforms]
