"""Which pins are used, and the one place that chooses between real and simulated ones."""

from pathlib import Path
from typing import Any

from gpiozero.pins.mock import MockFactory

# BCM numbers. Each lamp and the buzzer go from their pin to ground, as does each button.
LAMP_PINS = {"made": 17, "missed": 27, "foul": 22, "first": 5, "second": 6}
BUZZER_PIN = 18
BUTTON_PINS = {"done": 23, "shoot": 24}

_MODEL = Path("/proc/device-tree/model")


def is_raspberry_pi() -> bool:
    return _MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()


def pin_factory() -> Any:
    """lgpio's pins on a Pi, where a failure is raised and never papered over; elsewhere mocks."""
    if not is_raspberry_pi():
        return MockFactory()
    from gpiozero.pins.lgpio import LGPIOFactory  # lgpio exists only on a Pi

    return LGPIOFactory()
