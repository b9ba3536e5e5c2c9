"""Checking a scorecard from itself alone: its chain, every call, every draw and the totals."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from referee.draws import make_draw
from referee.entries import Entry, hash_of, seal_of
from referee.match import is_draw, result_of
from referee.scorecards.card import FORMAT, VERSION, derived
from rules.catalogue import game_named
from rules.chance import commitment
from rules.errors import BadInput, BoardsideError
from rules.game import Json


@dataclass(frozen=True)
class Verification:
    faults: list[str]
    draws: int = 0
    seal: str | None = None


def verify(card: object, seal: str | None = None) -> Verification:
    """Raises `BadInput` for what is no scorecard at all; a forged one gives faults."""
    if not isinstance(card, dict) or card.get("format") != FORMAT:
        raise BadInput("not a Boardside scorecard")
    if card.get("version") != VERSION:
        raise BadInput(
            "a scorecard of version {version} needs a newer Boardside", version=card.get("version")
        )
    faults: list[str] = []
    try:
        entries = card["entries"]
        faults += _chain_faults(entries)
        faults += _Replay(entries).faults()
        faults += (
            f"The card's {key} does not follow from its entries."
            for key, value in derived(entries).items()
            if card[key] != json.loads(json.dumps(value))
        )
        if seal is not None and seal.strip().lower() != seal_of(entries):
            faults.append("The seal differs: this is not the match that was closed with it.")
        return Verification(faults, len(card["draws"]), seal_of(entries))
    except BoardsideError as error:
        return Verification(faults or [str(error)])
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        return Verification([*faults, f"Part of the card is missing or malformed ({error!r})."])


def _chain_faults(entries: Sequence[Entry]) -> Iterator[str]:
    for index, entry in enumerate(entries):
        if entry["seq"] != index:
            yield f"Entry {index} is missing or out of order."
            return
        if entry["hash"] != hash_of(entry, entries[index - 1] if index else None):
            yield f"Entry {index} has been changed: its hash does not match."


class _Replay:
    """Referees the entries afresh."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries, self._game = entries, game_named(entries[0]["game"])
        start = self._game.start(entries[0]["options"], entries[0]["start"])
        self._history: list[tuple[int, Any]] = [(0, start)]  # each standing play, and its state
        self._commitment: str | None = None

    def faults(self) -> list[str]:
        for index, entry in enumerate(self._entries):
            try:
                fault = self._check(index, entry)
            except BoardsideError as error:
                fault = str(error)
            if fault:
                return [f"Entry {index}: {fault}"]  # what follows a fault cannot be judged
        return []

    def _check(self, index: int, entry: Entry) -> str | None:
        kind, is_open = entry["kind"], self._commitment is not None
        if entry.get("rules", self._game.version) != self._game.version:
            return "it was refereed by a version of the rules that this Boardside does not have."
        if is_open == (kind == ("reopen" if index else "open")):
            return f"an entry of kind {kind} cannot come here."
        if ("draw" in entry or "calls" in entry) and kind != "play":
            return "only a play has calls or a draw."
        if not is_open:
            self._commitment = entry["commitment"]
            return None
        if kind == "play":
            return self._check_play(index, entry)
        if kind == "undo":
            is_last = len(self._history) > 1 and self._history.pop()[0] == entry["undoes"]
            return None if is_last else "it undoes something other than the last play."
        return self._check_close(entry) if kind == "close" else f"{kind} is no kind of entry."

    def _check_play(self, index: int, entry: Entry) -> str | None:
        state = self._history[-1][1]
        played = self._game.apply_all(state, entry["actions"])
        self._history.append((index, played.state))
        has_draw = "draw" in entry or any(map(is_draw, played.actions))
        if has_draw and (fault := self._check_draw(index, entry, state)):
            return fault
        if json.loads(json.dumps(played.calls)) != entry["calls"]:
            return f"the rules make other calls for {', '.join(entry['actions'])}."
        return None

    def _check_draw(self, index: int, entry: Entry, state: Any) -> str | None:
        draw: Json | None = entry.get("draw")
        due = self._game.draw_due(state)
        if draw is None or due is None or entry["actions"] != [f"draw {draw['result']}"]:
            return "the draw that was played is not the one on record."
        closes = (later for later in self._entries[index:] if later["kind"] == "close")
        secret = next((bytes.fromhex(close["secret"]) for close in closes), None)
        if secret is None and "machine" in draw:
            return "the match is still open, so its secret is not on the card. End it first."
        again = make_draw(
            self._entries[:index], secret or b"", due, draw["method"], draw["numbers"]
        )
        if again != draw:
            return f"the draw is recorded as {draw}, but works out as {again}."
        return None

    def _check_close(self, entry: Entry) -> str | None:
        promised, self._commitment = self._commitment, None
        if commitment(bytes.fromhex(entry["secret"])) != promised:
            return "the secret is not the one that was committed to."
        result = result_of(self._game, self._history[-1][1])
        return None if result == entry["result"] else f"the result works out as {result}."
