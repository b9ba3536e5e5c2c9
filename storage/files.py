"""Reading a file, with one line for whatever goes wrong, and writing one whole."""

import json
import math
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from rules.errors import BadInput
from rules.game import Json
from rules.text import Text

MOST_BYTES = 50_000_000
MOST_JSON_VALUES = 1_000_000
DEEPEST_JSON = 50
_NESTS = (dict, list)
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("big5", "gb18030", "cp932", "cp1251", "cp1252"),
)
DRAFT_ENDING = "partial"
KEYS = "keys"  # the part of the data folder that is in no backup


@contextmanager
def blaming(where: object) -> Iterator[None]:
    """Put the name of a file, or a place in it, before any `BadInput`."""
    try:
        yield
    except BadInput as error:
        error.text = Text("{where}: {cause}", where=where, cause=error.text)
        raise


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput("{path}: {cause}.", path=path, cause=error.strerror) from None
    with blaming(path):
        check_size(content, MOST_BYTES)
    return content


def check_size(content: bytes, most: int) -> None:
    if len(content) > most:
        raise too_large(most)


def too_large(most: int) -> BadInput:
    return BadInput("the file is over {megabytes} MB.", megabytes=most // 1_000_000)


def as_text(content: bytes, declared: str | None = None) -> str:
    """declared: the encoding that the file names for itself. What does not fit it is U+FFFD."""
    import chardet  # here, since most commands read no text and it is slow to load

    content = content.removesuffix(b"\x1a")  # DOS's end of a file
    found = (
        {"encoding": declared}
        if declared
        else chardet.detect(
            content,
            max_bytes=len(content) or 1,
            include_encodings=_ENCODINGS,
            no_match_encoding="utf-8",
        )
    )
    if not (encoding := found["encoding"]):
        if str(found.get("mime_type")).startswith("image/"):
            raise BadInput("this is a picture, not a record. Choose the file that was saved.")
        raise BadInput("this is not a kind of file that can be read here.")
    try:
        return content.decode(str(encoding), "replace").removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        raise BadInput("its character set {charset} is unknown.", charset=encoding) from None


def read_text(path: Path) -> str:
    content = read_bytes(path)
    with blaming(path):
        return as_text(content)


def parse_json(where: object, text: str) -> Any:
    with blaming(where):
        return from_json(text)


def from_json(text: str, most_values: int = MOST_JSON_VALUES) -> Any:
    if sum(map(text.count, ",[{")) > most_values:  # each value follows one of these
        raise too_many_values(most_values)
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        near = " ".join(text[max(0, error.pos - 10) : error.pos + 20].split())
        raise BadInput(
            "not {form}: look at line {line}, near {near}",
            form="JSON",
            line=error.lineno,
            near=near,
        ) from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput("a number in it is too long.") from None
    except RecursionError:
        raise _too_deep() from None
    _check_depth(value)
    return value


def too_many_values(most: int) -> BadInput:
    return BadInput("it holds over {most:,} values.", most=most)


def _check_depth(value: object) -> None:
    """What Python can just parse, it may fail to print or copy."""
    level = [value]
    for _ in range(DEEPEST_JSON):
        insides = (
            it.values() if isinstance(it, dict) else it for it in level if isinstance(it, _NESTS)
        )
        if not (level := [it for inside in insides for it in inside if isinstance(it, _NESTS)]):
            return
    raise _too_deep()


def _too_deep() -> BadInput:
    return BadInput("its brackets are nested over {most} deep.", most=DEEPEST_JSON)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """A person would read the first of two equal keys, and Python the last."""
    values = dict(pairs)
    if len(values) < len(pairs):
        ((name, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BadInput("{what} gives {name} twice.", what="JSON", name=name)
    return values


def read_presses(path: Path) -> list[tuple[float, str]]:
    items = parse_json(path, read_text(path))
    if not isinstance(items, list):
        raise BadInput('{path}: presses are a list, such as [[3, "end"]].', path=path)
    return [_press(path, item) for item in items]


def _press(path: Path, item: object) -> tuple[float, str]:
    match item:
        case [int(when) | float(when), str(action)] if 0 <= when < math.inf:
            return when, action
    shown = json.dumps(item)[:60]
    raise BadInput('{path}: {item} is not a press such as [12.5, "end"].', path=path, item=shown)


def write_whole(path: Path, content: bytes, mode: int = 0o600) -> None:
    """A power cut leaves the old content or the new, and perhaps a draft beside it."""
    with drafting(path, mode) as draft:
        draft.write_bytes(content)


@contextmanager
def drafting(path: Path, mode: int = 0o600) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{DRAFT_ENDING}")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def cache_folder() -> Path:
    """For what can be made again. systemd names the service's."""
    return Path(os.environ.get("CACHE_DIRECTORY") or user_cache_path("boardside", appauthor=False))


def private_folder(path: Path) -> None:
    """Makes it if need be, and keeps other users out of it."""
    path.mkdir(0o700, exist_ok=True)
    if path.stat().st_mode & 0o077:
        path.chmod(0o700)


def move(source: Path, target: Path) -> None:
    """Once it returns, a power cut cannot take it back."""
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)
    if os.name == "posix":  # elsewhere a folder cannot be synced
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
