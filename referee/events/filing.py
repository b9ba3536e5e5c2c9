"""A table's side of a match in an event: the *filing* kept in its details, and the report of it.

A match's *revision* is its count of entries, plus the `changes` in its filing. Both only grow.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.entries import Entry, seal_of
from referee.events.messages import ANONYMOUS, Assignment, Orders, Receipt, Report
from referee.events.model import Result
from referee.games import PLUGS
from referee.journal import StoredMatch
from referee.match import state_after
from referee.snapshot import Snapshot
from rules.game import Json

_VERSION = 1


def new_filing(assignment: Assignment) -> Json:
    place = {key: getattr(assignment, key) for key in ("event", "game", "round", "board")}
    return {"version": _VERSION, **place, "confirmed": None, "changes": 0}


@dataclass(frozen=True)
class Held:
    """A filed match in this table's journal, by its first and last entries."""

    id: int
    details: Json
    first: Entry
    last: Entry

    @property
    def filing(self) -> Json:
        filing: Json = self.details["filing"]
        return filing

    @property
    def seal(self) -> str | None:
        return seal_of([self.last])

    @property
    def is_untouched(self) -> bool:
        return bool(self.last["seq"] == 0)

    @property
    def has_result(self) -> bool:
        return bool(self.seal and self.last["result"].get("winner"))

    @property
    def is_confirmed(self) -> bool:
        return self.has_result and self.filing["confirmed"] == self.seal

    @property
    def revision(self) -> int:
        return int(self.last["seq"] + 1 + self.filing["changes"])

    def is_news(self, receipt: Receipt | None) -> bool:
        """Moves are not: only that it has begun, closed, reopened or been confirmed."""
        if receipt is None:
            return not self.is_untouched
        return receipt.seal != self.seal or self.is_confirmed > receipt.is_confirmed


def held_in(snapshot: Snapshot) -> Held | None:
    if not snapshot.details.get("filing"):
        return None
    return Held(
        snapshot.position.match, snapshot.details, snapshot.entries[0], snapshot.entries[-1]
    )


def with_names(details: Json, game: str, names: list[str]) -> Json:
    return details | {"names": dict(zip(PLUGS[game].rules.sides, names, strict=True))}


def with_filing(details: Json, **changes: object) -> Json:
    return details | {"filing": details["filing"] | changes}


def as_ordered(held: Held, orders: Orders) -> Json:
    """The match's details once they agree with the office. One set aside keeps its names."""
    details, game = held.details, held.first["game"]
    receipt = orders.receipts.get(held.first["hash"])
    if orders.events[held.filing["event"]] == ANONYMOUS:
        details = with_names(details, game, ["", ""]) | {
            "people": {side: [] for side in details["people"]},
            "officials": dict.fromkeys(details["officials"], ""),
        }
    waiting = (one for one in orders.queue if one.game == held.filing["game"])
    if (place := receipt or next(waiting, None)) and place.game:
        details = with_names(details, game, place.names)
        details = with_filing(details, round=place.round, board=place.board)
    return (
        _receipted(with_filing(details, game=receipt.game), held, receipt) if receipt else details
    )


def _receipted(details: Json, held: Held, receipt: Receipt) -> Json:
    if receipt.seal == held.seal and receipt.is_confirmed:
        return with_filing(details, confirmed=held.seal)
    if held.seal and held.is_news(receipt) and receipt.revision >= held.revision:
        # This journal came from a backup. Its ending overtakes the office's, but not unseen.
        changes = held.filing["changes"] + receipt.revision - held.revision + 1
        confirmed = held.filing["confirmed"] if receipt.seal == held.seal else None
        return with_filing(details, changes=changes, confirmed=confirmed)
    return details


def by_seat(game: str, state: object, by_side: Json | None) -> list[int] | None:
    """Players may have swapped colours in the opening. A seat is the side that one began with."""
    plug = PLUGS[game]
    sides = {seat: side for side, seat in plug.seats(state).items()}
    return [by_side[sides[seat]] for seat in plug.rules.sides] if by_side else None


def result_of(entries: Sequence[Entry], state: object) -> Result | None:
    """None for a match that is open, or was ended with no winner."""
    closing = entries[-1].get("result", {})
    if not (winner := closing.get("winner")):
        return None
    plug = PLUGS[entries[0]["game"]]
    seats = dict(zip(plug.rules.sides, ("first", "second"), strict=True))
    score = by_seat(plug.rules.name, state, closing.get("score"))
    outcome = "draw" if winner == "draw" else seats[plug.seats(state)[winner]]
    return Result(outcome, (score[0], score[1]) if score else None)


def report_of(match: StoredMatch) -> Report:
    held = Held(match.id, match.details, match.entries[0], match.entries[-1])
    return Report(
        event=held.filing["event"],
        game=held.filing["game"],
        match=held.first["hash"],
        number=match.id,
        revision=held.revision,
        seal=held.seal,
        result=result_of(match.entries, state_after(match.entries)) if held.seal else None,
        is_confirmed=held.is_confirmed,
        entries=match.entries if held.seal else None,
    )
