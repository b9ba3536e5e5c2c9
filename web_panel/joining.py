"""The QR code by which spectators join. It holds numbers, since phones often cannot find names."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import request

HOTSPOT_ADDRESS = "10.42.0.1"  # NetworkManager's choice, and the installer's


@dataclass(frozen=True)
class Joining:
    address: str
    picture: str  # a data URI


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that a phone could reach."""
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ip for ip in own if isinstance(ip, str) and _is_reachable(ip)]


def joining() -> Joining | None:
    """The address that this page was reached by, if it is numeric; else any of ours.

    Never that of our own hotspot: it holds about eight phones, and the referee's must be one.
    """
    url = urlsplit(request.host_url)
    listening = request.environ.get("SERVER_NAME", "")
    if listening.startswith("127.") or listening in ("localhost", "::1"):
        return None
    reached = [url.hostname] if _is_reachable(url.hostname or "") else []
    hosts = [host for host in reached + network_addresses() if not _is_hotspot(host)]
    if not hosts:
        return None
    address = f"http://{hosts[0]}{f':{url.port}' if url.port else ''}/watch"
    return Joining(address, segno.make(address).svg_data_uri(border=2, light="white"))


def _is_hotspot(host: str | None) -> bool:
    radios = (adapter for adapter in ifaddr.get_adapters() if adapter.name.startswith("wl"))
    return host == HOTSPOT_ADDRESS and any(ip.ip == host for radio in radios for ip in radio.ips)


def _is_reachable(host: str) -> bool:
    try:
        address = ipaddress.IPv4Address(host)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)
