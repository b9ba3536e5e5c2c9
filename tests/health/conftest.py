import random

import pytest

from firmware_bridge import entropy
from referee.health import machine


@pytest.fixture(autouse=True)
def healthy_machine(tmp_path_factory, monkeypatch):
    """So that no fault of the computer that runs the tests shows in them."""
    (generator := tmp_path_factory.mktemp("dev") / "hwrng").write_bytes(
        random.Random(1).randbytes(1024)
    )
    monkeypatch.setattr(entropy, "HARDWARE_GENERATOR", generator)
    monkeypatch.setattr(machine, "_SENSORS", generator.parent)
