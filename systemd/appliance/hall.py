"""A hall's broker, and the `[hall]` section of the settings."""

import re
import tempfile
from pathlib import Path

from .choices import new_password
from .settings import Section, section_of
from .system import Failure, run

BROKER_SETTINGS = Path("/etc/mosquitto/conf.d/boardside.conf")
BROKER_PASSWORDS = Path("/etc/mosquitto/boardside.passwords")
_PORT, _USERNAME = 1883, "boardside"
BROKER = f"""listener {_PORT}
allow_anonymous false
password_file {BROKER_PASSWORDS}
# Children's names stay off the disk. The tables send everything again.
persistence false
""".encode()


def as_hall(settings: str) -> Section:
    """A hall keeps its password, or every table would have to join again."""
    earlier = section_of(settings, "hall")
    kept = earlier.get("password") if earlier.get("role") == "hall" else None
    return _section("hall", "127.0.0.1", kept or new_password(16))


def as_table(host: str, password: str) -> Section:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", host):
        raise Failure(f"{host!r} is not a name or an IPv4 address, such as hall.local.")
    if not password:
        raise Failure("The hall's password is needed. The installer printed it on the hall's Pi.")
    return _section("table", host, password)


def _section(role: str, host: str, password: str) -> Section:
    return {"role": role, "host": host, "port": _PORT, "username": _USERNAME, "password": password}


def hashed_passwords(section: Section) -> bytes:
    """Through a file, since anyone can read a command line."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "passwords")
        path.touch(0o600)
        path.write_text(f"{section['username']}:{section['password']}\n", "utf-8")
        run("mosquitto_passwd", "-U", path)
        return path.read_bytes()
