"""Which font draws each character.

Western text is set in Helvetica, which every PDF viewer has, so an English card needs no font
file. Anything else is embedded from the first installed font that has it, and what no font
has is left out. Scripts that join or stack their letters, and emoji, are shaped by HarfBuzz.
"""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from printing import font_parts
from rules.errors import BadInput

if TYPE_CHECKING:
    from fpdf import FPDF

BUILT_IN = "helvetica"
_BUILT_IN_ENCODING = "windows-1252"
_WINDOWS = Path(os.environ.get("WINDIR", "C:/Windows"))
FOLDERS = (
    Path("/usr/share/fonts"),
    Path("/usr/local/share/fonts"),
    Path("~/.local/share/fonts"),
    Path("/System/Library/Fonts"),
    Path("/Library/Fonts"),
    Path("~/Library/Fonts"),
    _WINDOWS / "Fonts",
)
_NOTO = "NotoSansCJK-Regular.ttc"
_NOTO_SIMPLIFIED, _NOTO_TRADITIONAL = 2, 3  # its faces
_CHINESE = (
    _NOTO,
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "msjh.ttc",
    "msyh.ttc",
    "simsun.ttc",
    "Arial Unicode.ttf",
    "STHeiti Light.ttc",
    "Hiragino Sans GB.ttc",
)
_EMOJI = "NotoColorEmoji.ttf"
_OTHER_ALPHABETS = ("NotoSans-Regular.ttf", "DejaVuSans.ttf", "arial.ttf", "Arial.ttf")
_SYMBOLS = ("NotoSansSymbols2-Regular.ttf", "NotoSansSymbols-Regular.ttf")
_PLAIN_SCRIPTS = {"Latn", "Grek", "Cyrl", "Hani", "Hira", "Kana", "Hang", "Bopo", "Zyyy"}
_WITHIN_A_NAME = " .-"


class Run(NamedTuple):
    font: str
    words: str
    is_shaped: bool = False


def chinese_fonts() -> Iterator[Path]:
    """The installed fonts that can print Chinese, best first."""
    return _installed(_CHINESE)


def cut_everyday_parts() -> None:
    """So that the first Chinese PDF need not."""
    for path in islice(chinese_fonts(), 1):
        for face in (_NOTO_SIMPLIFIED, _NOTO_TRADITIONAL) if path.name == _NOTO else (0,):
            font_parts.part_with(path, face, " ")


def _installed(names: tuple[str, ...]) -> Iterator[Path]:
    for name in names:
        for folder in FOLDERS:
            yield from Path(os.path.expanduser(folder)).rglob(name)  # noqa: PTH111 (never raises)


