"""docs/first-start.md, step by step. Nothing here uses a keyboard on the Pi."""

import io
import shutil
import zipfile
from pathlib import Path

from benchmarks.appliance import roots, sources
from benchmarks.appliance.machine import shell
from benchmarks.appliance.pi import Pi

# Emulated, this step takes six minutes. The other systems' trials leave it to the installer.
_LIBRARIES = """
from pathlib import Path
from appliance import bundle, releases
with bundle.opened(Path("/tmp/boardside.pyz"), "trixie amd64") as source:
    releases.libraries_for(source)
"""


def first_boot(pi: Pi) -> str:
    bundle = sources.bundle(pi.work / "trixie-bundle", "trixie", "amd64")
    root = sources.copy_of(roots.pc_root(pi.work, "trixie"), pi.work / "copy")
    copied = Path(shutil.copy(bundle, root / "tmp"))
    shell(*sources.inside(root, f"PYTHONPATH=/tmp/boardside.pyz python3 -c '{_LIBRARIES}'"))
    copied.unlink()
    pi.write_disks(root)
    shutil.rmtree(root)
    pi.on_sd_card("mcopy", bundle, bundle.with_name("vendor-data"), "::")
    pi.switch_on()
    return wait_until_installed(pi)


def wait_until_installed(pi: Pi) -> str:
    pi.wait_until_off(3600)
    log, files = pi.on_sd_card("mtype", "::boardside-log.txt"), pi.on_sd_card("mdir", "-b")
    assert "is installed" in log and "boardside-kit.pdf" in files and ".pyz" not in files, log
    card = pi.print_card()
    return (
        f"installed with no network and switched off; its card has {card.network}, {card.address}"
    )


def first_shot(pi: Pi) -> str:
    panel = pi.panel()
    panel.request("POST", "/api/camera/pick", {"camera": "none"})
    panel.do("new", game="basketball", options={"level": "practice"})
    panel.do("act", actions=["setup R3=o6 B5=o7 ball=p5", "shoot R3"])
    number = panel.get("/api/state")["match"]
    card = panel.get(f"/matches/{number}/scorecard.json")
    (draw,), entropy = card["draws"], card["entries"][0]["entropy"]["source"]
    assert entropy == "hwrng+urandom", entropy
    return f"signed in with the card's PIN and drew {draw['result']}; entropy: {entropy}"


def finish_the_day(pi: Pi) -> str:
    panel = pi.panel()
    saved = zipfile.ZipFile(io.BytesIO(panel.request("GET", "/data/everything.zip"))).namelist()
    panel.request("POST", "/data/switch-off")
    return f"saved {len(saved)} files, and was off {pi.wait_until_off():.0f} s later"


def reset_pins(pi: Pi) -> str:
    before = pi.card
    pi.switch_off()
    pi.on_sd_card("mcopy", "-", "::Reset-PINs.txt.TXT", input="")
    pi.switch_on("cloud-init=disabled")
    pi.wait_until_off()
    assert "reset" not in pi.on_sd_card("mdir", "-b").lower()
    after = pi.print_card()
    assert after.pin != before.pin and after.password == before.password
    assert pi.panel().entries()
    return "switched off with a new card, whose PIN signs in"
