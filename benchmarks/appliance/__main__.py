"""As root, from the project's root: python -m benchmarks.appliance WORK [TRIAL...]

It installs the last commit. WORK keeps the roots and disks, so a trial can be repeated alone.
"""

import argparse
import sys
import time
import traceback
from pathlib import Path

from benchmarks.appliance import faults, other_systems, upgrading, volunteer, wifi
from benchmarks.appliance.pi import Pi

_TRIALS = {
    trial.__name__.replace("_", "-"): trial
    for trial in (
        volunteer.first_boot,
        volunteer.first_shot,
        faults.unit,
        faults.camera,
        faults.watchdog,
        wifi.hotspot,
        wifi.known_network,
        upgrading.failed_upgrade,
        volunteer.finish_the_day,
        upgrading.upgrade,
        volunteer.reset_pins,
        faults.hard_stops,
        upgrading.uninstall,
        other_systems.bookworm,
        other_systems.hall,
        other_systems.arm64,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder outside the project, with 15 GB free")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=", ".join(_TRIALS))
    parser.add_argument("--accel", choices=("tcg", "kvm"), default="tcg")
    args = parser.parse_args()
    if unknown := set(args.trials) - _TRIALS.keys():
        parser.error(f"no such trial: {', '.join(unknown)}")
    has_failed = False
    with Pi(args.work.absolute(), "trixie", args.accel) as pi:
        for name in args.trials or _TRIALS:
            began = time.monotonic()
            try:
                result = _TRIALS[name](pi)
            except Exception:  # the later trials may still tell something, and a boot is dear
                result, has_failed = f"FAILED\n{traceback.format_exc()}", True
            print(f"{name} ({time.monotonic() - began:.0f} s): {result}", flush=True)
    return has_failed


sys.exit(main())
