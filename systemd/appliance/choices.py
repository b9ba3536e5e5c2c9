"""What was chosen at earlier installs. `boardside card` reads the hotspot from the same file."""

import json
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path

from .system import CONFIGURATION, Failure

FILE = CONFIGURATION / "appliance.json"
_VERSION = 1
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def new_password(length: int = 12) -> str:
    """One that can be typed from paper."""
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(length))


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str

    @staticmethod
    def new() -> "Hotspot":
        return Hotspot(f"Boardside-{new_password(4).upper()}", new_password())


@dataclass(frozen=True)
class Choices:
    hotspot: Hotspot | None
    scoreboard: str | None  # its language

    def stored(self) -> bytes:
        return json.dumps({"version": _VERSION, **asdict(self)}, indent=2).encode()


def earlier_choices(path: Path = FILE) -> Choices | None:
    if not path.exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > _VERSION:
            raise Failure(f"{path} is from a newer Boardside. Install that one.")
        return Choices(stored["hotspot"] and Hotspot(**stored["hotspot"]), stored["scoreboard"])
    except (ValueError, LookupError, TypeError):
        raise Failure(f"{path} is damaged. Remove it to get a new hotspot password.") from None
