"""A camera's JPEG is decoded only once its frame is wanted: that costs more than reading it."""

from collections.abc import Iterator
from contextlib import suppress

import cv2
import numpy as np

from vision.sighting import Frame, Image
from vision.sources.source import CameraFault, Frames

Packet = bytes | Image  # a JPEG, as bytes or as one row of them, or else a picture already

_DAMAGED_SECONDS = 2.0


def picture_in(packet: Packet) -> Image | None:
    """None if it is damaged."""
    if not isinstance(packet, bytes) and packet.ndim == 3:
        return packet
    with suppress(cv2.error):
        flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
        if (image := cv2.imdecode(np.frombuffer(packet, np.uint8), flags)) is not None:
            return np.asarray(image, np.uint8)
    return None


def decoded(packets: Iterator[tuple[Packet, float]], fault: CameraFault) -> Frames:
    """fault: raised once nothing but damaged pictures has come for a while."""
    damaged_since = None
    for packet, moment in packets:
        image = picture_in(packet)
        damaged_since = (damaged_since or moment) if image is None else None
        if image is not None:
            yield Frame(image, moment)
        elif damaged_since and moment - damaged_since > _DAMAGED_SECONDS:
            raise fault
