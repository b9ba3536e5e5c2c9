"""A scorecard as a file."""

import csv
import io
import json
from collections.abc import Callable, Iterator

from referee.scorecards.play_by_play import play_by_play
from rules.game import Json

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_json(card: Json) -> bytes:
    return json.dumps(card, ensure_ascii=False, indent=1).encode() + b"\n"


def as_csv(card: Json) -> bytes:
    """With a byte-order mark, without which Excel garbles Chinese names."""
    file = io.StringIO()
    csv.writer(file).writerows([map(_as_text, row) for row in _rows(card)])
    return file.getvalue().encode("utf-8-sig")


def _rows(card: Json) -> Iterator[list[object]]:
    yield ["match", card["match"]]
    yield ["game", card["game"]]
    yield ["status", card["status"]]
    for side, name in card["names"].items():
        yield [side, name, *card["people"][side]]
    yield ["winner", card["result"]["winner"]]
    for side, points in card["result"].get("score", {}).items():
        yield [f"{side} score", points]
    for promise in card["commitments"]:
        yield ["commitment", promise["commitment"]]
        yield ["entropy", promise["entropy"]["source"], promise["entropy"]["fault"]]
        yield ["secret", promise["secret"]]
    yield ["seal", card["seal"]]
    if box_score := card["box_score"]:
        yield []
        yield list(box_score[0])
        yield from (list((row | {"piece": row["piece"] or "total"}).values()) for row in box_score)
    yield []
    yield ["entry", "time", "source", "actions", "calls", "draw", "void"]
    for line in play_by_play(card["entries"]):
        yield [
            *(line.entry[key] for key in ("seq", "time", "source")),
            "; ".join(line.entry.get("actions", ())),
            " ".join(map(str, line.sentences)),
            line.draw,
            "void" if line.is_void else "",
        ]


def _as_text(value: object) -> object:
    """Keep a spreadsheet from running a name such as `=1+1`."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


FORMATS: dict[str, tuple[str, Callable[[Json], bytes]]] = {
    "json": ("application/json", as_json),
    "csv": ("text/csv", as_csv),
}
