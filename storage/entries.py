"""A match's entries: JSON objects, each chained to the one before by its hash.

Kinds: `open`, `play`, `undo`, `close`, `reopen` and `restore`. docs/formats.md lists their keys.
"""

import hashlib
import json
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter

import msgspec

from rules.game import Call, Json
from storage.mends import CreditMend

Entry = Json
SCOREKEEPER = "scorekeeper"  # a source
_sorted_json = msgspec.json.Encoder(order="sorted").encode
_lately_standing: deque[tuple[int, Entry, list[Entry]]] = deque(maxlen=16)


def hash_of(entry: Entry, before: Entry | None) -> str:
    body = {key: value for key, value in entry.items() if key != "hash"}
    text = json.dumps(body, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(((before["hash"] if before else "") + text).encode()).hexdigest()


def follows(entry: object, before: Entry | None) -> bool:
    """Whether it is, unchanged, the entry that was chained to `before`."""
    return isinstance(entry, dict) and entry.get("hash") == hash_of(entry, before)


def read_chain(texts: Sequence[str]) -> list[Entry]:
    """A match's entries as they were stored. Raises `ValueError` unless each follows the last."""
    text = f"[{','.join(texts)}]"
    with suppress(msgspec.DecodeError):
        if _is_chain(entries := msgspec.json.decode(text), _plainly_follows):
            return list(entries)
    if _is_chain(entries := json.loads(text), follows):
        return list(entries)
    raise ValueError


def _is_chain(entries: list[Entry], link: Callable[[Entry, Entry | None], bool]) -> bool:
    return bool(entries) and all(map(link, entries, [None, *entries]))


def _plainly_follows(entry: Entry, before: Entry | None) -> bool:
    """Far quicker than `follows`, but it misses what `json` spells otherwise, such as Chinese."""
    body = dict(entry)
    claimed, earlier = body.pop("hash", None), before["hash"].encode() if before else b""
    return bool(hashlib.sha256(earlier + _sorted_json(body)).hexdigest() == claimed)


def chained(entries: Sequence[Entry], bodies: Sequence[Json]) -> list[Entry]:
    """`bodies` as the entries that come after `entries`."""
    before, added = entries[-1] if entries else None, []
    for body in bodies:
        # Through JSON, so that an entry is the same before and after it is stored.
        entry = json.loads(json.dumps({"seq": before["seq"] + 1 if before else 0, **body}))
        entry["hash"] = hash_of(entry, before)
        added.append(before := entry)
    return added


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The plays that have not been undone.

    A match in hand has a tuple of entries that only grows, so its answer follows from the last.
    """
    if not (isinstance(entries, tuple) and entries):
        undone = {entry["undoes"] for entry in entries if entry["kind"] == "undo"}
        return [it for it in entries if it["kind"] == "play" and it["seq"] not in undone]
    fitting = (it for it in list(_lately_standing) if _has_at(entries, it[0] - 1, it[1]))
    count, _, earlier = next(fitting, (0, None, list[Entry]()))
    plays = earlier.copy()
    for entry in entries[count:]:
        if entry["kind"] == "play":
            plays.append(entry)
        elif entry["kind"] == "undo" and plays and plays[-1]["seq"] == entry["undoes"]:
            plays.pop()
        elif entry["kind"] == "undo":
            plays = [play for play in plays if play["seq"] != entry["undoes"]]
    if count < len(entries):
        _lately_standing.appendleft((len(entries), entries[-1], plays.copy()))
    return plays


def _has_at(entries: Sequence[Entry], place: int, entry: Entry) -> bool:
    return place < len(entries) and entries[place] is entry


def outlasting(undone: Sequence[Entry]) -> list[Entry]:
    """Of plays that are taken back together, the scorekeeper's that are to be entered again.

    They were only in the way. A mend of one of the others goes with it.
    """
    others = {play["seq"] for play in undone if play["source"] != SCOREKEEPER}
    return [
        play
        for play in undone
        if others
        and play["seq"] not in others
        and not any(call["call"] == "mend" and call["entry"] in others for call in play["calls"])
    ]


def standing_actions(entries: Sequence[Entry]) -> Iterator[str]:
    return (action for entry in standing(entries) for action in entry["actions"])


def standing_calls(entries: Sequence[Entry]) -> Iterator[Call]:
    return (call for entry in standing(entries) for call in entry["calls"])


def credited_calls(entries: Sequence[Entry], later: Sequence[CreditMend] = ()) -> list[Call]:
    """The standing calls as they were mended, each with its `seq` and `index`.

    A mended call names the right piece, and has the points that were added under `mended`.
    later: what was mended after a close.
    """
    calls: dict[tuple[int, int], Call] = {}
    mends = [(mend.after, (mend.entry, mend.index), mend.now, 0) for mend in later]
    for entry in standing(entries):
        for index, call in enumerate(entry["calls"]):
            calls[entry["seq"], index] = call | {"seq": entry["seq"], "index": index}
            if call["call"] == "mend" and (place := (call["entry"], call["number"])) in calls:
                mends.append((entry["seq"], place, call["piece"], call["points"]))
    for _, place, piece, points in sorted(mends, key=itemgetter(0)):
        if earlier := calls.get(place):
            earlier.update(piece=piece, mended=earlier.get("mended", 0) + points)
    return list(calls.values())


def seal_of(entries: Sequence[Entry]) -> str | None:
    """The last hash, once the match is closed."""
    return entries[-1]["hash"] if entries[-1]["kind"] == "close" else None
