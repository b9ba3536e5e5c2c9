"""Three simulated radios: the Pi's, under its own NetworkManager, a phone's and a router's."""

from benchmarks.appliance.machine import wait_for
from benchmarks.appliance.pi import Pi

_RADIOS = """
[ ! -e /run/netns/phone ] || exit 0
systemctl stop NetworkManager
modprobe mac80211_hwsim radios=3
ip netns add phone; iw phy phy1 set netns name phone
ip netns add router; iw phy phy2 set netns name router
systemctl start NetworkManager boardside-hotspot
"""
_PHONE = "ip netns exec phone"
_SCHOOL = ("School", "school-password")


def hotspot(pi: Pi) -> str:
    pi.panel()
    card = pi.card
    pi.run(_RADIOS)
    took = _wait_until_on(pi, "boardside-hotspot")
    _supplicant(pi, "phone", "wlan1", card.network, "not-the-password")
    wait_for("a refusal", lambda: "WRONG_KEY" in pi.run("cat /run/phone.log"), 90)
    _supplicant(pi, "phone", "wlan1", card.network, card.password)
    wait_for("joining", lambda: "EVENT-CONNECTED" in pi.run("cat /run/phone.log"), 90)
    lease = pi.run(f"{_PHONE} busybox udhcpc -i wlan1 -n -q -t 10 -s /bin/true")
    address = lease.partition("lease of ")[2].split()[0]
    pi.run(f"{_PHONE} ip address replace {address}/24 dev wlan1")
    page = pi.run(f"{_PHONE} busybox wget -qO- {card.address}scoreboard")
    pi.run("kill $(cat /run/phone.pid)")
    assert "Scoreboard" in page and card.address not in page
    return f"up after {took:.0f} s; the card's codes took a phone to a scoreboard with no QR code"


def known_network(pi: Pi) -> str:
    """As after a power cut: the router is away at first, then back, then gone."""
    pi.panel()
    pi.run(_RADIOS)
    _wait_until_on(pi, "boardside-hotspot")
    name, password = _SCHOOL
    pi.run(
        f"nmcli connection add type wifi con-name {name} ssid {name} wifi-sec.key-mgmt wpa-psk "
        f"wifi-sec.psk {password} ipv4.method manual ipv4.addresses 192.168.7.2/24"
    )
    try:
        _supplicant(pi, "router", "wlan2", name, password, "mode=2\nfrequency=2412\nproto=RSN")
        joined = _wait_until_on(pi, name)
        pi.run("kill $(cat /run/router.pid)")
        hosted = _wait_until_on(pi, "boardside-hotspot")
    finally:
        pi.run(f"nmcli connection delete {name}")
    return f"joined it {joined:.0f} s after it appeared; hosted again {hosted:.0f} s after it went"


def _supplicant(pi: Pi, who: str, radio: str, name: str, password: str, more: str = "") -> None:
    pi.run(f"""
        [ ! -e /run/{who}.pid ] || kill $(cat /run/{who}.pid)
        while [ -e /run/{who}.pid ]; do sleep 1; done
        echo 'network={{\nssid="{name}"\npsk="{password}"\n{more}\n}}' >/run/{who}.conf
        rm -f /run/{who}.log
        ip netns exec {who} wpa_supplicant -B -i {radio} -c /run/{who}.conf -P /run/{who}.pid \
            -f /run/{who}.log""")


def _wait_until_on(pi: Pi, connection: str) -> float:
    asking = "nmcli -t -f STATE,CONNECTION device"
    return wait_for(connection, lambda: f"connected:{connection}" in pi.run(asking), 400, every=5)
