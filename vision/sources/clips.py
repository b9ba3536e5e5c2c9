"""The last seconds of frames and what was made of them, as one file that can be replayed.

A clip is a ZIP of JPEG frames and `clip.json`. Frames are held in memory only, until someone asks.
All round the board they are grey.
"""

import io
import json
import math
import zipfile
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

from rules.errors import BadInput
from vision.cutting import blank, cut_out
from vision.photos import load_photo, to_jpeg
from vision.sighting import Corners, Frame, Image, Sighting
from vision.sources.source import Frames

CLIP_SECONDS = 10
_FORMAT, _VERSION = "boardside-clip", 1
_MOST_BYTES = 1_000_000_000
_SAME_PLACE = 0.05  # of the board's diagonal


class _Kept(NamedTuple):
    time: float
    is_photo: bool
    jpeg: Future[bytes]
    sighting: Sighting


class Recorder:
    """It encodes on a thread of its own, so that the camera's is free for the next frame."""

    def __init__(self) -> None:
        self._kept: deque[_Kept] = deque()
        self._encoder, self._encoded_at = ThreadPoolExecutor(1, "recorder"), 0.0
        self._outline: Corners | None = None

    def keep(self, frame: Frame, sighting: Sighting, outline: Corners | None) -> None:
        """outline: the board's edge, if this sighting says where it is."""
        kept = self._kept
        self._outline = outline or (self._outline if sighting.corners else None)
        # Encoding costs more than reading, so a board at rest is encoded once a second.
        is_at_rest = kept and sighting.view != "moving" and _same(sighting, kept[-1].sighting)
        if is_at_rest and frame.time - self._encoded_at < 1:
            jpeg = kept[-1].jpeg
        else:
            wait([kept[-1].jpeg] if kept else [])  # or frames could pile up
            jpeg = self._encoder.submit(_board_alone, frame.image, self._outline)
            self._encoded_at = frame.time
        kept.append(_Kept(frame.time, frame.is_photo, jpeg, sighting))
        while frame.time - kept[0].time > CLIP_SECONDS:
            kept.popleft()

    def clip(self, facts: dict[str, Any]) -> bytes:
        """The file's bytes. `facts` are stored beside the frames, and come back as `Clip.facts`."""
        file, frames, kept = io.BytesIO(), [], _surely_of_the_board(self._kept.copy())
        names: dict[bytes, str] = {}
        with zipfile.ZipFile(file, "w") as archive:
            for moment, is_photo, encoding, sighting in kept:
                if (jpeg := encoding.result()) not in names:
                    names[jpeg] = f"{len(names):04}.jpg"
                    archive.writestr(names[jpeg], jpeg)
                frames.append(
                    {
                        "file": names[jpeg],
                        "time": round(moment - kept[0][0], 3),
                        "is_photo": is_photo,
                        "view": sighting.view,
                        "things": sorted(sighting.things),
                        "unsure": sorted(sighting.unsure),
                        "corners": sighting.corners,
                    }
                )
            index = {"format": _FORMAT, "version": _VERSION, "facts": facts, "frames": frames}
            archive.writestr("clip.json", json.dumps(index, default=float))
        return file.getvalue()


def _board_alone(image: Image, outline: Corners | None) -> bytes:
    if outline is None:
        return to_jpeg(blank((image.shape[1], image.shape[0])))
    return to_jpeg(cut_out(image, outline).in_place())


def _surely_of_the_board(kept: deque[_Kept]) -> list[_Kept]:
    """A knocked camera shows the room where the board was, so movement must end with it there."""
    sure: list[_Kept] = []
    settled: Corners | None = None
    for one in reversed(kept):
        corners = one.sighting.corners
        if one.sighting.view != "moving":
            settled = corners
        elif corners and not (settled and _lie_together(corners, settled)):
            continue
        sure.append(one)
    return sure[::-1]


def _lie_together(one: Corners, other: Corners) -> bool:
    return max(map(math.dist, one, other)) < _SAME_PLACE * math.dist(one[0], one[2])


def _same(one: Sighting, other: Sighting) -> bool:
    return (one.view, one.things, one.unsure) == (other.view, other.things, other.unsure)


class Clip:
    is_live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                    raise ValueError("over 1 GB")
                index = json.loads(archive.read("clip.json"))
                if (index["format"], index["version"]) != (_FORMAT, _VERSION):
                    raise ValueError("an unknown format or version")
                self.facts = dict(index["facts"])
                self._frames = [
                    (archive.read(frame["file"]), float(frame["time"]), bool(frame["is_photo"]))
                    for frame in index["frames"]
                ]
        except (zipfile.BadZipFile, LookupError, TypeError, ValueError) as error:
            raise BadInput(
                "{path}: not a clip saved by Boardside ({cause}).", path=path, cause=error
            ) from None

    def frames(self) -> Frames:
        for jpeg, moment, is_photo in self._frames:
            yield Frame(load_photo(self._path, io.BytesIO(jpeg)).image, moment, is_photo)
