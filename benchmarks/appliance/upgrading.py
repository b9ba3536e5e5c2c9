"""Running the installer again, well and badly, and taking it all away."""

from benchmarks.appliance import sources
from benchmarks.appliance.pi import Pi
from benchmarks.appliance.volunteer import wait_until_installed

_RELEASES = "ls /opt/boardside | grep release-"
_SETTINGS = "cat /etc/boardside/*"
_BAD_RELEASE = """
import sqlite3
def run(args):
    sqlite3.connect(args.data / "journal.sqlite3").execute("PRAGMA user_version = 99")
    raise SystemExit("this version is broken")
"""


def upgrade(pi: Pi) -> str:
    state, card = pi.panel().entries(), pi.card
    pi.run("echo '# our own note' >>/etc/boardside/settings.toml")
    settings, release = pi.run(_SETTINGS), pi.run(_RELEASES)
    pi.switch_off()
    pi.on_sd_card("mcopy", sources.small_bundle(pi.work, "trixie"), "::boardside.pyz")
    pi.switch_on("cloud-init=disabled")
    wait_until_installed(pi)
    assert (pi.panel().entries(), pi.card, pi.run(_SETTINGS)) == (state, card, settings)
    assert release not in pi.run(_RELEASES)
    return "from the SD card; the match, the settings, the PINs and the hotspot are the same"


def failed_upgrade(pi: Pi) -> str:
    state, before = pi.panel().entries(), pi.run(f"{_RELEASES}; {_SETTINGS}")
    pi.send(sources.small_bundle(pi.work, "trixie", _BAD_RELEASE), "/root/broken.pyz")
    printed = pi.run("python3 /root/broken.pyz install --hotspot off", check=False)
    assert "this version is broken" in printed and "earlier version stays" in printed, printed
    assert pi.service("ActiveState") == "active"
    assert (pi.panel().entries(), pi.run(f"{_RELEASES}; {_SETTINGS}")) == (state, before)
    return "a version that spoilt the journal and died was undone; the old one serves the match"


def uninstall(pi: Pi) -> str:
    pi.panel()
    pi.run("cp -rL /opt/boardside/current/systemd /root/; /opt/boardside/current/systemd/uninstall")
    leftovers = "find /etc /opt /usr/local /var/lib /var/cache /boot -iname '*boardside*' -prune"
    leftovers += " -not -path '*/boardside.service.d' -not -name boardside-log.txt"
    assert "boardside" not in pi.run("ps -e -o user:20; nmcli -t connection")
    kept = pi.run(f"test -s /var/lib/boardside/journal.sqlite3; {leftovers}").split()
    assert all(path.startswith(("/etc/boardside", "/var/lib/boardside")) for path in kept), kept
    pi.run("/root/systemd/uninstall --purge")
    assert not (left := pi.run(f"{leftovers}; grep boardside /etc/passwd || true")), left
    return "kept only the data and the settings; --purge took those too"
