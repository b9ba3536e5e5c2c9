"""Keeps renders between runs, since they take far longer than reading them."""

import json
import tempfile
from pathlib import Path

import cv2

FOLDER = Path(tempfile.gettempdir()) / "boardside-renders"


def cached(folder, name, render):
    """Pairs of a picture and its truth. `render` gives them with JPEG bytes, if they are not kept.

    Empty the folder after changing the kit or the scenes.
    """
    index = folder / f"{name}.json"
    if not index.exists():
        folder.mkdir(parents=True, exist_ok=True)
        truths = []
        for number, (photo, truth) in enumerate(render()):
            (folder / f"{name}-{number}.jpg").write_bytes(photo)
            truths.append(truth)
        index.write_text(json.dumps(truths))
    truths = json.loads(index.read_text())
    return [(cv2.imread(str(folder / f"{name}-{n}.jpg")), truth) for n, truth in enumerate(truths)]