class Fonts:
    """One document's fonts. Each is loaded only when a character needs it."""

    def __init__(self, pdf: FPDF, language: str) -> None:
        pdf.core_fonts_encoding = _BUILT_IN_ENCODING
        self._pdf = pdf
        self._noto_face = _NOTO_SIMPLIFIED if language == "zh_Hans" else _NOTO_TRADITIONAL
        self._loaded: dict[tuple[Path, tuple[Path, int]], str] = {}
        self._runs: dict[str, Run] = {}
        self._widths: dict[tuple[Run, bool], float] = {}

    def runs(self, words: str) -> list[Run]:
        """`words` in stretches of one font. Raises `BadInput` for Chinese with no Chinese font."""
        found: list[Run] = []
        for character in unicodedata.normalize("NFC", words):
            if (
                found
                and _clings(character, found[-1].words)
                and self._has(found[-1].font, character)
            ):
                run = Run(found[-1].font, character, is_shaped=True)
            elif not (run := self._run_of(character)).words:
                continue
            elif _is_right_to_left(character) and self._bridges(found, run.font):
                run = run._replace(words=found.pop().words + character)
            if found and found[-1].font == run.font:
                last = found.pop()
                run = Run(run.font, last.words + run.words, last.is_shaped or run.is_shaped)
            found.append(run)
        return found

    def width(self, words: str, size: float, bold: bool) -> float:
        parts = [*map(self._run_of, words)]
        if any(part.is_shaped or not part.words for part in parts):
            parts = self.runs(words)
        return size * sum(self._width_of(part, bold) for part in parts)

    def draw(self, run: Run, x: float, baseline: float, size: float, bold: bool) -> float:
        """Gives its width."""
        pdf = self._pdf
        width = self.width(run.words, size, bold)
        self._select(run, size, bold)
        if run.is_shaped:  # only a cell is shaped, and its baseline lies this far down
            pdf.set_xy(x - pdf.c_margin, baseline - 0.8 * pdf.font_size)
            pdf.cell(h=pdf.font_size, text=run.words)
        else:
            pdf.text(x, baseline, run.words)
        return width

    def _bridges(self, found: list[Run], font: str) -> bool:
        """The words of a name that goes from right to left are one run, and so in order."""
        if len(found) < 2 or found[-2].font != font or found[-1].words.strip(_WITHIN_A_NAME):
            return False
        return all(self._has(font, character) for character in found[-1].words)

    def _select(self, run: Run, size: float, bold: bool) -> None:
        self._pdf.set_font(run.font, "B" if bold and run.font == BUILT_IN else "", size)
        self._pdf.set_text_shaping(run.is_shaped)

    def _width_of(self, run: Run, bold: bool) -> float:
        if (run, bold) not in self._widths:
            self._select(run, 10, bold)
            self._widths[run, bold] = self._pdf.get_string_width(run.words) / 10
        return self._widths[run, bold]

    def _run_of(self, character: str) -> Run:
        if character not in self._runs:
            self._runs[character] = self._find(character)
        return self._runs[character]

    def _find(self, character: str) -> Run:
        from fontTools.unicodedata import script, script_name  # slow to load, as fpdf is

        if character.encode(_BUILT_IN_ENCODING, "ignore"):
            return Run(BUILT_IN, character)
        if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":  # unseen
            return Run(BUILT_IN, "")
        code, is_chinese = script(character), _is_east_asian(character)
        is_emoji, is_plain = _is_emoji(character), code in _PLAIN_SCRIPTS
        own = f"NotoSans{script_name(code, '').replace(' ', '')}-Regular.ttf"
        names = (*[_EMOJI] * is_emoji, *[own] * (not is_plain), *_OTHER_ALPHABETS)
        if is_chinese or character == "○":  # the mask in a Chinese name
            names = (*_CHINESE, *names * (not is_chinese))
        else:
            names = (*names, *_SYMBOLS, _EMOJI, *_CHINESE)
        in_hand = [path for path, _ in self._loaded] if is_plain and not is_emoji else []
        for path in chain(in_hand, _installed(names)):
            if self._has(font := self._load(path, character), character):
                return Run(font, character, not is_plain or path.name == _EMOJI)
        if is_chinese and not any(chinese_fonts()):
            raise BadInput(
                "This PDF needs a Chinese font. Install one (sudo apt install fonts-noto-cjk), "
                "or export another format."
            )
        return Run(BUILT_IN, "")

    def _load(self, path: Path, character: str) -> str:
        """Of a Chinese font, only the part that would have `character`."""
        face = self._noto_face if path.name == _NOTO else 0
        source = font_parts.part_with(path, face, character) if path.name in _CHINESE else (path, 0)
        if source is None:
            return BUILT_IN
        if (path, source) not in self._loaded:
            self._loaded[path, source] = font = f"embedded{len(self._loaded)}"
            self._pdf.add_font(font, fname=source[0], collection_font_number=source[1])
        return self._loaded[path, source]

    def _has(self, font: str, character: str) -> bool:
        return ord(character) in getattr(self._pdf.fonts.get(font), "cmap", ())


def _clings(character: str, before: str) -> bool:
    """An accent, a vowel sign, or what makes one emoji of several."""
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf") or before[-1] == "\u200d"


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _is_emoji(character: str) -> bool:
    is_wide = unicodedata.east_asian_width(character) == "W"
    is_symbol = unicodedata.category(character) in ("So", "Sk", "Cn")
    return "\U0001f000" <= character <= "\U0001faff" or (
        is_symbol and is_wide and character < "\u2e80"
    )


def _is_east_asian(character: str) -> bool:
    is_picture = unicodedata.category(character) == "So" or _is_emoji(character)
    return unicodedata.east_asian_width(character) in ("W", "F") and not is_picture
