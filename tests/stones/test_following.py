"""Stale corners, a neighbour's board, banded light, and the picture's own proof of a move."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks import stones_live
from training.players import Players
from training.table import Table
from vision.stones import StoneEye, _position
from vision.stones._classes import BLACK, WHITE
from vision.stones._flicker import Flicker

SEED = 4_000_000  # beyond every training scene
SIZE = 360, 320


def small_table(seed=SEED, stones=6):
    table = Table(seed, 9, size=SIZE)
    table.scatter(stones)
    return table


def watch(eye, next_frame, frames=4):
    return [eye.look(next_frame()) for _ in range(frames)]


def sure_stones(sighting):
    return {thing for thing in sighting.things if thing[1] not in sighting.unsure}


def test_corners_that_are_all_a_cell_off_shift_no_stone():
    table = small_table()
    stale = table.pixels(np.add([(0, 0), (8, 0), (8, 8), (0, 8)], (1, 0)))
    eye = StoneEye(corners=tuple(map(tuple, stale.tolist())))
    assert watch(eye, table.frame)[-1].things == table.things()


class TwoTables:
    """Ours is in the middle of the picture. Each board can be covered by a cloth."""

    def __init__(self):
        self.ours, self.theirs = small_table(), small_table(SEED + 2, 9)
        self.covered = []

    def frame(self):
        frames = [table.frame() for table in (self.ours, self.theirs)]
        for table, frame in zip((self.ours, self.theirs), frames, strict=True):
            if table in self.covered:
                frame.image[:] = 90
        images = [np.full((SIZE[1], 200, 3), 90, np.uint8), *(frame.image for frame in frames)]
        return replace(frames[0], image=np.hstack(images))


@pytest.mark.parametrize("comes_later", [False, True])
def test_a_neighbours_board_is_not_followed_while_ours_is_covered(comes_later):
    room, eye = TwoTables(), StoneEye()
    room.covered = [room.theirs] * comes_later
    assert watch(eye, room.frame)[-1].things == room.ours.things()
    room.covered = []
    watch(eye, room.frame)
    room.covered = [room.ours]
    assert "still" not in {sighting.view for sighting in watch(eye, room.frame)}
    restarted = StoneEye(calibration=json.loads(json.dumps(eye.calibration())))
    assert "another table" in str(restarted.look(room.frame()).reason)
    room.covered = []
    assert watch(eye, room.frame, 6)[-1].things == room.ours.things()


@pytest.mark.parametrize("is_on_its_side", [False, True])
def test_deep_rolling_bands_are_divided_out(is_on_its_side):
    table, flicker = small_table(), Flicker()
    turned = (lambda image: cv2.transpose(image)) if is_on_its_side else (lambda image: image)
    table.exposure = 0.7
    steady = turned(table.frame().image)
    assert all(flicker.evened(steady) is steady for _ in range(5))
    table.flicker = 1 / 3
    for _ in range(6):
        banded = turned(table.frame().image)
        evened = flicker.evened(banded)
    assert cv2.absdiff(evened, steady).mean() < cv2.absdiff(banded, steady).mean() / 3


def test_moves_are_seen_in_orange_light_with_deep_bands_from_the_start():
    table, eye = small_table(stones=0), StoneEye()
    players = Players(table, np.random.default_rng(1))
    for frame in players.roll_bands():
        eye.look(frame)
    watch(eye, table.frame, 6)
    for point in [(4, 4), (0, 3), (5, 8)]:
        seen = [eye.look(frame) for frame in players.move(point)] + watch(eye, table.frame)
        assert sure_stones(seen[-1]) == table.things()


@pytest.mark.parametrize(("player", "point"), [(0, (4, 8)), (1, (6, 1)), (2, (4, 4))])
def test_a_held_stone_waits_even_if_the_reader_sees_no_hand(monkeypatch, player, point):
    monkeypatch.setattr(_position, "_real_covers", np.zeros_like)
    table, eye = small_table(stones=0), StoneEye()
    watch(eye, table.frame)
    table.reach(player, point, BLACK)
    table.put(point, BLACK)
    assert not any(map(sure_stones, watch(eye, table.frame, 6)))
    table.withdraw(player)
    assert sure_stones(watch(eye, table.frame)[-1]) == table.things()


def test_a_stone_counts_at_once_three_cells_from_a_hand_that_came_with_it():
    table, eye = small_table(stones=0), StoneEye()
    watch(eye, table.frame)
    table.put((5, 4), WHITE)
    table.reach(2, (2.6, 4))
    seen = watch(eye, table.frame, 5)[-1]
    assert seen.hidden & {"c4", "c5", "c6", "d5"}
    assert sure_stones(seen) == table.things()


def test_a_stopped_benchmark_goes_on_where_it_was(tmp_path, monkeypatch, capsys):
    played, file = [], tmp_path / "results.jsonl"

    def play_table(seed, is_dense):
        played.append(seed)
        return {"seed": seed, "tally": {"moves": 40, "taps": int(seed == 8)}, "faults": []}

    monkeypatch.setattr(stones_live, "play_table", play_table)
    for moves in (80, 120):
        stones_live.play_tables(7, moves, False, file)
    assert played == [7, 8, 9]
    assert not stones_live.summarise(stones_live.results_in([file]).values())
    assert "moves: 120" in capsys.readouterr().out


def test_a_glass_stone_is_not_forgotten_when_the_board_turns():
    """An earlier reading, from before the stone came, fits the turned board better."""
    game = stones_live.Game(720_000_218)
    assert game._is_set_up()
    for _ in range(5):
        game._take_turn()
    assert sure_stones(game._referee.sighting) == game._table.things()


def test_a_stone_that_no_hand_took_is_only_doubted(monkeypatch):
    table, eye = Table(SEED), StoneEye()
    table.put((7, 7), WHITE)
    watch(eye, table.frame)
    table.reach(0, (2, 14))
    watch(eye, table.frame, 1)
    table.withdraw(0)
    assert sure_stones(watch(eye, table.frame)[-1]) == {("white", "h8")}
    eye._tracker._answers[7, 7, :4] = 20, 0, 0, 0  # the reader is sure that it is bare
    eye._tracker._survey = None
    monkeypatch.setattr(eye._tracker, "sweep", lambda: None)
    seen = watch(eye, table.frame)[-1]
    assert (seen.things, seen.unsure) == (set(), {"h8"})


def test_a_grid_that_bends_from_one_faint_line_onto_the_next_is_not_taken():
    game = stones_live.Game(720_000_328)
    frames = list(game._players.wait(5))
    seen = [game._eye.look(frame) for frame in frames][-1]
    truth = game._table.pixels(np.array([(0, 0), (18, 0), (18, 18), (0, 18)]))
    assert abs(np.array(seen.corners) - truth).max() < 15  # pixels, with 25 to a cell
