"""Other people's photos and video, which are not part of the project. Skipped without them."""

import json
from pathlib import Path

import cv2
import pytest

from benchmarks.stones_photos import wrong_points
from vision.sighting import Frame
from vision.stones import StoneEye, read_stones

DATA = Path(__file__).parents[3] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="needs ../shared/data")


def labelled(prefix):
    labels = map(json.loads, (DATA / "photos/labels.jsonl").read_text("utf-8").splitlines())
    photos = [label for label in labels if label["file"].startswith(prefix)]
    return [(cv2.imread(str(DATA / "photos" / one["file"])), one["rows"]) for one in photos]


def stones_in_order(eye, frames):
    sure = (
        thing
        for sighting in map(eye.look, frames)
        for thing in sorted(sighting.things)
        if thing[1] not in sighting.unsure
    )
    return list(dict.fromkeys(sure))


def test_the_gomoku_boards_are_read_exactly():
    photos = labelled("gomoku15/")
    assert [wrong_points(rows, read_stones(image)) for image, rows in photos] == [set()] * 6


def test_no_board_is_seen_where_there_is_none():
    assert [read_stones(image).view for image, _ in labelled("noboard/")] == ["lost"] * 3


def test_a_hand_held_video_shows_four_moves_and_no_fifth():
    video = cv2.VideoCapture(str(DATA / "motion/four-moves.mp4"))
    images = []
    while (read := video.read())[0]:
        images.append(read[1])
    frames = [Frame(image, index / 30) for index, image in enumerate(images)][::3]
    moves = [("white", "i9"), ("black", "j8"), ("white", "d8"), ("black", "g8")]
    assert stones_in_order(StoneEye(), frames) == moves
