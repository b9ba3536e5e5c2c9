"""A Chinese font in small parts. The PDF library takes 70 MB and half a second over a whole one.

One part has the everyday characters, and each of the others has those of 256 code points. A part is
cut when it is first needed, and kept in the cache folder.
"""

import os
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from storage.files import cache_folder, move, write_whole

_VERSION, _BLOCK = 1, 256
_ALPHABETS = (*range(0x500), *range(0x1E00, 0x1F00))  # a letter and its accent need one font
_RARE_FROM = {"big5": 0xC7, "gb2312": 0xD8}  # the first byte of each one's second level


def part_with(font: Path, face: int, character: str) -> tuple[Path, int] | None:
    """A file and its face. None if the font has nothing there; all of it, with no cache."""
    code, facts = ord(character), font.stat()
    block = None if code in _everyday() else code // _BLOCK
    mark = zlib.crc32(repr((_VERSION, font, face, facts.st_size, facts.st_mtime_ns)).encode())
    part = cache_folder() / "fonts" / f"{mark:08x}-{'everyday' if block is None else block}.otf"
    try:
        if not part.exists():
            codes = _everyday() if block is None else range(block * _BLOCK, (block + 1) * _BLOCK)
            # Several workers may be cutting the same part.
            write_whole(own := part.with_suffix(f".{os.getpid()}"), _cut(font, face, codes))
            move(own, part)
        return (part, 0) if part.stat().st_size else None
    except OSError:
        return font, face


@cache
def _everyday() -> frozenset[int]:
    pairs = [(first, second) for first in range(0xA1, 0xD8) for second in range(0x40, 0xFF)]
    letters = (
        bytes(pair).decode(encoding, "ignore")
        for encoding, rare in _RARE_FROM.items()
        for pair in pairs
        if pair[0] < rare
    )
    return frozenset((*_ALPHABETS, *map(ord, "".join(letters))))


def _cut(font: Path, face: int, codes: Iterable[int]) -> bytes:
    import uharfbuzz  # most commands never need it

    whole, wanted = (
        uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font), face),
        uharfbuzz.SubsetInput(),
    )
    wanted.unicode_set.update({ord(" "), *codes})  # the PDF library expects a space
    # The other regions' forms of each character would treble it.
    wanted.flags = uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE | uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
    part = uharfbuzz.subset(whole, wanted)
    return bytes(part.blob.data) if len(part.unicodes) > 1 else b""
