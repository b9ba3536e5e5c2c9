"""The service under systemd: its limits, a camera that comes and goes, a hang, and power cuts."""

import random
import re
import threading

from benchmarks.appliance.machine import wait_for
from benchmarks.appliance.pi import Pi
from benchmarks.kills import Player

_PLUG_IN = "modprobe vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0; udevadm settle"
_VIVID = "/sys/bus/platform/drivers/vivid"
_STOPS = 10
# Only what play needs is started, since every boot is emulated.
_SERVICE_ALONE = "systemd.unit=boardside.service"


def unit(pi: Pi) -> str:
    pi.panel()
    status = pi.run(f"cat /proc/{pi.service('MainPID')}/status")
    facts = dict(re.findall(r"(\w+):\t(.*)", status))
    assert int(facts["Uid"].split()[0]) > 0 and int(facts["CapBnd"], 16) == 0
    assert (facts["NoNewPrivs"], facts["Seccomp"]) == ("1", "2")
    rebooting = "setpriv --reuid=boardside --regid=boardside --init-groups systemctl reboot"
    assert "denied" in (refusal := pi.run(rebooting, check=False)) or "authentication" in refusal
    assert not (failed := pi.run("systemctl --failed --plain --no-legend")), failed
    return pi.run("systemd-analyze security boardside | grep -o 'Overall.*[0-9]'")


def camera(pi: Pi) -> str:
    panel = pi.panel()
    panel.do("new", game="basketball", options={"level": "practice"})
    pi.run(_PLUG_IN)
    panel.request("POST", "/api/camera/pick", {"camera": pi.run("ls /dev/v4l/by-id/*")})

    def has_picture() -> bool:
        with panel.connect() as connection:
            connection.request("GET", "/camera/picture.jpg", headers={"Cookie": panel.cookie})
            return connection.getresponse().status == 200

    def play_by_touch() -> None:
        before = len(panel.entries())
        panel.do("act", actions=["setup R3=o6 B5=o7 ball=p5", "shoot R3"])
        assert len(panel.entries()) > before

    def comes_back(plugging: str) -> float:
        pi.run(plugging)
        return wait_for("a picture", has_picture, 120, every=0.25)

    wait_for("a first picture", has_picture, 120)
    took = {}
    unplug = f"v4l2-ctl -d /dev/v4l/by-id/* -c disconnect=1; echo vivid.0 >{_VIVID}/unbind"
    plug_back = f"echo vivid.0 >{_VIVID}/bind; udevadm settle"
    for case, then in (("unplugged", ""), ("missing at start", "systemctl restart boardside")):
        pi.run(f"{unplug}\n{then}")
        wait_for("the loss to be seen", lambda: not has_picture(), 60)
        play_by_touch()
        took[case] = comes_back(plug_back)
    panel.request("POST", "/api/camera/pick", {"camera": "none"})
    return "a picture after " + ", ".join(f"{at:.1f} s ({case})" for case, at in took.items())


def watchdog(pi: Pi) -> str:
    before, process = pi.panel().entries(), pi.service("MainPID")
    pi.run(f"kill -STOP {process}")
    took = wait_for("a restart", lambda: pi.service("MainPID") not in (process, "0"), 180, every=2)
    pi.run("journalctl --boot --unit boardside | grep 'Watchdog timeout'")
    assert pi.panel().entries() == before
    return f"a frozen service was replaced after {took:.0f} s, with the same match"


def hard_stops(pi: Pi) -> str:
    rng, player, faults = random.Random(1), Player(1), []
    pi.panel().request("POST", "/api/camera/pick", {"camera": "none"})
    for _ in range(_STOPS):
        panel = pi.panel()
        faults += player.faults(panel.request, newest=2)
        for _ in range(3):  # past the first requests' imports, so that the cut falls in play
            player.play_one(panel.request)
        cut = threading.Timer(rng.uniform(1, 4), pi.cut_power)
        cut.start()
        player.play_until_cut_off(panel.request)
        cut.join(1)
        assert not pi.is_on, "play ended before the cut"
        pi.switch_on(_SERVICE_ALONE)
    faults += player.faults(pi.panel().request)
    pi.cut_power()
    assert not faults, faults
    played = f"{player.actions} announced actions and {player.draws} draws"
    return f"{_STOPS} cuts; {played} in {player.matches} matches; none lost or repeated"
