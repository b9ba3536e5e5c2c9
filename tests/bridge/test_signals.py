import sys
import threading
from contextlib import ExitStack, closing
from itertools import combinations

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_bridge import pins
from firmware_bridge.bridge import Bridge
from firmware_bridge.cues import CUES, Cue, Note, for_second_table
from firmware_bridge.wiring import Wiring, read_wiring
from tests.support import eventually

PI_4, PI_5 = "c03114", "c04170"


class TunedPin(MockPWMPin):
    """Remembers the pitch and the duty of each note."""

    def __init__(self, *arguments):
        self.notes = []
        super().__init__(*arguments)

    def _set_state(self, value):
        super()._set_state(value)
        if value:
            self.notes.append((self._frequency, value))


class Bench:
    def __init__(self, wiring, tables, revision):
        self.factory, self.now = MockFactory(revision, TunedPin), 0.0
        self.bridge = Bridge(wiring, tables, lambda chip: self.factory, lambda: self.now)
        self.signals, self.presses = self.bridge.signals[0], []
        self.signals.on_press = self.presses.append

    def pin(self, part, table=0):
        return self.factory.pin(self.bridge.signals[table].pins.numbers[part])

    def levels(self, part, table=0):
        return [int(change.state) for change in self.pin(part, table).states]


@pytest.fixture
def bench():
    with ExitStack() as stack:

        def build(wiring=None, tables=1, revision=PI_4, **settings):
            built = Bench(wiring or read_wiring(settings), tables, revision)
            stack.callback(built.bridge.close)
            return built

        yield build


@pytest.fixture
def on_a_pi(monkeypatch):
    """Mock pins that the bridge takes for real ones."""
    monkeypatch.setattr("firmware_bridge.bridge.MockFactory", type(None))


@pytest.mark.parametrize("revision", [PI_4, PI_5])
def test_cues_play_in_order_each_with_its_lamp_and_rhythm(bench, revision):
    table = bench(revision=revision)
    table.signals.cue("refused")
    table.signals.cue("made")
    eventually(lambda: table.levels("buzzer") == [0] + [1, 0] * (2 + 3))
    assert (table.levels("foul"), table.levels("made")[:2]) == ([0, 1, 0], [0, 1])


def test_no_two_cues_of_either_table_have_a_like_rhythm():
    cues = [*CUES.values(), *map(for_second_table, CUES.values())]
    for one, other in combinations(cues, 2):
        assert len(one.notes) != len(other.notes) or any(
            not 0.5 < mine.seconds / theirs.seconds < 2
            for mine, theirs in zip(one.notes, other.notes, strict=True)
        ), (one, other)


def test_a_passive_buzzer_plays_the_tune_at_the_volume(bench):
    table = bench(sound={"buzzer": "passive", "volume": 50})
    table.signals.cue("refused")
    eventually(lambda: table.pin("buzzer").notes == [(1319, 0.12), (1047, 0.12)])


def test_a_low_trigger_buzzer_rests_high(bench):
    table = bench(sound={"sounds_when_low": True})
    table.signals.cue("move")
    eventually(lambda: table.levels("buzzer")[-3:] == [1, 0, 1])


def test_mute_keeps_the_lamps_and_the_alarm_which_goes_before_all_else(bench, monkeypatch):
    monkeypatch.setitem(CUES, "foul", Cue(("foul",), (Note(2000, 600),)))
    table = bench(sound={"buzzer": "passive", "mute": True})
    for cue in ("foul", *["made"] * 1000):  # none of these calls waits for the endless first
        table.signals.cue(cue)
        eventually(lambda: table.signals.lit() == ["foul"])
    assert table.pin("buzzer").notes == []
    table.signals.cue("not_saved")
    eventually(lambda: table.pin("buzzer").notes[:2] == [(3136, 0.5), (2093, 0.5)])
    assert table.levels("made") == [0]


