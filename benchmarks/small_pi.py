"""How much memory a server and its workers take, and a small Pi's limits for them. Linux only."""

import os
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

PAGE = os.sysconf("SC_PAGE_SIZE")
_PRESENT_IN_A_FILE = np.uint64(1 << 63 | 1 << 61)  # the bits of an entry in /proc/PID/pagemap
_LOOK_SECONDS = 0.1
_GROUPS = Path("/sys/fs/cgroup")
_PERIOD = 20_000  # microseconds, so that a stop is short beside what people notice


def family(pid: int) -> Iterator[int]:
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # the thread has ended
            for child in map(int, children.read_text().split()):
                # Until it runs its own program, a child is another view of its parent's memory.
                if _command(child) not in (_command(pid), b""):
                    yield from family(child)


def _command(pid: int) -> bytes:
    return Path(f"/proc/{pid}/cmdline").read_bytes()


def _sizes(pid: int) -> tuple[int, int]:
    """Its own bytes, and those that it has of files."""
    found = dict(re.findall(r"Rss(\w+):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
    own = int(found.get("Anon", 0)) + int(found.get("Shmem", 0))
    return 1024 * own, 1024 * int(found.get("File", 0))


def file_pages(pids: list[int]) -> dict[str, set[int]]:
    """By file, the pages that any of these processes has in memory."""
    pages = defaultdict[str, set[int]](set)
    for pid in pids:
        with Path(f"/proc/{pid}/pagemap").open("rb", buffering=0) as pagemap:
            for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
                span, _, offset, _, inode, *name = line.split(maxsplit=5)
                if inode != "0":
                    first, end = (int(address, 16) // PAGE for address in span.split("-"))
                    entries = os.pread(pagemap.fileno(), 8 * (end - first), 8 * first)
                    flags = np.frombuffer(entries, np.uint64) & _PRESENT_IN_A_FILE
                    present = np.flatnonzero(flags == _PRESENT_IN_A_FILE)
                    pages[name[0]].update((present + int(offset, 16) // PAGE).tolist())
    return pages


class Peak:
    """The most that a process and its descendants hold at once, within the block.

    It is their summed PSS as it would be with no other program on the machine. The kernel's own
    figure is lower wherever another Python shares the same libraries. So each process's own memory
    is added to every page of a file that any of them has, counted once.
    """

    def __init__(self, pid: int) -> None:
        self._pid, self._stop = pid, threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self._mapped: dict[int, int] = {}
        self._in_files = 0
        self.parts = [0]  # in bytes: the files, the server, and each other process

    def __enter__(self) -> "Peak":
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stop.set()
        self._thread.join()

    @property
    def megabytes(self) -> float:
        return sum(self.parts) / 1e6

    def __str__(self) -> str:
        files, server, *others = (round(part / 1e6) for part in self.parts)
        rest = " + ".join(map(str, others)) or 0
        return f"{self.megabytes:.0f} MB (libraries {files}, the server {server}, others {rest})"

    def _watch(self) -> None:
        while not self._stop.wait(_LOOK_SECONDS):
            with suppress(OSError):  # a worker has just ended
                self.parts = max(self.parts, self._now(), key=sum)

    def _now(self) -> list[int]:
        sizes = {pid: _sizes(pid) for pid in family(self._pid)}
        if (
            mapped := {pid: in_files >> 20 for pid, (_, in_files) in sizes.items()}
        ) != self._mapped:
            self._in_files = PAGE * sum(map(len, file_pages(list(sizes)).values()))
            self._mapped = mapped
        return [self._in_files, *(own for own, _ in sizes.values())]


class Limits:
    """Control groups below this process's own, so whatever limits it has still hold."""

    def __init__(self, memory: Path, processor: Path) -> None:
        self._memory, self._processor = memory, processor

    @property
    def command(self) -> tuple[str, ...]:
        """Put before a command, it runs that within the limits."""
        script = 'echo $$ >"$0"/cgroup.procs && echo $$ >"$1"/cgroup.procs && shift && exec "$@"'
        return "sh", "-c", script, str(self._memory), str(self._processor)

    @property
    def kills(self) -> int:
        """Of processes, for want of memory."""
        return int(
            re.findall(r"oom_kill (\d+)", (self._memory / "memory.oom_control").read_text())[0]
        )


@contextmanager
def limited(megabytes: int, cores: float) -> Iterator[Limits]:
    """Needs root and version 1 of control groups, and raises `OSError` without them."""
    own = dict(line.split(":")[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    with ExitStack() as stack:

        def group(kind: str, settings: dict[str, int]) -> Path:
            above = next((path for kinds, path in own.items() if kind in kinds.split(",")), "/")
            (folder := _GROUPS / kind / above[1:] / f"boardside-{os.getpid()}").mkdir()
            stack.callback(folder.rmdir)
            for name, value in settings.items():
                (folder / f"{kind}.{name}").write_text(str(value))
            return folder

        yield Limits(
            group("memory", {"limit_in_bytes": megabytes * 10**6, "swappiness": 0}),
            group("cpu", {"cfs_period_us": _PERIOD, "cfs_quota_us": round(cores * _PERIOD)}),
        )
