"""What the trials install: the last commit, as a clone or a bundle."""

import json
import os
import shutil
import subprocess
import sys
import zipapp
from pathlib import Path

from benchmarks.appliance.machine import shell
from systemd.appliance import wheels

_REPOSITORY = Path(__file__).parents[2]
_CERTIFICATES = Path("etc/ssl/certs/ca-certificates.crt")


def committed(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", "HEAD"], cwd=_REPOSITORY)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def bundle(out: Path, suite: str, architecture: str) -> Path:
    clone = committed(out / "clone")
    target = ("--suite", suite, "--arch", architecture)
    print(shell(sys.executable, clone / "systemd", "bundle", "--out", out, *target))
    return out / "boardside.pyz"


def small_bundle(work: Path, suite: str, serve: str | None = None) -> Path:
    """A bundle for a Pi that has every library and package, perhaps with another `serve`."""
    clone = committed(work / f"small-{suite}")
    if serve:
        (clone / "boardside/commands/serve.py").write_text(serve)
    wheels.build(sys.executable, clone, clone / "systemd/wheels")
    manifest = {"system": f"{suite} amd64", "scoreboard": None}
    (clone / "systemd/bundle.json").write_text(json.dumps(manifest))
    zipapp.create_archive(clone / "systemd", path := clone.with_suffix(".pyz"))
    return path


def copy_of(root: Path, copy: Path) -> Path:
    shutil.rmtree(copy, ignore_errors=True)
    copy.parent.mkdir(exist_ok=True)
    shell("cp", "--archive", root, copy)
    return copy


def inside(root: Path, script: str) -> list[str]:
    """A command that runs `script` in `root`, with its own mounts and no service started."""
    mounts = 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"'
    environment = ["env", "-i", f"PATH=/usr/local/bin:/usr/sbin:{os.defpath}", "HOME=/root"]
    entering = ["unshare", "-mpf", "sh", "-c", mounts, str(root)]
    return [*entering, *environment, f"PIP_CERT=/{_CERTIFICATES}", "sh", "-ec", script]


def lend_internet(root: Path) -> None:
    """This machine's name server and certificates."""
    for path in (Path("etc/resolv.conf"), _CERTIFICATES):
        shutil.copyfile("/" / path, root / path)
