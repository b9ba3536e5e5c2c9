"""The lines that pass between Boardside and its Arduino sketch: `$WORD NUMBER...*CRC`.

The framing and the greeting are the same in every version, so that a mismatch can be named.
"""

import re
from binascii import crc_hqx

VERSION = 1
BAUD = 115200
LONGEST_LINE = 48

_LINE = re.compile(rb"\$([A-Z]+(?: \d{1,5})*)\*([0-9A-F]{4})\r?\n?\Z")


def encode(word: str, *numbers: int) -> bytes:
    body = " ".join((word, *map(str, numbers))).encode()
    return b"$%s*%04X\n" % (body, crc_hqx(body, 0xFFFF))


def decode(line: bytes) -> tuple[str, list[int]] | None:
    """The word and its numbers, or None if the line is damaged. Noise before `$` is passed over."""
    found = _LINE.search(line[-LONGEST_LINE:])
    if not found or int(found[2], 16) != crc_hqx(found[1], 0xFFFF):
        return None
    word, *numbers = found[1].decode().split()
    return word, [int(number) for number in numbers]
