"""All play all, by the Berger tables."""

from collections import Counter
from itertools import combinations

from events.tournaments.ledger import Ledger
from events.tournaments.matching import heaviest_matching
from events.tournaments.model import Event, Pairing


def berger_round(size: int, number: int) -> list[tuple[int, int]]:
    """The pairs of that round for an even `size`. Rounds and players count from 1."""
    ring = size - 1
    pivot = (number - 1) * (size // 2) % ring
    top = (pivot + 1, size) if number % 2 else (size, pivot + 1)
    others = (
        ((pivot + step) % ring + 1, (pivot - step) % ring + 1) for step in range(1, size // 2)
    )
    return [top, *others]


def still_to_meet(event: Event) -> list[tuple[int, int]]:
    met = {frozenset(pairing.entrants) for pairing in event.pairings()}
    return [
        (one.id, other.id)
        for one, other in combinations(event.entrants, 2)
        if frozenset((one.id, other.id)) not in met
        and not (one.is_withdrawn and other.is_withdrawn)
    ]


def rounds_left(event: Event) -> int:
    """Exact while the table holds; after a late entry, the fewest that could do."""
    waiting = still_to_meet(event)
    if not waiting:
        return 0
    if _follows_table(event):
        return _size(event) - 1 - len(event.rounds)
    return max(Counter(entrant for pair in waiting for entrant in pair).values())


def pair(ledger: Ledger) -> list[Pairing]:
    event = ledger.event
    pairs = (
        _from_table(event, len(event.rounds) + 1) if _follows_table(event) else _catch_up(ledger)
    )
    busy = {entrant for pair in pairs for entrant in pair}
    resting = (e.id for e in event.entrants if e.id not in busy and not e.is_withdrawn)
    return [*(Pairing(*pair) for pair in pairs), *(Pairing(entrant, None) for entrant in resting)]


def _size(event: Event) -> int:
    return len(event.entrants) + len(event.entrants) % 2


def _from_table(event: Event, number: int) -> list[tuple[int, int]]:
    ids = dict(enumerate((entrant.id for entrant in event.entrants), 1))
    pairs = berger_round(_size(event), number)
    return [(ids[first], ids[second]) for first, second in pairs if first in ids and second in ids]


def _follows_table(event: Event) -> bool:
    """A late entry who takes the bye's number leaves the table as it was. Any other does not."""
    return len(event.rounds) < _size(event) - 1 and all(
        {(p.first, p.second) for p in pairings if p.games} <= set(_from_table(event, number))
        for number, pairings in enumerate(event.rounds, 1)
    )


def _catch_up(ledger: Ledger) -> list[tuple[int, int]]:
    """As many of the missing pairings as fit in a round, first for those with most to play."""
    waiting = still_to_meet(ledger.event)
    left = Counter(entrant for pair in waiting for entrant in pair)
    pairs = heaviest_matching((two, left[two[0]] + left[two[1]]) for two in waiting)
    return [(a, b) if ledger.seat_lead(a) <= ledger.seat_lead(b) else (b, a) for a, b in pairs]
