from types import SimpleNamespace

import pytest

from games.boards import GRID
from referee.camera.loop import Camera
from referee.camera.resting import Rest
from vision.demo import DemoTable
from vision.sighting import Frame, Sighting
from vision.stones import _networks

STILL, MOVING = Sighting("still"), Sighting("moving")


def looks(work, sighting_at, seconds=10, pressed_at=None):
    """When each frame was taken, of a camera that gives ten a second. work: seconds for each."""
    now, taken = [0.0], []
    rest = Rest(lambda: now[0])
    rest._pause = lambda pause: now.__setitem__(0, now[0] + pause)

    def newest():
        number = -1
        while now[0] < seconds:
            number = max(number + 1, int(now[0] * 10))
            now[0] = max(now[0], number / 10)
            yield Frame(None, number / 10)

    for frame in rest.paced(newest()):
        now[0] += work
        rest.note(sighting_at(frame.time))
        if pressed_at and frame.time >= pressed_at > taken[-1]:
            rest.rouse()
        taken.append(frame.time)
    return taken


def count(taken, first, last):
    return sum(first <= moment < last for moment in taken)


def test_a_quick_machine_looks_at_every_frame():
    assert count(looks(0.02, lambda moment: STILL), 0, 10) == 100


def test_a_slow_machine_spares_a_board_at_rest_until_a_hand_comes():
    taken = looks(0.09, lambda moment: MOVING if 6 <= moment < 7 else STILL)
    assert count(taken, 0, 2) == 20
    assert count(taken, 3, 6) == pytest.approx(8, abs=1)
    assert count(taken, 6.4, 9) == 26


def test_a_press_ends_the_rest():
    assert count(looks(0.09, lambda moment: STILL, pressed_at=5), 5.4, 7) == 16


def test_the_finder_is_let_go_once_the_board_is_found():
    picture, has_finder = DemoTable().picture(), {}
    frames = (Frame(picture, number / 10) for number in range(8))
    camera = Camera(SimpleNamespace(is_live=True, frames=lambda: frames), {"gomoku": GRID}, None)
    camera._aim = "gomoku", GRID.new_eye(None, None, {})
    camera._listener = lambda look: has_finder.update(
        {look.sighting.view: hasattr(_networks._loaded, "finder")}
    )
    camera._follow()
    assert has_finder == {"moving": True, "still": False}
