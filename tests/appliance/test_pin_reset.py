import shutil
from types import SimpleNamespace

import pytest

from systemd.appliance import boot_partition
from web_panel.access import Pins


@pytest.fixture
def pi(tmp_path, monkeypatch, run_command):
    """The real `boardside pins`, with a card that is only the PINs and a switch that is a list."""
    boot, data = tmp_path / "boot", tmp_path / "data"
    for folder in (boot, data):
        folder.mkdir()
    pi = SimpleNamespace(boot=boot, pins=Pins(data), card=boot / "boardside-card.pdf", did=[])

    def run(program, command, *flags, folder=None):
        pi.did.append(command)
        if command == "pins":
            assert run_command(command, *flags, "--data", data).status == 0
        elif command == "card":
            (folder / flags[-1]).write_text(str(pi.pins.all()))

    places = {"BOOT": boot, "DATA": data, "CARD": pi.card, "_SHOWN": tmp_path / "shown"}
    for name, value in (places | {"run": run}).items():
        monkeypatch.setattr(boot_partition, name, value)
    monkeypatch.setattr(shutil, "chown", lambda *_: None)
    monkeypatch.setattr(boot_partition.os, "sync", lambda: None)
    boot_partition.at_boot()
    pi.did.clear()
    return pi


@pytest.mark.parametrize(
    "name",
    [
        *("reset-pins", "RESET-PINS.TXT", "Reset-Pins.txt.txt", "reset-pins.rtf", "reset-pins/"),
        *("reset pins.txt", "reset_pin", "ResetPINs", " reset-pins (2).txt"),
        "\uff52eset\uff0dpins",  # typed with a Chinese input method on
    ],
)
def test_a_file_or_folder_resets_the_pins_once_and_leaves_them_on_the_card(pi, name):
    before = pi.pins.all()
    (pi.boot / name).mkdir() if name.endswith("/") else (pi.boot / name).touch()
    boot_partition.at_boot()
    boot_partition.at_boot()
    assert pi.did == ["pins", "card", "poweroff"]
    assert str(before) != str(pi.pins.all()) == pi.card.read_text()
    assert list(pi.boot.iterdir()) == [pi.card]


@pytest.mark.parametrize("name", ["._reset-pins.txt", "preset-pins.txt", "reset-pinscher.jpg"])
def test_other_files_do_nothing(pi, name):
    (pi.boot / name).touch()
    boot_partition.at_boot()
    assert pi.did == []


def test_the_pins_stay_if_the_partition_cannot_be_written(pi, monkeypatch):
    def read_only(path):
        raise OSError(30, "Read-only file system")

    (pi.boot / "reset-pins").touch()
    monkeypatch.setattr(boot_partition, "remove", read_only)
    with pytest.raises(OSError):
        boot_partition.at_boot()
    assert pi.card.read_text() == str(pi.pins.all())


def test_the_card_follows_a_reset_by_command_and_comes_back_if_deleted(pi):
    for change in (pi.pins.reset, pi.card.unlink):
        change()
        boot_partition.at_boot()
        assert pi.card.read_text() == str(pi.pins.all())
    assert pi.did == ["card", "card"]
