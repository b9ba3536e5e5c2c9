"""Raises the hotspot when there is no known network, and now and then looks for one again.

NetworkManager cannot be left to decide: a hotspot is always available, so it would win before the
first scan had ended, and then never yield.
"""

import time
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NoReturn

from .choices import Hotspot
from .system import Failure, run

CONNECTION = "boardside-hotspot"
PROFILE = Path(f"/etc/NetworkManager/system-connections/{CONNECTION}.nmconnection")
_UUID = "0b0a7d51-de00-4c1e-9a60-5f2b6c8d4e17"
_ADDRESS = "10.42.0.1"
_POLL_SECONDS = 5


class Situation(Enum):
    SETTLED = "on a network, or without a radio"
    ALONE = "no network is known"
    SEARCHING = "looking for a known network"
    JOINING = "joining a network"
    HOSTING = "hosting"
    IDLE = "hosting nobody, while a known network may be back"


# How long each may last before the hotspot goes up or down.
_PATIENCE = {
    Situation.ALONE: (0, "up"),
    Situation.SEARCHING: (30, "up"),
    Situation.JOINING: (90, "up"),
    Situation.IDLE: (180, "down"),
}


@dataclass(frozen=True)
class Network:
    has_radio: bool = True
    has_cable: bool = False
    knows_wifi: bool = False
    is_joining: bool = False
    is_joined: bool = False
    is_hosting: bool = False
    phones: int = 0

    @property
    def situation(self) -> Situation:
        if self.is_hosting:
            has_better = self.knows_wifi or self.has_cable
            return Situation.IDLE if has_better and not self.phones else Situation.HOSTING
        # With a cable, a hotspot would be an unasked-for way into someone's network.
        if self.is_joined or self.has_cable or not self.has_radio:
            return Situation.SETTLED
        if self.is_joining:
            return Situation.JOINING
        return Situation.SEARCHING if self.knows_wifi else Situation.ALONE


class Decider:
    def __init__(self) -> None:
        self._kind: Situation | None = None
        self._since = 0.0

    def switch(self, situation: Situation, now: float) -> str | None:
        """`up`, `down`, or None to leave the hotspot as it is."""
        # A wrong password alternates between the two, and must not wind the wait back.
        kind = Situation.SEARCHING if situation is Situation.JOINING else situation
        if kind is not self._kind:
            self._kind, self._since = kind, now
        seconds, direction = _PATIENCE.get(situation, (0, None))
        return direction if now - self._since >= seconds else None


def keep_watch() -> NoReturn:
    # Raspberry Pi OS keeps the radio off until it has a country, for the sake of 5 GHz.
    run("nmcli", "radio", "wifi", "on")
    decider = Decider()
    while True:
        try:
            situation = look().situation
            if direction := decider.switch(situation, time.monotonic()):
                print(f"Hotspot {direction}: {situation.value}.")
                run("nmcli", "connection", direction, "uuid", _UUID)
        except Failure as failure:
            print(failure)
        time.sleep(_POLL_SECONDS)


def look() -> Network:
    devices = _table("TYPE,STATE,CON-UUID,DEVICE", "device")
    radios = [row[1:] for row in devices if row[0] == "wifi" and row[1].startswith(("conn", "dis"))]
    cables = [row[1:] for row in devices if row[0] == "ethernet"]
    hosts = [device for _, uuid, device in radios if uuid == _UUID]
    return Network(
        has_radio=bool(radios),
        has_cable=any(state == "connected" for state, *_ in cables),
        knows_wifi=["802-11-wireless", "yes"] in _table("TYPE,AUTOCONNECT", "connection"),
        is_joining=any(state.startswith("connecting") for state, *_ in radios + cables),
        is_joined=any(state.startswith("connected") for state, *_ in radios),
        is_hosting=bool(hosts),
        phones=sum(run("iw", "dev", host, "station", "dump").count("Station ") for host in hosts),
    )


def _table(fields: str, subject: str) -> list[list[str]]:
    return [row.split(":") for row in run("nmcli", "-t", "-f", fields, subject).splitlines()]


def profile(hotspot: Hotspot) -> bytes:
    """WPA2 on channel 6, which every country allows and every phone can join."""
    return f"""[connection]
id={CONNECTION}
uuid={_UUID}
type=wifi
autoconnect=false

[wifi]
mode=ap
ssid={hotspot.name}
band=bg
channel=6

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
pmf=1
psk={hotspot.password}

[ipv4]
method=shared
address1={_ADDRESS}/24

[ipv6]
method=disabled
""".encode()
