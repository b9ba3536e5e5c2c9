"""Places for event streams. Each holds a server thread, so they are few, and some are reserved."""

import threading

# Signed-in devices never lose their places to a crowd that opens the scoreboard.
PLACES = {"official": 8, "scoreboard": 4}
SERVER_THREADS = sum(PLACES.values()) + 8


class StreamPlaces:
    def __init__(self) -> None:
        self._free = {kind: threading.Semaphore(count) for kind, count in PLACES.items()}

    def take(self, kind: str) -> bool:
        return self._free[kind].acquire(blocking=False)

    def give_back(self, kind: str) -> None:
        self._free[kind].release()
