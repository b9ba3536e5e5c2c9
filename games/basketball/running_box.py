"""The figures of the match in hand, which a page needs after every play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from games.basketball.box_score import credits_in, rows_of
from games.basketball.settling import settled_calls
from rules.game import Call, Json
from storage.entries import Entry
from storage.folding import Fold
from storage.mends import CreditMend

_CHANGING_THE_PAST = ("mend", "overrule")

Players = tuple[str, tuple[int, ...]]  # of one piece: their team, and their shirts
Heading = tuple[str, str | None, Players | None, str]  # team, piece, its substitutes, column
_Substitutes = Mapping[str, Players]


class _SoFar(NamedTuple):
    substitutes: _Substitutes
    counts: Counter[Heading]


def counts_so_far(entries: Sequence[Entry], later: Sequence[CreditMend]) -> Counter[Heading]:
    """The settled calls' credits. A piece's first players are None, since they may be counted late.

    The caller must not change it.
    """
    return _fold_for(tuple(later))(entries).counts


def box_so_far(entries: Sequence[Entry], later: Sequence[CreditMend]) -> list[Json]:
    counts = counts_so_far(entries, later).items()
    return rows_of((team, piece, column, amount) for (team, piece, _, column), amount in counts)


def substituted(substitutes: _Substitutes, play: Entry) -> _Substitutes:
    for call in play["calls"]:
        if call["call"] == "substitution":
            substitutes = {**substitutes, call["piece"]: (call["team"], tuple(call["people"]))}
    return substitutes


@lru_cache(maxsize=8)
def _fold_for(later: tuple[CreditMend, ...]) -> Fold[_SoFar]:
    mended = {mend.entry for mend in later}

    def needs_recount(play: Entry) -> bool:
        return play["seq"] in mended or any(c["call"] in _CHANGING_THE_PAST for c in play["calls"])

    return Fold(_SoFar({}, Counter()), _with_play, needs_recount, partial(_recount, later))


def _with_play(so_far: _SoFar, play: Entry) -> _SoFar:
    if not play["calls"]:
        return so_far
    substitutes, counts = substituted(so_far.substitutes, play), so_far.counts.copy()
    seq = play["seq"]
    _add(counts, [call | {"seq": seq} for call in play["calls"]], {seq: substitutes})
    return _SoFar(substitutes, counts)


def _recount(later: Sequence[CreditMend], plays: list[Entry]) -> _SoFar:
    substitutes: _Substitutes = {}
    by_entry = {play["seq"]: (substitutes := substituted(substitutes, play)) for play in plays}
    _add(counts := Counter[Heading](), settled_calls(plays, later), by_entry)
    return _SoFar(substitutes, counts)


def _add(counts: Counter[Heading], calls: list[Call], by_entry: Mapping[int, _Substitutes]) -> None:
    for call, (team, piece, column, amount) in credits_in(calls):
        counts[team, piece, by_entry[call["seq"]].get(piece or ""), column] += amount
