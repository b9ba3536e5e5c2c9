"""Debian roots that stand in for Raspberry Pi OS Lite. Each is built once, and kept."""

import shutil
import socket
import subprocess
from pathlib import Path

# What Raspberry Pi OS Lite has, of the things that the installer uses or must live beside.
_LITE = (
    "systemd-sysv udev kmod dbus libpam-systemd polkitd network-manager wpasupplicant dnsmasq-base "
    "iw iproute2 v4l-utils python3-venv ca-certificates openssh-server tzdata e2fsprogs dosfstools"
)
_FOR_THE_TRIAL = "linux-image-amd64 busybox zstd"
_NO_MANUALS = ("path-exclude=/usr/share/doc/*", "path-exclude=/usr/share/man/*", "force-unsafe-io")
_ARM64_ELF = (
    r":arm64:M::\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00:"
    r"\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff:"
)


def pc_root(work: Path, suite: str) -> Path:
    root = work / f"{suite}-amd64"
    if not root.exists():
        first_boot = " cloud-init" if suite == "trixie" else ""
        command = _bootstrap(root, suite, "amd64", f"{_LITE} {_FOR_THE_TRIAL}{first_boot}")
        subprocess.run(["unshare", "--mount", *command], check=True)
        root.with_suffix(".new").rename(root)
    return root


def arm_root(work: Path) -> Path:
    root = work / "trixie-arm64"
    if not root.exists():
        command = _bootstrap(root, "trixie", "arm64", "python3 systemd passwd")
        run_with_arm([*command, "--skip=check/qemu"])
        root.with_suffix(".new").rename(root)
    return root


def run_with_arm(command: list[str]) -> None:
    """Runs it where arm64 programs work: in a user namespace with a binfmt_misc of its own."""
    emulator = shutil.which("qemu-aarch64-static")
    if emulator is None:
        raise SystemExit("qemu-aarch64-static is not on the PATH.")
    register = (
        "mount -t binfmt_misc none /proc/sys/fs/binfmt_misc && "
        'printf %s "$0" >/proc/sys/fs/binfmt_misc/register && exec "$@"'
    )
    wait_for_maps = 'echo >&0; read -r _; exec "$@" </dev/null'
    inside = ["unshare", "-mpf", "--mount-proc", "sh", "-c", register, f"{_ARM64_ELF}{emulator}:F"]
    ours, theirs = socket.socketpair()
    with ours, theirs:
        child = subprocess.Popen(
            ["unshare", "--user", "sh", "-c", wait_for_maps, "sh", *inside, *command], stdin=theirs
        )
        theirs.close()
        ours.recv(1)
        for kind in ("uid", "gid"):
            Path(f"/proc/{child.pid}/{kind}_map").write_text("0 0 65536")
        ours.send(b"\n")
        if child.wait():
            raise subprocess.CalledProcessError(child.returncode, command)


def _bootstrap(root: Path, suite: str, architecture: str, packages: str) -> list[str]:
    draft = root.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    return [
        "mmdebstrap",
        suite,
        str(draft),
        "--mode=root",
        "--variant=apt",
        f"--architectures={architecture}",
        f"--include={packages}",
        *(f"--dpkgopt={option}" for option in _NO_MANUALS),
    ]
