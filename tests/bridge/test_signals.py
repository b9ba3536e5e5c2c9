import pytest
from gpiozero.pins.mock import MockFactory

from firmware_bridge import pins
from firmware_bridge.cues import CUES
from firmware_bridge.signals import Signals
from tests.support import eventually


@pytest.fixture
def bench():
    factory, now = MockFactory(), [0.0]
    signals = Signals(lambda: factory, clock=lambda: now[0])
    yield signals, factory, now
    signals.close()


def levels(factory, pin):
    return [int(change.state) for change in factory.pin(pin).states]


def test_cues_play_in_order_each_with_its_lamp_and_rhythm(bench):
    signals, factory, _ = bench
    signals.cue("made")
    signals.cue("refused")
    eventually(lambda: levels(factory, pins.LAMP_PINS["foul"]) == [0, 1, 0])
    assert levels(factory, pins.LAMP_PINS["made"]) == [0, 1, 0]
    assert levels(factory, pins.BUZZER_PIN) == [0] + [1, 0] * (3 + 2)


def test_no_two_cues_sound_alike():
    assert len({cue.notes for cue in CUES.values()}) == len(CUES)


def test_a_bounce_or_double_tap_is_one_press(bench):
    signals, _, now = bench
    presses = []
    signals.on_press = presses.append
    for moment, button in ((0, "done"), (0.2, "done"), (0.3, "shoot"), (1.0, "done")):
        now[0] = moment
        signals.press_simulated(button)
    assert presses == ["done", "shoot", "done"]


def test_off_a_pi_the_pins_are_simulated_and_say_so(monkeypatch):
    monkeypatch.setattr(pins, "is_raspberry_pi", lambda: False)
    signals = Signals()
    assert signals.status == "simulated"
    signals.close()


def test_pins_that_fail_are_reported_and_not_swapped_for_mocks():
    def no_chip():
        raise OSError("can not open gpiochip")

    signals = Signals(no_chip)
    signals.show_turn(0)
    assert (signals.status, signals.fault, signals.lit()) == ("failed", "can not open gpiochip", [])
    signals.close()
