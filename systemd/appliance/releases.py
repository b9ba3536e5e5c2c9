"""Versions side by side in /opt/boardside. Each is built whole before `current` points at it."""

import hashlib
import os
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

from . import wheels
from .bundle import Source
from .system import CURRENT, PROGRAM, SCRATCH, remove, run

_SITE = f"lib/python{sysconfig.get_python_version()}/site-packages"


def build(source: Source) -> Path:
    libraries = libraries_for(source)
    pip_python = libraries / "bin" / "python"
    print("Installing Boardside")
    release = Path(tempfile.mkdtemp(prefix="release-", dir=PROGRAM))
    release.chmod(0o755)
    (release / "libraries").symlink_to(libraries)
    venv = release / "venv"
    # The system's packages come last on the path. They are there for lgpio, which has no wheel.
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", venv)
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        if source.wheels is None:
            wheels.build(pip_python, source.files.parent, Path(scratch))
        (wheel,) = (source.wheels or Path(scratch)).glob("boardside-*.whl")
        into = ("--python", venv / "bin" / "python")
        run(pip_python, "-m", "pip", *into, "install", "--no-index", "--no-deps", "-I", wheel)
    (venv / _SITE / "libraries.pth").write_text(f"{libraries / _SITE}\n")
    not_needed = shutil.ignore_patterns("wheels", "archive", "__pycache__")
    shutil.copytree(source.files, release / "systemd", ignore=not_needed)
    # A bundle keeps no modes, and a clone's are its owner's business.
    run("chmod", "-R", "u=rwX,go=rX", release / "systemd")
    (release / "systemd" / "uninstall").chmod(0o755)
    run(venv / "bin" / "python", "-I", "-c", "import boardside.commands.serve")
    os.sync()
    return release


def example_settings(release: Path) -> str:
    return (release / "venv" / _SITE / "boardside" / "settings.example.toml").read_text("utf-8")


def current() -> Path | None:
    return CURRENT.resolve() if CURRENT.exists() else None


def make_current(release: Path | None) -> None:
    if release is None:
        remove(CURRENT)
        return
    remove(draft := CURRENT.with_name("next"))
    draft.symlink_to(release)
    draft.replace(CURRENT)


def remove_unused() -> None:
    """Before the first success the libraries stay, so that another try is quick."""
    release = current()
    for folder in set(PROGRAM.glob("release-*")) - {release}:
        remove(folder)
    if release:
        for folder in set(PROGRAM.glob("libraries-*")) - {(release / "libraries").resolve()}:
            remove(folder)


def libraries_for(source: Source) -> Path:
    """They are most of the work, so versions with the same pins share them."""
    pinned = source.files / wheels.PINNED
    digest = hashlib.sha256(pinned.read_bytes() + _SITE.encode()).hexdigest()
    libraries = PROGRAM / f"libraries-{digest[:12]}"
    if (is_whole := libraries / "complete").exists():
        return libraries
    print("Installing the Python libraries, which takes some minutes")
    run(sys.executable, "-m", "venv", "--clear", libraries)
    python = libraries / "bin" / "python"
    offline = ("--no-index", f"--find-links={source.wheels}") if source.wheels else ()
    only_these = ("--only-binary=:all:", "--no-deps", "-r", pinned)
    run(python, "-m", "pip", "install", "--no-cache-dir", "--no-compile", *offline, *only_these)
    # The service cannot write here. Unlike pip, this uses every core and skips their tests.
    run(python, "-m", "compileall", "-q", "-j0", "-x", "/tests/", libraries / _SITE)
    os.sync()
    is_whole.touch()
    return libraries
