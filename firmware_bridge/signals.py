"""The table's lamps, buzzer and buttons."""

import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from gpiozero import LED, Button, Buzzer
from gpiozero.pins.mock import MockFactory

from firmware_bridge.cues import CUES, Cue
from firmware_bridge.pins import BUTTON_PINS, BUZZER_PIN, LAMP_PINS, pin_factory

_BOUNCE_SECONDS = 0.03
# A child's double tap on Done would otherwise end both teams' steps.
_REPEAT_SECONDS = 0.7
_GAP_SECONDS = 0.25


class Signals:
    """Plays cues in order on a thread of its own, so that no caller waits for a lamp.

    status: `real`, `simulated` or `failed`; with the last, `fault` says why and cues do nothing.
    """

    def __init__(
        self,
        make_factory: Callable[[], Any] = pin_factory,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.on_press: Callable[[str], None] = lambda button: None
        self.fault: str | None = None
        self._clock = clock
        self._pressed_at: dict[str, float] = {}
        self._outputs: dict[str, Any] = {}
        self._buttons: dict[str, Any] = {}
        self._cues: queue.Queue[Cue | None] = queue.Queue()
        self._wake = threading.Event()
        try:
            factory = make_factory()
            self._claim(factory)
            self.status = "simulated" if isinstance(factory, MockFactory) else "real"
        except Exception as error:  # lgpio's own errors derive from nothing narrower
            self._release()
            self.status, self.fault = "failed", str(error) or type(error).__name__
        self._player = threading.Thread(target=self._play_cues, name="cues", daemon=True)
        self._player.start()

    def cue(self, name: str) -> None:
        self._cues.put(CUES[name])
        self._wake.set()

    def show_turn(self, side: int | None) -> None:
        """Light the first side's lamp for 0, the second's for 1, or neither."""
        self._switch("first", side == 0)
        self._switch("second", side == 1)

    def lit(self) -> list[str]:
        """The lamps that are on, and the buzzer if it sounds, as read back from the pins."""
        return [name for name, output in self._outputs.items() if output.is_active]

    def press_simulated(self, button: str) -> None:
        """Ground a mock button's pin for a moment, as a finger would."""
        pin = self._buttons[button].pin
        pin.drive_low()
        pin.drive_high()

    def close(self) -> None:
        self._cues.put(None)
        self._wake.set()
        self._player.join()
        self._release()

    def _claim(self, factory: Any) -> None:
        for lamp, pin in LAMP_PINS.items():
            self._outputs[lamp] = LED(pin, pin_factory=factory)
        self._outputs["buzzer"] = Buzzer(BUZZER_PIN, pin_factory=factory)
        for button, pin in BUTTON_PINS.items():
            self._buttons[button] = Button(pin, bounce_time=_BOUNCE_SECONDS, pin_factory=factory)
            self._buttons[button].when_pressed = partial(self._pressed, button)

    def _release(self) -> None:
        devices = [*self._outputs.values(), *self._buttons.values()]
        self._outputs, self._buttons = {}, {}
        for device in devices:
            device.close()

    def _pressed(self, button: str) -> None:
        now = self._clock()
        if now - self._pressed_at.get(button, -_REPEAT_SECONDS) >= _REPEAT_SECONDS:
            self._pressed_at[button] = now
            self.on_press(button)

    def _play_cues(self) -> None:
        while cue := self._cues.get():
            self._switch(cue.lamp, True)
            for beat, seconds in enumerate(cue.rhythm):
                self._switch("buzzer", beat % 2 == 0)
                time.sleep(seconds)
            self._switch("buzzer", False)
            self._wake.clear()
            if self._cues.empty():
                self._wake.wait(cue.linger)
            self._switch(cue.lamp, False)
            if cue.lamp:
                time.sleep(_GAP_SECONDS)

    def _switch(self, name: str | None, is_on: bool) -> None:
        if name in self._outputs:
            self._outputs[name].value = is_on
