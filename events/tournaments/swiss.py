"""A Swiss round, as the cheapest perfect matching of the field.

Never: a rematch, or a second bye. Then, each before the next: nobody three seats ahead or in one
seat three times running; the bye to a low score; equal scores together; everyone in the seat that
is due; and the top half of a score group against its bottom half.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

from events.tournaments.ledger import Ledger
from events.tournaments.matching import Edge, heaviest_matching
from events.tournaments.model import Pairing
from rules.errors import Refused

Costs = dict[Edge, int]  # by two ranks, the better first; the bye ranks last

_SEAT, _SCORE, _BYE, _BREACH = 10**6, 10**10, 10**16, 10**21
_SMALL_FIELD = 48


@dataclass(frozen=True)
class _Contender:
    """halves: the score, doubled. urge: for the first seat if above 0; at 3 or -3, a must."""

    id: int
    halves: int
    urge: int
    seats: Sequence[int]
    met: frozenset[int | None]
    has_had_bye: bool
    has_won_unplayed: bool


def usual_round_count(entrants: int) -> int:
    """One more than a knockout would take, if there are opponents enough."""
    return min((entrants - 1).bit_length() + 1, entrants - 1 + entrants % 2)


def pair(ledger: Ledger) -> list[Pairing]:
    event = ledger.event
    field = [_contender(ledger, e.id) for e in event.entrants if not e.is_withdrawn]
    field.sort(key=lambda contender: -contender.halves)
    if len(field) < 2:
        raise Refused(
            "Fewer than two are left, since the others have withdrawn. Bring somebody back in, "
            "or finish here by lowering the number of rounds under Options."
        )
    size, costs = len(field) + len(field) % 2, _costs(field)
    edges = _perfect(size, costs)
    if edges is None:
        raise Refused(
            "No round can be paired without a rematch or a second bye. "
            "To finish here, lower the number of rounds under Options."
        )
    edges = _leaving_room(edges, size, costs, event.round_count - len(event.rounds) - 1)
    games = sorted(edge for edge in edges if edge[1] < len(field))
    return [
        *(_seated(field[a], field[b], board) for board, (a, b) in enumerate(games)),
        *(Pairing(field[a].id, None, bye=1.0) for a, b in edges if b == len(field)),
    ]


def _contender(ledger: Ledger, entrant: int) -> _Contender:
    meetings, seats = ledger.meetings[entrant], ledger.seats(entrant)
    lead = sum(seats)
    if abs(lead) > 1:
        urge = -3 if lead > 0 else 3
    elif seats[-2:] in ([1, 1], [-1, -1]):
        urge = -3 * seats[-1]
    else:
        urge = -2 * lead or -sum(seats[-1:])
    unplayed = [m for m in meetings if m.was_there and not m.is_played]
    return _Contender(
        entrant,
        round(2 * ledger.points[entrant]),
        urge,
        seats,
        frozenset(m.opponent for m in meetings),
        has_had_bye=any(m.opponent is None for m in unplayed),
        has_won_unplayed=bool(unplayed),
    )


def _costs(field: Sequence[_Contender]) -> Costs:
    """Of every pairing that is allowed."""
    group_size = {score: len(list(same)) for score, same in groupby(c.halves for c in field)}
    costs = {}
    for (a, one), (b, other) in combinations(enumerate(field), 2):
        if other.id in one.met:
            continue
        gap = one.halves - other.halves
        ideal = 1 if gap else group_size[one.halves] // 2
        denied = min(abs(one.urge), abs(other.urge)) if one.urge * other.urge > 0 else 0
        seat_cost = _BREACH if denied == 3 else denied * _SEAT
        costs[a, b] = gap * gap * _SCORE + seat_cost + abs(b - a - ideal)
    for a, one in enumerate(field if len(field) % 2 else ()):
        if not one.has_had_bye:
            height = one.halves + 1000 * one.has_won_unplayed
            costs[a, len(field)] = height * _BYE + (len(field) - a) * 1000
    return costs


def _perfect(size: int, costs: Costs) -> list[Edge] | None:
    weights = ((edge, 2 * _BREACH - cost) for edge, cost in costs.items())
    edges = heaviest_matching(weights, is_fullest=True)
    return edges if 2 * len(edges) == size else None


def _leaving_room(best: list[Edge], size: int, costs: Costs, rounds_after: int) -> list[Edge]:
    """In a small field the best round can leave no way to pair a later one. Then take another."""

    def leaves_room(edges: list[Edge] | None) -> bool:
        left = costs
        for _ in range(rounds_after):
            left = {edge: cost for edge, cost in left.items() if edge not in (edges or ())}
            if not (edges := _perfect(size, left)):
                return False
        return True

    if size > _SMALL_FIELD or leaves_room(best):
        return best
    others = (_perfect(size, {e: c for e, c in costs.items() if e != barred}) for barred in best)
    ranked = sorted(filter(None, others), key=lambda edges: sum(costs[edge] for edge in edges))
    return next(filter(leaves_room, ranked), best)


def _seated(better: _Contender, worse: _Contender, board: int) -> Pairing:
    """The stronger urge wins, then the better rank. With no urge, seats alternate down the list."""
    pull = (better.urge - worse.urge) or (sum(worse.seats) - sum(better.seats)) or better.urge
    is_first = pull > 0 if pull else board % 2 == 0
    return Pairing(better.id, worse.id) if is_first else Pairing(worse.id, better.id)
