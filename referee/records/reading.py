"""Game records in any format, as the JSON records that `boardside replay` referees."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from referee.entries import standing_actions
from referee.records.files import as_text, blaming, check_size, from_json, read_bytes
from referee.records.move_text import read_move_text
from referee.records.part import Part
from referee.records.psq import read_psq
from referee.records.rif import read_rif
from referee.records.sgf import read_sgf
from rules.catalogue import game_named
from rules.errors import BadInput
from rules.game import Game, Json
from rules.options import listed, named_values
from rules.text import Text

MOST_UPLOAD_BYTES = 2_000_000


def read_records(file_name: str, content: bytes) -> list[Json]:
    """Every record in an uploaded file: `game`, `options`, `actions`, perhaps `start` and `names`.

    Raises `BadInput` for a file over 2 MB, or if any record's game cannot be started. Whether
    the rules allow the actions is not checked.
    """
    records = []
    with blaming(file_name):
        check_size(content, MOST_UPLOAD_BYTES)
        parts = _parts(file_name, content)
    for part in parts:
        with blaming(_place(file_name, part)):
            record = _tidied(part.read())
            _started(record, {})
        records.append(record)
    return records


def record_texts(path: Path) -> Iterator[tuple[str, str | BadInput]]:
    """Each record's place and its JSON text. What cannot be read gives its error instead."""
    try:
        content = read_bytes(path)
        with blaming(path):
            parts = _parts(path.name, content)
    except BadInput as error:
        yield str(path), error
        return
    for part in parts:
        where = str(_place(str(path), part))
        try:
            with blaming(where):
                text = json.dumps(_tidied(part.read()))
        except BadInput as error:
            yield where, error
        else:
            yield where, text


def replay_record(where: str, text: str, options: Mapping[str, Any]) -> Json:
    """Referee one record. `options` take the place of the record's own."""
    with blaming(where):
        record = _tidied(from_json(text))
        game, state = _started(record, options)
        return game.replay(state, record["actions"])


def _place(file_name: str, part: Part) -> Text | str:
    return Text("{file}, {place}", file=file_name, place=part.place) if part.place else file_name


def _started(record: Json, options: Mapping[str, Any]) -> tuple[Game[Any], Any]:
    game = game_named(record["game"])
    known = game.options(game.start({}, None))
    own = named_values("options", record["options"], known)
    return game, game.start(own | named_values("--option", options, known), record.get("start"))


def _tidied(record: object) -> Json:
    if not isinstance(record, dict):
        raise BadInput('a record is an object with "game" and "actions".')
    parts = {str(key).strip().lower(): value for key, value in record.items()}
    if "entries" in parts and "actions" not in parts:
        parts |= _from_scorecard(parts["entries"])
    game = game_named(parts.get("game"))
    tidy = {
        "game": game.name,
        "options": parts.get("options") or {},
        "actions": [str(action) for action in listed("actions", parts.get("actions"))],
    }
    if parts.get("start") is not None:
        tidy["start"] = parts["start"]
    if isinstance(names := parts.get("names"), dict):
        tidy["names"] = {side: str(names.get(side) or "") for side in game.sides}
    return tidy


def _from_scorecard(entries: Any) -> Json:
    try:
        opening = {key: entries[0][key] for key in ("game", "options", "start")}
        return opening | {"actions": list(standing_actions(entries))}
    except (LookupError, TypeError) as error:
        raise BadInput(
            "Part of the card is missing or malformed ({cause}).", cause=str(error)
        ) from None


def _read_json(content: bytes) -> list[Part]:
    return [Part(None, partial(from_json, as_text(content)))]


def _read_json_lines(content: bytes) -> list[Part]:
    return [
        Part(Text("line {number}", number=number), partial(from_json, line))
        for number, line in enumerate(map(as_text, content.splitlines()), 1)
        if line.strip()
    ]


_Reader = Callable[[bytes], list[Part]]
_BY_SUFFIX: dict[str, _Reader] = {
    ".json": _read_json,
    ".jsonl": _read_json_lines,
    ".sgf": read_sgf,
    ".psq": read_psq,
    ".rif": read_rif,
    ".xml": read_rif,
}
_BY_OPENING: dict[bytes, _Reader] = {
    b"{": _read_json,
    b"(;": read_sgf,
    b"piskvorky": read_psq,
    b"<": read_rif,
}


def _parts(file_name: str, content: bytes) -> list[Part]:
    if content.startswith(b"\xffRenLib"):
        raise BadInput("a RenLib library holds variations, not a game. Save one line as SGF.")
    if b"\0" in content:
        raise BadInput("not UTF-8 text. Save it as UTF-8.")
    opening = b"".join(content.removeprefix(b"\xef\xbb\xbf").lstrip()[:99].lower().split())
    if not opening:
        raise BadInput("the file is empty.")
    by_opening = (read for mark, read in _BY_OPENING.items() if opening.startswith(mark))
    read = _BY_SUFFIX.get(PurePath(file_name).suffix.lower()) or next(by_opening, read_move_text)
    if not (parts := read(content)):
        raise BadInput("it holds no moves.")
    return parts
