"""Files that people give us: game records, presses and scorecards."""

import json
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rules.catalogue import game_named
from rules.errors import BadInput
from rules.game import Json
from rules.options import listed, named_values

MOST_BYTES = 50_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise BadInput("{path}: the file is over 50 MB.", path=path)
        return content.decode("utf-8-sig")
    except OSError as error:
        raise BadInput("{path}: {cause}.", path=path, cause=error.strerror) from None
    except UnicodeDecodeError:
        raise BadInput("{path}: not UTF-8 text. Save it as UTF-8.", path=path) from None


def parse_json(where: object, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput("{where}: not JSON ({cause}).", where=where, cause=error) from None


def record_texts(path: Path) -> Iterator[tuple[str, str]]:
    """Each record's place, for messages, and its text. A `.jsonl` file holds one a line."""
    text = read_text(path)
    if not text.strip():
        raise BadInput("{path}: the file is empty.", path=path)
    if path.suffix.lower() != ".jsonl":
        yield str(path), text
        return
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            yield f"{path}, line {number}", line


def replay_record(where: str, text: str, options: Mapping[str, Any]) -> Json:
    """Referee one record. `options` take the place of the record's own."""
    record = parse_json(where, text)
    try:
        if not isinstance(record, dict):
            raise BadInput('a record is an object with "game" and "actions".')
        parts = {str(key).strip().lower(): value for key, value in record.items()}
        game, own = game_named(parts.get("game")), parts.get("options") or {}
        known = game.options(game.start({}, None))
        chosen = named_values("options", own, known) | named_values("--option", options, known)
        actions = listed("actions", parts.get("actions"))
        return game.replay(game.start(chosen, parts.get("start")), map(str, actions))
    except BadInput as error:
        raise BadInput("{where}: {cause}", where=where, cause=error.text) from None


def read_presses(path: Path) -> list[tuple[float, str]]:
    presses = []
    match parse_json(path, read_text(path)):
        case list(items):
            for item in items:
                match item:
                    case [int(when) | float(when), str(action)] if 0 <= when < math.inf:
                        presses.append((when, action))
                    case _:
                        raise BadInput(
                            '{path}: {item} is not a press such as [12.5, "end"].',
                            path=path,
                            item=json.dumps(item)[:60],
                        )
        case _:
            raise BadInput('{path}: presses are a list, such as [[3, "end"]].', path=path)
    return presses
