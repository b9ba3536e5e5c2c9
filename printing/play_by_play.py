"""A match's entries in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from printing.cast import Cast
from rules.game import Call, Game
from rules.text import Text, joined
from storage.draws import working
from storage.entries import Entry, credited_calls


@dataclass(frozen=True)
class Line:
    entry: Entry
    sentences: tuple[Text, ...]
    draw: Text | None
    is_void: bool


def play_by_play(
    game: Game[Any], entries: Sequence[Entry], cast: Cast, last: int | None = None
) -> list[Line]:
    """A line for each entry, or for the `last` so many."""
    shown = entries[-last:] if last else entries  # what undoes or repeats an entry comes after it
    undone = {entry["undoes"] for entry in shown if entry["kind"] == "undo"}
    repeated = {entry["repeats"] for entry in shown if "repeats" in entry}
    return [
        Line(
            entry,
            _sentences(game, entries, entry, cast, repeated),
            working(entry["draw"]) if "draw" in entry else None,
            is_void=entry["kind"] == "play" and entry["seq"] in undone,
        )
        for entry in shown
    ]


def play_in_words(game: Game[Any], entries: Sequence[Entry], play: Entry, cast: Cast) -> Text:
    """Its calls, or else its moves, or else its draw."""
    if play["calls"]:
        return joined([_told(game, entries, play, call, cast) for call in play["calls"]])
    return working(play["draw"]) if "draw" in play else game.in_words(play["actions"])


def _told(game: Game[Any], entries: Sequence[Entry], play: Entry, call: Call, cast: Cast) -> Text:
    seq = play["seq"]
    if call["call"] == "mend":
        for earlier in credited_calls(list(entries[call["entry"] : seq])):
            if (earlier["seq"], earlier["index"]) == (call["entry"], call["number"]):
                return cast.call(game.explain(call | {"of": earlier}), earlier["seq"])
    return cast.call(game.explain(call), seq)


def _sentences(
    game: Game[Any], entries: Sequence[Entry], entry: Entry, cast: Cast, repeated: set[int]
) -> tuple[Text, ...]:
    match entry["kind"]:
        case "open":
            return (Text("The match opens."),)
        case "reopen":
            return (Text("The match is opened again."),)
        case "restore":
            return (Text("The match is brought back from a backup."),)
        case "close":
            return (Text("The match is over."),)
        case "undo" if entry["undoes"] in repeated:
            return (Text("Entry {number} is kept, and entered again.", number=entry["undoes"]),)
        case "undo":
            what = play_in_words(game, entries, entries[entry["undoes"]], cast)
            return (Text("Entry {number} is undone: {what}", number=entry["undoes"], what=what),)
    return tuple(_told(game, entries, entry, call, cast) for call in entry["calls"])