def test_two_tables_take_turns_on_one_buzzer_and_keep_their_own_lamps(bench):
    table = bench(tables=2, sound={"buzzer": "passive"}, second_table={"pins": {"foul": 16}})
    first, second = table.bridge.signals
    second.cue("refused")
    eventually(lambda: table.pin("buzzer").notes)
    first.cue("move")
    pitches = [1047] * 6 + [879, 698] + [2093]
    eventually(lambda: [hertz for hertz, _ in table.pin("buzzer").notes] == pitches)
    assert (table.levels("foul"), table.levels("foul", 1)[:2]) == ([0], [0, 1])


def test_a_second_table_with_a_buzzer_and_buttons_uses_them(bench):
    table = bench(tables=2, second_table={"pins": {"buzzer": 21, "done": 7}})
    second, presses = table.bridge.signals[1], []
    second.on_press = presses.append
    second.cue("move")
    table.factory.pin(7).drive_low()
    eventually(lambda: table.levels("buzzer", 1) == [0] + [1, 0] * 7)
    assert (table.levels("buzzer"), table.presses, presses) == ([0], [], ["done"])


def test_a_bounce_or_double_tap_is_one_press(bench):
    table = bench()
    for table.now, button in ((0, "done"), (0.2, "done"), (0.3, "shoot"), (1, "done"), (1, "undo")):
        table.signals.press_simulated(button)
    assert table.presses == ["done", "shoot", "done", "undo"]


def test_a_press_that_fails_does_not_end_the_buttons_thread(bench, caplog):
    table = bench()
    table.signals.on_press = lambda button: 1 / 0
    table.signals.press_simulated("done")
    assert "A press of done was lost" in caplog.text


def test_a_test_of_the_buttons_ends_by_itself(bench):
    table = bench()
    table.signals.test_buttons(60)
    table.signals.press_simulated("undo")
    table.now = 61
    table.signals.press_simulated("done")
    assert (table.signals.test_presses, table.presses) == ({"undo": 1}, ["done"])


def test_only_a_hold_shuts_down_and_its_tune_comes_first(bench):
    table, done = (
        bench(Wiring(Wiring().pins | {"shutdown": 26}, hold_seconds=0.3)),
        threading.Event(),
    )
    table.bridge.on_shutdown = done.set
    table.signals.press_simulated("shutdown")
    table.signals.cue("missed")  # which outlasts the hold
    eventually(lambda: table.levels("buzzer") == [0, 1, 0])
    assert (done.is_set(), table.levels("made")) == (False, [0])
    table.pin("shutdown").drive_low()
    eventually(done.is_set)
    assert (table.levels("made")[:2], table.presses) == ([0, 1], [])


def test_off_a_pi_the_pins_are_simulated_and_say_so(monkeypatch):
    monkeypatch.setattr(pins, "is_raspberry_pi", lambda: False)
    with closing(Bridge(Wiring(), 2)) as bridge:
        assert [signals.status for signals in bridge.signals] == ["simulated"] * 2


def test_on_a_pi_nothing_unnamed_is_an_input_or_the_second_tables(bench, on_a_pi):
    table = bench(tables=2)
    assert table.signals.status == "real"
    assert {pin.function for pin in table.factory.pins.values()} == {"output"}
    assert len(table.factory.pins) == 6


def test_on_a_pi_without_lgpio_the_pins_fail_and_are_not_swapped_for_mocks(monkeypatch):
    monkeypatch.setattr(pins, "is_raspberry_pi", lambda: True)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with closing(Bridge(Wiring())) as bridge:
        (signals,) = bridge.signals
        signals.show_turn(0)
        signals.cue("made")
        assert (signals.status, signals.lit()) == ("failed", [])
        assert "lgpio" in signals.fault


def test_a_pin_that_fails_in_play_is_named_and_the_others_work_on(bench, on_a_pi):
    def refuse(level):
        raise RuntimeError("'GPIO busy'")

    table = bench()
    table.pin("first")._set_state = refuse
    table.signals.show_turn(1)
    assert (table.signals.status, table.signals.fault) == ("failed", "GPIO 5 (first): GPIO busy")
    assert table.signals.lit() == ["second"]
