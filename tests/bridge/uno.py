"""The real sketch, compiled for an ATmega328P and run by simavr behind a pseudo-terminal."""

import os
import random
import shutil
import subprocess
import threading
import tty
from contextlib import suppress
from pathlib import Path

import firmware_bridge
from firmware_bridge.wiring import BUTTONS, LAMPS

SKETCH = Path(firmware_bridge.__file__).parent / "sketch" / "sketch.ino"
LAMP_PINS, BUZZER_PIN = dict(zip(LAMPS, range(2, 7), strict=True)), 9
_ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
_CORE = _ARDUINO / "cores" / "arduino"
# Debian's WString.cpp does not compile, and the sketch needs no more than these.
_CORE_FILES = ("wiring.c", "wiring_digital.c", "hooks.c", "main.cpp", "Print.cpp", "abi.cpp")
_SERIAL_FILES = ("HardwareSerial.cpp", "HardwareSerial0.cpp")


def has_tools():
    headers = (_CORE, Path("/usr/include/simavr"), Path("/usr/include/libelf.h"))
    return all(map(shutil.which, ("avr-gcc", "cc"))) and all(map(Path.exists, headers))


def build(folder):
    """Put `sketch.elf` and the simulator, `uno`, into `folder`."""
    board = ["-mmcu=atmega328p", "-DF_CPU=16000000L", f"-I{_ARDUINO}/variants/standard"]
    compiler = ["avr-gcc", *board, f"-I{_CORE}", "-Os", "-ffunction-sections", "-std=gnu++11"]
    core = [_CORE / name for name in (*_CORE_FILES, *_SERIAL_FILES)]
    for command in (
        [*compiler, "-Wall", "-Wextra", "-Werror", "-c", "-x", "c++", SKETCH, "-o", "sketch.o"],
        [*compiler, "-w", "-Wl,--gc-sections", "sketch.o", *core, "-o", "sketch.elf"],
        ["cc", Path(__file__).with_name("uno.c"), "-o", "uno", "-lsimavr", "-lelf"],
    ):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    return folder


class Socket:
    """A USB socket. `device` exists only while something is plugged in, as udev's names do."""

    def __init__(self, built, device):
        self.device, self._built = device, built
        self.edges = []  # (pin, level, microseconds) since the Uno was switched on
        self._terminal = self._stop = None

    def plug_in(self):
        """The bare port, with nothing behind it yet. Gives the far end."""
        self._terminal = far, near = os.openpty()
        tty.setraw(near)
        os.set_blocking(far, False)
        self.device.symlink_to(os.ttyname(near))
        return far

    def unplug(self):
        self._switch_off()
        if self._terminal:
            self.device.unlink()
            for end in self._terminal:
                os.close(end)
            self._terminal = None

    def run_sketch(self):
        """Start the Uno afresh. The port stays open if it was, as through a press of Reset."""
        far = self._switch_off() or self.plug_in()
        (buttons, self._buttons), (pins_out, pins) = os.pipe(), os.pipe()
        command = [self._built / "uno", self._built / "sketch.elf", str(buttons), str(pins)]
        uno = subprocess.Popen(command, stdin=far, stdout=far, pass_fds=(buttons, pins))
        os.close(buttons)
        os.close(pins)
        self.edges = []
        watcher = threading.Thread(target=self._watch_pins, args=(pins_out,), daemon=True)
        watcher.start()
        self._stop = lambda: (os.close(self._buttons), uno.wait(), watcher.join())

    def send_garbage(self):
        far, stop, dice = self._switch_off() or self.plug_in(), threading.Event(), random.Random(6)

        def babble():
            while not stop.wait(0.01):
                with suppress(BlockingIOError):
                    os.write(far, dice.randbytes(90) + b"$KEYS 1 9 9 9*0000\n")
                    os.read(far, 4096)

        babbler = threading.Thread(target=babble, daemon=True)
        babbler.start()
        self._stop = lambda: (stop.set(), babbler.join())

    def drive(self, button, milliseconds):
        """Hold a button down, let it up, and so on, for each of these times. It ends up."""
        down = 1 << BUTTONS.index(button)
        levels = (bytes([0 if n % 2 else down]) * ms for n, ms in enumerate(milliseconds))
        os.write(self._buttons, b"".join(levels) + bytes(50))

    def press(self, button):
        self.drive(button, [80])

    def lit(self):
        levels = {pin: level for pin, level, _ in self.edges[:]}
        return [lamp for lamp, pin in LAMP_PINS.items() if levels.get(pin)]

    def buzzes(self):
        """When each pulse on the buzzer's pin began and ended, in microseconds."""
        pulses, began = [], None
        for pin, level, moment in self.edges[:]:
            if pin == BUZZER_PIN and level and began is None:
                began = moment
            elif pin == BUZZER_PIN and not level and began is not None:
                pulses.append((began, moment))
                began = None
        return pulses

    def _watch_pins(self, descriptor):
        with os.fdopen(descriptor) as lines:
            self.edges.extend(tuple(map(int, line.split())) for line in lines)

    def _switch_off(self):
        if self._stop:
            self._stop()
        self._stop = None
        return self._terminal and self._terminal[0]
